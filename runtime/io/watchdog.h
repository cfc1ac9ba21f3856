/* Keeps deadlines and Ctrl-C working while the main thread is away from the loop. */
#ifndef MCRUN_IO_WATCHDOG_H
#define MCRUN_IO_WATCHDOG_H

#include <stdbool.h>

typedef struct {
    /* As in a signal handler, every few milliseconds while the main thread is busy. */
    void (*nudge)(void);
    /* On the loop, after SIGINT, SIGTERM or SIGHUP. */
    void (*stop)(int signal_number);
    /* On the watchdog's thread, when the main thread is overdue and no nudge gets through. */
    void (*give_up)(int signal_number);
} WatchdogHooks;

void watchdog_start(WatchdogHooks hooks);
/* A sign of life from the main thread. `busy` is false when it returns to the loop. */
void watchdog_beat(bool busy);
/* From this many seconds on, the main thread is overdue: its blocking calls are interrupted. */
void watchdog_set_limit(double seconds);
/* The last stop signal ended only a part of the work, so it makes nothing overdue any more. */
void watchdog_carry_on(void);

#endif
