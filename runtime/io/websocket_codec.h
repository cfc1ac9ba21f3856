/* The client's half of a WebSocket conversation (RFC 6455), as bytes in and bytes out. The frames
 * are wslay's; no extension or subprotocol is offered. */
#ifndef MCRUN_IO_WEBSOCKET_CODEC_H
#define MCRUN_IO_WEBSOCKET_CODEC_H

#include "base/buffer.h"

#include <stdbool.h>

enum {
    WEBSOCKET_LARGEST_HEAD = 16 << 10,
    /* Of all its fragments together. */
    WEBSOCKET_LARGEST_MESSAGE = 32 << 20,
    WEBSOCKET_NONCE_LENGTH = 16,
};

typedef struct WebSocketCodec WebSocketCodec;

typedef enum {
    WEBSOCKET_OPENED,
    WEBSOCKET_TEXT,
    WEBSOCKET_BINARY,
    WEBSOCKET_ENDED, /* with why; it comes once, and last */
} WebSocketEvent;

/* The bytes are lent until it returns. */
typedef void (*WebSocketNotify)(void *owner, WebSocketEvent event, const char *bytes,
                                size_t length);

/* None of its texts may hold a line break. */
typedef struct {
    const char *host;
    int port;
    const char *path;
    const char *bearer; /* a token, or NULL */
} WebSocketTarget;

/* The request that opens the conversation is the first output. */
WebSocketCodec *websocket_codec_new(const WebSocketTarget *target,
                                    const unsigned char nonce[WEBSOCKET_NONCE_LENGTH],
                                    WebSocketNotify notify, void *owner);
/* `notify` may send, but must not free the codec. */
void websocket_codec_receive(WebSocketCodec *codec, const char *bytes, size_t length);
/* False unless the conversation is open and the text is within the limit. */
bool websocket_codec_send(WebSocketCodec *codec, const char *text, size_t length);
/* Says goodbye, if it is open. Nothing is notified afterwards. */
void websocket_codec_finish(WebSocketCodec *codec);
/* Ends it for a reason of the transport's. */
void websocket_codec_fail(WebSocketCodec *codec, const char *why);
/* What is to be written to the peer. The caller removes what it has taken. */
Buffer *websocket_codec_output(WebSocketCodec *codec);
void websocket_codec_free(WebSocketCodec *codec);

#endif
