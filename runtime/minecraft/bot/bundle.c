/* The packets between two delimiters take effect together, even if they come in several reads. */
#include "minecraft/bot/packets.h"

#include "minecraft/wire/writer.h"

#include <string.h>

enum {
    /* More than this is handled as it comes, so that an endless bundle costs no memory. */
    MOST_HELD = 8 << 20
};

static bool is_delimiter(const Bot *bot, Reader packet) {
    if (bot->state != STATE_PLAY) {
        return false;
    }
    const PacketTable *table = &version_protocol(bot->version)->to_client[STATE_PLAY];
    const PacketType *type = packet_by_id(table, read_varint(&packet));
    return type && !packet.error && strcmp(type->name, "bundle_delimiter") == 0;
}

/* One of them may end the connection, and the rest then belong to no one. */
static void release(Bot *bot) {
    const Connection *connection = bot->connection;
    Buffer held = bot->bundle;
    bot->bundle = (Buffer){0};
    Reader packets = reader_of(held.data, held.length);
    while (reader_left(&packets) > 0 && bot->connection == connection && !bot->is_departing) {
        size_t length = read_count(&packets);
        Reader packet = reader_of(read_bytes(&packets, length), length);
        packets_receive(bot, &packet);
    }
    buffer_free(&held);
}

void bundle_receive(Bot *bot, Reader *packet) {
    bool was_open = bot->is_in_bundle;
    bot->is_in_bundle ^= is_delimiter(bot, *packet);
    if (!was_open) {
        packets_receive(bot, packet);
        return;
    }
    write_varint(&bot->bundle, (int32_t)reader_left(packet));
    buffer_append(&bot->bundle, packet->at, reader_left(packet));
    if (!bot->is_in_bundle || bot->bundle.length > MOST_HELD) {
        release(bot);
    }
}

void bundle_drop(Bot *bot) {
    bot->is_in_bundle = false;
    buffer_free(&bot->bundle);
}
