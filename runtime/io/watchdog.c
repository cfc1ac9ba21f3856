#include "io/watchdog.h"

#include "io/interrupts.h"

#include <stdatomic.h>
#include <stdint.h>
#include <uv.h>

enum {
    ROUND_MS = 20,
    /* Overdue rounds without a beat before the watchdog gives up. */
    ROUNDS_OF_PATIENCE = 50,
};

static const double LONGEST_LIMIT_SECONDS = 1e9;

static WatchdogHooks host;
static uv_async_t stop_wakeup;
static atomic_uint beats;
static atomic_bool is_busy;
static atomic_int stop_signal;
static atomic_uint_least64_t limit_nanoseconds = UINT64_MAX;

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
            interrupts_nudge(overdue_rounds > 1);
        }
    }
}

void watchdog_start(WatchdogHooks hooks) {
    host = hooks;
    uv_async_init(uv_default_loop(), &stop_wakeup, on_stop_wakeup);
    interrupts_start(hooks.nudge, on_stop_signal);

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
