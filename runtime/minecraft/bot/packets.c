/* Finds the handler for each packet that arrives, and the layout for each one that leaves. */
#include "minecraft/bot/packets.h"

#include "base/memory.h"
#include "minecraft/wire/codec.h"
#include "minecraft/wire/writer.h"

#include <stdio.h>
#include <string.h>

enum {
    HEAD_BYTES = 64 /* of an undecodable packet, kept as evidence */
};

/* The handlers by packet id, worked out once for all players of a version. */
typedef struct Dispatch {
    const Protocol *protocol;
    const Handler **handlers[STATE_COUNT];
    const struct Dispatch *next;
} Dispatch;

static const Handler *const SUBJECTS[] = {JOIN_HANDLERS,   SESSION_HANDLERS, BARRIER_HANDLERS,
                                          PLAYER_HANDLERS, TERRAIN_HANDLERS, MOVEMENT_HANDLERS,
                                          CHAT_HANDLERS};

static const Handler **bind_handlers(const PacketTable *table, size_t state) {
    const Handler **by_id = memory_new(table->count * sizeof(const Handler *));
    for (size_t i = 0; i < COUNT_OF(SUBJECTS); i++) {
        for (const Handler *handler = SUBJECTS[i]; handler->packet; handler++) {
            const PacketType *type =
                handler->states & 1U << state ? packet_by_name(table, handler->packet) : NULL;
            if (type) {
                by_id[type->id] = handler;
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
        dispatch->handlers[state] = bind_handlers(&protocol->to_client[state], state);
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
static const char *handle(Bot *bot, const Handler *handler, const Layout *layout, Reader body) {
    Arena arena = {0};
    Value fields = codec_decode(layout, &body, &arena, handler->last_field);
    if (reader_left(&body) > 0 && !handler->last_field) {
        reader_fail(&body, "bytes are left over");
    }
    Packet packet = {.fields = &fields, .arena = &arena, .error = body.error};
    if (!packet.error) {
        handler->handle(bot, &packet);
    }
    arena_free(&arena);
    return packet.error;
}

void packets_receive(Bot *bot, Reader *bytes) {
    int32_t id = read_varint(bytes);
    if (bytes->error) {
        report_undecodable(bot, -1, NULL, *bytes, bytes->error);
        return;
    }
    const PacketType *type = packet_by_id(&bot->dispatch->protocol->to_client[bot->state], id);
    if (!type) {
        report_undecodable(bot, id, NULL, *bytes, "this version has no packet with that id");
        return;
    }
    bot->recent_packets[bot->packet_count++ % RECENT_PACKETS] = type->name;
    const Handler *handler = bot->dispatch->handlers[bot->state][id];
    const char *error = handler ? handle(bot, handler, type->layout, *bytes) : NULL;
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

void packets_send(Bot *bot, const char *packet, const Value *fields) {
    static Buffer bytes;
    const PacketType *type = outgoing_type(bot, packet);
    if (!type) {
        return;
    }
    bytes.length = 0;
    write_varint(&bytes, type->id);
    const char *failed_field = codec_encode(type->layout, fields, &bytes);
    if (failed_field) {
        /* A version's layout has outgrown the code. Going on would only confuse the server. */
        fprintf(stderr, "mcrun: cannot write the field %s of the packet %s for Minecraft %s\n",
                failed_field, packet, bot->release);
        connection_finish(bot->connection);
        return;
    }
    connection_send(bot->connection, bytes.data, bytes.length);
}

void packets_flush(Bot *bot) {
    if (bot->connection) {
        connection_flush(bot->connection);
    }
}
