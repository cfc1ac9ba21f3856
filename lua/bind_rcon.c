#include "binding.h"
#include "io/rcon.h"
#include "modules.h"

#include <string.h>
#include <uv.h>

#define SESSION_CLASS "mcrun.rcon"

typedef struct {
    Rcon *rcon; /* NULL once closed */
    Callback notify;
} Session;

static void on_event(void *owner, RconEvent event, const Buffer *reply, const char *why) {
    static const char *const names[] = {
        [RCON_READY] = "ready", [RCON_REPLIED] = "replied", [RCON_ENDED] = "ended"};
    lua_State *L = callback_begin(((Session *)owner)->notify);
    lua_pushstring(L, names[event]);
    lua_pushlstring(L, reply->data, reply->length);
    lua_pushstring(L, why);
    callback_call(L, 3);
}

static const char *check_request(lua_State *L, int index) {
    size_t length = 0;
    const char *text = luaL_checklstring(L, index, &length);
    luaL_argcheck(L, length <= RCON_LONGEST_REQUEST && strlen(text) == length, index,
                  "too long, or holds a zero byte");
    return text;
}

static int open_session(lua_State *L) {
    const char *host = luaL_checkstring(L, 1);
    lua_Integer port = luaL_checkinteger(L, 2);
    luaL_argcheck(L, port > 0 && port <= UINT16_MAX, 2, "not a port");
    const char *password = check_request(L, 3);
    Session *session = binding_new_object(L, SESSION_CLASS, sizeof(Session));
    session->notify = callback_keep(L, 4);
    session->rcon = rcon_open(host, (int)port, password, on_event, session);
    if (!session->rcon) {
        callback_release(&session->notify);
        return binding_fail(L, UV_EAI_NONAME);
    }
    return 1;
}

static int session_send(lua_State *L) {
    Session *session = luaL_checkudata(L, 1, SESSION_CLASS);
    const char *command = check_request(L, 2);
    luaL_argcheck(L, session->rcon && rcon_send(session->rcon, command), 1, "not ready");
    return 0;
}

static int session_close(lua_State *L) {
    Session *session = luaL_checkudata(L, 1, SESSION_CLASS);
    if (session->rcon) {
        rcon_close(session->rcon);
        session->rcon = NULL;
    }
    callback_release(&session->notify);
    return 0;
}

int open_rcon(lua_State *L) {
    static const luaL_Reg methods[] = {{"send", session_send}, {NULL, NULL}};
    static const luaL_Reg functions[] = {{"open", open_session}, {NULL, NULL}};
    binding_new_class(L, SESSION_CLASS, methods, session_close);
    luaL_newlib(L, functions);
    lua_pushinteger(L, RCON_LONGEST_REQUEST);
    lua_setfield(L, -2, "LONGEST_REQUEST");
    return 1;
}
