/* The last way out, when a script is stuck where no hook reaches it: in a Lua pattern that
 * backtracks for ever, say. The reports are rendered from the timeline on a fresh Lua state. */
#ifndef MCRUN_RESCUE_H
#define MCRUN_RESCUE_H

#include <stdio.h>

/* `timeline` is the open timeline file in the folder `evidence`, or NULL once it is closed. */
void rescue_prepare(FILE *timeline, const char *evidence);
/* Runs on the watchdog's thread. `stop_signal` is 0 when a deadline passed instead. */
void rescue_and_exit(int stop_signal);

#endif
