/* The exit codes that C gives by itself. Those of verdicts are in stdlib/report/results.lua. */
#ifndef MCRUN_BASE_EXIT_H
#define MCRUN_BASE_EXIT_H

enum {
    EXIT_ERROR = 3,
    /* Shells report death by a signal as this plus its number. */
    EXIT_SIGNAL_BASE = 128,
};

#endif
