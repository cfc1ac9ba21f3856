#include "io/websocket.h"

#include "base/memory.h"
#include "io/socket.h"

#include <stdlib.h>
#include <uv.h>

struct WebSocket {
    Socket *socket; /* NULL once it is closed */
    WebSocketCodec *codec;
    bool is_in_codec;
};

static void flush(WebSocket *websocket) {
    Buffer *output = websocket_codec_output(websocket->codec);
    if (websocket->socket) {
        socket_write(websocket->socket, output->data, output->length);
    }
    output->length = 0;
}

/* An owner may close it from inside the codec, which must outlive that call. */
static void free_if_closed(WebSocket *websocket) {
    if (!websocket->socket && !websocket->is_in_codec) {
        websocket_codec_free(websocket->codec);
        free(websocket);
    }
}

static void leave_codec(WebSocket *websocket) {
    websocket->is_in_codec = false;
    flush(websocket);
    free_if_closed(websocket);
}

static void on_opened(void *owner) {
    flush(owner);
}

static void on_received(void *owner, char *bytes, size_t length) {
    WebSocket *websocket = owner;
    websocket->is_in_codec = true;
    websocket_codec_receive(websocket->codec, bytes, length);
    leave_codec(websocket);
}

static void on_ended(void *owner, int error) {
    WebSocket *websocket = owner;
    websocket->is_in_codec = true;
    websocket_codec_fail(websocket->codec,
                         error == UV_EOF ? "the connection was dropped" : uv_strerror(error));
    leave_codec(websocket);
}

WebSocket *websocket_open(const WebSocketTarget *target, WebSocketNotify notify, void *owner) {
    static const SocketHandlers handlers = {on_opened, on_received, on_ended};
    WebSocket *websocket = memory_new(sizeof *websocket);
    websocket->socket = socket_connect(target->host, target->port, &handlers, websocket);
    if (!websocket->socket) {
        free(websocket);
        return NULL;
    }
    unsigned char nonce[WEBSOCKET_NONCE_LENGTH] = {0};
    uv_random(NULL, NULL, nonce, sizeof nonce, 0, NULL);
    websocket->codec = websocket_codec_new(target, nonce, notify, owner);
    return websocket;
}

bool websocket_send(WebSocket *websocket, const char *text, size_t length) {
    if (!websocket_codec_send(websocket->codec, text, length)) {
        return false;
    }
    flush(websocket);
    return true;
}

void websocket_close(WebSocket *websocket) {
    websocket_codec_finish(websocket->codec);
    flush(websocket);
    socket_close(websocket->socket);
    websocket->socket = NULL;
    free_if_closed(websocket);
}
