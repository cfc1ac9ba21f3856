#include "io/rcon.h"

#include "base/memory.h"
#include "io/socket.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

/* A packet is its length, an id, a type, the text and two zero bytes. */
enum {
    FIELD = 4,
    ID_AT = FIELD,
    TYPE_AT = 2 * FIELD,
    TEXT_AT = 3 * FIELD,
    FRAMING = TEXT_AT + 2,
    LARGEST_PACKET = 1 << 20,
    LARGEST_REPLY = 16 << 20,
};

enum {
    TYPE_REPLY = 0,
    TYPE_COMMAND = 2,
    TYPE_VERDICT = 2,
    TYPE_LOGIN = 3,
};

#define REFUSED_ID UINT32_MAX

struct Rcon {
    Socket *socket;
    RconNotify notify;
    void *owner;
    enum {
        LOGGING_IN,
        IDLE,
        AWAITING_REPLY,
        AWAITING_END,
        ENDED
    } phase;
    uint32_t id; /* of the request; its end marker has the next */
    char *password;
    Buffer incoming;
    Buffer reply;
};

static uint32_t get_field(const char *bytes) {
    const uint8_t *at = (const uint8_t *)bytes;
    return at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
}

static void put_field(uint8_t *at, uint32_t value) {
    for (int i = 0; i < FIELD; i++) {
        at[i] = (uint8_t)(value >> (8 * i));
    }
}

static void send_packet(Rcon *rcon, uint32_t id, uint32_t type, const char *text) {
    uint8_t packet[FRAMING + RCON_LONGEST_REQUEST] = {0};
    size_t length = strlen(text);
    put_field(packet, (uint32_t)(FRAMING - FIELD + length));
    put_field(packet + ID_AT, id);
    put_field(packet + TYPE_AT, type);
    memcpy(packet + TEXT_AT, text, length + 1);
    socket_write(rcon->socket, packet, FRAMING + length);
}

bool rcon_send(Rcon *rcon, const char *command) {
    if (rcon->phase != IDLE || strlen(command) > RCON_LONGEST_REQUEST) {
        return false;
    }
    rcon->phase = AWAITING_REPLY;
    rcon->id = (rcon->id + 2) & INT32_MAX;
    rcon->reply.length = 0;
    send_packet(rcon, rcon->id, TYPE_COMMAND, command);
    return true;
}

/* A long reply comes in several packets, and nothing marks the last. So a second request follows
 * the first of them, of a type that the server answers without running anything. */
static const char *take_reply(Rcon *rcon, const char *text, size_t length) {
    if (rcon->reply.length + length > LARGEST_REPLY) {
        return "the reply is longer than 16 MB";
    }
    buffer_append(&rcon->reply, text, length);
    if (rcon->phase == AWAITING_REPLY) {
        rcon->phase = AWAITING_END;
        send_packet(rcon, rcon->id + 1, TYPE_REPLY, "");
    }
    return NULL;
}

/* Gives the reason if the session cannot go on. A packet for an earlier request is passed over. */
static const char *take_packet(Rcon *rcon, const char *packet, size_t size) {
    uint32_t id = get_field(packet + ID_AT);
    if (id == REFUSED_ID) {
        return "the password was refused";
    }
    if (rcon->phase == LOGGING_IN) {
        if (id == rcon->id && get_field(packet + TYPE_AT) == TYPE_VERDICT) {
            rcon->phase = IDLE;
        }
    } else if (rcon->phase != IDLE && id == rcon->id) {
        return take_reply(rcon, packet + TEXT_AT, size - FRAMING);
    } else if (rcon->phase == AWAITING_END && id == rcon->id + 1) {
        rcon->phase = IDLE;
    }
    return NULL;
}

static const char *take_packets(Rcon *rcon) {
    Buffer *incoming = &rcon->incoming;
    const char *problem = NULL;
    size_t at = 0;
    while (!problem && incoming->length - at >= FIELD) {
        size_t size = FIELD + (size_t)get_field(incoming->data + at);
        if (size < FRAMING || size > LARGEST_PACKET) {
            return "what answers there does not speak RCON";
        }
        if (incoming->length - at < size) {
            break;
        }
        problem = take_packet(rcon, incoming->data + at, size);
        at += size;
    }
    buffer_consume(incoming, at);
    return problem;
}

static void end(Rcon *rcon, const char *why) {
    if (rcon->phase != ENDED) {
        rcon->phase = ENDED;
        rcon->notify(rcon->owner, RCON_ENDED, &rcon->reply, why);
    }
}

static void on_opened(void *owner) {
    Rcon *rcon = owner;
    send_packet(rcon, rcon->id, TYPE_LOGIN, rcon->password);
}

/* The owner hears last, when nothing here needs the session any more. */
static void on_received(void *owner, char *bytes, size_t length) {
    Rcon *rcon = owner;
    if (rcon->phase == ENDED) {
        return;
    }
    bool was_idle = rcon->phase == IDLE;
    RconEvent awaited = rcon->phase == LOGGING_IN ? RCON_READY : RCON_REPLIED;
    buffer_append(&rcon->incoming, bytes, length);
    const char *problem = take_packets(rcon);
    if (problem) {
        end(rcon, problem);
    } else if (rcon->phase == IDLE && !was_idle) {
        rcon->notify(rcon->owner, awaited, &rcon->reply, NULL);
    }
}

static void on_ended(void *owner, int error) {
    end(owner, error == UV_EOF ? "the server closed the connection" : uv_strerror(error));
}

Rcon *rcon_open(const char *host, int port, const char *password, RconNotify notify, void *owner) {
    static const SocketHandlers handlers = {on_opened, on_received, on_ended};
    Rcon *rcon = memory_new(sizeof *rcon);
    rcon->socket = socket_connect(host, port, &handlers, rcon);
    if (!rcon->socket) {
        free(rcon);
        return NULL;
    }
    rcon->notify = notify;
    rcon->owner = owner;
    rcon->id = 2;
    rcon->password = memory_copy_text(password);
    return rcon;
}

void rcon_close(Rcon *rcon) {
    socket_close(rcon->socket);
    free(rcon->password);
    buffer_free(&rcon->incoming);
    buffer_free(&rcon->reply);
    free(rcon);
}
