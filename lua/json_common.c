#include "json_common.h"

#include "json_writer.h"

#include <float.h>
#include <lauxlib.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum {
    DEEPEST_NESTING = 32,
    /* Members wait on the stack until their number is known, so that a table is sized once. */
    MOST_WAITING = 64,
    SPARE_STACK = 8,
    LONGEST_INTEGER = 18,
};

static const uint64_t LARGEST_EXACT = 1ULL << DBL_MANT_DIG;

/* Each function takes where a value begins, pushes it, and gives where it ends, or NULL. */
static const char *push_value(lua_State *L, const char *at, int depth);

static const char *skip_space(const char *at) {
    while (*at == ' ' || *at == '\n' || *at == '\r' || *at == '\t') {
        at++;
    }
    return at;
}

static const char *skip_digits(const char *at) {
    while (*at >= '0' && *at <= '9') {
        at++;
    }
    return at;
}

static const char *skip_plain(const char *at) {
    while ((unsigned char)*at >= ' ' && *at != '"' && *at != '\\') {
        at++;
    }
    return at;
}

static const char *push_string(lua_State *L, const char *quote) {
    static const char escapes[] = "\"\\/bfnrt";
    static const char meanings[] = "\"\\/\b\f\n\r\t";
    const char *start = quote + 1;
    const char *end = skip_plain(start);
    if (*end == '"') {
        lua_pushlstring(L, start, (size_t)(end - start));
        return end + 1;
    }
    luaL_Buffer text;
    luaL_buffinit(L, &text);
    for (const char *escape; *end == '\\' && end[1] && (escape = strchr(escapes, end[1]));) {
        luaL_addlstring(&text, start, (size_t)(end - start));
        luaL_addchar(&text, meanings[escape - escapes]);
        start = end + 2;
        end = skip_plain(start);
    }
    luaL_addlstring(&text, start, (size_t)(end - start));
    luaL_pushresult(&text);
    return *end == '"' ? end + 1 : NULL;
}

static uint64_t read_digits(uint64_t value, const char *digit, const char *end) {
    for (; digit < end; digit++) {
        value = value * 10 + (uint64_t)(*digit - '0');
    }
    return value;
}

/* While the digits and the power of ten are both exact doubles, one division rounds as strtod. */
static double read_decimal(const char *digits, const char *point, const char *end) {
    uint64_t whole = read_digits(read_digits(0, digits, point), point + 1, end);
    if (end - digits > LONGEST_INTEGER || whole > LARGEST_EXACT) {
        return strtod(digits, NULL);
    }
    double scale = 1;
    for (const char *digit = point + 1; digit < end; digit++) {
        scale *= 10;
    }
    return (double)whole / scale;
}

static const char *push_number(lua_State *L, const char *start) {
    const char *digits = start + (*start == '-');
    const char *point = skip_digits(digits);
    ptrdiff_t count = point - digits;
    if (count == 0 || count > LONGEST_INTEGER || (*digits == '0' && count > 1)) {
        return NULL;
    }
    if (*point != '.') {
        lua_Integer value = (lua_Integer)read_digits(0, digits, point);
        lua_pushinteger(L, digits > start ? -value : value);
        return point;
    }
    const char *end = skip_digits(point + 1);
    double value = read_decimal(digits, point, end);
    lua_pushnumber(L, digits > start ? -value : value);
    return end > point + 1 ? end : NULL;
}

static const char *push_member(lua_State *L, const char *at, int depth) {
    at = *at == '"' ? push_string(L, at) : NULL;
    at = at ? skip_space(at) : NULL;
    return at && *at == ':' ? push_value(L, at + 1, depth) : NULL;
}

/* Moves what waits above `table` into it, in the order of the text: the last of two keys wins. */
static void settle(lua_State *L, int table, bool is_object) {
    int top = lua_gettop(L);
    if (lua_isnil(L, table)) {
        lua_createtable(L, is_object ? 0 : top - table, is_object ? (top - table) / 2 : 0);
        lua_replace(L, table);
    }
    lua_Integer count = is_object ? 0 : (lua_Integer)lua_rawlen(L, table);
    for (int index = table + 1; index <= top; index++) {
        lua_pushvalue(L, index);
        if (is_object) {
            lua_pushvalue(L, ++index);
            lua_rawset(L, table);
        } else {
            lua_rawseti(L, table, ++count);
        }
    }
    lua_settop(L, table);
}

static const char *push_table(lua_State *L, const char *at, int depth) {
    bool is_object = *at == '{';
    char closing = is_object ? '}' : ']';
    if (depth > DEEPEST_NESTING || !lua_checkstack(L, MOST_WAITING + SPARE_STACK)) {
        return NULL;
    }
    lua_pushnil(L);
    int table = lua_gettop(L);
    at = skip_space(at + 1);
    for (bool has_more = *at != closing; has_more;) {
        at = is_object ? push_member(L, skip_space(at), depth) : push_value(L, at, depth);
        if (!at) {
            return NULL;
        }
        if (lua_gettop(L) - table >= MOST_WAITING) {
            settle(L, table, is_object);
        }
        at = skip_space(at);
        has_more = *at == ',';
        at += has_more;
    }
    settle(L, table, is_object);
    if (!is_object) {
        luaL_setmetatable(L, JSON_ARRAY_CLASS);
    }
    return *at == closing ? at + 1 : NULL;
}

static const char *skip_word(const char *at, const char *word) {
    return strncmp(at, word, strlen(word)) == 0 ? at + strlen(word) : NULL;
}

static const char *push_value(lua_State *L, const char *at, int depth) {
    at = skip_space(at);
    switch (*at) {
    case '{':
    case '[':
        return push_table(L, at, depth + 1);
    case '"':
        return push_string(L, at);
    case 't':
    case 'f':
        lua_pushboolean(L, *at == 't');
        return skip_word(at, *at == 't' ? "true" : "false");
    case 'n':
        lua_pushlightuserdata(L, NULL);
        return skip_word(at, "null");
    default:
        return push_number(L, at);
    }
}

bool json_common_push(lua_State *L, const char *text, size_t length) {
    int top = lua_gettop(L);
    const char *end = push_value(L, text, 0);
    if (end && skip_space(end) == text + length) {
        return true;
    }
    lua_settop(L, top);
    return false;
}
