#include "minecraft/item/digging.h"

#include "base/memory.h"
#include "minecraft/data/mining.h"

/* Ticks for each unit of hardness at speed 1. */
static const float TICKS_WITH_DROPS = 30;
static const float TICKS_WITHOUT_DROPS = 100;
static const float HINDERED = 0.2F; /* under water, and again off the ground */
static const float PER_HASTE_LEVEL = 0.2F;
static const float BY_FATIGUE_LEVEL[] = {1, 0.3F, 0.09F, 0.0027F, 0.00081F};

/* Blocks are numbered in the order of their states. */
static int64_t block_id(const Blocks *blocks, const Block *block) {
    int64_t id = 0;
    for (uint32_t state = 0; state < block->first_state; id++) {
        state += blocks_block(blocks, (StateId)state)->state_count;
    }
    return id;
}

static bool is_in_set(const Value *set, int64_t id, const Toughness *toughness) {
    const Value *ids = value_get(set, "ids");
    for (size_t i = 0; i < value_length(ids); i++) {
        if (ids->items[i].integer == id) {
            return true;
        }
    }
    return mining_has_tag(toughness, value_text(set, "name"));
}

static ToolEffect effect_of_component(const Value *tool, int64_t id, const Toughness *toughness) {
    ToolEffect effect = {0};
    const Value *rules = value_get(tool, "rules");
    for (size_t i = 0; i < value_length(rules); i++) {
        const Value *rule = &rules->items[i];
        const Value *drops = value_get(rule, "correctDropForBlocks");
        Harvest harvest = drops->integer ? HARVEST_YES : HARVEST_NO;
        if (is_in_set(value_get(rule, "blocks"), id, toughness)) {
            tool_effect_add(&effect,
                            (ToolEffect){(float)value_real(rule, "speed"),
                                         drops->kind == VALUE_ABSENT ? HARVEST_UNSAID : harvest});
        }
    }
    tool_effect_add(&effect, (ToolEffect){.speed = (float)value_real(tool, "defaultMiningSpeed")});
    return effect;
}

static ToolEffect tool_effect(const Digger *digger, const Block *block,
                              const Toughness *toughness) {
    const Value *component = slot_component(&digger->tool, "tool");
    if (component->kind != VALUE_ABSENT) {
        return effect_of_component(component, block_id(digger->blocks, block), toughness);
    }
    const Item *item = slot_item(digger->names.items, &digger->tool);
    ToolEffect effect = mining_tool_effect(item ? item->name : "", toughness);
    tool_effect_add(&effect, (ToolEffect){.speed = 1});
    return effect;
}

static int enchantment_level(const Digger *digger, const Value *slot, const char *name) {
    Arena arena = {0};
    Value stack = slot_describe(&arena, &digger->names, slot);
    int level = (int)value_integer(value_get(&stack, "enchantments"), name);
    arena_free(&arena);
    return level;
}

float digging_rate(const Digger *digger, const Block *block) {
    const Toughness *toughness = mining_toughness(block->name);
    if (!toughness) {
        return -1;
    }
    if (toughness->hardness <= 0) {
        return toughness->hardness == 0 ? 1 : 0;
    }
    ToolEffect tool = tool_effect(digger, block, toughness);
    float speed = tool.speed;
    float efficiency = (float)enchantment_level(digger, &digger->tool, "minecraft:efficiency");
    if (speed > 1 && efficiency > 0) {
        speed += efficiency * efficiency + 1;
    }
    speed *= 1 + PER_HASTE_LEVEL * (float)digger->haste;
    int worst_fatigue = COUNT_OF(BY_FATIGUE_LEVEL) - 1;
    speed *= BY_FATIGUE_LEVEL[digger->fatigue < worst_fatigue ? digger->fatigue : worst_fatigue];
    if (digger->is_submerged &&
        enchantment_level(digger, &digger->helmet, "minecraft:aqua_affinity") <= 0) {
        speed *= HINDERED;
    }
    if (!digger->on_ground) {
        speed *= HINDERED;
    }
    bool has_drops = !toughness->needs_tool || tool.harvest == HARVEST_YES;
    return speed > 0
               ? speed / toughness->hardness / (has_drops ? TICKS_WITH_DROPS : TICKS_WITHOUT_DROPS)
               : 0;
}
