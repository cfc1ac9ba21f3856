/* Keeps the player's world as the server describes it. */
#include "minecraft/bot/packets.h"

#include "minecraft/wire/old_chunk.h"

#include <string.h>

static const float FASTEST_CHUNK_RATE = 64; /* a tick; the most that a server will grant */

static int coordinate(const Value *record, const char *name) {
    return (int)value_integer(record, name);
}

static bool has_world(const Bot *bot, Packet *packet) {
    if (!bot->has_spawned) {
        packet->error = "a chunk came before the world that it belongs to";
    }
    return bot->has_spawned;
}

static Chunk *decode_chunk(const Bot *bot, Reader *sections) {
    ChunkFormat format = {
        .has_word_count = version_has_trait(bot->version, "palette_word_count"),
        .has_fluid_count = version_has_trait(bot->version, "section_fluid_count"),
    };
    return chunk_decode(sections, format, bot->world.dimension.height / SECTION_EDGE);
}

/* Unless it is whole, it replaces some sections of a loaded chunk. 1.8 unloads with an empty one.
 */
static Chunk *decode_old_chunk(const Bot *bot, const Value *fields, Reader *sections) {
    bool is_whole = value_integer(fields, "groundUp");
    const Chunk *loaded =
        world_chunk(&bot->world, coordinate(fields, "x"), coordinate(fields, "z"));
    OldChunk old = {
        .version = bot->version,
        .mask = (unsigned)value_integer(fields, "bitMap"),
        .has_sky_light = bot->world.dimension.sky == SKY_OVERWORLD,
        .base = is_whole ? NULL : loaded,
    };
    bool unloads = is_whole && old.mask == 0 && version_has_trait(bot->version, "plain_chunks");
    return unloads || (!is_whole && !loaded) ? NULL : old_chunk_decode(sections, &old);
}

static void on_chunk(Bot *bot, Packet *packet) {
    if (!has_world(bot, packet)) {
        return;
    }
    const Value *fields = packet->fields;
    const Value *data = value_get(fields, "chunkData");
    Reader sections = reader_of(data->bytes, data->count);
    Chunk *chunk = value_has(fields, "bitMap") ? decode_old_chunk(bot, fields, &sections)
                                               : decode_chunk(bot, &sections);
    /* A chunk that cannot be read unloads the one before it, which is now out of date. */
    world_put_chunk(&bot->world, coordinate(fields, "x"), coordinate(fields, "z"), chunk);
    packet->error = sections.error;
    bot->has_changed = true;
}

static void on_chunk_bulk(Bot *bot, Packet *packet) {
    const Value *columns = value_get(packet->fields, "meta");
    const Value *data = value_get(packet->fields, "data");
    Reader rest = reader_of(data->bytes, data->count);
    for (size_t i = 0; i < value_length(columns) && has_world(bot, packet); i++) {
        const Value *column = &columns->items[i];
        OldChunk old = {
            .version = bot->version,
            .mask = (unsigned)value_integer(column, "bitMap"),
            .has_sky_light = value_integer(packet->fields, "skyLightSent"),
        };
        Reader sections = rest;
        read_bytes(&rest, old_chunk_plain_size(&old));
        world_put_chunk(&bot->world, coordinate(column, "x"), coordinate(column, "z"),
                        rest.error ? NULL : old_chunk_decode(&sections, &old));
        packet->error = rest.error;
    }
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
              version_state(bot->version, value_integer(packet->fields, "type")));
    bot->has_changed = true;
}

/* Before 1.16 the records are spread over a whole chunk. */
static void change_column(Bot *bot, const Value *fields) {
    int x = coordinate(fields, "chunkX") % WORLD_BORDER * SECTION_EDGE;
    int z = coordinate(fields, "chunkZ") % WORLD_BORDER * SECTION_EDGE;
    const Value *records = value_get(fields, "records");
    for (size_t i = 0; i < value_length(records); i++) {
        const Value *record = &records->items[i];
        int place = coordinate(record, "horizontalPos");
        world_set(&bot->world, x + (place >> 4), coordinate(record, "y"), z + (place & 15),
                  version_state(bot->version, value_integer(record, "blockId")));
    }
}

/* Each record is a state id, then four bits each of x, z and y. */
static void change_section(Bot *bot, const Value *fields) {
    const Value *section = value_get(fields, "chunkCoordinates");
    int x = coordinate(section, "x") * SECTION_EDGE;
    int y = coordinate(section, "y") * SECTION_EDGE;
    int z = coordinate(section, "z") * SECTION_EDGE;
    const Value *records = value_get(fields, "records");
    for (size_t i = 0; i < value_length(records); i++) {
        int64_t record = records->items[i].integer;
        world_set(&bot->world, x + (int)(record >> 8 & 15), y + (int)(record & 15),
                  z + (int)(record >> 4 & 15), state_from_wire(record >> 12));
    }
}

static void on_multi_block_change(Bot *bot, Packet *packet) {
    (value_has(packet->fields, "chunkX") ? change_column : change_section)(bot, packet->fields);
    bot->has_changed = true;
}

static void on_login(Bot *bot, Packet *packet) {
    (void)packet;
    bot->world.rules = rules_of(bot->version->number);
}

static void drop_chunks(Bot *bot) {
    world_clear(&bot->world);
}

/* A change that cannot be read could be anywhere, so no chunk can be trusted. */
static void miss(Bot *bot, const char *packet, const char *reason) {
    (void)reason;
    if (strstr(packet, "block_change")) {
        drop_chunks(bot);
        bot->has_changed = true;
    }
}

static const Handler HANDLERS[] = {
    {IN_PLAY, "login", on_login, "entityId"},
    {IN_PLAY, "map_chunk", on_chunk, "chunkData"},
    {IN_PLAY, "map_chunk_bulk", on_chunk_bulk, NULL},
    {IN_PLAY, "unload_chunk", on_unload, NULL},
    {IN_PLAY, "chunk_batch_finished", on_batch_finished, NULL},
    {IN_PLAY, "update_view_distance", on_view_distance, NULL},
    {IN_PLAY, "block_change", on_block_change, NULL},
    {IN_PLAY, "multi_block_change", on_multi_block_change, NULL},
    {0},
};

const Subject TERRAIN_SUBJECT = {
    .handlers = HANDLERS,
    .hooks = {[HOOK_LEAVE_WORLD] = drop_chunks, [HOOK_CLOSE] = drop_chunks},
    .missed = miss,
};
