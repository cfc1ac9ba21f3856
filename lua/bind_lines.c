#include "binding.h"
#include "modules.h"
#include "text/lines.h"

#define LINES_CLASS "mcrun.lines"

enum {
    LARGEST_SIZE = 1 << 30 /* of the limit, and of what one call adds */
};

static Lines *check_lines(lua_State *L) {
    return luaL_checkudata(L, 1, LINES_CLASS);
}

static Span check_span(lua_State *L) {
    Span span = {0};
    span.bytes = luaL_checklstring(L, 2, &span.length);
    luaL_argcheck(L, span.length <= LARGEST_SIZE, 2, "too long");
    return span;
}

static int push_span(lua_State *L, Span span) {
    if (span.bytes) {
        lua_pushlstring(L, span.bytes, span.length);
    } else {
        lua_pushnil(L);
    }
    return 1;
}

static int push_range(lua_State *L, const Lines *lines) {
    lua_pushinteger(L, (lua_Integer)lines->dropped + 1);
    lua_pushinteger(L, (lua_Integer)lines_last(lines));
    return 2;
}

static int write_text(lua_State *L) {
    Lines *lines = check_lines(L);
    Span piece = check_span(L);
    push_span(L, lines_write(lines, piece.bytes, piece.length));
    push_span(L, lines_open(lines));
    return 2 + push_range(L, lines);
}

static int add_record(lua_State *L) {
    Lines *lines = check_lines(L);
    Span record = check_span(L);
    lines_add(lines, record.bytes, record.length);
    return push_range(L, lines);
}

static Span numbered(lua_State *L) {
    return lines_get(check_lines(L), (uint64_t)luaL_checkinteger(L, 2));
}

static int get_record(lua_State *L) {
    return push_span(L, numbered(L));
}

static bool drop_last_byte(Span *span, char expected) {
    bool is_there = span->length > 0 && span->bytes[span->length - 1] == expected;
    span->length -= is_there;
    return is_there;
}

static int get_line(lua_State *L) {
    Span line = numbered(L);
    if (drop_last_byte(&line, '\n')) {
        drop_last_byte(&line, '\r');
    }
    return push_span(L, line);
}

static int get_text(lua_State *L) {
    const Buffer *text = &check_lines(L)->text;
    lua_pushlstring(L, text->data, text->length);
    return 1;
}

static int clear(lua_State *L) {
    lines_clear(check_lines(L));
    return 0;
}

static int new_lines(lua_State *L) {
    lua_Integer limit = luaL_checkinteger(L, 1);
    luaL_argcheck(L, limit > 0 && limit <= LARGEST_SIZE, 1, "out of range");
    Lines *lines = binding_new_object(L, LINES_CLASS, sizeof(Lines));
    lines->limit = (size_t)limit;
    return 1;
}

int open_lines(lua_State *L) {
    static const luaL_Reg methods[] = {
        {"write", write_text}, {"add", add_record}, {"record", get_record}, {"line", get_line},
        {"text", get_text},    {"clear", clear},    {NULL, NULL},
    };
    static const luaL_Reg functions[] = {{"new", new_lines}, {NULL, NULL}};
    binding_new_class(L, LINES_CLASS, methods, clear);
    luaL_newlib(L, functions);
    return 1;
}
