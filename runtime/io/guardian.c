#include "io/guardian.h"

#include "base/memory.h"
#include "io/files.h"

#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <spawn.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/select.h>
#include <sys/wait.h>
#include <unistd.h>
#include <uv.h>

#ifdef __linux__
#include <sys/prctl.h>
#endif

enum {
    GRACE_NANOSECONDS = 1000 * 1000 * 1000,
    LINGER_GRACES = 60,
    SWEEP_NANOSECONDS = 10 * 1000 * 1000,
};

typedef struct {
    pid_t child; /* 0 once it is reaped and its id may be given to another */
    bool linked;
    bool lingers;
    uint64_t kill_time; /* 0 until an end is ordered */
} Guardian;

#ifdef __linux__
static void adopt_orphans(void) {
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    /* So that `pkill -9 mcrun` spares the one who cleans up after it. */
    prctl(PR_SET_NAME, "guardian");
}

/* Reads "id (name) state parent group ...", where the name may hold anything. */
static bool read_family(pid_t id, long *parent, long *group) {
    char line[512];
    snprintf(line, sizeof line, "/proc/%d/stat", id);
    FILE *file = fopen(line, "r");
    if (!file) {
        return false;
    }
    line[fread(line, 1, sizeof line - 1, file)] = '\0';
    fclose(file);

    char *field = strrchr(line, ')');
    if (!field || strlen(field) <= strlen(") S ")) {
        return false;
    }
    *parent = strtol(field + strlen(") S "), &field, 10);
    *group = strtol(field, NULL, 10);
    return true;
}

/* That of a mcrun under this one. It ends by itself, once it has cleaned up after that mcrun. */
static bool is_guardian(pid_t id) {
    char path[64];
    char line[PATH_MAX + sizeof GUARDIAN_OPTION];
    snprintf(path, sizeof path, "/proc/%d/cmdline", id);
    FILE *file = fopen(path, "r");
    if (!file) {
        return false;
    }
    size_t size = fread(line, 1, sizeof line - 1, file);
    fclose(file);
    line[size] = '\0';
    size_t option = strlen(line) + 1;
    return option < size && !strcmp(line + option, GUARDIAN_OPTION);
}

static void signal_orphans(const Guardian *guardian, int number) {
    DIR *processes = opendir("/proc");
    if (!processes) {
        return;
    }
    for (struct dirent *entry = readdir(processes); entry; entry = readdir(processes)) {
        pid_t id = (pid_t)strtol(entry->d_name, NULL, 10);
        long parent = 0;
        long group = 0;
        bool is_ours = id > 0 && read_family(id, &parent, &group) && parent == getpid();
        if (is_ours && group != guardian->child && (guardian->linked || !is_guardian(id))) {
            kill(id, number);
        }
    }
    closedir(processes);
}
#else
static void adopt_orphans(void) {
}

static void signal_orphans(const Guardian *guardian, int number) {
    (void)guardian;
    (void)number;
}
#endif

static void signal_everyone(const Guardian *guardian, int number) {
    if (guardian->child) {
        kill(-guardian->child, number);
    }
    signal_orphans(guardian, number);
}

static void report(int kind, int value) {
    GuardianReport message = {kind, value};
    if (write(GUARDIAN_LINK, &message, sizeof message) < 0) {
        return; /* mcrun is gone, which the next read shows */
    }
}

/* Gives whether any process is left. */
static bool reap(Guardian *guardian) {
    int status = 0;
    pid_t ended = 0;
    while ((ended = waitpid(-1, &status, WNOHANG | WUNTRACED)) > 0) {
        if (ended != guardian->child) {
            continue;
        }
        if (WIFSTOPPED(status)) {
            report(GUARDIAN_PAUSED, 0);
            continue;
        }
        guardian->child = 0;
        if (WIFSIGNALED(status)) {
            report(GUARDIAN_SIGNALED, WTERMSIG(status));
        } else {
            report(GUARDIAN_EXITED, WEXITSTATUS(status));
        }
    }
    return ended == 0;
}

static void obey_link(Guardian *guardian) {
    unsigned char number = 0;
    if (read(GUARDIAN_LINK, &number, 1) != 1) {
        guardian->linked = false;
        uint64_t graces = guardian->lingers ? LINGER_GRACES : 1;
        guardian->kill_time = uv_hrtime() + graces * GRACE_NANOSECONDS;
        if (!guardian->lingers) {
            signal_everyone(guardian, SIGTERM);
        }
    } else if (number == GUARDIAN_LINGER) {
        guardian->lingers = true;
    } else if (number == SIGKILL) {
        guardian->kill_time = uv_hrtime();
    } else {
        signal_everyone(guardian, number);
    }
}

/* SIGCHLD is let through only here, so that no exit slips in between reaping and waiting. */
static void wait_for_news(Guardian *guardian) {
    const struct timespec sweep = {.tv_nsec = SWEEP_NANOSECONDS};
    sigset_t none;
    sigemptyset(&none);
    fd_set readable;
    FD_ZERO(&readable);
    if (guardian->linked) {
        FD_SET(GUARDIAN_LINK, &readable);
    }
    const struct timespec *timeout = guardian->kill_time ? &sweep : NULL;
    if (pselect(GUARDIAN_LINK + 1, &readable, NULL, NULL, timeout, &none) > 0) {
        obey_link(guardian);
    }
}

static void do_nothing(int number) {
    (void)number;
}

/* Handlers rather than SIG_IGN, which the child would inherit. */
static void survive_signals(void) {
    const int numbers[] = {SIGCHLD, SIGPIPE, SIGINT, SIGTERM, SIGHUP};
    struct sigaction action = {.sa_handler = do_nothing};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        sigaction(numbers[i], &action, NULL);
    }
    sigset_t exits;
    sigemptyset(&exits);
    sigaddset(&exits, SIGCHLD);
    sigprocmask(SIG_BLOCK, &exits, NULL);
}

static int start_child(Guardian *guardian, char **command) {
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
    int error = posix_spawnp(&guardian->child, command[0], NULL, &attributes, command, environ);
    posix_spawnattr_destroy(&attributes);
    return error;
}

void guardian_main(char **arguments) {
    if (!arguments[0] || !arguments[1] || fcntl(GUARDIAN_LINK, F_SETFD, FD_CLOEXEC) != 0) {
        fputs("mcrun: " GUARDIAN_OPTION " is for mcrun's own use\n", stderr);
        _exit(2);
    }
    Guardian guardian = {.linked = true};
    survive_signals();
    adopt_orphans();
    int error = start_child(&guardian, arguments + 1);
    if (error) {
        report(GUARDIAN_FAILED, error);
        _exit(0);
    }
    report(GUARDIAN_STARTED, guardian.child);
    /* The pipes are the child's now: they must end when it closes them. */
    for (int descriptor = 0; descriptor < GUARDIAN_LINK; descriptor++) {
        close(descriptor);
    }

    while (reap(&guardian)) {
        if (guardian.kill_time && uv_hrtime() >= guardian.kill_time) {
            signal_everyone(&guardian, SIGKILL);
        }
        wait_for_news(&guardian);
    }
    if (!guardian.linked && arguments[0][0]) {
        files_remove_tree(arguments[0]);
    }
    _exit(0);
}
