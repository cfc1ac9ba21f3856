/* The WebSocket codec against a server's side that is written here, from RFC 6455. */
#include "conversation.h"

enum {
    CONTINUATION = 0,
    TEXT = 1,
    BINARY = 2,
    CLOSE = 8,
    PING = 9,
    PONG = 10,
    FINAL = 0x80,
    MASKED = 0x80,
    ROUNDS = 300,
};

static void put_header(Buffer *stream, int first, uint64_t length) {
    int extra = length < 126 ? 0 : length < 65536 ? 2 : 8;
    uint8_t header[10] = {(uint8_t)first, extra == 0 ? (uint8_t)length : extra == 2 ? 126 : 127};
    for (int i = 0; i < extra; i++) {
        header[2 + i] = (uint8_t)(length >> (8 * (extra - 1 - i)));
    }
    buffer_append(stream, header, 2 + (size_t)extra);
}

static void put_frame(Buffer *stream, int first, const char *bytes, size_t length) {
    put_header(stream, first, length);
    buffer_append(stream, bytes, length);
}

/* Takes a client's frame of under 126 bytes from the output, and checks that it is this one. */
static void expect_frame(Conversation *conversation, int opcode, const char *bytes, size_t length) {
    Buffer *output = websocket_codec_output(conversation->codec);
    const uint8_t *frame = (const uint8_t *)output->data;
    CHECK(output->length >= 6 + length);
    CHECK(frame[0] == (FINAL | opcode) && frame[1] == (MASKED | length));
    for (size_t i = 0; i < length; i++) {
        CHECK((frame[6 + i] ^ frame[2 + i % 4]) == (uint8_t)bytes[i]);
    }
    buffer_consume(output, 6 + length);
}

static void begin_open(Conversation *conversation) {
    conversation_begin(conversation);
    websocket_codec_output(conversation->codec)->length = 0;
    conversation_hear(conversation, WELCOME, strlen(WELCOME), 1000);
    CHECK(conversation->events.length > 0 && !conversation->ending);
    conversation->events.length = 0;
}

static void test_request(void) {
    Conversation conversation;
    conversation_begin(&conversation);
    CHECK(!websocket_codec_send(conversation.codec, "early", 5));
    Buffer *output = websocket_codec_output(conversation.codec);
    buffer_append(output, "", 1);
    CHECK_TEXT(output->data,
               "GET /v1 HTTP/1.1\r\nHost: 127.0.0.1:9\r\n" UPGRADE "Sec-WebSocket-Version: 13\r\n"
               "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n"
               "Authorization: Bearer secret\r\n\r\n");
    conversation_free(&conversation);
}

static void expect_greeting(const char *head, const char *ending) {
    Conversation conversation;
    conversation_begin(&conversation);
    conversation_hear(&conversation, head, strlen(head), 40);
    CHECK_TEXT(conversation.ending ? conversation.ending : "", ending);
    CHECK((conversation.events.length > 0) == !conversation.ending);
    conversation_free(&conversation);
}

static void test_greetings(void) {
    const char *impostor = "the answer to the handshake is not a WebSocket's";
    expect_greeting(
        SWITCHING "UPGRADE: WebSocket \r\nconnection: keep-alive, upgrade\r\n" ACCEPT "\r\n", "");
    expect_greeting("HTTP/1.1 401 Unauthorized\r\nContent-Length: 2\r\n\r\nno",
                    "the handshake was answered with HTTP 401");
    expect_greeting("SSH-2.0\r\n\r\n", "what answers there does not speak HTTP");
    expect_greeting(SWITCHING UPGRADE "\r\n", impostor);
    expect_greeting(SWITCHING UPGRADE "Sec-WebSocket-Accept: s3pPLMBi\r\n\r\n", impostor);
    expect_greeting(SWITCHING "Upgrade: websocket\r\n" ACCEPT "\r\n", impostor);
    expect_greeting(SWITCHING "Upgrade: h2c\r\nConnection: Upgrade\r\n" ACCEPT "\r\n", impostor);
    expect_greeting(SWITCHING UPGRADE ACCEPT "Sec-WebSocket-Extensions: permessage-deflate\r\n\r\n",
                    "the server chose an extension or protocol that was not offered");
    static char endless[WEBSOCKET_LARGEST_HEAD + 1];
    memset(endless, 'a', WEBSOCKET_LARGEST_HEAD);
    expect_greeting(endless, "the answer to the handshake is longer than 16 KiB");
}

static void expect_ending(const char *bytes, size_t length, const char *ending) {
    Conversation conversation;
    begin_open(&conversation);
    conversation_hear(&conversation, bytes, length, 1 << 16);
    conversation_hear(&conversation, "\x81\x00", 2, 2);
    CHECK_TEXT(conversation.ending, ending);
    CHECK(conversation.events.length == 0 && !websocket_codec_send(conversation.codec, "", 0));
    conversation_free(&conversation);
}

