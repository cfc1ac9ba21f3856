#include "minecraft/item/digging.h"

#include "base/memory.h"
#include "minecraft/data/mining.h"

#include <string.h>

/* Ticks for each unit of hardness at speed 1. */
static const float TICKS_WITH_DROPS = 30;
static const float TICKS_WITHOUT_DROPS = 100;
static const float HINDERED = 0.2F; /* under water, and again off the ground */
static const float PER_HASTE_LEVEL = 0.2F;
static const float BY_FATIGUE_LEVEL[] = {1, 0.3F, 0.09F, 0.0027F, 0.00081F};

/* The block that is mined. */
typedef struct {
    const Mining *mining;
    int64_t id;
    const Toughness *toughness;
} Target;

/* Blocks are numbered in the order of their states. */
static int64_t block_id(const Blocks *blocks, const Block *block) {
    int64_t id = 0;
    for (uint32_t state = 0; state < block->first_state; id++) {
        state += blocks_block(blocks, (StateId)state)->state_count;
    }
    return id;
}

static bool has_id(const Value *ids, int64_t id) {
    for (size_t i = 0; i < value_length(ids); i++) {
        if (ids->items[i].integer == id) {
            return true;
        }
    }
    return false;
}

/* The server's word goes first. Older versions lack some of the tags that stand for their rules. */
static bool has_tag(const Digger *digger, const Target *target, const char *name) {
    for (size_t i = 0; i < value_length(digger->tags); i++) {
        const Value *tag = &digger->tags->items[i];
        if (strcmp(value_text(tag, "tagName"), name) == 0) {
            return has_id(value_get(tag, "entries"), target->id);
        }
    }
    return mining_is_in_set(target->mining, target->toughness, name);
}

static void add_effect(ToolEffect *effect, ToolEffect rule) {
    if (effect->speed == 0) {
        effect->speed = rule.speed;
    }
    if (effect->harvest == HARVEST_UNSAID) {
        effect->harvest = rule.harvest;
    }
}

static ToolEffect effect_of_component(const Digger *digger, const Target *target,
                                      const Value *tool) {
    ToolEffect effect = {0};
    const Value *rules = value_get(tool, "rules");
    for (size_t i = 0; i < value_length(rules); i++) {
        const Value *rule = &rules->items[i];
        const Value *set = value_get(rule, "blocks");
        const Value *drops = value_get(rule, "correctDropForBlocks");
        Harvest harvest = drops->integer ? HARVEST_YES : HARVEST_NO;
        if (has_id(value_get(set, "ids"), target->id) ||
            has_tag(digger, target, value_text(set, "name"))) {
            add_effect(&effect,
                       (ToolEffect){(float)value_real(rule, "speed"),
                                    drops->kind == VALUE_ABSENT ? HARVEST_UNSAID : harvest});
        }
    }
    add_effect(&effect, (ToolEffect){.speed = (float)value_real(tool, "defaultMiningSpeed")});
    return effect;
}

static ToolEffect tool_effect(const Digger *digger, const Target *target) {
    const Value *component = slot_component(&digger->tool, "tool");
    if (component->kind != VALUE_ABSENT) {
        return effect_of_component(digger, target, component);
    }
    const Item *item = slot_item(digger->names.items, &digger->tool);
    ToolEffect effect = {0};
    size_t count;
    const ToolRule *rules = mining_rules(target->mining, &count);
    for (const ToolRule *rule = rules; item && rule < rules + count; rule++) {
        if (strcmp(rule->item, item->name) == 0 && has_tag(digger, target, rule->set)) {
            add_effect(&effect, rule->effect);
        }
    }
    add_effect(&effect, (ToolEffect){.speed = 1});
    return effect;
}

static int enchantment_level(const Digger *digger, const Value *slot, const char *name) {
    Arena arena = {0};
    Value stack = slot_describe(&arena, &digger->names, slot);
    int level = (int)value_integer(value_get(&stack, "enchantments"), name);
    arena_free(&arena);
    return level;
}

static float attribute_or(const Value *attribute, float usual) {
    return attribute->kind == VALUE_REAL ? (float)attribute->real : usual;
}

/* From 1.21 the two enchantments work through attributes, which then include them. */
static float speed_with(const Digger *digger, float tool_speed) {
    float speed = tool_speed;
    if (speed > 1) {
        float level = (float)enchantment_level(digger, &digger->tool, "minecraft:efficiency");
        speed += attribute_or(&digger->efficiency, level > 0 ? level * level + 1 : 0);
    }
    speed *= 1 + PER_HASTE_LEVEL * (float)digger->haste;
    int worst_fatigue = COUNT_OF(BY_FATIGUE_LEVEL) - 1;
    speed *= BY_FATIGUE_LEVEL[digger->fatigue < worst_fatigue ? digger->fatigue : worst_fatigue];
    speed *= attribute_or(&digger->break_speed, 1);
    if (digger->is_submerged) {
        bool has_affinity =
            enchantment_level(digger, &digger->helmet, "minecraft:aqua_affinity") > 0;
        speed *= attribute_or(&digger->submerged_speed, has_affinity ? 1 : HINDERED);
    }
    return digger->on_ground ? speed : speed * HINDERED;
}

float digging_rate(const Digger *digger, const Block *block) {
    Target target = {.mining = mining_of(digger->version),
                     .id = block_id(version_blocks(digger->version), block)};
    const Toughness *toughness = target.toughness = mining_toughness(target.mining, target.id);
    if (!toughness) {
        return -1;
    }
    if (toughness->hardness <= 0) {
        return toughness->hardness == 0 ? 1 : 0;
    }
    ToolEffect tool = tool_effect(digger, &target);
    float speed = speed_with(digger, tool.speed);
    bool has_drops = !toughness->needs_tool || tool.harvest == HARVEST_YES;
    return speed > 0
               ? speed / toughness->hardness / (has_drops ? TICKS_WITH_DROPS : TICKS_WITHOUT_DROPS)
               : 0;
}
