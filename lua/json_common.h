/* Reads the JSON that programs commonly write straight into Lua, several times faster than through
 * json-c's tree: a reply is read for every request. json-c still has the last word on all else. */
#ifndef MCRUN_JSON_COMMON_H
#define MCRUN_JSON_COMMON_H

#include <lua.h>
#include <stdbool.h>

/* Pushes the value, or nothing if the text is malformed or has anything rare, such as a \u escape,
 * an exponent or a very long number. A zero byte must follow the text. */
bool json_common_push(lua_State *L, const char *text, size_t length);

#endif
