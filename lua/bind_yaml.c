/* YAML on libyaml. Every scalar stays a string, so that the version 1.10 is not the number 1.1. */
#include "binding.h"
#include "modules.h"

#include <yaml.h>

#define READER_CLASS "yaml.reader"

enum {
    DEEPEST_NESTING = 100,
    STACK_PER_LEVEL = 4,
};

typedef struct {
    yaml_parser_t parser;
    yaml_event_t event;
    int anchors; /* the stack index of a table from anchors to values */
    int makers;  /* the stack index of parse's second argument, or 0 */
    const char *problem;
    size_t line;
} Reader;

static int reader_close(lua_State *L) {
    Reader *reader = luaL_checkudata(L, 1, READER_CLASS);
    yaml_event_delete(&reader->event);
    yaml_parser_delete(&reader->parser);
    return 0;
}

static bool fail(Reader *reader, const char *problem, yaml_mark_t mark) {
    reader->problem = problem ? problem : "out of memory";
    reader->line = mark.line + 1;
    return false;
}

static bool advance(Reader *reader) {
    yaml_event_delete(&reader->event);
    return yaml_parser_parse(&reader->parser, &reader->event) ||
           fail(reader, reader->parser.problem, reader->parser.problem_mark);
}

/* An alias shares its anchor's value, so a small text never becomes a large tree. */
static void name_value(lua_State *L, const Reader *reader, const yaml_char_t *anchor) {
    if (anchor) {
        lua_pushvalue(L, -1);
        lua_setfield(L, reader->anchors, (const char *)anchor);
    }
}

/* Replaces the value on top with what the caller's function of this name makes of it. */
static void apply_maker(lua_State *L, const Reader *reader, const char *name) {
    if (reader->makers) {
        lua_getfield(L, reader->makers, name);
        lua_insert(L, -2);
        lua_call(L, 1, 1);
    }
}

static bool push_value(lua_State *L, Reader *reader, int depth);

static bool push_sequence(lua_State *L, Reader *reader, int depth) {
    lua_newtable(L);
    apply_maker(L, reader, "list");
    name_value(L, reader, reader->event.data.sequence_start.anchor);
    for (lua_Integer i = 1; advance(reader); i++) {
        if (reader->event.type == YAML_SEQUENCE_END_EVENT) {
            return true;
        }
        if (!push_value(L, reader, depth)) {
            return false;
        }
        lua_rawseti(L, -2, i);
    }
    return false;
}

static bool push_mapping(lua_State *L, Reader *reader, int depth) {
    lua_newtable(L);
    name_value(L, reader, reader->event.data.mapping_start.anchor);
    while (advance(reader)) {
        if (reader->event.type == YAML_MAPPING_END_EVENT) {
            return true;
        }
        if (!push_value(L, reader, depth) || !advance(reader) || !push_value(L, reader, depth)) {
            return false;
        }
        lua_rawset(L, -3);
    }
    return false;
}

/* Pushes the value that begins with the current event. */
static bool push_value(lua_State *L, Reader *reader, int depth) {
    const yaml_event_t *event = &reader->event;
    if (depth > DEEPEST_NESTING) {
        return fail(reader, "nested more than 100 deep", event->start_mark);
    }
    luaL_checkstack(L, STACK_PER_LEVEL, NULL);
    switch (event->type) {
    case YAML_SEQUENCE_START_EVENT:
        return push_sequence(L, reader, depth + 1);
    case YAML_MAPPING_START_EVENT:
        return push_mapping(L, reader, depth + 1);
    case YAML_SCALAR_EVENT:
        lua_pushlstring(L, (const char *)event->data.scalar.value, event->data.scalar.length);
        if (event->data.scalar.plain_implicit) {
            apply_maker(L, reader, "plain");
        }
        name_value(L, reader, event->data.scalar.anchor);
        return true;
    case YAML_ALIAS_EVENT:
        return lua_getfield(L, reader->anchors, (const char *)event->data.alias.anchor) !=
                   LUA_TNIL ||
               fail(reader, "an alias has no anchor", event->start_mark);
    default:
        return fail(reader, "there is no document", event->start_mark);
    }
}

static bool push_document(lua_State *L, Reader *reader) {
    do {
        if (!advance(reader)) {
            return false;
        }
    } while (reader->event.type == YAML_STREAM_START_EVENT ||
             reader->event.type == YAML_DOCUMENT_START_EVENT);
    return push_value(L, reader, 0);
}

static int parse(lua_State *L) {
    size_t length = 0;
    const char *text = luaL_checklstring(L, 1, &length);
    int makers = lua_istable(L, 2) ? 2 : 0;
    Reader *reader = binding_new_object(L, READER_CLASS, sizeof *reader);
    lua_toclose(L, -1);
    reader->makers = makers;
    if (!yaml_parser_initialize(&reader->parser)) {
        return luaL_error(L, "not enough memory");
    }
    yaml_parser_set_input_string(&reader->parser, (const unsigned char *)text, length);
    lua_newtable(L);
    reader->anchors = lua_gettop(L);
    if (push_document(L, reader)) {
        return 1;
    }
    luaL_pushfail(L);
    lua_pushfstring(L, "line %I: %s", (lua_Integer)reader->line, reader->problem);
    return 2;
}

int open_yaml(lua_State *L) {
    static const luaL_Reg no_methods[] = {{NULL, NULL}};
    static const luaL_Reg functions[] = {{"parse", parse}, {NULL, NULL}};
    binding_new_class(L, READER_CLASS, no_methods, reader_close);
    luaL_newlib(L, functions);
    return 1;
}
