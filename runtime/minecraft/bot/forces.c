#include "minecraft/bot/forces.h"

#include "minecraft/bot/inventory.h"
#include "minecraft/wire/codec.h"

#include <math.h>
#include <string.h>

static const double OLD_VELOCITY_UNIT = 8000;

enum {
    LEAST_FOOD_TO_SPRINT = 7,
    KEEPS_ATTRIBUTES = 1,
    FIRST_WITH_EFFECTS_FROM_ZERO = 764
};

enum {
    MODIFIER_ADDS,
    MODIFIER_ADDS_SHARE_OF_BASE,
    MODIFIER_MULTIPLIES
};

/* With the ranges that the game keeps them in. */
static const struct {
    const char *name;
    Attribute attribute;
    double least;
    double most;
} ATTRIBUTES[] = {
    {"movement_speed", ATTRIBUTE_MOVEMENT_SPEED, 0, 1024},
    {"movementSpeed", ATTRIBUTE_MOVEMENT_SPEED, 0, 1024},
    {"jump_strength", ATTRIBUTE_JUMP_STRENGTH, 0, 32},
    {"gravity", ATTRIBUTE_GRAVITY, -1, 1},
    {"step_height", ATTRIBUTE_STEP_HEIGHT, 0, 10},
    {"sneaking_speed", ATTRIBUTE_SNEAKING_SPEED, 0, 1},
    {"movement_efficiency", ATTRIBUTE_MOVEMENT_EFFICIENCY, 0, 1},
    {"water_movement_efficiency", ATTRIBUTE_WATER_MOVEMENT_EFFICIENCY, 0, 1},
    {"scale", ATTRIBUTE_SCALE, 0.0625, 16},
    {0},
};

/* Counted from one. Newer effects have all been added after these. */
static const int EFFECT_NUMBERS[EFFECT_COUNT] = {
    [EFFECT_JUMP_BOOST] = 8,
    [EFFECT_LEVITATION] = 25,
    [EFFECT_SLOW_FALLING] = 28,
    [EFFECT_DOLPHINS_GRACE] = 30,
};

static const char *const AXES[] = {"x", "y", "z"};

/* False when the packet is about another entity, or makes no sense. */
static bool decode_if_own(const Bot *bot, Packet *packet, Value *fields) {
    if (value_integer(packet->fields, "entityId") != bot->entity_id) {
        return false;
    }
    Reader body = packet->body;
    *fields = codec_decode(packet->type->layout, &body, packet->arena, NULL);
    packet->error = body.error;
    return !body.error;
}

static bool is_leather(const Bot *bot, const Stack *boots) {
    Arena arena = {0};
    Value slot = stack_slot(boots, &arena);
    const Item *item = slot_count(&slot) > 0 ? slot_item(items_of(bot->version), &slot) : NULL;
    arena_free(&arena);
    return item && strcmp(item->name, "minecraft:leather_boots") == 0;
}

void forces_check_boots(Bot *bot) {
    const Stack *boots = &bot_inventory(bot)->own[SLOT_FEET];
    bot->movement.condition.wears_leather_boots = boots->note.length > 0 && is_leather(bot, boots);
}

/* The server tells the effects again, but not the attributes that the player is to keep. */
void forces_on_respawn(Bot *bot, Packet *packet) {
    Condition *condition = &bot->movement.condition;
    if (value_integer(packet->fields, "copyMetadata") & KEEPS_ATTRIBUTES) {
        memset(condition->effects, 0, sizeof condition->effects);
    } else {
        *condition = USUAL_CONDITION;
    }
}

void forces_on_health(Bot *bot, Packet *packet) {
    bot->movement.condition.is_hungry =
        bot->game_mode != GAME_MODE_CREATIVE &&
        value_integer(packet->fields, "food") < LEAST_FOOD_TO_SPRINT;
}

double forces_speed(const Value *velocity, int axis) {
    const Value *part = value_get(velocity, AXES[axis]);
    return part->kind == VALUE_REAL ? part->real : (double)part->integer / OLD_VELOCITY_UNIT;
}

