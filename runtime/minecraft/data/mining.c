#include "minecraft/data/mining.h"

#include "base/memory.h"
#include "minecraft/data/pack.h"
#include "minecraft/data/version.h"

#include <string.h>

typedef struct {
    const char *item;
    int set;
    ToolEffect effect;
} Rule;

typedef struct {
    const char **sets;
    size_t set_count;
    Toughness *blocks;
    size_t block_count;
    Rule *rules;
    size_t rule_count;
} Mining;

static void read_mining(Mining *mining, Reader *entry) {
    mining->set_count = read_count(entry);
    mining->sets = memory_new(mining->set_count * sizeof *mining->sets);
    for (size_t i = 0; i < mining->set_count; i++) {
        mining->sets[i] = read_text(entry);
    }
    mining->block_count = read_count(entry);
    mining->blocks = memory_new(mining->block_count * sizeof(Toughness));
    for (size_t i = 0; i < mining->block_count; i++) {
        Toughness *toughness = &mining->blocks[i];
        toughness->name = read_text(entry);
        toughness->hardness = (float)read_real(entry, sizeof(float));
        toughness->needs_tool = read_varint(entry);
        toughness->sets = (uint32_t)read_varint(entry);
    }
    mining->rule_count = read_count(entry);
    mining->rules = memory_new(mining->rule_count * sizeof(Rule));
    for (size_t i = 0; i < mining->rule_count; i++) {
        Rule *rule = &mining->rules[i];
        rule->item = read_text(entry);
        rule->set = read_varint(entry);
        rule->effect.speed = (float)read_real(entry, sizeof(float));
        rule->effect.harvest = (Harvest)read_varint(entry);
    }
}

static const Mining *loaded(void) {
    static Mining mining;
    if (!mining.sets) {
        Reader entry = version_load(version_newest(), "mining");
        read_mining(&mining, &entry);
        pack_finish(&entry);
    }
    return &mining;
}

const Toughness *mining_toughness(const char *block) {
    const Mining *mining = loaded();
    for (size_t i = 0; i < mining->block_count; i++) {
        if (strcmp(mining->blocks[i].name, block) == 0) {
            return &mining->blocks[i];
        }
    }
    return NULL;
}

bool mining_has_tag(const Toughness *toughness, const char *tag) {
    const Mining *mining = loaded();
    for (size_t i = 0; i < mining->set_count; i++) {
        if (strcmp(mining->sets[i], tag) == 0) {
            return toughness->sets >> i & 1;
        }
    }
    return false;
}

void tool_effect_add(ToolEffect *effect, ToolEffect rule) {
    if (effect->speed == 0) {
        effect->speed = rule.speed;
    }
    if (effect->harvest == HARVEST_UNSAID) {
        effect->harvest = rule.harvest;
    }
}

ToolEffect mining_tool_effect(const char *item, const Toughness *toughness) {
    const Mining *mining = loaded();
    ToolEffect effect = {0};
    for (const Rule *rule = mining->rules; rule < mining->rules + mining->rule_count; rule++) {
        if (toughness->sets >> rule->set & 1 && strcmp(rule->item, item) == 0) {
            tool_effect_add(&effect, rule->effect);
        }
    }
    return effect;
}
