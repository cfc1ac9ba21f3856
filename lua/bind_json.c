/* JSON on json-c, which keeps what lua-cjson loses: 64-bit integers, every digit of a double,
 * and the difference between [] and {}. */
#include "binding.h"
#include "json_common.h"
#include "modules.h"

#include <json.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define TREE_CLASS "json.tree"
/* The metafield that lists an object's keys in the order of the text. */
#define KEY_ORDER "__keys"

enum {
    DEEPEST_NESTING = 200,
    STACK_PER_LEVEL = 8,
    SHORT_DIGITS = 15,
    EXACT_DIGITS = 17,
};

typedef struct {
    const char *text;
    size_t length;
    bool keep_order;
    bool overflowed;
} Source;

/* Owns a json-c tree, so that an error raised midway leaks nothing. */
static int tree_close(lua_State *L) {
    json_object **root = luaL_checkudata(L, 1, TREE_CLASS);
    json_object_put(*root);
    *root = NULL;
    return 0;
}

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
    lua_setfield(L, -2, KEY_ORDER);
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
    luaL_checkstack(L, DEEPEST_NESTING + STACK_PER_LEVEL, NULL);
    if (!tokener) {
        tokener = json_tokener_new_ex(DEEPEST_NESTING);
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

/* The shortest text that reads back as the same double, and still reads as one. */
static json_object *new_double(lua_State *L, double value) {
    char text[40];
    if (!isfinite(value)) {
        luaL_error(L, "JSON has no way to write %f", value);
    }
    for (int digits = SHORT_DIGITS; digits <= EXACT_DIGITS; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, value);
        if (strtod(text, NULL) == value) {
            break;
        }
    }
    if (!strpbrk(text, ".e")) {
        memcpy(text + strlen(text), ".0", sizeof ".0");
    }
    return json_object_new_double_s(value, text);
}

static bool is_marked_array(lua_State *L, int index) {
    if (!lua_getmetatable(L, index)) {
        return false;
    }
    luaL_getmetatable(L, JSON_ARRAY_CLASS);
    bool marked = lua_rawequal(L, -1, -2);
    lua_pop(L, 2);
    return marked;
}

static bool is_array(lua_State *L, int index) {
    return lua_rawlen(L, index) > 0 || is_marked_array(L, index);
}

/* A node for the value on top of the stack; a table's node is still empty. */
static json_object *new_node(lua_State *L) {
    switch (lua_type(L, -1)) {
    case LUA_TBOOLEAN:
        return json_object_new_boolean(lua_toboolean(L, -1));
    case LUA_TNUMBER:
        return lua_isinteger(L, -1) ? json_object_new_int64(lua_tointeger(L, -1))
                                    : new_double(L, lua_tonumber(L, -1));
    case LUA_TSTRING:
        return json_object_new_string_len(lua_tostring(L, -1), (int)lua_rawlen(L, -1));
    case LUA_TTABLE:
        return is_array(L, -1) ? json_object_new_array() : json_object_new_object();
    case LUA_TLIGHTUSERDATA:
    case LUA_TNIL:
        return NULL;
    default:
        luaL_error(L, "JSON has no way to write a %s", luaL_typename(L, -1));
        return NULL;
    }
}

static size_t count_keys(lua_State *L, int table) {
    size_t count = 0;
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
        count++;
    }
    return count;
}

static int compare_keys(const void *left, const void *right) {
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

/* Pushes a block that lists an object's keys: as they were read, else sorted. */
static const char **push_keys(lua_State *L, int table) {
    if (luaL_getmetafield(L, table, KEY_ORDER) != LUA_TNIL) {
        lua_getmetatable(L, table);
        return binding_strings_field(L, lua_gettop(L), KEY_ORDER);
    }
    size_t count = 0;
    const char **keys = lua_newuserdatauv(L, (count_keys(L, table) + 1) * sizeof(char *), 0);
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
        if (lua_type(L, -2) != LUA_TSTRING || strlen(lua_tostring(L, -2)) != lua_rawlen(L, -2)) {
            luaL_error(L, "a JSON object needs keys that are text, not %s",
                       luaL_tolstring(L, -2, NULL));
        }
        keys[count++] = lua_tostring(L, -2);
    }
    keys[count] = NULL;
    qsort(keys, count, sizeof(char *), compare_keys);
    return keys;
}

/* Fills `node` from the value on top of the stack, which it pops. */
static void fill_node(lua_State *L, json_object *node, int depth) {
    int table = lua_gettop(L);
    if (depth > DEEPEST_NESTING) {
        luaL_error(L, "the table is nested too deeply for JSON, or contains itself");
    }
    luaL_checkstack(L, STACK_PER_LEVEL, NULL);
    if (json_object_is_type(node, json_type_array)) {
        size_t count = lua_rawlen(L, table);
        if (count_keys(L, table) != count) {
            luaL_error(L, "a JSON array cannot have gaps or named keys");
        }
        for (size_t i = 1; i <= count; i++) {
            lua_rawgeti(L, table, (lua_Integer)i);
            json_object *element = new_node(L);
            json_object_array_add(node, element);
            fill_node(L, element, depth + 1);
        }
    } else if (json_object_is_type(node, json_type_object)) {
        for (const char **key = push_keys(L, table); *key; key++) {
            lua_getfield(L, table, *key);
            json_object *member = new_node(L);
            json_object_object_add(node, *key, member);
            fill_node(L, member, depth + 1);
        }
    }
    lua_settop(L, table - 1);
}

/* encode(value, pretty) */
static int json_encode(lua_State *L) {
    int flags = JSON_C_TO_STRING_NOSLASHESCAPE;
    if (lua_toboolean(L, 2)) {
        flags |= JSON_C_TO_STRING_PRETTY | JSON_C_TO_STRING_SPACED;
    }
    luaL_checkany(L, 1);
    json_object **root = binding_new_object(L, TREE_CLASS, sizeof(json_object *));
    lua_toclose(L, -1);
    lua_pushvalue(L, 1);
    *root = new_node(L);
    fill_node(L, *root, 0);

    size_t length = 0;
    const char *text = json_object_to_json_string_length(*root, flags, &length);
    lua_pushlstring(L, text, length);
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

static int json_is_array(lua_State *L) {
    lua_pushboolean(L, lua_istable(L, 1) && is_array(L, 1));
    return 1;
}

int open_json(lua_State *L) {
    static const luaL_Reg no_methods[] = {{NULL, NULL}};
    static const luaL_Reg functions[] = {
        {"parse", json_parse}, {"encode", json_encode},
        {"array", json_array}, {"is_array", json_is_array},
        {NULL, NULL},
    };
    binding_new_class(L, TREE_CLASS, no_methods, tree_close);
    luaL_newmetatable(L, JSON_ARRAY_CLASS);
    luaL_newlib(L, functions);
    lua_pushlightuserdata(L, NULL);
    lua_setfield(L, -2, "null");
    return 1;
}
