#include "io/interrupts.h"

#include <pthread.h>
#include <signal.h>

enum {
    /* A system call carries on after the first of these signals and fails after the second. */
    NUDGE_SIGNAL = SIGURG,
    BREAK_SIGNAL = SIGUSR2,
};

static pthread_t main_thread;
static void (*nudge_hook)(void);

static void on_nudge(int number) {
    (void)number;
    nudge_hook();
}

static void handle(int number, void (*handler)(int), int flags) {
    struct sigaction action = {.sa_handler = handler, .sa_flags = flags};
    sigaction(number, &action, NULL);
}

void interrupts_start(void (*nudge)(void), void (*stop)(int signal_number)) {
    main_thread = pthread_self();
    nudge_hook = nudge;
    handle(NUDGE_SIGNAL, on_nudge, SA_RESTART);
    handle(BREAK_SIGNAL, on_nudge, 0);
    handle(SIGINT, stop, SA_RESTART);
    handle(SIGTERM, stop, SA_RESTART);
    handle(SIGPIPE, SIG_IGN, 0);

    /* Under nohup a closed terminal is not meant to stop us. */
    struct sigaction inherited;
    if (sigaction(SIGHUP, NULL, &inherited) == 0 && inherited.sa_handler != SIG_IGN) {
        handle(SIGHUP, stop, SA_RESTART);
    }
}

void interrupts_nudge(bool breaks_call) {
    pthread_kill(main_thread, breaks_call ? BREAK_SIGNAL : NUDGE_SIGNAL);
}
