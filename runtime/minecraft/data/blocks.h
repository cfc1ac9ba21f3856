/* The blocks of one version: what each state id means, how it collides and how it looks. */
#ifndef MCRUN_MINECRAFT_DATA_BLOCKS_H
#define MCRUN_MINECRAFT_DATA_BLOCKS_H

#include "minecraft/wire/reader.h"

#include <stdbool.h>

typedef uint16_t StateId;

/* Relative to the block's corner, in blocks. */
typedef struct {
    float min[3];
    float max[3];
} ShapeBox;

typedef struct {
    const ShapeBox *boxes;
    size_t count;
} Shape;

typedef struct {
    const char *name; /* with its namespace; NULL for the stand-in for unknown states */
    float friction;
    float speed_factor;
    float jump_factor;
    uint32_t top_color; /* 0xAARRGGBB */
    uint32_t side_color;
    uint32_t first_state;
    uint32_t state_count;
    Reader properties; /* still packed, since few are ever asked for */
} Block;

typedef struct Blocks Blocks;

typedef struct {
    const char *name;
    const char *value;
} Property;

enum {
    MOST_PROPERTIES = 16
};

/* The result points into the entry. */
Blocks *blocks_read(Reader *entry);

/* A state that the version lacks, as a mod's would be, counts as a plain cube without a name. */
const Block *blocks_block(const Blocks *blocks, StateId state);
const Shape *blocks_collision(const Blocks *blocks, StateId state);
const Shape *blocks_outline(const Blocks *blocks, StateId state);
/* Fills `properties` in the game's order and gives their number. */
size_t blocks_properties(const Blocks *blocks, StateId state, Property properties[MOST_PROPERTIES]);
/* "" when the block has no such property. */
const char *blocks_property(const Blocks *blocks, StateId state, const char *name);
/* The state that differs in that property, or the same one if there is no such state. */
StateId blocks_with(const Blocks *blocks, StateId state, const char *name, const char *value);
/* NULL when the version has no such block. */
const Block *blocks_by_name(const Blocks *blocks, const char *name);

#endif
