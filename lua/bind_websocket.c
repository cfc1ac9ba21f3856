#include "binding.h"
#include "io/websocket.h"
#include "modules.h"

#include <string.h>
#include <uv.h>

#define SESSION_CLASS "mcrun.websocket"

typedef struct {
    WebSocket *websocket; /* NULL once closed */
    Callback notify;
} Session;

static void on_event(void *owner, WebSocketEvent event, const char *bytes, size_t length) {
    static const char *const names[] = {[WEBSOCKET_OPENED] = "opened",
                                        [WEBSOCKET_TEXT] = "text",
                                        [WEBSOCKET_BINARY] = "binary",
                                        [WEBSOCKET_ENDED] = "ended"};
    lua_State *L = callback_begin(((Session *)owner)->notify);
    lua_pushstring(L, names[event]);
    lua_pushlstring(L, bytes, length);
    callback_call(L, 2);
}

/* It goes into the head of a request. */
static const char *check_word(lua_State *L, int index) {
    size_t length = 0;
    const char *word = luaL_checklstring(L, index, &length);
    luaL_argcheck(L, strcspn(word, " \r\n") == length, index, "holds a space or a line break");
    return word;
}

static int open_session(lua_State *L) {
    lua_Integer port = luaL_checkinteger(L, 2);
    luaL_argcheck(L, port > 0 && port <= UINT16_MAX, 2, "not a port");
    WebSocketTarget target = {
        .host = check_word(L, 1),
        .port = (int)port,
        .path = check_word(L, 3),
        .bearer = lua_isnil(L, 4) ? NULL : check_word(L, 4),
    };
    Session *session = binding_new_object(L, SESSION_CLASS, sizeof(Session));
    session->notify = callback_keep(L, 5);
    session->websocket = websocket_open(&target, on_event, session);
    if (!session->websocket) {
        callback_release(&session->notify);
        return binding_fail(L, UV_EAI_NONAME);
    }
    return 1;
}

static int session_send(lua_State *L) {
    Session *session = luaL_checkudata(L, 1, SESSION_CLASS);
    size_t length = 0;
    const char *text = luaL_checklstring(L, 2, &length);
    lua_pushboolean(L, session->websocket && websocket_send(session->websocket, text, length));
    return 1;
}

static int session_close(lua_State *L) {
    Session *session = luaL_checkudata(L, 1, SESSION_CLASS);
    if (session->websocket) {
        websocket_close(session->websocket);
        session->websocket = NULL;
    }
    callback_release(&session->notify);
    return 0;
}

int open_websocket(lua_State *L) {
    static const luaL_Reg methods[] = {{"send", session_send}, {NULL, NULL}};
    static const luaL_Reg functions[] = {{"open", open_session}, {NULL, NULL}};
    binding_new_class(L, SESSION_CLASS, methods, session_close);
    luaL_newlib(L, functions);
    return 1;
}