#define EXPECT_ENDING(literal, ending) expect_ending(literal, sizeof(literal) - 1, ending)

static void test_endings(void) {
    const char *broken = "a frame breaks the WebSocket protocol";
    EXPECT_ENDING("\x88\x00", "the server closed the connection");
    EXPECT_ENDING("\x88\x06\x03\xe9gone", "the server closed the connection (1001: gone)");
    EXPECT_ENDING("\x81\x01\xff", "a text message is not UTF-8");
    EXPECT_ENDING("\x81\x01\xc3", "a text message is not UTF-8");
    EXPECT_ENDING("\x80\x01x", broken);          /* a continuation of nothing */
    EXPECT_ENDING("\x01\x01x\x81\x01y", broken); /* a message inside another */
    EXPECT_ENDING("\xc1\x01x", broken);          /* compressed */
    EXPECT_ENDING("\x81\x81maskx", broken);
    EXPECT_ENDING("\x09\x00", broken); /* a ping in fragments */
    EXPECT_ENDING("\x83\x00", broken);
}

static void test_limit(void) {
    const char *too_long = "a message is longer than 32 MiB";
    char *zeros = memory_new(WEBSOCKET_LARGEST_MESSAGE);
    Buffer stream = {0};
    put_header(&stream, FINAL | BINARY, WEBSOCKET_LARGEST_MESSAGE + 1);
    expect_ending(stream.data, stream.length, too_long);

    stream.length = 0;
    put_frame(&stream, BINARY, zeros, WEBSOCKET_LARGEST_MESSAGE);
    put_frame(&stream, FINAL | CONTINUATION, zeros, 1);
    expect_ending(stream.data, stream.length, too_long);

    Conversation conversation;
    begin_open(&conversation);
    conversation_hear(&conversation, stream.data, stream.length - 3, 1 << 16);
    conversation_hear(&conversation, "\x80\x00", 2, 2);
    CHECK(!conversation.ending && conversation.events.length > WEBSOCKET_LARGEST_MESSAGE);
    conversation_free(&conversation);
    buffer_free(&stream);
    free(zeros);
}

/* Gives how many pings lie between its fragments, which may part inside a character. */
static int put_random_message(Buffer *stream, Buffer *events) {
    static const char *const letters[] = {"a", "\"", "é", "门", "😀"};
    static const int lengths[] = {1, 60, 300, 40000};
    bool is_text = random_below(2);
    Buffer message = {0};
    buffer_reserve(&message, 1);
    for (int left = random_below(lengths[random_below(COUNT_OF(lengths))]); left > 0; left--) {
        buffer_append_text(&message, is_text ? letters[random_below(COUNT_OF(letters))] : "\xff");
    }
    write_event(events, is_text ? WEBSOCKET_TEXT : WEBSOCKET_BINARY, message.data, message.length);
    int opcode = is_text ? TEXT : BINARY;
    int pings = 0;
    size_t at = 0;
    for (; random_below(2); opcode = CONTINUATION) {
        size_t length = (size_t)random_below((int)(message.length - at) + 1);
        put_frame(stream, opcode, message.data + at, length);
        at += length;
        bool is_ping = random_below(2);
        put_frame(stream, FINAL | (is_ping ? PING : PONG), "\xffhi", 3);
        pings += is_ping;
    }
    put_frame(stream, FINAL | opcode, message.data + at, message.length - at);
    buffer_free(&message);
    return pings;
}

static void test_random_conversation(void) {
    Buffer stream = {0};
    Buffer events = {0};
    buffer_append_text(&stream, WELCOME);
    write_event(&events, WEBSOCKET_OPENED, "", 0);
    int pings = 0;
    for (int left = random_below(6); left > 0; left--) {
        pings += put_random_message(&stream, &events);
    }
    Conversation conversation;
    conversation_begin(&conversation);
    websocket_codec_output(conversation.codec)->length = 0;
    conversation_hear(&conversation, stream.data, stream.length, random_below(2) ? 30 : 100000);
    CHECK_TEXT(conversation.ending ? conversation.ending : "", "");
    CHECK(same_bytes(&conversation.events, &events));
    for (; pings > 0; pings--) {
        expect_frame(&conversation, PONG, "\xffhi", 3);
    }
    CHECK(websocket_codec_send(conversation.codec, "门", 3));
    expect_frame(&conversation, TEXT, "门", 3);
    websocket_codec_finish(conversation.codec);
    expect_frame(&conversation, CLOSE, "\x03\xe8", 2);
    CHECK(websocket_codec_output(conversation.codec)->length == 0);
    conversation_free(&conversation);
    buffer_free(&stream);
    buffer_free(&events);
}

int main(void) {
    const char *seed = getenv("MCRUN_SEED");
    random_state = seed ? strtoull(seed, NULL, 10) * 2 + 1 : 1;
    test_request();
    test_greetings();
    test_endings();
    test_limit();
    for (int round = 0; round < ROUNDS; round++) {
        test_random_conversation();
    }
    return 0;
}
