/* What all bindings share. A binding never yields: it calls Lua back from the loop, and the
 * stdlib builds blocking calls on top of that. */
#ifndef MCRUN_BINDING_H
#define MCRUN_BINDING_H

#include <lauxlib.h>
#include <lua.h>
#include <stdbool.h>

/* A Lua function kept alive for C. A zeroed Callback holds none. */
typedef struct {
    int reference;
} Callback;

/* Names the state on which callbacks run. */
void callback_use_state(lua_State *L);
/* Keeps the function at `index`; raises if it is anything else. */
Callback callback_keep(lua_State *L, int index);
/* Safe to repeat, and safe between callback_begin and callback_call. */
void callback_release(Callback *callback);
/* Pushes the function and gives the state to push its arguments on. */
lua_State *callback_begin(Callback callback);
/* Calls what callback_begin pushed. An error goes to the handler below and never unwinds C. */
void callback_call(lua_State *L, int argument_count);
void callback_on_error(Callback handler);

/* Registers a userdata type. `close`, when given, is its close method, __close and __gc. */
void binding_new_class(lua_State *L, const char *name, const luaL_Reg *methods,
                       lua_CFunction close);
/* Pushes a zeroed userdata of a registered type. */
void *binding_new_object(lua_State *L, const char *name, size_t size);
/* The string in a field of the table at `index`, or NULL for nil. The table keeps it alive. */
const char *binding_string_field(lua_State *L, int index, const char *name, size_t *length);
/* Whether a field of the table at `index` is true, as Lua judges that. */
bool binding_flag_field(lua_State *L, int index, const char *name);
/* Pushes a scratch block holding the strings of the list in a field, ended by NULL. */
const char **binding_strings_field(lua_State *L, int index, const char *name);
/* Returns nil, message, code for a libuv error. */
int binding_fail(lua_State *L, int error);

#endif
