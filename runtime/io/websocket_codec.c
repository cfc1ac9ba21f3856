#include "io/websocket_codec.h"

#include "base/memory.h"
#include "io/hash.h"
#include "text/base64.h"

#include <ctype.h>
#include <http_parser.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>
#include <wslay/wslay.h>

#define ACCEPT_SALT "258EAFA5-E914-47DA-95CA-C5AB0DC85B11"
#define HEAD_END "\r\n\r\n"

enum {
    STOP_AFTER_HEAD = 2, /* what on_headers_complete answers to leave the rest alone */
    MASK_STOCK = 256,
    CLOSE_CODE_LENGTH = 2,
    REASON_SIZE = 200,
};

struct WebSocketCodec {
    enum {
        GREETING,
        OPEN,
        ENDED
    } phase;
    WebSocketNotify notify;
    void *owner;
    char accept[BASE64_SIZE(HASH_SHA1)];
    wslay_event_context_ptr frames;
    const char *unread;
    size_t unread_length;
    bool is_in_control_frame;
    Buffer incoming; /* the head, and then the message so far */
    Buffer output;
    uint8_t masks[MASK_STOCK]; /* drawn in bulk, to spare a system call for each frame */
    size_t masks_left;
};

typedef struct {
    const char *wanted_accept;
    const char *name;
    size_t name_length;
    bool is_websocket, is_accepted, adds_something, is_whole;
} Head;

void websocket_codec_fail(WebSocketCodec *codec, const char *why) {
    if (codec->phase != ENDED) {
        codec->phase = ENDED;
        codec->notify(codec->owner, WEBSOCKET_ENDED, why, strlen(why));
    }
}

static bool is_word(const char *bytes, size_t length, const char *lower_case) {
    size_t same = 0;
    while (same < length && lower_case[same] &&
           tolower((unsigned char)bytes[same]) == lower_case[same]) {
        same++;
    }
    return same == length && !lower_case[same];
}

static int on_header_name(http_parser *parser, const char *bytes, size_t length) {
    Head *head = parser->data;
    head->name = bytes;
    head->name_length = length;
    return 0;
}

static int on_header_value(http_parser *parser, const char *bytes, size_t length) {
    Head *head = parser->data;
    while (length > 0 && (bytes[length - 1] == ' ' || bytes[length - 1] == '\t')) {
        length--;
    }
    if (is_word(head->name, head->name_length, "upgrade")) {
        head->is_websocket = is_word(bytes, length, "websocket");
    } else if (is_word(head->name, head->name_length, "sec-websocket-accept")) {
        head->is_accepted = length == strlen(head->wanted_accept) &&
                            memcmp(bytes, head->wanted_accept, length) == 0;
    } else if (is_word(head->name, head->name_length, "sec-websocket-extensions") ||
               is_word(head->name, head->name_length, "sec-websocket-protocol")) {
        head->adds_something |= length > 0;
    }
    return 0;
}

static int on_head_end(http_parser *parser) {
    Head *head = parser->data;
    head->is_whole = true;
    head->is_websocket &= (parser->flags & F_CONNECTION_UPGRADE) != 0;
    return STOP_AFTER_HEAD;
}

static void judge_head(WebSocketCodec *codec) {
    static const http_parser_settings settings = {
        .on_header_field = on_header_name,
        .on_header_value = on_header_value,
        .on_headers_complete = on_head_end,
    };
    Head head = {.wanted_accept = codec->accept};
    http_parser parser = {.data = &head};
    http_parser_init(&parser, HTTP_RESPONSE);
    http_parser_execute(&parser, &settings, codec->incoming.data, codec->incoming.length);
    codec->incoming.length = 0;
    if (!head.is_whole) {
        websocket_codec_fail(codec, "what answers there does not speak HTTP");
    } else if (parser.status_code != HTTP_STATUS_SWITCHING_PROTOCOLS) {
        char why[REASON_SIZE];
        snprintf(why, sizeof why, "the handshake was answered with HTTP %u", parser.status_code);
        websocket_codec_fail(codec, why);
    } else if (!head.is_websocket || !head.is_accepted) {
        websocket_codec_fail(codec, "the answer to the handshake is not a WebSocket's");
    } else if (head.adds_something) {
        websocket_codec_fail(codec,
                             "the server chose an extension or protocol that was not offered");
    } else {
        codec->phase = OPEN;
        codec->notify(codec->owner, WEBSOCKET_OPENED, "", 0);
    }
}

