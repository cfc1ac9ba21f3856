#include "binding.h"
#include "io/foreign.h"
#include "modules.h"

#include <limits.h>

static int check_number(lua_State *L, int index) {
    lua_Integer number = luaL_checkinteger(L, index);
    luaL_argcheck(L, number > 0 && number <= INT_MAX, index, "out of range");
    return (int)number;
}

static void set_integer(lua_State *L, const char *name, lua_Integer value) {
    lua_pushinteger(L, value);
    lua_setfield(L, -2, name);
}

static int listeners(lua_State *L) {
    Listeners found;
    int error = foreign_listeners(check_number(L, 1), check_number(L, 2), &found);
    if (error) {
        return binding_fail(L, error);
    }
    lua_newtable(L);
    set_integer(L, "all", found.all);
    set_integer(L, "on_localhost", found.local);
    set_integer(L, "owned", found.owned);
    return 1;
}

static int describe(lua_State *L) {
    ForeignProcess process;
    int error = foreign_describe(check_number(L, 1), &process);
    if (error) {
        return binding_fail(L, error);
    }
    lua_newtable(L);
    set_integer(L, "resident", process.resident);
    lua_pushnumber(L, process.started_at);
    lua_setfield(L, -2, "started_at");
    return 1;
}

static int command(lua_State *L) {
    Buffer words = {0};
    int error = foreign_command(check_number(L, 1), &words);
    lua_pushlstring(L, words.data, words.length);
    buffer_free(&words);
    return error ? binding_fail(L, error) : 1;
}

int open_foreign(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"listeners", listeners},
        {"describe", describe},
        {"command", command},
        {NULL, NULL},
    };
    luaL_newlib(L, functions);
    return 1;
}
