/* Follows the entities around the player. */
#include "minecraft/bot/entities.h"

#include "base/memory.h"
#include "minecraft/bot/contact.h"
#include "minecraft/bot/display.h"
#include "minecraft/bot/forces.h"
#include "minecraft/wire/codec.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    FINE_STEPS = 4096, /* in a block */
    COARSE_STEPS = 32,
    STATUS_HURT = 2,
    STATUS_DIED = 3,
    STATUS_LOWEST_PERMISSION = 24,
    STATUS_HIGHEST_PERMISSION = 28,
    ANIMATION_HURT = 1,
    ANIMATION_LEAVE_BED = 2,
    RELATIVE_YAW = 1 << 3, /* the bits below it are those of x, y and z */
    RELATIVE_PITCH = 1 << 4
};

static const char *const AXES[] = {"x", "y", "z"};

Surroundings *surroundings_of(const Bot *bot) {
    return subject_state(bot, &ENTITIES_SUBJECT);
}

Entity *surroundings_entity(const Surroundings *surroundings, int64_t id) {
    int32_t key = (int32_t)id;
    return (Entity *)ledger_find(&surroundings->entities, KEY_OF(key));
}

/* Like the game, handlers pass over a packet about an entity that they do not know. */
static Entity *entity_in(const Bot *bot, const Packet *packet) {
    return surroundings_entity(surroundings_of(bot), value_integer(packet->fields, "entityId"));
}

static void note_on(const Bot *bot, int64_t id, Value field) {
    Entity *entity = surroundings_entity(surroundings_of(bot), id);
    if (entity) {
        note_update(&entity->entry.note, RECORD(field));
        entity->is_measured = false;
    }
}

static Entity *add_entity(Surroundings *surroundings, int32_t id) {
    Entity *entity = (Entity *)ledger_add(&surroundings->entities, KEY_OF(id), sizeof(Entity));
    note_update(&entity->entry.note, RECORD(integer_field("id", id)));
    return entity;
}

/* The game makes a new player at each respawn, and the server tells it everything again. */
static void on_respawn(Bot *bot, Packet *packet) {
    (void)packet;
    Surroundings *surroundings = surroundings_of(bot);
    add_entity(surroundings, surroundings->own_id);
    ledger_clear(&surroundings->effects);
}

static void on_login(Bot *bot, Packet *packet) {
    surroundings_of(bot)->own_id = (int32_t)value_integer(packet->fields, "entityId");
    on_respawn(bot, packet);
}

/* An angle is in degrees, or else a whole number of 256ths of a turn. */
static float degrees(const Value *angle) {
    return angle->kind == VALUE_REAL ? (float)angle->real : (float)angle->integer * 360 / 256;
}

static void turn(Entity *entity, const Value *fields, int64_t relative) {
    if (value_has(fields, "yaw")) {
        entity->yaw =
            degrees(value_get(fields, "yaw")) + (relative & RELATIVE_YAW ? entity->yaw : 0);
        entity->pitch =
            degrees(value_get(fields, "pitch")) + (relative & RELATIVE_PITCH ? entity->pitch : 0);
    }
}

static void place(Entity *entity, const Value *fields) {
    int64_t relative = value_integer(fields, "flags");
    entity->is_coarse = value_get(fields, "x")->kind == VALUE_INTEGER;
    for (int axis = 0; axis < 3; axis++) {
        double origin = relative >> axis & 1 ? entity->position[axis] : 0;
        entity->position[axis] =
            origin + value_real(fields, AXES[axis]) / (entity->is_coarse ? COARSE_STEPS : 1);
    }
    turn(entity, fields, relative);
}

/* The name of a note's field must last. */
static const char *metadata_name(int64_t key) {
    static char names[UINT8_MAX + 1][4];
    char *name = names[(uint8_t)key];
    if (!*name) {
        snprintf(name, sizeof names[0], "%d", (uint8_t)key);
    }
    return name;
}

static void note_metadata(Entity *entity, const Value *entries) {
    for (size_t i = 0; i < value_length(entries); i++) {
        const Value *entry = &entries->items[i];
        Value pair[] = {renamed_field(NULL, value_get(entry, "type")),
                        renamed_field(NULL, value_get(entry, "value"))};
        const char *name = metadata_name(value_integer(entry, "key"));
        note_update(&entity->entry.note, RECORD(list_field(name, pair, COUNT_OF(pair))));
    }
}

static void note_velocity(Entity *entity, const Value *fields) {
    entity->has_velocity = value_has(fields, "velocity");
    for (int axis = 0; axis < 3 && entity->has_velocity; axis++) {
        entity->velocity[axis] = (float)forces_speed(value_get(fields, "velocity"), axis);
    }
}