/* Byte by byte, since the first frame may follow in the same piece. */
static void read_head(WebSocketCodec *codec) {
    Buffer *head = &codec->incoming;
    size_t end_length = strlen(HEAD_END);
    while (codec->phase == GREETING && codec->unread_length > 0) {
        buffer_append_byte(head, *codec->unread++);
        codec->unread_length--;
        if (head->length >= end_length &&
            memcmp(head->data + head->length - end_length, HEAD_END, end_length) == 0) {
            judge_head(codec);
        } else if (head->length >= WEBSOCKET_LARGEST_HEAD) {
            websocket_codec_fail(codec, "the answer to the handshake is longer than 16 KiB");
        }
    }
}

static ssize_t give_input(wslay_event_context_ptr frames, uint8_t *room, size_t size, int flags,
                          void *data) {
    WebSocketCodec *codec = data;
    (void)flags;
    size_t length = size < codec->unread_length ? size : codec->unread_length;
    if (length == 0 || codec->phase != OPEN) {
        wslay_event_set_error(frames, WSLAY_ERR_WOULDBLOCK);
        return -1;
    }
    memcpy(room, codec->unread, length);
    codec->unread += length;
    codec->unread_length -= length;
    return (ssize_t)length;
}

static ssize_t take_output(wslay_event_context_ptr frames, const uint8_t *bytes, size_t length,
                           int flags, void *data) {
    (void)frames;
    (void)flags;
    buffer_append(&((WebSocketCodec *)data)->output, bytes, length);
    return (ssize_t)length;
}

static int give_mask(wslay_event_context_ptr frames, uint8_t *mask, size_t length, void *data) {
    WebSocketCodec *codec = data;
    (void)frames;
    if (codec->masks_left < length) {
        uv_random(NULL, NULL, codec->masks, MASK_STOCK, 0, NULL);
        codec->masks_left = MASK_STOCK;
    }
    codec->masks_left -= length;
    memcpy(mask, codec->masks + codec->masks_left, length);
    return 0;
}

/* A message that is too long is refused by its header, before any of it is kept. */
static void on_frame(wslay_event_context_ptr frames,
                     const struct wslay_event_on_frame_recv_start_arg *frame, void *data) {
    WebSocketCodec *codec = data;
    codec->is_in_control_frame = wslay_is_ctrl_frame(frame->opcode);
    if (!codec->is_in_control_frame &&
        frame->payload_length > WEBSOCKET_LARGEST_MESSAGE - codec->incoming.length) {
        wslay_event_queue_close(frames, WSLAY_CODE_MESSAGE_TOO_BIG, NULL, 0);
        websocket_codec_fail(codec, "a message is longer than 32 MiB");
    }
}

static void on_chunk(wslay_event_context_ptr frames,
                     const struct wslay_event_on_frame_recv_chunk_arg *chunk, void *data) {
    WebSocketCodec *codec = data;
    (void)frames;
    if (codec->phase == OPEN && !codec->is_in_control_frame && chunk->data_length > 0) {
        buffer_append(&codec->incoming, chunk->data, chunk->data_length);
    }
}

static void on_goodbye(WebSocketCodec *codec, const struct wslay_event_on_msg_recv_arg *message) {
    char why[REASON_SIZE] = "the server closed the connection";
    if (message->msg_length >= CLOSE_CODE_LENGTH) {
        int length = (int)message->msg_length - CLOSE_CODE_LENGTH;
        snprintf(why + strlen(why), sizeof why - strlen(why), " (%u%s%.*s)", message->status_code,
                 length > 0 ? ": " : "", length, (const char *)message->msg + CLOSE_CODE_LENGTH);
    }
    websocket_codec_fail(codec, why);
}

static void on_message(wslay_event_context_ptr frames,
                       const struct wslay_event_on_msg_recv_arg *message, void *data) {
    WebSocketCodec *codec = data;
    (void)frames;
    if (message->opcode == WSLAY_CONNECTION_CLOSE) {
        on_goodbye(codec, message);
    } else if (codec->phase == OPEN && !wslay_is_ctrl_frame(message->opcode)) {
        size_t length = codec->incoming.length;
        codec->incoming.length = 0;
        codec->notify(codec->owner,
                      message->opcode == WSLAY_TEXT_FRAME ? WEBSOCKET_TEXT : WEBSOCKET_BINARY,
                      length > 0 ? codec->incoming.data : "", length);
    }
}

