/* Reading JSON rests on json-c, which keeps what lua-cjson loses: 64-bit integers, every digit of a
 * double, and the difference between [] and {}. */
#include "binding.h"
#include "json_common.h"
#include "json_writer.h"
#include "modules.h"

#include <json.h>
#include <limits.h>
#include <string.h>

enum {
    STACK_PER_LEVEL = 8
};

typedef struct {
    const char *text;
    size_t length;
    bool keep_order;
    bool overflowed;
} Source;

static bool source_has(const Source *source, const char *digits) {
    return memmem(source->text, source->length, digits, strlen(digits)) != NULL;
}

/* json-c clamps what does not fit, which would make different numbers compare equal. */
static void push_integer(lua_State *L, json_object *node, Source *source) {
    int64_t value = json_object_get_int64(node);
    if ((value == INT64_MAX && json_object_get_uint64(node) != INT64_MAX) ||
        (value == INT64_MIN && !source_has(source, "-9223372036854775808"))) {
        source->overflowed = true;
    }
    lua_pushinteger(L, value);
}

static void push_node(lua_State *L, json_object *node, Source *source);

static void push_array(lua_State *L, json_object *node, Source *source) {
    size_t count = json_object_array_length(node);
    lua_createtable(L, (int)count, 0);
    for (size_t i = 0; i < count; i++) {
        push_node(L, json_object_array_get_idx(node, i), source);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    luaL_setmetatable(L, JSON_ARRAY_CLASS);
}

static void remember_key_order(lua_State *L, json_object *node) {
    lua_Integer count = 0;
    json_object_iter member;
    lua_createtable(L, 0, 1);
    lua_createtable(L, json_object_object_length(node), 0);
    json_object_object_foreachC(node, member) {
        lua_pushstring(L, member.key);
        lua_rawseti(L, -2, ++count);
    }
    lua_setfield(L, -2, JSON_KEY_ORDER);
    lua_setmetatable(L, -2);
}

static void push_object(lua_State *L, json_object *node, Source *source) {
    json_object_iter member;
    lua_createtable(L, 0, json_object_object_length(node));
    json_object_object_foreachC(node, member) {
        push_node(L, member.val, source);
        lua_setfield(L, -2, member.key);
    }
    if (source->keep_order) {
        remember_key_order(L, node);
    }
}

static void push_node(lua_State *L, json_object *node, Source *source) {
    switch (json_object_get_type(node)) {
    case json_type_null:
        lua_pushlightuserdata(L, NULL);
        break;
    case json_type_boolean:
        lua_pushboolean(L, json_object_get_boolean(node));
        break;
    case json_type_int:
        push_integer(L, node, source);
        break;
    case json_type_double:
        lua_pushnumber(L, json_object_get_double(node));
        break;
    case json_type_string:
        lua_pushlstring(L, json_object_get_string(node), (size_t)json_object_get_string_len(node));
        break;
    case json_type_array:
        push_array(L, node, source);
        break;
    case json_type_object:
        push_object(L, node, source);
        break;
    }
}

static int fail_at(lua_State *L, const char *reason, size_t offset) {
    luaL_pushfail(L);
    lua_pushstring(L, reason);
    lua_pushinteger(L, (lua_Integer)offset + 1);
    return 3;
}

/* parse(text, as_written): with `as_written` it takes comments, trailing commas and single
 * quotes, and remembers the order of keys. */
static int json_parse(lua_State *L) {
    static json_tokener *tokener;
    Source source = {.keep_order = lua_toboolean(L, 2)};
    source.text = luaL_checklstring(L, 1, &source.length);
    if (!source.keep_order && json_common_push(L, source.text, source.length)) {
        return 1;
    }
    luaL_argcheck(L, source.length < INT_MAX, 1, "too long");
    luaL_checkstack(L, JSON_DEEPEST_NESTING + STACK_PER_LEVEL, NULL);
    if (!tokener) {
        tokener = json_tokener_new_ex(JSON_DEEPEST_NESTING);
    }
    json_tokener_reset(tokener);
    json_tokener_set_flags(tokener, source.keep_order ? 0 : JSON_TOKENER_STRICT);

    /* The closing zero is passed too: without it a number at the very end is unfinished. */
    json_object *root = json_tokener_parse_ex(tokener, source.text, (int)source.length + 1);
    enum json_tokener_error error = json_tokener_get_error(tokener);
    size_t end = json_tokener_get_parse_end(tokener);
    if (error != json_tokener_success) {
        return fail_at(L, json_tokener_error_desc(error), end);
    }
    push_node(L, root, &source);
    json_object_put(root);
    if (end < source.length) {
        return fail_at(L, "unexpected text after the value", end);
    }
    return source.overflowed ? fail_at(L, "an integer does not fit in 64 bits", 0) : 1;
}

/* encode(value, pretty) */
static int json_encode(lua_State *L) {
    luaL_checkany(L, 1);
    JsonLayout layout = lua_toboolean(L, 2) ? JSON_PRETTY : JSON_COMPACT;
    lua_settop(L, 1);
    json_write(L, layout);
    return 1;
}

static int json_lines(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_settop(L, 1);
    json_write(L, JSON_LINES);
    return 1;
}

static int json_array(lua_State *L) {
    if (lua_isnoneornil(L, 1)) {
        lua_newtable(L);
    } else {
        luaL_checktype(L, 1, LUA_TTABLE);
        lua_settop(L, 1);
    }
    luaL_setmetatable(L, JSON_ARRAY_CLASS);
    return 1;
}

static int is_array(lua_State *L) {
    lua_pushboolean(L, lua_istable(L, 1) && json_is_array(L, 1));
    return 1;
}

int open_json(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"parse", json_parse},  {"encode", json_encode}, {"array", json_array},
        {"is_array", is_array}, {"lines", json_lines},   {NULL, NULL},
    };
    luaL_newmetatable(L, JSON_ARRAY_CLASS);
    luaL_newlib(L, functions);
    lua_pushlightuserdata(L, NULL);
    lua_setfield(L, -2, "null");
    return 1;
}
