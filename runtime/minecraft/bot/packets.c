/* Finds the handler for each packet that arrives, and the layout for each one that leaves. */
#include "minecraft/bot/packets.h"

#include "base/memory.h"
#include "minecraft/wire/codec.h"
#include "minecraft/wire/writer.h"

#include <stdio.h>
#include <string.h>

enum {
    HEAD_BYTES = 64,     /* of an undecodable packet, kept as evidence */
    SCRATCH_WORDS = 1024 /* enough to decode most packets, a chunk too, without allocating */
};

typedef struct Taker {
    const Subject *subject;
    const Handler *handler;
    struct Taker *next;
} Taker;

/* The handlers by packet id, worked out once for all players of a version. */
typedef struct Dispatch {
    const Protocol *protocol;
    Taker **takers[STATE_COUNT];
    const struct Dispatch *next;
} Dispatch;

static void add_taker(Taker **link, const Subject *subject, const Handler *handler) {
    while (*link) {
        link = &(*link)->next;
    }
    *link = memory_new(sizeof(Taker));
    **link = (Taker){.subject = subject, .handler = handler};
}

static Taker **bind_handlers(const PacketTable *table, size_t state) {
    Taker **by_id = memory_new(table->count * sizeof(Taker *));
    for (size_t i = 0; SUBJECTS[i]; i++) {
        for (const Handler *handler = SUBJECTS[i]->handlers; handler && handler->packet;
             handler++) {
            const PacketType *type =
                handler->states & 1U << state ? packet_by_name(table, handler->packet) : NULL;
            if (type) {
                add_taker(&by_id[type->id], SUBJECTS[i], handler);
            }
        }
    }
    return by_id;
}

void packets_use_version(Bot *bot, Version *version) {
    static const Dispatch *known;
    const Protocol *protocol = version_protocol(version);
    for (bot->dispatch = known; bot->dispatch; bot->dispatch = bot->dispatch->next) {
        if (bot->dispatch->protocol == protocol) {
            return;
        }
    }
    Dispatch *dispatch = memory_new(sizeof *dispatch);
    dispatch->protocol = protocol;
    dispatch->next = known;
    for (size_t state = 0; state < STATE_COUNT; state++) {
        dispatch->takers[state] = bind_handlers(&protocol->to_client[state], state);
    }
    bot->dispatch = known = dispatch;
}

static void report_undecodable(Bot *bot, int32_t id, const PacketType *type, Reader body,
                               const char *reason) {
    char head[2 * HEAD_BYTES + 1] = "";
    for (size_t i = 0; i < HEAD_BYTES && i < reader_left(&body); i++) {
        snprintf(head + 2 * i, 3, "%02x", body.at[i]);
    }
    bot_emit(bot, "undecodable",
             RECORD(string_field("packet", type ? type->name : NULL), integer_field("id", id),
                    string_field("state", protocol_state_name(bot->state)),
                    string_field("reason", reason),
                    integer_field("size", (int64_t)reader_left(&body)),
                    string_field("head", head)));
}

/* Gives the reason if the packet makes no sense. */
static const char *handle(Bot *bot, const Handler *handler, const PacketType *type, Reader body) {
    uint64_t scratch[SCRATCH_WORDS];
    Arena arena = ARENA_ON(scratch);
    Packet packet = {.type = type, .body = body, .arena = &arena};
    Value fields = value_absent;
    if (!handler->last_field) {
        fields = codec_decode_whole(type->layout, &body, &arena);
    } else if (*handler->last_field) {
        fields = codec_decode(type->layout, &body, &arena, handler->last_field);
    }
    packet.fields = &fields;
    packet.error = body.error;
    if (!packet.error) {
        handler->handle(bot, &packet);
    }
    arena_free(&arena);
    return packet.error;
}

