/* Keeps the data of signs and their like for as long as their blocks stand. The terrain has seen
 * each of these packets first. */
#include "minecraft/bot/entities.h"

#include "minecraft/wire/nbt.h"

typedef struct {
    int x;
    int y;
    int z;
} Place;

typedef struct {
    Entry entry;
    Place place;
    const Block *block;
} BlockEntity;

static Place place_in(const Value *record) {
    return (Place){(int)value_integer(record, "x"), (int)value_integer(record, "y"),
                   (int)value_integer(record, "z")};
}

/* NULL where no chunk is loaded. */
static const Block *block_at(const Bot *bot, Place place) {
    StateId state;
    bool is_loaded = world_get(&bot->world, place.x, place.y, place.z, &state);
    return is_loaded ? blocks_block(bot->world.blocks, state) : NULL;
}

static bool stands(const Bot *bot, const Entry *entry) {
    const BlockEntity *kept = (const BlockEntity *)entry;
    return block_at(bot, kept->place) == kept->block;
}

const Entry *surroundings_block_entity(const Bot *bot, int x, int y, int z) {
    Place place = {x, y, z};
    const Entry *entry = ledger_find(&surroundings_of(bot)->block_entities, KEY_OF(place));
    return entry && stands(bot, entry) ? entry : NULL;
}

static void keep(Bot *bot, Place place, Value content) {
    Ledger *ledger = &surroundings_of(bot)->block_entities;
    const Block *block = block_at(bot, place);
    if (block && content.kind != VALUE_ABSENT) {
        BlockEntity *kept = (BlockEntity *)ledger_add(ledger, KEY_OF(place), sizeof *kept);
        kept->place = place;
        kept->block = block;
        note_update(&kept->entry.note, RECORD(content));
    } else {
        ledger_remove(ledger, KEY_OF(place));
    }
    bot->has_changed = true;
}

static void forget_chunk(Ledger *ledger, Place chunk) {
    for (Entry *entry = ledger->oldest, *next; entry; entry = next) {
        next = entry->newer;
        Place place = ((BlockEntity *)entry)->place;
        if (chunk_coordinate(place.x) == chunk.x && chunk_coordinate(place.z) == chunk.z) {
            ledger_remove(ledger, KEY_OF(place));
        }
    }
}

/* Before 1.18 the data itself says where it belongs, and a packet may hold part of a chunk. */
void block_entities_on_chunk(Bot *bot, Packet *packet) {
    const Value *fields = packet->fields;
    Place chunk = place_in(fields);
    if (!value_has(fields, "groundUp") || value_integer(fields, "groundUp")) {
        forget_chunk(&surroundings_of(bot)->block_entities, chunk);
    }
    const Value *list = value_get(fields, "blockEntities");
    for (size_t i = 0; i < value_length(list); i++) {
        const Value *item = &list->items[i];
        if (item->kind == VALUE_RECORD) {
            Place place = place_in(item);
            place.x += (int)((int64_t)chunk.x * SECTION_EDGE);
            place.z += (int)((int64_t)chunk.z * SECTION_EDGE);
            keep(bot, place, renamed_field("data", value_get(item, "nbtData")));
        } else {
            Value data = nbt_expand(packet->arena, item);
            keep(bot, place_in(&data), renamed_field("data", item));
        }
    }
}

void block_entities_on_data(Bot *bot, Packet *packet) {
    keep(bot, place_in(value_get(packet->fields, "location")),
         renamed_field("data", value_get(packet->fields, "nbtData")));
}

void block_entities_on_sign(Bot *bot, Packet *packet) {
    keep(bot, place_in(value_get(packet->fields, "location")),
         renamed_field("sign", packet->fields));
}

void block_entities_on_block_change(Bot *bot, Packet *packet) {
    Place place = place_in(value_get(packet->fields, "location"));
    if (!surroundings_block_entity(bot, place.x, place.y, place.z)) {
        ledger_remove(&surroundings_of(bot)->block_entities, KEY_OF(place));
    }
}

void block_entities_on_many_changes(Bot *bot, Packet *packet) {
    (void)packet;
    Ledger *ledger = &surroundings_of(bot)->block_entities;
    for (Entry *entry = ledger->oldest, *next; entry; entry = next) {
        next = entry->newer;
        if (!stands(bot, entry)) {
            ledger_remove(ledger, entry_key(entry));
        }
    }
}