void websocket_codec_receive(WebSocketCodec *codec, const char *bytes, size_t length) {
    codec->unread = bytes;
    codec->unread_length = length;
    read_head(codec);
    if (codec->phase != OPEN) {
        return;
    }
    bool is_sound = wslay_event_recv(codec->frames) == 0 && wslay_event_want_read(codec->frames);
    /* Pongs, and the goodbye that wslay says to a frame that it refuses. */
    wslay_event_send(codec->frames);
    if (!is_sound) {
        uint16_t code = wslay_event_get_status_code_sent(codec->frames);
        websocket_codec_fail(codec, code == WSLAY_CODE_INVALID_FRAME_PAYLOAD_DATA
                                        ? "a text message is not UTF-8"
                                        : "a frame breaks the WebSocket protocol");
    }
}

bool websocket_codec_send(WebSocketCodec *codec, const char *text, size_t length) {
    struct wslay_event_msg message = {WSLAY_TEXT_FRAME, (const uint8_t *)text, length};
    return codec->phase == OPEN && length <= WEBSOCKET_LARGEST_MESSAGE &&
           wslay_event_queue_msg(codec->frames, &message) == 0 &&
           wslay_event_send(codec->frames) == 0;
}

void websocket_codec_finish(WebSocketCodec *codec) {
    if (codec->phase == OPEN) {
        wslay_event_queue_close(codec->frames, WSLAY_CODE_NORMAL_CLOSURE, NULL, 0);
        wslay_event_send(codec->frames);
    }
    codec->phase = ENDED;
}

static void write_request(WebSocketCodec *codec, const WebSocketTarget *target, const char *key) {
    char port[12];
    snprintf(port, sizeof port, ":%d", target->port);
    const char *parts[] = {
        "GET ",
        target->path,
        " HTTP/1.1\r\nHost: ",
        target->host,
        port,
        "\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13",
        "\r\nSec-WebSocket-Key: ",
        key,
        target->bearer ? "\r\nAuthorization: Bearer " : "",
        target->bearer ? target->bearer : "",
        HEAD_END,
    };
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        buffer_append_text(&codec->output, parts[i]);
    }
}

static void expect_accept(WebSocketCodec *codec, const char *key) {
    char salted[BASE64_SIZE(WEBSOCKET_NONCE_LENGTH) + sizeof ACCEPT_SALT];
    unsigned char sum[HASH_SHA1];
    snprintf(salted, sizeof salted, "%s%s", key, ACCEPT_SALT);
    hash_bytes(HASH_SHA1, salted, strlen(salted), sum);
    base64_encode(sum, sizeof sum, codec->accept);
}

WebSocketCodec *websocket_codec_new(const WebSocketTarget *target,
                                    const unsigned char nonce[WEBSOCKET_NONCE_LENGTH],
                                    WebSocketNotify notify, void *owner) {
    static const struct wslay_event_callbacks callbacks = {
        .recv_callback = give_input,
        .send_callback = take_output,
        .genmask_callback = give_mask,
        .on_frame_recv_start_callback = on_frame,
        .on_frame_recv_chunk_callback = on_chunk,
        .on_msg_recv_callback = on_message,
    };
    WebSocketCodec *codec = memory_new(sizeof *codec);
    codec->notify = notify;
    codec->owner = owner;
    if (wslay_event_context_client_init(&codec->frames, &callbacks, codec) != 0) {
        abort();
    }
    /* wslay would allocate for each fragment, and so far more than the limit for tiny ones. */
    wslay_event_config_set_no_buffering(codec->frames, true);
    wslay_event_config_set_max_recv_msg_length(codec->frames, UINT64_MAX);

    char key[BASE64_SIZE(WEBSOCKET_NONCE_LENGTH)];
    base64_encode(nonce, WEBSOCKET_NONCE_LENGTH, key);
    write_request(codec, target, key);
    expect_accept(codec, key);
    return codec;
}

Buffer *websocket_codec_output(WebSocketCodec *codec) {
    return &codec->output;
}

void websocket_codec_free(WebSocketCodec *codec) {
    wslay_event_context_free(codec->frames);
    buffer_free(&codec->incoming);
    buffer_free(&codec->output);
    free(codec);
}
