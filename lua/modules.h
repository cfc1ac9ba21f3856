/* What `require` can find: the C bindings and the embedded stdlib, and nothing on disk. */
#ifndef MCRUN_MODULES_H
#define MCRUN_MODULES_H

#include <lua.h>

lua_State *modules_new_state(void);

int open_archive(lua_State *L);
int open_bot(lua_State *L);
int open_bundle(lua_State *L);
int open_digest(lua_State *L);
int open_foreign(lua_State *L);
int open_files(lua_State *L);
int open_http(lua_State *L);
int open_http_head(lua_State *L);
int open_image(lua_State *L);
int open_json(lua_State *L);
int open_lines(lua_State *L);
int open_lock(lua_State *L);
int open_process(lua_State *L);
int open_rcon(lua_State *L);
int open_regex(lua_State *L);
int open_render(lua_State *L);
int open_scheduler(lua_State *L);
int open_scrub(lua_State *L);
int open_socket(lua_State *L);
int open_system(lua_State *L);
int open_terminal(lua_State *L);
int open_vanilla(lua_State *L);
int open_websocket(lua_State *L);
int open_xml(lua_State *L);
int open_yaml(lua_State *L);

#endif
