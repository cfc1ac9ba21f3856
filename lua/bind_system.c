#include "binding.h"
#include "io/ports.h"
#include "io/resident.h"
#include "io/system.h"
#include "modules.h"

#include <limits.h>
#include <uv.h>

enum {
    LONGEST_PATH = 4096,
    MOST_RANDOM_BYTES = 256,
};

static int system_now(lua_State *L) {
    lua_pushnumber(L, (double)uv_hrtime() / 1e9);
    return 1;
}

static int push_path(lua_State *L, int (*lookup)(char *, size_t *)) {
    char path[LONGEST_PATH];
    size_t length = sizeof path;
    int error = lookup(path, &length);
    if (error) {
        return binding_fail(L, error);
    }
    system_tidy_path(path);
    lua_pushlstring(L, path, length);
    return 1;
}

static int system_binary(lua_State *L) {
    return push_path(L, uv_exepath);
}

static int system_temporary_folder(lua_State *L) {
    return push_path(L, uv_os_tmpdir);
}

static int system_environment(lua_State *L) {
    uv_env_item_t *items = NULL;
    int count = 0;
    uv_os_environ(&items, &count);
    lua_createtable(L, 0, count);
    for (int i = 0; i < count; i++) {
        lua_pushstring(L, items[i].value);
        lua_setfield(L, -2, items[i].name);
    }
    uv_os_free_environ(items, count);
    return 1;
}

static int system_random_bytes(lua_State *L) {
    char bytes[MOST_RANDOM_BYTES];
    lua_Integer count = luaL_checkinteger(L, 1);
    luaL_argcheck(L, count >= 0 && count <= MOST_RANDOM_BYTES, 1, "out of range");
    int error = uv_random(NULL, NULL, bytes, (size_t)count, 0, NULL);
    if (error) {
        return binding_fail(L, error);
    }
    lua_pushlstring(L, bytes, (size_t)count);
    return 1;
}

static int system_free_port(lua_State *L) {
    int port = ports_find_free();
    if (port < 0) {
        return binding_fail(L, port);
    }
    lua_pushinteger(L, port);
    return 1;
}

static int system_memory_of(lua_State *L) {
    lua_Integer pid = luaL_checkinteger(L, 1);
    luaL_argcheck(L, pid > 0 && pid <= INT_MAX, 1, "not a process id");
    int64_t bytes = resident_bytes((int)pid);
    if (bytes < 0) {
        return binding_fail(L, (int)bytes);
    }
    lua_pushinteger(L, bytes);
    return 1;
}

static int system_uname(lua_State *L) {
    uv_utsname_t names;
    int error = uv_os_uname(&names);
    if (error) {
        return binding_fail(L, error);
    }
    lua_pushstring(L, names.sysname);
    lua_pushstring(L, names.release);
    lua_pushstring(L, names.machine);
    return 3;
}

static int system_is_terminal(lua_State *L) {
    luaL_Stream *stream = luaL_checkudata(L, 1, LUA_FILEHANDLE);
    lua_pushboolean(L, stream->closef && uv_guess_handle(fileno(stream->f)) == UV_TTY);
    return 1;
}

int open_system(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"now", system_now},
        {"binary", system_binary},
        {"temporary_folder", system_temporary_folder},
        {"environment", system_environment},
        {"random_bytes", system_random_bytes},
        {"free_port", system_free_port},
        {"memory_of", system_memory_of},
        {"uname", system_uname},
        {"is_terminal", system_is_terminal},
        {NULL, NULL},
    };
    luaL_newlib(L, functions);
    return 1;
}
