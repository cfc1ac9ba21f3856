#include "io/watchdog.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdint.h>
#include <uv.h>

enum {
    ROUND_MS = 20,
    /* Overdue rounds without a beat before the watchdog gives up. */
    ROUNDS_OF_PATIENCE = 50,
    /* A system call carries on after the first of these signals and fails after the second. */
    NUDGE_SIGNAL = SIGURG,
    BREAK_SIGNAL = SIGUSR2,
};

static const double LONGEST_LIMIT_SECONDS = 1e9;

static WatchdogHooks host;
static pthread_t main_thread;
static uv_async_t stop_wakeup;
static atomic_uint beats;
static atomic_bool is_busy;
static atomic_int stop_signal;
static atomic_uint_least64_t limit_nanoseconds = UINT64_MAX;

static void on_nudge(int number) {
    (void)number;
    host.nudge();
}

static void on_stop_signal(int number) {
    stop_signal = number;
    uv_async_send(&stop_wakeup);
}

static void on_stop_wakeup(uv_async_t *wakeup) {
    (void)wakeup;
    int number = stop_signal;
    if (number) {
        host.stop(number);
    }
}

static void handle(int number, void (*handler)(int), int flags) {
    struct sigaction action = {.sa_handler = handler, .sa_flags = flags};
    sigaction(number, &action, NULL);
}

static void watch(void *unused) {
    (void)unused;
    unsigned last_beat = beats;
    int overdue_rounds = 0;
    for (;;) {
        uv_sleep(ROUND_MS);
        bool silent = is_busy && beats == last_beat;
        bool overdue = silent && (stop_signal || uv_hrtime() > limit_nanoseconds);
        last_beat = beats;
        overdue_rounds = overdue ? overdue_rounds + 1 : 0;
        if (overdue_rounds > ROUNDS_OF_PATIENCE) {
            host.give_up(stop_signal);
        } else if (silent) {
            pthread_kill(main_thread, overdue_rounds > 1 ? BREAK_SIGNAL : NUDGE_SIGNAL);
        }
    }
}

void watchdog_start(WatchdogHooks hooks) {
    host = hooks;
    main_thread = pthread_self();
    uv_async_init(uv_default_loop(), &stop_wakeup, on_stop_wakeup);

    handle(NUDGE_SIGNAL, on_nudge, SA_RESTART);
    handle(BREAK_SIGNAL, on_nudge, 0);
    handle(SIGINT, on_stop_signal, SA_RESTART);
    handle(SIGTERM, on_stop_signal, SA_RESTART);
    handle(SIGPIPE, SIG_IGN, 0);

    /* Under nohup a closed terminal is not meant to stop us. */
    struct sigaction inherited;
    if (sigaction(SIGHUP, NULL, &inherited) == 0 && inherited.sa_handler != SIG_IGN) {
        handle(SIGHUP, on_stop_signal, SA_RESTART);
    }

    uv_thread_t thread;
    uv_thread_create(&thread, watch, NULL);
}

void watchdog_beat(bool busy) {
    atomic_fetch_add_explicit(&beats, 1, memory_order_relaxed);
    atomic_store_explicit(&is_busy, busy, memory_order_relaxed);
}

void watchdog_carry_on(void) {
    stop_signal = 0;
}

void watchdog_set_limit(double seconds) {
    if (seconds < LONGEST_LIMIT_SECONDS) {
        limit_nanoseconds = uv_hrtime() + (uint64_t)(seconds > 0 ? seconds * 1e9 : 0);
    } else {
        limit_nanoseconds = UINT64_MAX;
    }
}
