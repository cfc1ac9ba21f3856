/* An allocator for Lua. Nearly all of a script's objects are small and short-lived, and Lua says
 * a block's size when it frees it, so free lists by size serve them faster than malloc. */
#ifndef MCRUN_POOL_H
#define MCRUN_POOL_H

#include <lua.h>

/* A state with a pool of its own. The pool is never given back, as no state is ever closed. */
lua_State *pool_new_state(void);

#endif