void forces_on_velocity(Bot *bot, Packet *packet) {
    Value fields;
    if (!decode_if_own(bot, packet, &fields)) {
        return;
    }
    for (int axis = 0; axis < 3; axis++) {
        bot->body.velocity[axis] =
            body_limit_speed(forces_speed(value_get(&fields, "velocity"), axis));
    }
}

void forces_on_explosion(Bot *bot, Packet *packet) {
    static const char *const old_fields[] = {"playerMotionX", "playerMotionY", "playerMotionZ"};
    const Value *knockback = value_get(packet->fields, "playerKnockback");
    for (int axis = 0; axis < 3; axis++) {
        double push =
            value_real(knockback, AXES[axis]) + value_real(packet->fields, old_fields[axis]);
        bot->body.velocity[axis] = body_limit_speed(bot->body.velocity[axis] + push);
    }
}

/* The body adds this one itself, without waiting for the server to agree that it sprints. */
static bool is_for_sprinting(const Value *modifier) {
    static const uint8_t old_id[UUID_SIZE] = {0x66, 0x2a, 0x6b, 0x8d, 0xda, 0x3e, 0x4c, 0x1c,
                                              0x88, 0x13, 0x96, 0xea, 0x60, 0x97, 0x27, 0x8d};
    const Value *id = value_get(modifier, "uuid");
    return id->kind == VALUE_BYTES
               ? id->count == UUID_SIZE && memcmp(id->bytes, old_id, UUID_SIZE) == 0
               : strcmp(value_as_text(id), "minecraft:sprinting") == 0;
}

static double modified_value(const Value *property) {
    const Value *modifiers = value_get(property, "modifiers");
    double base = value_real(property, "value");
    double share = 1;
    double factor = 1;
    for (size_t i = 0; i < value_length(modifiers); i++) {
        const Value *modifier = &modifiers->items[i];
        double amount = is_for_sprinting(modifier) ? 0 : value_real(modifier, "amount");
        int64_t operation = value_integer(modifier, "operation");
        base += operation == MODIFIER_ADDS ? amount : 0;
        share += operation == MODIFIER_ADDS_SHARE_OF_BASE ? amount : 0;
        factor *= operation == MODIFIER_MULTIPLIES ? 1 + amount : 1;
    }
    return base * share * factor;
}

/* Versions differ in what they put before the name, such as "minecraft:generic.". */
static void set_attribute(Condition *condition, const Value *property) {
    const char *name = value_as_text(value_get_either(property, "key", "name"));
    while (strpbrk(name, ".:")) {
        name = strpbrk(name, ".:") + 1;
    }
    for (size_t i = 0; ATTRIBUTES[i].name; i++) {
        if (strcmp(ATTRIBUTES[i].name, name) == 0) {
            condition->attributes[ATTRIBUTES[i].attribute] =
                fmin(fmax(modified_value(property), ATTRIBUTES[i].least), ATTRIBUTES[i].most);
        }
    }
}

void forces_on_attributes(Bot *bot, Packet *packet) {
    Value fields;
    if (decode_if_own(bot, packet, &fields)) {
        const Value *properties = value_get(&fields, "properties");
        for (size_t i = 0; i < value_length(properties); i++) {
            set_attribute(&bot->movement.condition, &properties->items[i]);
        }
    }
}

/* Both for the packet that gives an effect and for the one that takes it away. */
void forces_on_effect(Bot *bot, Packet *packet) {
    Value fields;
    if (!decode_if_own(bot, packet, &fields)) {
        return;
    }
    int64_t number =
        value_integer(&fields, "effectId") + (bot->version->number >= FIRST_WITH_EFFECTS_FROM_ZERO);
    int amplifier = (uint8_t)value_integer(&fields, "amplifier");
    for (int effect = 0; effect < EFFECT_COUNT; effect++) {
        if (EFFECT_NUMBERS[effect] == number) {
            bot->movement.condition.effects[effect] =
                value_has(&fields, "amplifier") ? amplifier + 1 : 0;
        }
    }
}
