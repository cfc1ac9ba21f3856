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

typedef struct {
    uint8_t kind;  /* a MaterialKind */
    uint8_t fluid; /* a Fluid */
    uint8_t level; /* of the fluid: 0 is a source, 7 the thinnest, and from 8 on it falls */
    char facing;   /* the first letter of the direction */
} Material;

/* Worked out when a state is first asked for. Any thread may ask. */
Material blocks_material(const Blocks *blocks, StateId state);
/* The slow way to the same answer. */
Material material_classify(const Blocks *blocks, StateId state);

#endif
