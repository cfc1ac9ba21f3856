/* A WebSocket codec whose events are written down, for its unit test and its fuzz target. */
#ifndef MCRUN_T_UNIT_CONVERSATION_H
#define MCRUN_T_UNIT_CONVERSATION_H

#include "io/websocket_codec.h"
#include "support.h"

/* The nonce and its answer are the example in RFC 6455, section 1.3. */
#define NONCE "the sample nonce"
#define ACCEPT "Sec-WebSocket-Accept: s3pPLMBiTxaQ9kYGzzhZRbK+xOo=\r\n"
#define SWITCHING "HTTP/1.1 101 Switching Protocols\r\n"
#define UPGRADE "Upgrade: websocket\r\nConnection: Upgrade\r\n"
#define WELCOME SWITCHING UPGRADE ACCEPT "\r\n"

typedef struct {
    WebSocketCodec *codec;
    Buffer events; /* all but the end */
    char *ending;
} Conversation;

static inline void write_event(Buffer *events, WebSocketEvent event, const char *bytes,
                               size_t length) {
    buffer_append(events, &event, sizeof event);
    buffer_append(events, &length, sizeof length);
    buffer_append(events, bytes, length);
}

static inline void note_event(void *owner, WebSocketEvent event, const char *bytes, size_t length) {
    Conversation *conversation = owner;
    CHECK(!conversation->ending);
    if (event == WEBSOCKET_ENDED) {
        conversation->ending = memcpy(memory_new(length + 1), bytes, length);
    } else {
        write_event(&conversation->events, event, bytes, length);
    }
}

static inline void conversation_begin(Conversation *conversation) {
    static const WebSocketTarget target = {"127.0.0.1", 9, "/v1", "secret"};
    *conversation = (Conversation){0};
    conversation->codec =
        websocket_codec_new(&target, (const unsigned char *)NONCE, note_event, conversation);
}

/* In pieces of random lengths up to `longest`. */
static inline void conversation_hear(Conversation *conversation, const char *bytes, size_t length,
                                     int longest) {
    while (length > 0) {
        size_t piece = (size_t)random_below(longest) + 1;
        piece = piece < length ? piece : length;
        websocket_codec_receive(conversation->codec, bytes, piece);
        bytes += piece;
        length -= piece;
    }
}

static inline bool same_bytes(const Buffer *left, const Buffer *right) {
    return left->length == right->length &&
           (left->length == 0 || memcmp(left->data, right->data, left->length) == 0);
}

static inline void conversation_free(Conversation *conversation) {
    websocket_codec_free(conversation->codec);
    buffer_free(&conversation->events);
    free(conversation->ending);
}

#endif