static void on_velocity(Bot *bot, Packet *packet) {
    Entity *entity =
        surroundings_entity(surroundings_of(bot), value_integer(packet->fields, "entityId"));
    if (entity) {
        note_velocity(entity, packet->fields);
    }
}

static void on_spawn(Bot *bot, Packet *packet) {
    const Value *fields = packet->fields;
    Entity *entity = add_entity(surroundings_of(bot), (int32_t)value_integer(fields, "entityId"));
    if (value_has(fields, "location")) {
        /* A painting, before 1.19, is known only by the block that it hangs in. */
        for (int axis = 0; axis < 3; axis++) {
            entity->position[axis] = value_real(value_get(fields, "location"), AXES[axis]) + 0.5;
        }
    } else {
        place(entity, fields);
    }
    const Value *uuid = value_has(fields, "playerUUID")
                            ? value_get(fields, "playerUUID")
                            : value_get_either(fields, "objectUUID", "entityUUID");
    /* Plugins take a false player off the tab list as soon as it has spawned. */
    Value profile = display_profile(bot, uuid, packet->arena);
    note_update(&entity->entry.note,
                RECORD(renamed_field("uuid", uuid), lasting_text_field("spawn", packet->type->name),
                       *value_get(fields, "type"),
                       renamed_field("data", value_get(fields, "objectData")),
                       renamed_field("player", value_get(&profile, "name"))));
    note_velocity(entity, fields);
    note_metadata(entity, value_get(fields, "metadata"));
    contact_notice(bot, entity->position);
    bot->has_changed = true;
}

static void on_destroy(Bot *bot, Packet *packet) {
    Surroundings *surroundings = surroundings_of(bot);
    const Value *ids = value_get(packet->fields, "entityIds");
    for (size_t i = 0; i < value_length(ids); i++) {
        int32_t id = (int32_t)ids->items[i].integer;
        if (id != surroundings->own_id) {
            ledger_remove(&surroundings->entities, KEY_OF(id));
        }
    }
    if (bot->movement.is_riding) {
        movement_take_seat(bot);
    }
    bot->has_changed = true;
}

/* A step starts from the nearest point of its grid, so that no error adds up. Steps wake nobody:
 * they are the bulk of a crowd's traffic, and a wait looks again soon in any case. */
static void on_step(Bot *bot, Packet *packet) {
    static const char *const deltas[] = {"dX", "dY", "dZ"};
    Entity *entity = entity_in(bot, packet);
    if (!entity) {
        return;
    }
    double steps = entity->is_coarse ? COARSE_STEPS : FINE_STEPS;
    for (int axis = 0; axis < 3; axis++) {
        double delta = value_real(packet->fields, deltas[axis]);
        if (delta != 0) {
            entity->position[axis] = (floor(entity->position[axis] * steps + 0.5) + delta) / steps;
        }
    }
    turn(entity, packet->fields, 0);
    contact_notice(bot, entity->position);
}

static void on_teleport(Bot *bot, Packet *packet) {
    Entity *entity = entity_in(bot, packet);
    if (entity) {
        place(entity, packet->fields);
        contact_notice(bot, entity->position);
    }
}

/* For a packet that was decoded as far as its entity. One item that a mod has added to makes the
 * rest unreadable, and that should cost no more than this entity. */
static Value decode_rest(Entity *entity, Packet *packet) {
    Reader body = packet->body;
    Value fields = codec_decode_whole(packet->type->layout, &body, packet->arena);
    packet->error = body.error;
    if (body.error) {
        note_update(&entity->entry.note, RECORD(string_field("unreadable", body.error)));
        return value_absent;
    }
    return fields;
}

static void on_metadata(Bot *bot, Packet *packet) {
    Entity *entity = entity_in(bot, packet);
    if (entity) {
        Value fields = decode_rest(entity, packet);
        note_metadata(entity, value_get(&fields, "metadata"));
        entity->is_measured = false;
        bot->has_changed = true;
    }
}

static const char *const SLOT_NAMES[] = {"slot0", "slot1", "slot2", "slot3",
                                         "slot4", "slot5", "slot6", "slot7"};

static void put_in_slot(Value *slots, const Value *piece) {
    uint64_t slot = (uint64_t)value_integer(piece, "slot");
    if (slot < COUNT_OF(SLOT_NAMES) && value_has(piece, "item")) {
        slots[slot] = renamed_field(SLOT_NAMES[slot], value_get(piece, "item"));
    }
}

static void on_equipment(Bot *bot, Packet *packet) {
    Entity *entity = entity_in(bot, packet);
    if (entity) {
        Value fields = decode_rest(entity, packet);
        const Value *pieces = value_get(&fields, "equipments");
        Value slots[COUNT_OF(SLOT_NAMES)] = {0};
        for (size_t i = 0; i < value_length(pieces); i++) {
            put_in_slot(slots, &pieces->items[i]);
        }
        put_in_slot(slots, &fields);
        note_update(&entity->entry.note,
                    &(Value){.kind = VALUE_RECORD, .count = COUNT_OF(slots), .items = slots});
    }
}

