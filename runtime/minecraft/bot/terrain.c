/* Keeps the player's world as the server describes it. */
#include "minecraft/bot/packets.h"

static const float FASTEST_CHUNK_RATE = 64; /* a tick; the most that a server will grant */

static int coordinate(const Value *record, const char *name) {
    return (int)value_integer(record, name);
}

static void on_chunk(Bot *bot, Packet *packet) {
    if (!bot->has_spawned) {
        packet->error = "a chunk came before the world that it belongs to";
        return;
    }
    ChunkFormat format = {
        .has_word_count = version_has_trait(bot->version, "palette_word_count"),
        .has_fluid_count = version_has_trait(bot->version, "section_fluid_count"),
    };
    const Value *data = value_get(packet->fields, "chunkData");
    Reader sections = reader_of(data->bytes, data->count);
    Chunk *chunk = chunk_decode(&sections, format, bot->world.dimension.height / SECTION_EDGE);
    /* A chunk that cannot be read unloads the one before it, which is now out of date. */
    world_put_chunk(&bot->world, coordinate(packet->fields, "x"), coordinate(packet->fields, "z"),
                    chunk);
    packet->error = sections.error;
    bot->has_changed = true;
}

static void on_unload(Bot *bot, Packet *packet) {
    world_put_chunk(&bot->world, coordinate(packet->fields, "chunkX"),
                    coordinate(packet->fields, "chunkZ"), NULL);
    bot->has_changed = true;
}

static void on_batch_finished(Bot *bot, Packet *packet) {
    (void)packet;
    packets_send(bot, "chunk_batch_received",
                 RECORD(real_field("chunksPerTick", FASTEST_CHUNK_RATE)));
}

static void on_view_distance(Bot *bot, Packet *packet) {
    bot->view_distance = (int)value_integer(packet->fields, "viewDistance");
}

static void on_block_change(Bot *bot, Packet *packet) {
    const Value *at = value_get(packet->fields, "location");
    world_set(&bot->world, coordinate(at, "x"), coordinate(at, "y"), coordinate(at, "z"),
              state_from_wire(value_integer(packet->fields, "type")));
    bot->has_changed = true;
}

/* Each record is a state id, then four bits each of x, z and y. */
static void on_section_change(Bot *bot, Packet *packet) {
    const Value *section = value_get(packet->fields, "chunkCoordinates");
    int x = coordinate(section, "x") * SECTION_EDGE;
    int y = coordinate(section, "y") * SECTION_EDGE;
    int z = coordinate(section, "z") * SECTION_EDGE;
    const Value *records = value_get(packet->fields, "records");
    for (size_t i = 0; i < value_length(records); i++) {
        int64_t record = records->items[i].integer;
        world_set(&bot->world, x + (int)(record >> 8 & 15), y + (int)(record & 15),
                  z + (int)(record >> 4 & 15), state_from_wire(record >> 12));
    }
    bot->has_changed = true;
}

static void drop_chunks(Bot *bot) {
    world_clear(&bot->world);
}

static const Handler HANDLERS[] = {
    {IN_PLAY, "map_chunk", on_chunk, "chunkData"},
    {IN_PLAY, "unload_chunk", on_unload, NULL},
    {IN_PLAY, "chunk_batch_finished", on_batch_finished, NULL},
    {IN_PLAY, "update_view_distance", on_view_distance, NULL},
    {IN_PLAY, "block_change", on_block_change, NULL},
    {IN_PLAY, "multi_block_change", on_section_change, NULL},
    {0},
};

const Subject TERRAIN_SUBJECT = {
    .handlers = HANDLERS,
    .hooks = {[HOOK_LEAVE_WORLD] = drop_chunks, [HOOK_CLOSE] = drop_chunks},
};
