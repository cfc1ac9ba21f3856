/* The guardian adopts whatever the child leaves behind. It signals only its own children and their
 * process group, so it cannot hit a stranger that was given a recycled id. */
#include "io/guardian.h"

#include "base/memory.h"
#include "io/files.h"
#include "io/process.h"
#include "posix/orphans.h"

#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/select.h>
#include <sys/wait.h>
#include <unistd.h>
#include <uv.h>

enum {
    SWEEP_NANOSECONDS = 10 * 1000 * 1000,
};

static const int SIGNALS[] = {
    [SIGNAL_INT] = SIGINT,   [SIGNAL_TERM] = SIGTERM, [SIGNAL_KILL] = SIGKILL,
    [SIGNAL_STOP] = SIGSTOP, [SIGNAL_CONT] = SIGCONT, [SIGNAL_HUP] = SIGHUP,
};

extern char **environ; // NOLINT(readability-redundant-declaration): only glibc declares it

typedef struct {
    pid_t child; /* 0 once it is reaped and its id may be given to another */
    bool linked;
    bool lingers;
    uint64_t kill_time; /* 0 until an end is ordered */
} Guardian;

static void signal_everyone(const Guardian *guardian, int number) {
    if (guardian->child) {
        kill(-guardian->child, number);
    }
    orphans_signal(number, guardian->child, !guardian->linked);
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
    unsigned char order = 0;
    if (read(GUARDIAN_LINK, &order, 1) != 1) {
        guardian->linked = false;
        guardian->kill_time = guardian_kill_time(guardian->lingers);
        if (!guardian->lingers) {
            signal_everyone(guardian, SIGTERM);
        }
    } else if (order == GUARDIAN_LINGER) {
        guardian->lingers = true;
    } else if (order == SIGNAL_KILL) {
        guardian->kill_time = uv_hrtime();
    } else if (order < COUNT_OF(SIGNALS)) {
        signal_everyone(guardian, SIGNALS[order]);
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
    orphans_adopt();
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
