#include "binding.h"
#include "modules.h"
#include "text/scrub.h"

#include <math.h>

/* The string on top of the stack. */
typedef struct {
    lua_State *L;
    const char *bytes;
    size_t length;
    Buffer scrubbed;
    bool has_changed;
} Text;

static Text text_on_top(lua_State *L) {
    Text text = {.L = L};
    text.bytes = lua_tolstring(L, -1, &text.length);
    return text;
}

/* Replaces it with what a scrub wrote, if that changed anything. */
static void adopt(Text *text, bool has_changed) {
    if (has_changed) {
        lua_pop(text->L, 1);
        text->length = text->scrubbed.length;
        text->bytes = lua_pushlstring(text->L, text->scrubbed.data, text->length);
        text->has_changed = true;
        buffer_free(&text->scrubbed);
    }
}

static void hide_secrets(Text *text) {
    adopt(text, scrub_secrets(text->bytes, text->length, &text->scrubbed));
}

static void mend_encoding(Text *text) {
    adopt(text, scrub_encoding(text->bytes, text->length, &text->scrubbed));
}

static void limit_length(Text *text, size_t limit) {
    adopt(text, scrub_length(text->bytes, text->length, limit, &text->scrubbed));
}

static Text first_argument(lua_State *L) {
    luaL_checkstring(L, 1);
    lua_settop(L, 1);
    return text_on_top(L);
}

static int add_secret(lua_State *L) {
    const char *secret = luaL_checkstring(L, 1);
    luaL_argcheck(L, *secret, 1, "empty");
    scrub_add_secret(secret);
    return 0;
}

static int hide(lua_State *L) {
    Text text = first_argument(L);
    hide_secrets(&text);
    return 1;
}

static int begun_secret(lua_State *L) {
    Text text = first_argument(L);
    lua_pushinteger(L, (lua_Integer)scrub_begun_secret(text.bytes, text.length));
    return 1;
}

static int valid(lua_State *L) {
    Text text = first_argument(L);
    mend_encoding(&text);
    return 1;
}

static int shorten(lua_State *L) {
    size_t limit = (size_t)luaL_checkinteger(L, 2);
    Text text = first_argument(L);
    limit_length(&text, limit);
    return 1;
}

/* Secrets go first, so that a cut cannot leave half of one. */
static bool scrub_field(lua_State *L, size_t limit) {
    int type = lua_type(L, -1);
    if (type == LUA_TNUMBER && !isfinite(lua_tonumber(L, -1))) {
        lua_tostring(L, -1);
        return true;
    }
    if (type != LUA_TSTRING) {
        return false;
    }
    Text text = text_on_top(L);
    hide_secrets(&text);
    limit_length(&text, limit);
    mend_encoding(&text);
    return text.has_changed;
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
        {"add_secret", add_secret},
        {"hide", hide},
        {"begun_secret", begun_secret},
        {"valid", valid},
        {"shorten", shorten},
        {"record", record},
        {NULL, NULL},
    };
    luaL_newlib(L, functions);
    return 1;
}
