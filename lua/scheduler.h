/* Runs Lua coroutines on the libuv loop. Deadlines and cancellation are built on this in
 * stdlib/core/task.lua. */
#ifndef MCRUN_SCHEDULER_H
#define MCRUN_SCHEDULER_H

#include <lua.h>

void scheduler_start(lua_State *L);
/* Runs until Lua calls scheduler.finish, and gives that exit code. */
int scheduler_run(void);

#endif
