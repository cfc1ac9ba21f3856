/* How hard blocks are and what the game's tools do to them, in one version. */
#ifndef MCRUN_MINECRAFT_DATA_MINING_H
#define MCRUN_MINECRAFT_DATA_MINING_H

#include "minecraft/data/version.h"

typedef struct {
    float hardness; /* negative if it cannot be broken */
    bool needs_tool;
    uint32_t sets; /* a bit for each set of blocks that a tool's rule names */
} Toughness;

typedef enum {
    HARVEST_UNSAID,
    HARVEST_NO,
    HARVEST_YES
} Harvest;

/* What a tool's rules say about one block. The first rule to say each thing decides it. */
typedef struct {
    float speed; /* 0 when unsaid */
    Harvest harvest;
} ToolEffect;

typedef struct {
    const char *item;
    const char *set; /* a block tag, or the one block that the rule is for */
    ToolEffect effect;
} ToolRule;

typedef struct Mining Mining;

const Mining *mining_of(const Version *version);
/* NULL for a block that the game does not have. */
const Toughness *mining_toughness(const Mining *mining, int64_t block_id);
/* As in the unchanged game. Knows only the sets that the game's own tools name. */
bool mining_is_in_set(const Mining *mining, const Toughness *toughness, const char *set);
/* Those of all the game's tools, each tool's in their order. */
const ToolRule *mining_rules(const Mining *mining, size_t *count);

#endif
