/* A child process and all that it starts, under a guardian (see guardian.h). */
#ifndef MCRUN_IO_PROCESS_H
#define MCRUN_IO_PROCESS_H

#include <stdbool.h>
#include <stddef.h>

typedef struct Process Process;

typedef enum {
    PROCESS_STARTED,  /* value: its id */
    PROCESS_FAILED,   /* it could not start; value: a libuv error */
    PROCESS_OUTPUT,   /* bytes; value: their length */
    PROCESS_PAUSED,   /* a SIGSTOP has taken effect */
    PROCESS_EXITED,   /* after its last output; value: the exit code */
    PROCESS_SIGNALED, /* likewise; value: the signal that ended it */
    PROCESS_GONE,     /* its descendants have ended too, and the Process is freed */
} ProcessEvent;

/* Windows has only the likes of these: see runtime/windows/guardian.c. */
typedef enum {
    SIGNAL_INT,
    SIGNAL_TERM,
    SIGNAL_KILL,
    SIGNAL_STOP,
    SIGNAL_CONT,
    SIGNAL_HUP,
} ProcessSignal;

typedef struct {
    const char **command;     /* ended by NULL */
    const char **environment; /* NAME=VALUE, ended by NULL */
    const char *folder;       /* NULL for ours */
    const char *scratch;      /* a folder to remove if mcrun dies, or NULL */
    bool inherit_stderr;      /* otherwise it joins stdout in one pipe, which keeps their order */
    void (*notify)(void *owner, ProcessEvent event, int value, const char *bytes);
    void *owner;
} ProcessOptions;

/* Gives 0 or a libuv error, after which there are no events. */
int process_start(const ProcessOptions *options, Process **started);
void process_write(Process *process, const char *bytes, size_t length);
/* Ends its input once all that was written has been taken. */
void process_end_input(Process *process);
/* Signals it and its descendants. SIGKILL is repeated until none is left. */
void process_signal(Process *process, ProcessSignal signal);
/* If mcrun dies, it gets a minute to end by itself, unsignalled. */
void process_linger(Process *process);

#endif
