#include "binding.h"
#include "io/socket.h"
#include "modules.h"

#include <uv.h>

#define SOCKET_CLASS "mcrun.socket"
#define LISTENER_CLASS "mcrun.listener"

typedef struct {
    Socket *socket; /* NULL once closed */
    Callback notify;
} Peer;

typedef struct {
    SocketListener *listener; /* NULL once closed */
    Callback accepted;
} Listener;

static void notify(Peer *peer, const char *event, const char *bytes, size_t length) {
    lua_State *L = callback_begin(peer->notify);
    lua_pushstring(L, event);
    lua_pushlstring(L, bytes, length);
    callback_call(L, 2);
}

static void on_opened(void *owner) {
    notify(owner, "opened", "", 0);
}

static void on_received(void *owner, char *bytes, size_t length) {
    notify(owner, "received", bytes, length);
}

static void on_ended(void *owner, int error) {
    lua_State *L = callback_begin(((Peer *)owner)->notify);
    lua_pushliteral(L, "ended");
    lua_pushstring(L, error == UV_EOF ? "the connection was closed" : uv_strerror(error));
    callback_call(L, 2);
}

static const SocketHandlers handlers = {on_opened, on_received, on_ended};

static int connect_to(lua_State *L) {
    const char *host = luaL_checkstring(L, 1);
    lua_Integer port = luaL_checkinteger(L, 2);
    luaL_argcheck(L, port > 0 && port <= UINT16_MAX, 2, "not a port");
    Peer *peer = binding_new_object(L, SOCKET_CLASS, sizeof(Peer));
    peer->notify = callback_keep(L, 3);
    peer->socket = socket_connect(host, (int)port, &handlers, peer);
    if (!peer->socket) {
        callback_release(&peer->notify);
        return binding_fail(L, UV_EAI_NONAME);
    }
    return 1;
}

static Peer *check_peer(lua_State *L) {
    return luaL_checkudata(L, 1, SOCKET_CLASS);
}

static int peer_adopt(lua_State *L) {
    Peer *peer = check_peer(L);
    luaL_argcheck(L, peer->socket && !peer->notify.reference, 1, "not a newly accepted socket");
    peer->notify = callback_keep(L, 2);
    socket_adopt(peer->socket, &handlers, peer);
    return 0;
}

static int peer_write(lua_State *L) {
    Peer *peer = check_peer(L);
    size_t length = 0;
    const char *bytes = luaL_checklstring(L, 2, &length);
    if (peer->socket) {
        socket_write(peer->socket, bytes, length);
    }
    return 0;
}

static int peer_unsent(lua_State *L) {
    Peer *peer = check_peer(L);
    lua_pushinteger(L, peer->socket ? (lua_Integer)socket_unsent(peer->socket) : 0);
    return 1;
}

static int peer_finish(lua_State *L) {
    Peer *peer = check_peer(L);
    if (peer->socket) {
        socket_finish(peer->socket);
    }
    return 0;
}

static int peer_close(lua_State *L) {
    Peer *peer = check_peer(L);
    if (peer->socket) {
        socket_close(peer->socket);
        peer->socket = NULL;
    }
    callback_release(&peer->notify);
    return 0;
}

static void on_accepted(void *owner, Socket *socket) {
    lua_State *L = callback_begin(((Listener *)owner)->accepted);
    Peer *peer = binding_new_object(L, SOCKET_CLASS, sizeof(Peer));
    peer->socket = socket;
    callback_call(L, 1);
}

static int listen_on_loopback(lua_State *L) {
    Listener *listener = binding_new_object(L, LISTENER_CLASS, sizeof(Listener));
    listener->accepted = callback_keep(L, 1);
    int port = socket_listen(on_accepted, listener, &listener->listener);
    if (port < 0) {
        callback_release(&listener->accepted);
        return binding_fail(L, port);
    }
    lua_pushinteger(L, port);
    return 2;
}

static int listener_close(lua_State *L) {
    Listener *listener = luaL_checkudata(L, 1, LISTENER_CLASS);
    if (listener->listener) {
        socket_stop_listening(listener->listener);
        listener->listener = NULL;
    }
    callback_release(&listener->accepted);
    return 0;
}

int open_socket(lua_State *L) {
    static const luaL_Reg peer_methods[] = {
        {"adopt", peer_adopt},   {"write", peer_write}, {"unsent", peer_unsent},
        {"finish", peer_finish}, {NULL, NULL},
    };
    static const luaL_Reg no_methods[] = {{NULL, NULL}};
    static const luaL_Reg functions[] = {
        {"connect", connect_to},
        {"listen", listen_on_loopback},
        {NULL, NULL},
    };
    binding_new_class(L, SOCKET_CLASS, peer_methods, peer_close);
    binding_new_class(L, LISTENER_CLASS, no_methods, listener_close);
    luaL_newlib(L, functions);
    return 1;
}
