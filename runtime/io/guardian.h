/* Every child of mcrun runs under a guardian: this binary, started again in a mode of its own.
 * The guardian holds on to the child and all that it starts, and ends them when its link to mcrun
 * closes, which the system sees to even after SIGKILL.
 *
 * mcrun sends ProcessSignals over the link, one byte each; the guardian sends GuardianReports
 * and exits when nothing is left to guard. */
#ifndef MCRUN_IO_GUARDIAN_H
#define MCRUN_IO_GUARDIAN_H

#include <stdbool.h>
#include <stdint.h>
#include <uv.h>

#define GUARDIAN_OPTION "--guardian"

enum {
    GUARDIAN_LINK = 3,      /* the descriptor */
    GUARDIAN_LINGER = 0xFF, /* an order that is no signal: see process_linger */
    GUARDIAN_GRACE_SECONDS = 1,
    GUARDIAN_LINGER_SECONDS = 60,
};

typedef struct {
    enum {
        GUARDIAN_STARTED,  /* value: the child's id */
        GUARDIAN_FAILED,   /* value: the system's error */
        GUARDIAN_EXITED,   /* value: the exit code */
        GUARDIAN_SIGNALED, /* value: the signal */
        GUARDIAN_PAUSED,
    } kind;
    int value;
} GuardianReport;

/* When to kill what is left, now that mcrun is gone. */
static inline uint64_t guardian_kill_time(bool lingers) {
    uint64_t seconds = lingers ? GUARDIAN_LINGER_SECONDS : GUARDIAN_GRACE_SECONDS;
    return uv_hrtime() + seconds * UINT64_C(1000000000);
}

/* `arguments` holds a folder to remove if mcrun dies (or ""), then the command. */
_Noreturn void guardian_main(char **arguments);

#endif
