/* Blocking work, done on the thread pool for a binding. */
#ifndef MCRUN_JOB_H
#define MCRUN_JOB_H

#include <lua.h>

typedef struct {
    /* Runs on another thread, and so must not touch Lua. */
    void (*run)(void *data);
    /* Pushes the callback's arguments, frees what `run` allocated, and gives their number. */
    int (*finish)(lua_State *L, void *data);
} JobKind;

/* Calls the function at `callback` when the work is done. Every value on the stack stays alive
 * until then, so `data` can be a userdata there and point into the other arguments. */
void job_queue(lua_State *L, const JobKind *kind, void *data, int callback);

#endif
