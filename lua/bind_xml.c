/* XML as a tree of tables. The elements that are open lie on the stack, the innermost on top. */
#include "binding.h"
#include "modules.h"
#include "text/xml.h"

enum {
    SPARE_STACK = 8
};

static void on_opened(void *owner, const char *name, const char **attributes) {
    lua_State *L = owner;
    lua_createtable(L, 0, 3);
    lua_pushstring(L, name);
    lua_setfield(L, -2, "name");
    lua_newtable(L);
    for (; *attributes; attributes += 2) {
        lua_pushstring(L, attributes[1]);
        lua_setfield(L, -2, attributes[0]);
    }
    lua_setfield(L, -2, "attributes");
}

static void on_closed(void *owner, const char *text, size_t length) {
    lua_State *L = owner;
    lua_pushlstring(L, text, length);
    lua_setfield(L, -2, "text");
    lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
}

static int parse(lua_State *L) {
    static const XmlHandlers handlers = {on_opened, on_closed};
    size_t length = 0;
    const char *bytes = luaL_checklstring(L, 1, &length);
    luaL_checkstack(L, XML_DEEPEST_NESTING + SPARE_STACK, NULL);
    lua_newtable(L); /* the root's parent */
    XmlProblem problem;
    if (xml_read(bytes, length, &handlers, L, &problem)) {
        lua_rawgeti(L, -1, 1);
        return 1;
    }
    luaL_pushfail(L);
    if (problem.line > 0) {
        lua_pushfstring(L, "line %I: %s", (lua_Integer)problem.line, problem.what);
    } else {
        lua_pushstring(L, problem.what);
    }
    return 2;
}

int open_xml(lua_State *L) {
    static const luaL_Reg functions[] = {{"parse", parse}, {NULL, NULL}};
    luaL_newlib(L, functions);
    lua_pushinteger(L, XML_LARGEST_DOCUMENT);
    lua_setfield(L, -2, "LARGEST_DOCUMENT");
    return 1;
}