static const char *offer_to_subjects(Bot *bot, ProtocolState state, const PacketType *type,
                                     Reader body) {
    const char *first_error = NULL;
    for (Taker *taker = bot->dispatch->takers[state][type->id]; taker; taker = taker->next) {
        const char *error = handle(bot, taker->handler, type, body);
        if (error && taker->subject->missed) {
            taker->subject->missed(bot, type->name, error);
        }
        first_error = first_error ? first_error : error;
    }
    return first_error;
}

static bool is_watched(const Bot *bot, const char *name) {
    const Buffer *names = &bot->watched_packets;
    for (size_t at = 0; at < names->length; at += strlen(names->data + at) + 1) {
        if (strcmp(names->data + at, name) == 0) {
            return true;
        }
    }
    return false;
}

void bot_watch_packet(Bot *bot, const char *name) {
    if (!is_watched(bot, name)) {
        buffer_append(&bot->watched_packets, name, strlen(name) + 1);
    }
}

static const char *report_watched(Bot *bot, ProtocolState state, const PacketType *type,
                                  Reader body, Reader whole) {
    Arena arena = {0};
    Value fields = codec_decode_whole(type->layout, &body, &arena);
    if (!body.error) {
        bot_emit(bot, "packet",
                 RECORD(string_field("name", type->name),
                        string_field("state", protocol_state_name(state)),
                        renamed_field("fields", &fields),
                        bytes_field("bytes", whole.at, reader_left(&whole))));
    }
    arena_free(&arena);
    return body.error;
}

void packets_receive(Bot *bot, Reader *bytes) {
    Reader whole = *bytes;
    int32_t id = read_varint(bytes);
    id = bytes->error ? -1 : id;
    const PacketType *type = packet_by_id(&bot->dispatch->protocol->to_client[bot->state], id);
    if (!type) {
        report_undecodable(bot, id, NULL, *bytes,
                           bytes->error ? bytes->error : "this version has no packet with that id");
        return;
    }
    bot->recent_packets[bot->packet_count++ % RECENT_PACKETS] = type->name;
    ProtocolState state = bot->state; /* a handler may change it */
    const char *error = offer_to_subjects(bot, state, type, *bytes);
    if (!error && is_watched(bot, type->name)) {
        error = report_watched(bot, state, type, *bytes, whole);
    }
    if (error) {
        report_undecodable(bot, id, type, *bytes, error);
    }
}

static const PacketType *outgoing_type(const Bot *bot, const char *packet) {
    const PacketTable *table = &bot->dispatch->protocol->to_server[bot->state];
    return bot->connection ? packet_by_name(table, packet) : NULL;
}

bool packets_can_send(const Bot *bot, const char *packet) {
    return outgoing_type(bot, packet) != NULL;
}

/* Gives the field that is missing or does not fit. */
static const char *queue(Bot *bot, const PacketType *type, const Value *fields) {
    static Buffer bytes;
    bytes.length = 0;
    write_varint(&bytes, type->id);
    const char *failed_field = codec_encode(type->layout, fields, &bytes);
    if (!failed_field) {
        connection_send(bot->connection, bytes.data, bytes.length);
    }
    return failed_field;
}

void packets_send(Bot *bot, const char *packet, const Value *fields) {
    const PacketType *type = outgoing_type(bot, packet);
    const char *failed_field = type ? queue(bot, type, fields) : NULL;
    if (failed_field) {
        /* A version's layout has outgrown the code. Going on would only confuse the server. */
        fprintf(stderr, "mcrun: cannot write the field %s of the packet %s for Minecraft %s\n",
                failed_field, packet, bot->release);
        connection_finish(bot->connection);
    }
}

const char *bot_send_packet(Bot *bot, const char *name, const Value *fields) {
    const char *failed_field = queue(bot, outgoing_type(bot, name), fields);
    packets_flush(bot);
    return failed_field;
}

void bot_hold_packets(Bot *bot, bool is_held) {
    if (bot->connection) {
        connection_hold(bot->connection, is_held);
    }
}

void packets_flush(Bot *bot) {
    if (bot->connection) {
        connection_flush(bot->connection);
    }
}
