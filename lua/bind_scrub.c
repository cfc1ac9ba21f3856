#include "binding.h"
#include "modules.h"
#include "text/scrub.h"

#include <math.h>

/* Replaces the string on top of the stack with what a scrub wrote, if it changed anything. */
static bool adopt(lua_State *L, bool has_changed, Buffer *scrubbed) {
    if (has_changed) {
        lua_pop(L, 1);
        lua_pushlstring(L, scrubbed->data, scrubbed->length);
        buffer_free(scrubbed);
    }
    return has_changed;
}

static bool apply(lua_State *L, bool (*scrub)(const char *, size_t, Buffer *)) {
    Buffer out = {0};
    size_t length = 0;
    const char *text = lua_tolstring(L, -1, &length);
    return adopt(L, scrub(text, length, &out), &out);
}

static bool apply_limit(lua_State *L, size_t limit) {
    Buffer out = {0};
    size_t length = 0;
    const char *text = lua_tolstring(L, -1, &length);
    return adopt(L, scrub_length(text, length, limit, &out), &out);
}

static void keep_only_text(lua_State *L) {
    luaL_checkstring(L, 1);
    lua_settop(L, 1);
}

static int add_secret(lua_State *L) {
    const char *secret = luaL_checkstring(L, 1);
    luaL_argcheck(L, *secret, 1, "empty");
    scrub_add_secret(secret);
    return 0;
}

static int hide(lua_State *L) {
    keep_only_text(L);
    apply(L, scrub_secrets);
    return 1;
}

static int valid(lua_State *L) {
    keep_only_text(L);
    apply(L, scrub_encoding);
    return 1;
}

static int shorten(lua_State *L) {
    size_t limit = (size_t)luaL_checkinteger(L, 2);
    keep_only_text(L);
    apply_limit(L, limit);
    return 1;
}

/* Secrets go first, so that a cut cannot leave half of one. */
static bool scrub_field(lua_State *L, size_t limit) {
    if (lua_type(L, -1) == LUA_TNUMBER && !isfinite(lua_tonumber(L, -1))) {
        lua_tostring(L, -1);
        return true;
    }
    if (lua_type(L, -1) != LUA_TSTRING) {
        return false;
    }
    bool has_changed = apply(L, scrub_secrets);
    has_changed |= apply_limit(L, limit);
    has_changed |= apply(L, scrub_encoding);
    return has_changed;
}

/* record(fields, limit, exempt) */
static int record(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    size_t limit = (size_t)luaL_checkinteger(L, 2);
    luaL_checktype(L, 3, LUA_TTABLE);
    lua_settop(L, 3);
    const int key = 4;
    const int value = 5;
    for (lua_pushnil(L); lua_next(L, 1); lua_settop(L, key)) {
        if (!scrub_field(L, limit)) {
            continue;
        }
        lua_pushvalue(L, key);
        if (lua_rawget(L, 3) == LUA_TNIL) {
            lua_pushvalue(L, key);
            lua_pushvalue(L, value);
            lua_rawset(L, 1);
        }
    }
    return 0;
}

int open_scrub(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"add_secret", add_secret}, {"hide", hide},     {"valid", valid},
        {"shorten", shorten},       {"record", record}, {NULL, NULL},
    };
    luaL_newlib(L, functions);
    return 1;
}
