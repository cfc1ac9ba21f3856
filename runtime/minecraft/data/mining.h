/* How hard blocks are and what the game's tools do to them, by name, for all versions. */
#ifndef MCRUN_MINECRAFT_DATA_MINING_H
#define MCRUN_MINECRAFT_DATA_MINING_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    const char *name;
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

/* NULL for a block that the game does not have. */
const Toughness *mining_toughness(const char *block);
/* Knows only the tags that the game's own tools name. */
bool mining_has_tag(const Toughness *toughness, const char *tag);
ToolEffect mining_tool_effect(const char *item, const Toughness *toughness);
void tool_effect_add(ToolEffect *effect, ToolEffect rule);

#endif
