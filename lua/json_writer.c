#include "json_writer.h"

#include "base/buffer.h"
#include "text/json_text.h"

#include <lauxlib.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    STACK_PER_LEVEL = 8,
    INDENT = 2,
};

typedef struct {
    lua_State *L;
    JsonLayout layout;
    Buffer text;
    int depth;
    bool is_first; /* nothing is in the innermost table yet */
} Writer;

/* Writes the value on top of the stack and pops it. Like the others, it gives a problem or NULL:
 * raising would leak the text. */
static const char *write_value(Writer *writer);

bool json_is_array(lua_State *L, int table) {
    if (lua_rawlen(L, table) > 0) {
        return true;
    }
    if (!lua_getmetatable(L, table)) {
        return false;
    }
    luaL_getmetatable(L, JSON_ARRAY_CLASS);
    bool is_marked = lua_rawequal(L, -1, -2);
    lua_pop(L, 2);
    return is_marked;
}

static void break_line(Writer *writer) {
    if (writer->layout == JSON_PRETTY) {
        size_t spaces = (size_t)writer->depth * INDENT;
        buffer_append_byte(&writer->text, '\n');
        memset(buffer_reserve(&writer->text, spaces), ' ', spaces);
        writer->text.length += spaces;
    }
}

static void begin_member(Writer *writer) {
    if (!writer->is_first) {
        buffer_append_byte(&writer->text, ',');
    }
    writer->is_first = false;
    break_line(writer);
}

static const char *write_member(Writer *writer, const char *key) {
    begin_member(writer);
    json_text_string(&writer->text, key, strlen(key));
    buffer_append_byte(&writer->text, ':');
    if (writer->layout == JSON_PRETTY) {
        buffer_append_byte(&writer->text, ' ');
    }
    return write_value(writer);
}

static const char *write_elements(Writer *writer, int table) {
    lua_State *L = writer->L;
    lua_Integer count = (lua_Integer)lua_rawlen(L, table);
    lua_Integer keys = 0;
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
        keys++;
    }
    const char *problem = keys == count ? NULL : "a JSON array cannot have gaps or named keys";
    for (lua_Integer i = 1; i <= count && !problem; i++) {
        begin_member(writer);
        lua_rawgeti(L, table, i);
        problem = write_value(writer);
    }
    return problem;
}

static const char *check_key(lua_State *L, int key) {
    size_t length = 0;
    const char *text = lua_type(L, key) == LUA_TSTRING ? lua_tolstring(L, key, &length) : NULL;
    if (text && strlen(text) == length) {
        return NULL;
    }
    const char *shown = lua_isstring(L, key) ? lua_tostring(L, key) : luaL_typename(L, key);
    return lua_pushfstring(L, "a JSON object needs keys that are text, not %s", shown);
}

static const char *write_in_any_order(Writer *writer, int table) {
    lua_State *L = writer->L;
    const char *problem = NULL;
    for (lua_pushnil(L); !problem && lua_next(L, table);) {
        problem = check_key(L, -2);
        problem = problem ? problem : write_member(writer, lua_tostring(L, -2));
    }
    return problem;
}

/* The list of keys is on top of the stack. */
static const char *write_as_read(Writer *writer, int table) {
    lua_State *L = writer->L;
    int keys = lua_gettop(L);
    const char *problem = NULL;
    for (lua_Integer i = 1; !problem && lua_rawgeti(L, keys, i) == LUA_TSTRING; i++) {
        lua_pushvalue(L, -1);
        lua_rawget(L, table);
        problem = write_member(writer, lua_tostring(L, -2));
        lua_remove(L, keys + 1);
    }
    return problem;
}

