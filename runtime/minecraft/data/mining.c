#include "minecraft/data/mining.h"

#include "base/memory.h"
#include "minecraft/data/pack.h"

#include <string.h>

struct Mining {
    const Version *version;
    const char **sets;
    size_t set_count;
    Toughness *blocks;
    size_t block_count;
    ToolRule *rules;
    size_t rule_count;
    const Mining *next;
};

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
        toughness->hardness = (float)read_real(entry, sizeof(float));
        toughness->needs_tool = read_varint(entry);
        toughness->sets = (uint32_t)read_varint(entry);
    }
    mining->rule_count = read_count(entry);
    mining->rules = memory_new(mining->rule_count * sizeof(ToolRule));
    for (size_t i = 0; i < mining->rule_count; i++) {
        ToolRule *rule = &mining->rules[i];
        rule->item = read_text(entry);
        rule->set = mining->sets[read_varint(entry)];
        rule->effect.speed = (float)read_real(entry, sizeof(float));
        rule->effect.harvest = (Harvest)read_varint(entry);
    }
}

const Mining *mining_of(const Version *version) {
    static const Mining *loaded;
    for (const Mining *mining = loaded; mining; mining = mining->next) {
        if (mining->version == version) {
            return mining;
        }
    }
    Reader entry = version_load(version, "mining");
    Mining *mining = memory_new(sizeof *mining);
    read_mining(mining, &entry);
    pack_finish(&entry);
    mining->version = version;
    mining->next = loaded;
    loaded = mining;
    return mining;
}

const Toughness *mining_toughness(const Mining *mining, int64_t block_id) {
    return (uint64_t)block_id < mining->block_count ? &mining->blocks[block_id] : NULL;
}

bool mining_is_in_set(const Mining *mining, const Toughness *toughness, const char *set) {
    for (size_t i = 0; i < mining->set_count; i++) {
        if (strcmp(mining->sets[i], set) == 0) {
            return toughness->sets >> i & 1;
        }
    }
    return false;
}

const ToolRule *mining_rules(const Mining *mining, size_t *count) {
    *count = mining->rule_count;
    return mining->rules;
}
