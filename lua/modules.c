#include "modules.h"

#include "embedded.h"
#include "pool.h"

#include <lauxlib.h>
#include <lualib.h>
#include <string.h>

#define STDLIB_PREFIX "mcrun."

int luaopen_cjson(lua_State *L);

static const luaL_Reg bindings[] = {
    /* One to a line, in alphabetical order. */
    {"cjson", luaopen_cjson},
    {"mcrun.host.archive", open_archive},
    {"mcrun.host.bot", open_bot},
    {"mcrun.host.bundle", open_bundle},
    {"mcrun.host.digest", open_digest},
    {"mcrun.host.foreign", open_foreign},
    {"mcrun.host.files", open_files},
    {"mcrun.host.http", open_http},
    {"mcrun.host.http_head", open_http_head},
    {"mcrun.host.image", open_image},
    {"mcrun.host.json", open_json},
    {"mcrun.host.lines", open_lines},
    {"mcrun.host.lock", open_lock},
    {"mcrun.host.process", open_process},
    {"mcrun.host.rcon", open_rcon},
    {"mcrun.host.regex", open_regex},
    {"mcrun.host.render", open_render},
    {"mcrun.host.scheduler", open_scheduler},
    {"mcrun.host.scrub", open_scrub},
    {"mcrun.host.socket", open_socket},
    {"mcrun.host.system", open_system},
    {"mcrun.host.terminal", open_terminal},
    {"mcrun.host.vanilla", open_vanilla},
    {"mcrun.host.websocket", open_websocket},
    {"mcrun.host.xml", open_xml},
    {"mcrun.host.yaml", open_yaml},
    {NULL, NULL},
};

static const EmbeddedFile *find_module(lua_State *L, const char *module) {
    if (strncmp(module, STDLIB_PREFIX, strlen(STDLIB_PREFIX)) != 0) {
        return NULL;
    }
    const char *path = luaL_gsub(L, module + strlen(STDLIB_PREFIX), ".", "/");
    const EmbeddedFile *file = embedded_find(lua_pushfstring(L, "%s.lua", path));
    return file ? file : embedded_find(lua_pushfstring(L, "%s/init.lua", path));
}

static int search_stdlib(lua_State *L) {
    const EmbeddedFile *file = find_module(L, luaL_checkstring(L, 1));
    if (!file) {
        return 0;
    }
    if (luaL_loadbufferx(L, file->bytes, file->length, file->name, "b") != LUA_OK) {
        return lua_error(L);
    }
    return 1;
}

/* Keeps the preload searcher and replaces those that read LUA_PATH and LUA_CPATH. */
static void install_searchers(lua_State *L) {
    lua_getglobal(L, "package");
    int package = lua_gettop(L);
    lua_getfield(L, package, "searchers");
    int standard = lua_gettop(L);
    lua_newtable(L);
    int ours = lua_gettop(L);

    lua_rawgeti(L, standard, 1);
    lua_rawseti(L, ours, 1);
    lua_pushcfunction(L, search_stdlib);
    lua_rawseti(L, ours, 2);
    lua_setfield(L, package, "searchers");
}

lua_State *modules_new_state(void) {
    lua_State *L = pool_new_state();
    luaL_openlibs(L);
    luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_PRELOAD_TABLE);
    luaL_setfuncs(L, bindings, 0);
    install_searchers(L);
    lua_settop(L, 0);
    return L;
}
