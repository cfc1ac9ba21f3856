#include "binding.h"
#include "io/lock.h"
#include "modules.h"

#define LOCK_CLASS "lock"

static int lock_close(lua_State *L) {
    lock_release(luaL_checkudata(L, 1, LOCK_CLASS));
    return 0;
}

static int take(lua_State *L) {
    const char *folder = luaL_checkstring(L, 1);
    int error = lock_take(binding_new_object(L, LOCK_CLASS, sizeof(Lock)), folder);
    return error ? binding_fail(L, error) : 1;
}

int open_lock(lua_State *L) {
    static const luaL_Reg no_methods[] = {{NULL, NULL}};
    static const luaL_Reg functions[] = {{"take", take}, {NULL, NULL}};
    binding_new_class(L, LOCK_CLASS, no_methods, lock_close);
    luaL_newlib(L, functions);
    return 1;
}
