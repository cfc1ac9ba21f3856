/* Every child of mcrun runs under a guardian: this binary, started again in a mode of its own.
 * The guardian adopts whatever the child leaves behind, and ends it all when its link to mcrun
 * closes, which the system sees to even after SIGKILL. It signals only its own children and
 * their process group, so it cannot hit a stranger that was given a recycled id.
 *
 * mcrun sends signal numbers over the link, one byte each; the guardian sends GuardianReports
 * and exits when nothing is left to guard. */
#ifndef MCRUN_IO_GUARDIAN_H
#define MCRUN_IO_GUARDIAN_H

#define GUARDIAN_OPTION "--guardian"

enum {
    GUARDIAN_LINK = 3,      /* the descriptor */
    GUARDIAN_LINGER = 0xFF, /* an order that is no signal: see process_linger */
};

typedef struct {
    enum {
        GUARDIAN_STARTED,  /* value: the child's id */
        GUARDIAN_FAILED,   /* value: errno */
        GUARDIAN_EXITED,   /* value: the exit code */
        GUARDIAN_SIGNALED, /* value: the signal */
        GUARDIAN_PAUSED,
    } kind;
    int value;
} GuardianReport;

/* `arguments` holds a folder to remove if mcrun dies (or ""), then the command. */
_Noreturn void guardian_main(char **arguments);

#endif
