/* Reads the head of an HTTP request, for core/http_server.lua. */
#include "binding.h"
#include "modules.h"

#include <http_parser.h>

enum {
    STOP_AFTER_HEAD = 2 /* what on_headers_complete answers to leave the body alone */
};

/* The table of the result is on top of the stack. */
typedef struct {
    lua_State *L;
    lua_Integer pieces;
    bool awaits_value;
    bool is_whole;
} Reading;

static int on_target(http_parser *parser, const char *bytes, size_t length) {
    Reading *reading = parser->data;
    lua_pushlstring(reading->L, bytes, length);
    lua_setfield(reading->L, -2, "target");
    return 0;
}

/* Names and values take turns, so a header that is folded over several lines is refused. */
static int add_piece(Reading *reading, bool is_value, const char *bytes, size_t length) {
    if (reading->awaits_value != is_value) {
        return -1;
    }
    reading->awaits_value = !is_value;
    lua_pushlstring(reading->L, bytes, length);
    lua_rawseti(reading->L, -2, ++reading->pieces);
    return 0;
}

static int on_name(http_parser *parser, const char *bytes, size_t length) {
    return add_piece(parser->data, false, bytes, length);
}

static int on_value(http_parser *parser, const char *bytes, size_t length) {
    return add_piece(parser->data, true, bytes, length);
}

static int on_end(http_parser *parser) {
    Reading *reading = parser->data;
    reading->is_whole = !reading->awaits_value;
    return STOP_AFTER_HEAD;
}

static int parse(lua_State *L) {
    static const http_parser_settings settings = {
        .on_url = on_target,
        .on_header_field = on_name,
        .on_header_value = on_value,
        .on_headers_complete = on_end,
    };
    size_t length = 0;
    const char *head = luaL_checklstring(L, 1, &length);
    Reading reading = {.L = L};
    http_parser parser = {.data = &reading};
    http_parser_init(&parser, HTTP_REQUEST);
    lua_newtable(L);
    http_parser_execute(&parser, &settings, head, length);
    if (!reading.is_whole || HTTP_PARSER_ERRNO(&parser) != HPE_OK) {
        return 0;
    }
    lua_pushstring(L, http_method_str(parser.method));
    lua_setfield(L, -2, "method");
    return 1;
}

static int reason(lua_State *L) {
    lua_pushstring(L, http_status_str((enum http_status)luaL_checkinteger(L, 1)));
    return 1;
}

int open_http_head(lua_State *L) {
    static const luaL_Reg functions[] = {{"parse", parse}, {"reason", reason}, {NULL, NULL}};
    luaL_newlib(L, functions);
    return 1;
}