/* Modifiers add to the base, then add multiples of that sum, then multiply. */
static double attribute_value(const Value *attribute) {
    double sum = value_real(attribute, "value");
    double multiples = 1;
    double product = 1;
    const Value *modifiers = value_get(attribute, "modifiers");
    for (size_t i = 0; i < value_length(modifiers); i++) {
        double amount = value_real(&modifiers->items[i], "amount");
        int64_t operation = value_integer(&modifiers->items[i], "operation");
        sum += operation == 0 ? amount : 0;
        multiples += operation == 1 ? amount : 0;
        product *= operation == 2 ? 1 + amount : 1;
    }
    return sum * multiples * product;
}

/* NULL for one that is not kept. Their prefixes and their spelling have changed over the years. */
static const char *attribute_name(const char *key) {
    static const char *const names[][2] = {
        {"max_health", "maxHealth"},      {"attack_speed", "attackSpeed"},
        {"entity_interaction_range", ""}, {"scale", ""},
        {"block_break_speed", ""},        {"mining_efficiency", ""},
        {"submerged_mining_speed", ""},
    };
    const char *last_part = key;
    for (const char *at = key; *at; at++) {
        last_part = *at == '.' || *at == ':' ? at + 1 : last_part;
    }
    for (size_t i = 0; *last_part && i < COUNT_OF(names); i++) {
        if (strcmp(last_part, names[i][0]) == 0 || strcmp(last_part, names[i][1]) == 0) {
            return names[i][0];
        }
    }
    return NULL;
}

static void on_attributes(Bot *bot, Packet *packet) {
    const Value *attributes = value_get(packet->fields, "properties");
    for (size_t i = 0; i < value_length(attributes); i++) {
        const Value *attribute = &attributes->items[i];
        const char *name =
            attribute_name(value_as_text(value_get_either(attribute, "key", "name")));
        if (name) {
            note_on(bot, value_integer(packet->fields, "entityId"),
                    real_field(name, attribute_value(attribute)));
        }
    }
}

static void on_passengers(Bot *bot, Packet *packet) {
    int64_t vehicle = value_integer(packet->fields, "entityId");
    for (Entry *entry = surroundings_of(bot)->entities.oldest; entry; entry = entry->newer) {
        Value current = note_get(&entry->note, "vehicle");
        if (current.kind != VALUE_ABSENT && current.integer == vehicle) {
            note_erase(&entry->note, "vehicle");
        }
    }
    const Value *passengers = value_get(packet->fields, "passengers");
    for (size_t i = 0; i < value_length(passengers); i++) {
        note_on(bot, passengers->items[i].integer, integer_field("vehicle", vehicle));
    }
    movement_take_seat(bot);
}

/* Only in 1.8 is it about riding as well as leads. Its vehicle -1 is none that is known. */
static void on_attach(Bot *bot, Packet *packet) {
    const Value *fields = packet->fields;
    if (value_has(fields, "leash") && !value_integer(fields, "leash")) {
        note_on(bot, value_integer(fields, "entityId"),
                renamed_field("vehicle", value_get(fields, "vehicleId")));
        movement_take_seat(bot);
    }
}

/* From 1.19.4 the packet names who did it, by the id plus one. */
static void on_hurt(Bot *bot, Packet *packet) {
    Entity *entity = entity_in(bot, packet);
    if (entity) {
        const Value *cause = value_get(packet->fields, "sourceCauseId");
        bool is_by_other =
            cause->kind != VALUE_ABSENT && cause->integer - 1 != surroundings_of(bot)->own_id;
        const char *count = is_by_other ? "other_hurts" : "hurts";
        Note *note = &entity->entry.note;
        note_update(note, RECORD(integer_field(count, note_get(note, count).integer + 1),
                                 time_field("hurt_at")));
        bot->has_changed = true;
    }
}

static void on_status(Bot *bot, Packet *packet) {
    int64_t status = value_integer(packet->fields, "entityStatus");
    if (status == STATUS_HURT) {
        on_hurt(bot, packet);
    } else if (status == STATUS_DIED) {
        note_on(bot, value_integer(packet->fields, "entityId"), boolean_field("died", true));
        bot->has_changed = true;
    } else if (status >= STATUS_LOWEST_PERMISSION && status <= STATUS_HIGHEST_PERMISSION) {
        note_on(bot, value_integer(packet->fields, "entityId"),
                integer_field("permission", status - STATUS_LOWEST_PERMISSION));
    }
}

