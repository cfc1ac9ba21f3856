#include "binding.h"

#include <stdio.h>
#include <string.h>
#include <uv.h>

static lua_State *callback_state;
static Callback error_handler;

void callback_use_state(lua_State *L) {
    callback_state = L;
}

Callback callback_keep(lua_State *L, int index) {
    luaL_checktype(L, index, LUA_TFUNCTION);
    lua_pushvalue(L, index);
    return (Callback){luaL_ref(L, LUA_REGISTRYINDEX)};
}

void callback_release(Callback *callback) {
    if (callback->reference) {
        luaL_unref(callback_state, LUA_REGISTRYINDEX, callback->reference);
        callback->reference = 0;
    }
}

static int report_error(lua_State *L) {
    luaL_traceback(L, L, luaL_tolstring(L, 1, NULL), 1);
    if (error_handler.reference) {
        lua_rawgeti(L, LUA_REGISTRYINDEX, error_handler.reference);
        lua_insert(L, -2);
        lua_call(L, 1, 0);
    } else {
        fprintf(stderr, "mcrun: %s\n", lua_tostring(L, -1));
    }
    return 0;
}

lua_State *callback_begin(Callback callback) {
    lua_checkstack(callback_state, LUA_MINSTACK);
    lua_pushcfunction(callback_state, report_error);
    lua_rawgeti(callback_state, LUA_REGISTRYINDEX, callback.reference);
    return callback_state;
}

void callback_call(lua_State *L, int argument_count) {
    int handler = lua_gettop(L) - argument_count - 1;
    lua_pcall(L, argument_count, 0, handler);
    lua_settop(L, handler - 1);
}

void callback_on_error(Callback handler) {
    callback_release(&error_handler);
    error_handler = handler;
}

void binding_new_class(lua_State *L, const char *name, const luaL_Reg *methods,
                       lua_CFunction close) {
    luaL_newmetatable(L, name);
    luaL_setfuncs(L, methods, 0);
    if (close) {
        const luaL_Reg closers[] = {{"close", close}, {"__close", close}, {"__gc", close}, {0}};
        luaL_setfuncs(L, closers, 0);
    }
    lua_pushvalue(L, -1);
    lua_setfield(L, -2, "__index");
    lua_pop(L, 1);
}

void *binding_new_object(lua_State *L, const char *name, size_t size) {
    void *object = memset(lua_newuserdatauv(L, size, 1), 0, size);
    luaL_setmetatable(L, name);
    return object;
}

const char *binding_string_field(lua_State *L, int index, const char *name, size_t *length) {
    int type = lua_getfield(L, index, name);
    if (type != LUA_TSTRING && type != LUA_TNIL) {
        luaL_error(L, "%s must be a string, not a %s", name, lua_typename(L, type));
    }
    const char *text = lua_tolstring(L, -1, length);
    lua_pop(L, 1);
    return text;
}

bool binding_flag_field(lua_State *L, int index, const char *name) {
    lua_getfield(L, index, name);
    bool truth = lua_toboolean(L, -1);
    lua_pop(L, 1);
    return truth;
}

const char **binding_strings_field(lua_State *L, int index, const char *name) {
    if (lua_getfield(L, index, name) != LUA_TTABLE) {
        luaL_error(L, "%s must be a list of strings", name);
    }
    int list = lua_gettop(L);
    size_t count = lua_rawlen(L, list);
    const char **strings = lua_newuserdatauv(L, (count + 1) * sizeof(char *), 0);
    for (size_t i = 0; i < count; i++) {
        size_t length = 0;
        bool is_string = lua_rawgeti(L, list, (lua_Integer)i + 1) == LUA_TSTRING;
        strings[i] = is_string ? lua_tolstring(L, -1, &length) : NULL;
        if (!strings[i] || strlen(strings[i]) != length) {
            luaL_error(L, "%s must hold strings without zero bytes", name);
        }
        lua_pop(L, 1);
    }
    strings[count] = NULL;
    lua_remove(L, list);
    return strings;
}

int binding_fail(lua_State *L, int error) {
    luaL_pushfail(L);
    lua_pushstring(L, uv_strerror(error));
    lua_pushstring(L, uv_err_name(error));
    return 3;
}
