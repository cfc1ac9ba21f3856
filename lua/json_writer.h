/* Writes Lua values as JSON. Every request and every event of the timeline passes through here,
 * and the libraries spend most of that time on a tree of their own or in printf. */
#ifndef MCRUN_JSON_WRITER_H
#define MCRUN_JSON_WRITER_H

#include <lua.h>
#include <stdbool.h>

#define JSON_ARRAY_CLASS "json.array"
/* The metafield that lists an object's keys in the order of the text. */
#define JSON_KEY_ORDER "__keys"

enum {
    JSON_DEEPEST_NESTING = 200
};

/* Keys come as they were read, else sorted, except in JSON_LINES. */
typedef enum {
    JSON_COMPACT,
    JSON_PRETTY,
    JSON_LINES, /* of a list: each element on a line of its own, with its keys in any order */
} JsonLayout;

bool json_is_array(lua_State *L, int table);

/* Replaces the value on top of the stack with its text, or raises if JSON cannot express it. */
void json_write(lua_State *L, JsonLayout layout);

#endif
