/* What a block does to a body, apart from being in its way. */
#ifndef MCRUN_MINECRAFT_DATA_MATERIAL_H
#define MCRUN_MINECRAFT_DATA_MATERIAL_H

#include "minecraft/data/blocks.h"

typedef enum {
    MATERIAL_PLAIN = 1,
    MATERIAL_LADDER,
    MATERIAL_VINE,
    MATERIAL_OPEN_TRAPDOOR,
    MATERIAL_COBWEB,
    MATERIAL_BERRY_BUSH,
    MATERIAL_POWDER_SNOW,
    MATERIAL_SLIME,
    MATERIAL_BED,
    MATERIAL_HONEY,
    MATERIAL_SCAFFOLDING,
    MATERIAL_HANGING_SCAFFOLDING, /* with a floor of its own */
    MATERIAL_RISING_BUBBLES,
    MATERIAL_SINKING_BUBBLES,
    MATERIAL_HARMFUL,
    MATERIAL_PORTAL
} MaterialKind;

typedef enum {
    FLUID_NONE,
    FLUID_WATER,
    FLUID_LAVA
} Fluid;

/* Blocks that act alike towards their neighbours, or when they are used. */
typedef enum {
    FAMILY_NONE,
    FAMILY_FENCE,
    FAMILY_NETHER_FENCE,
    FAMILY_WALL,
    FAMILY_PANE,
    FAMILY_STAIRS,
    FAMILY_GATE,
    FAMILY_DOOR,
    FAMILY_TRAPDOOR,
    FAMILY_CHEST,
    FAMILY_TALL_PLANT,
    FAMILY_CHORUS,
    FAMILY_TURF,
    FAMILY_SNOW,
    FAMILY_GLASS,
    FAMILY_LEAVES,
    FAMILY_TNT,
    FAMILY_SOUL_SAND,
    FAMILY_UNJOINABLE, /* cubes that no fence joins */
    FAMILY_COUNT
} Family;

/* Clockwise. */
typedef enum {
    SIDE_NORTH,
    SIDE_EAST,
    SIDE_SOUTH,
    SIDE_WEST,
    SIDE_COUNT
} Side;

/* Small enough to be read in one piece. */
typedef struct {
    uint8_t kind;       /* a MaterialKind */
    uint8_t family;     /* a Family */
    uint8_t fluid : 2;  /* a Fluid */
    uint8_t level : 4;  /* of the fluid: 0 is a source, 7 the thinnest, and from 8 on it falls */
    uint8_t facing : 2; /* a Side */
    bool is_upper : 1;
    bool is_open : 1;
    bool opens_by_hand : 1;
} Material;

static inline bool material_is_scaffolding(Material material) {
    return material.kind == MATERIAL_SCAFFOLDING || material.kind == MATERIAL_HANGING_SCAFFOLDING;
}

/* Worked out when a state is first asked for. Any thread may ask. */
Material blocks_material(const Blocks *blocks, StateId state);
/* The slow way to the same answer. */
Material material_classify(const Blocks *blocks, StateId state);

#endif