static int compare_keys(const void *left, const void *right) {
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

static const char *write_sorted(Writer *writer, int table) {
    lua_State *L = writer->L;
    Buffer list = {0};
    const char *problem = NULL;
    for (lua_pushnil(L); !problem && lua_next(L, table);) {
        lua_pop(L, 1);
        problem = check_key(L, -1);
        const char *key = lua_tostring(L, -1);
        buffer_append(&list, (const void *)&key, sizeof key);
    }
    const char **keys = (const char **)list.data;
    size_t count = problem ? 0 : list.length / sizeof *keys;
    if (count > 1) {
        qsort((void *)keys, count, sizeof *keys, compare_keys);
    }
    for (size_t i = 0; i < count && !problem; i++) {
        lua_getfield(L, table, keys[i]);
        problem = write_member(writer, keys[i]);
    }
    buffer_free(&list);
    return problem;
}

static const char *write_members(Writer *writer, int table) {
    if (writer->layout == JSON_LINES) {
        return write_in_any_order(writer, table);
    }
    bool has_order = luaL_getmetafield(writer->L, table, JSON_KEY_ORDER) == LUA_TTABLE;
    return has_order ? write_as_read(writer, table) : write_sorted(writer, table);
}

static const char *write_table(Writer *writer, int table) {
    if (++writer->depth > JSON_DEEPEST_NESTING || !lua_checkstack(writer->L, STACK_PER_LEVEL)) {
        return "the table is nested too deeply for JSON, or contains itself";
    }
    bool is_array = json_is_array(writer->L, table);
    buffer_append_byte(&writer->text, is_array ? '[' : '{');
    writer->is_first = true;
    const char *problem = is_array ? write_elements(writer, table) : write_members(writer, table);
    writer->depth--;
    if (!writer->is_first) {
        break_line(writer);
    }
    writer->is_first = false;
    buffer_append_byte(&writer->text, is_array ? ']' : '}');
    return problem;
}

static const char *write_number(Writer *writer) {
    lua_State *L = writer->L;
    if (lua_isinteger(L, -1)) {
        json_text_integer(&writer->text, lua_tointeger(L, -1));
    } else if (isfinite(lua_tonumber(L, -1))) {
        json_text_double(&writer->text, lua_tonumber(L, -1));
    } else {
        return lua_pushfstring(L, "JSON has no way to write %f", lua_tonumber(L, -1));
    }
    return NULL;
}

static const char *write_value(Writer *writer) {
    lua_State *L = writer->L;
    int value = lua_gettop(L);
    const char *problem = NULL;
    switch (lua_type(L, value)) {
    case LUA_TSTRING: {
        size_t length = 0;
        const char *text = lua_tolstring(L, value, &length);
        json_text_string(&writer->text, text, length);
        break;
    }
    case LUA_TNUMBER:
        problem = write_number(writer);
        break;
    case LUA_TBOOLEAN:
        buffer_append_text(&writer->text, lua_toboolean(L, value) ? "true" : "false");
        break;
    case LUA_TLIGHTUSERDATA:
    case LUA_TNIL:
        buffer_append_text(&writer->text, "null");
        break;
    case LUA_TTABLE:
        problem = write_table(writer, value);
        break;
    default:
        problem = lua_pushfstring(L, "JSON has no way to write a %s", luaL_typename(L, value));
    }
    /* A problem's text lives on the stack. */
    if (!problem) {
        lua_settop(L, value - 1);
    }
    return problem;
}

static const char *write_lines(Writer *writer) {
    lua_State *L = writer->L;
    int list = lua_gettop(L);
    const char *problem = NULL;
    for (lua_Integer i = 1; !problem && lua_rawgeti(L, list, i) != LUA_TNIL; i++) {
        problem = write_value(writer);
        buffer_append_byte(&writer->text, '\n');
    }
    return problem;
}

void json_write(lua_State *L, JsonLayout layout) {
    int value = lua_gettop(L);
    Writer writer = {.L = L, .layout = layout};
    const char *problem = layout == JSON_LINES ? write_lines(&writer) : write_value(&writer);
    if (!problem) {
        lua_settop(L, value - 1);
        lua_pushlstring(L, writer.text.data, writer.text.length);
    }
    buffer_free(&writer.text);
    if (problem) {
        luaL_error(L, "%s", problem);
    }
}