static void on_camera(Bot *bot, Packet *packet) {
    note_on(bot, surroundings_of(bot)->own_id,
            renamed_field("camera", value_get(packet->fields, "cameraId")));
    bot->has_changed = true;
}

/* Until 1.14, sleep is not part of the metadata. */
static void on_bed(Bot *bot, Packet *packet) {
    note_on(bot, value_integer(packet->fields, "entityId"), boolean_field("bed", true));
    bot->has_changed = true;
}

static void on_animation(Bot *bot, Packet *packet) {
    int64_t animation = value_integer(packet->fields, "animation");
    if (animation == ANIMATION_HURT) {
        on_hurt(bot, packet);
    } else if (animation == ANIMATION_LEAVE_BED) {
        note_on(bot, value_integer(packet->fields, "entityId"), boolean_field("bed", false));
        bot->has_changed = true;
    }
}

static void on_effect(Bot *bot, Packet *packet) {
    Surroundings *surroundings = surroundings_of(bot);
    const Value *fields = packet->fields;
    int64_t effect = value_integer(fields, "effectId");
    if (value_integer(fields, "entityId") != surroundings->own_id) {
        return;
    }
    if (value_has(fields, "duration")) {
        ledger_put(&surroundings->effects, KEY_OF(effect),
                   RECORD(*value_get(fields, "effectId"), *value_get(fields, "amplifier"),
                          *value_get(fields, "duration"), time_field("time")));
    } else {
        ledger_remove(&surroundings->effects, KEY_OF(effect));
    }
    bot->has_changed = true;
}

static void miss(Bot *bot, const char *packet, const char *reason) {
    note_update(&surroundings_of(bot)->missed, RECORD(string_field(packet, reason)));
}

static void forget(Bot *bot) {
    Surroundings *surroundings = surroundings_of(bot);
    ledger_clear(&surroundings->entities);
    ledger_clear(&surroundings->effects);
    ledger_clear(&surroundings->block_entities);
    note_clear(&surroundings->missed);
}

static const Handler HANDLERS[] = {
    {IN_PLAY, "login", on_login, "entityId"},
    {IN_PLAY, "respawn", on_respawn, NULL},
    {IN_PLAY, "spawn_entity", on_spawn, NULL},
    {IN_PLAY, "spawn_entity_living", on_spawn, NULL},
    {IN_PLAY, "spawn_entity_experience_orb", on_spawn, NULL},
    {IN_PLAY, "spawn_entity_painting", on_spawn, NULL},
    {IN_PLAY, "named_entity_spawn", on_spawn, NULL},
    {IN_PLAY, "entity_destroy", on_destroy, NULL},
    {IN_PLAY, "rel_entity_move", on_step, NULL},
    {IN_PLAY, "entity_move_look", on_step, NULL},
    {IN_PLAY, "entity_look", on_step, NULL},
    {IN_PLAY, "entity_teleport", on_teleport, NULL},
    {IN_PLAY, "sync_entity_position", on_teleport, NULL},
    {IN_PLAY, "entity_velocity", on_velocity, NULL},
    {IN_PLAY, "entity_metadata", on_metadata, "entityId"},
    {IN_PLAY, "entity_equipment", on_equipment, "entityId"},
    {IN_PLAY, "entity_update_attributes", on_attributes, NULL},
    {IN_PLAY, "update_attributes", on_attributes, NULL},
    {IN_PLAY, "set_passengers", on_passengers, NULL},
    {IN_PLAY, "attach_entity", on_attach, NULL},
    {IN_PLAY, "damage_event", on_hurt, "sourceCauseId"},
    {IN_PLAY, "entity_status", on_status, NULL},
    {IN_PLAY, "camera", on_camera, NULL},
    {IN_PLAY, "bed", on_bed, NULL},
    {IN_PLAY, "animation", on_animation, NULL},
    {IN_PLAY, "entity_effect", on_effect, NULL},
    {IN_PLAY, "remove_entity_effect", on_effect, NULL},
    {IN_PLAY, "map_chunk", block_entities_on_chunk, "blockEntities"},
    {IN_PLAY, "tile_entity_data", block_entities_on_data, NULL},
    {IN_PLAY, "update_sign", block_entities_on_sign, NULL},
    {IN_PLAY, "block_change", block_entities_on_block_change, NULL},
    {IN_PLAY, "multi_block_change", block_entities_on_many_changes, "chunkCoordinates"},
    {IN_PLAY, "unload_chunk", block_entities_on_many_changes, NULL},
    {0},
};

const Subject ENTITIES_SUBJECT = {
    .handlers = HANDLERS,
    .state_size = sizeof(Surroundings),
    .hooks = {[HOOK_LEAVE_WORLD] = forget, [HOOK_CLOSE] = forget},
    .missed = miss,
};
