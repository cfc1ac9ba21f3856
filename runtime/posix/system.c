#include "io/system.h"

#include "base/exit.h"
#include "base/memory.h"
#include "io/handle.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    /* With fewer, libuv aborts as it starts, or no report can be written. */
    FEWEST_DESCRIPTORS = 16,
    /* Some of the programs that inherit the limit do work for every possible descriptor. */
    WANTED_DESCRIPTORS = 10240,
};

/* A standard stream that is closed would be taken by the next file opened, evidence included. */
static void occupy_closed_streams(void) {
    FILE *filler = fopen("/dev/null", "r+");
    while (filler && fileno(filler) <= fileno(stderr)) {
        if (fileno(filler) == fileno(stdout)) {
            fputs("mcrun: standard output is closed, so nothing is shown\n", stderr);
        }
        filler = fopen("/dev/null", "r+");
    }
    if (filler) {
        fclose(filler);
    }
}

/* The usual soft limit, 1024, is too low for a crowd of bots. */
static void secure_descriptors(void) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0 && limit.rlim_cur < WANTED_DESCRIPTORS) {
        limit.rlim_cur = limit.rlim_max < WANTED_DESCRIPTORS ? limit.rlim_max : WANTED_DESCRIPTORS;
        setrlimit(RLIMIT_NOFILE, &limit);
    }
    int spare = fcntl(STDERR_FILENO, F_DUPFD, FEWEST_DESCRIPTORS);
    if (spare < 0) {
        fputs("mcrun: too many open files: raise the limit that 'ulimit -n' shows\n", stderr);
        _Exit(EXIT_ERROR);
    }
    close(spare);
}

static void do_nothing(int number) {
    (void)number;
}

void system_start(void) {
    occupy_closed_streams();
    secure_descriptors();
    /* A write past `ulimit -f` then fails as it does on a full disk, instead of killing us. */
    sigaction(SIGXFSZ, &(struct sigaction){.sa_handler = do_nothing}, NULL);
}

// NOLINTNEXTLINE(readability-non-const-parameter): other systems have something to change
void system_tidy_path(char *path) {
    (void)path;
}

int system_detach(const char **command) {
    uv_process_options_t spawn = {
        .file = command[0], .args = (char **)command, .cwd = "/", .flags = UV_PROCESS_DETACHED};
    uv_process_t *process = memory_new(sizeof *process);
    int error = uv_spawn(uv_default_loop(), process, &spawn);
    handle_discard(process);
    return error;
}

int system_link_file(const char *original, const char *link) {
    return symlink(original, link) == 0 ? 0 : uv_translate_sys_error(errno);
}

bool system_retries(int result, int attempts) {
    (void)result;
    (void)attempts;
    return false;
}

size_t system_read_waiting(uv_pipe_t *pipe, char *bytes, size_t size) {
    uv_os_fd_t descriptor = -1;
    if (uv_fileno((uv_handle_t *)pipe, &descriptor) != 0) {
        return 0;
    }
    ssize_t length = read(descriptor, bytes, size);
    return length > 0 ? (size_t)length : 0;
}

void system_keep_socket(uv_os_sock_t socket) {
    fcntl(socket, F_SETFD, FD_CLOEXEC);
}

int system_close_socket(uv_os_sock_t socket) {
    return close(socket);
}
