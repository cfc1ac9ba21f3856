#include "io/system.h"

#include "base/memory.h"
#include "io/handle.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

/* A standard stream that is closed would be taken by the next file opened, evidence included. */
void system_start(void) {
    FILE *filler = fopen("/dev/null", "r+");
    while (filler && fileno(filler) <= fileno(stderr)) {
        filler = fopen("/dev/null", "r+");
    }
    if (filler) {
        fclose(filler);
    }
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
