/* How the system asks mcrun to stop, and how another thread gets the main one's attention. */
#ifndef MCRUN_IO_INTERRUPTS_H
#define MCRUN_IO_INTERRUPTS_H

#include <stdbool.h>

/* Call it on the main thread. Both functions may do only what a signal handler may. `nudge` runs
 * while the main thread stands still, and `stop` gets SIGINT, SIGTERM or SIGHUP. */
void interrupts_start(void (*nudge)(void), void (*stop)(int signal_number));
/* Has `nudge` called. A blocking call of the main thread carries on, unless `breaks_call`. */
void interrupts_nudge(bool breaks_call);

#endif
