/* Feeds packets to the handlers of a player that has no connection, and moves it after each. */
#include "minecraft/bot/packets.h"
#include "minecraft/wire/frame.h"
#include "target.h"

static Bot *new_player(Version *version) {
    Bot *bot =
        bot_new(&(BotOptions){.host = "", .name = "", .release = version->releases.names[0]});
    bot->world.blocks = version_blocks(version);
    bot->world.dimension.height = SECTION_EDGE;
    packets_use_version(bot, version);
    return bot;
}

/* A transfer would connect to whatever host the input spells. */
static bool needs_connection(Bot *bot, Reader packet) {
    const PacketTable *table = &version_protocol(bot->version)->to_client[bot->state];
    const PacketType *type = packet_by_id(table, read_varint(&packet));
    return type && strcmp(type->name, "transfer") == 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    static const ProtocolState states[] = {STATE_PLAY, STATE_CONFIGURATION, STATE_LOGIN};
    Reader input = reader_of(bytes, length);
    Bot *bot = new_player(read_version(&input));
    bot->state = states[read_unsigned(&input, 1) % COUNT_OF(states)];
    for (Reader packet; frame_read(&input, FRAME_UNCOMPRESSED, &packet);) {
        if (!needs_connection(bot, packet)) {
            bot->has_spawned = true;
            bundle_receive(bot, &packet);
            player_check_ready(bot);
            physics_tick(&bot->body, (Controls){.forward = 1}, &bot->world);
        }
    }
    bot_close(bot);
    uv_run(uv_default_loop(), UV_RUN_NOWAIT);
    return 0;
}
