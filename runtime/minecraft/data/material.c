#include "minecraft/data/material.h"

#include "base/memory.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

/* The game decides these in code, so no table of its data has them. Names of old versions are
 * included. */
static const struct {
    const char *pattern;
    MaterialKind kind;
    Fluid fluid;
} BY_NAME[] = {
    {"water", MATERIAL_PLAIN, FLUID_WATER},
    {"flowing_water", MATERIAL_PLAIN, FLUID_WATER},
    {"kelp", MATERIAL_PLAIN, FLUID_WATER},
    {"kelp_plant", MATERIAL_PLAIN, FLUID_WATER},
    {"*seagrass", MATERIAL_PLAIN, FLUID_WATER},
    {"bubble_column", MATERIAL_RISING_BUBBLES, FLUID_WATER},
    {"lava", MATERIAL_HARMFUL, FLUID_LAVA},
    {"flowing_lava", MATERIAL_HARMFUL, FLUID_LAVA},
    {"ladder", MATERIAL_LADDER, FLUID_NONE},
    {"vine", MATERIAL_VINE, FLUID_NONE},
    {"*_vines*", MATERIAL_VINE, FLUID_NONE},
    {"*trapdoor", MATERIAL_OPEN_TRAPDOOR, FLUID_NONE},
    {"*web", MATERIAL_COBWEB, FLUID_NONE},
    {"sweet_berry_bush", MATERIAL_BERRY_BUSH, FLUID_NONE},
    {"powder_snow", MATERIAL_POWDER_SNOW, FLUID_NONE},
    {"slime*", MATERIAL_SLIME, FLUID_NONE},
    {"*bed", MATERIAL_BED, FLUID_NONE},
    {"*fire", MATERIAL_HARMFUL, FLUID_NONE},
    {"magma*", MATERIAL_HARMFUL, FLUID_NONE},
    {"cactus", MATERIAL_HARMFUL, FLUID_NONE},
    {"wither_rose", MATERIAL_HARMFUL, FLUID_NONE},
    {"lava_cauldron", MATERIAL_HARMFUL, FLUID_NONE},
    {"pointed_dripstone", MATERIAL_HARMFUL, FLUID_NONE},
    {"*portal", MATERIAL_PORTAL, FLUID_NONE},
    {"end_gateway", MATERIAL_PORTAL, FLUID_NONE},
};

static bool is(const Property *property, const char *name, const char *value) {
    return strcmp(property->name, name) == 0 && (!value || strcmp(property->value, value) == 0);
}

static void refine(Material *material, const Property *property) {
    if (is(property, "waterlogged", "true")) {
        material->fluid = FLUID_WATER;
    } else if (is(property, "facing", NULL)) {
        material->facing = property->value[0];
    } else if (material->fluid && (is(property, "level", NULL) || is(property, "metadata", NULL))) {
        material->level = (uint8_t)strtol(property->value, NULL, 10);
    } else if (is(property, "drag", "true")) {
        material->kind = MATERIAL_SINKING_BUBBLES;
    } else if (is(property, "open", "false") || is(property, "lit", "false")) {
        material->kind = MATERIAL_PLAIN;
    }
}

Material material_classify(const Blocks *blocks, StateId state) {
    Material material = {.kind = MATERIAL_PLAIN};
    const char *name = blocks_block(blocks, state)->name;
    for (size_t i = 0; name && i < COUNT_OF(BY_NAME); i++) {
        if (fnmatch(BY_NAME[i].pattern, name + strlen("minecraft:"), 0) == 0) {
            material = (Material){.kind = BY_NAME[i].kind, .fluid = BY_NAME[i].fluid};
        }
    }
    Property properties[MOST_PROPERTIES];
    size_t count = blocks_properties(blocks, state, properties);
    for (size_t i = 0; i < count; i++) {
        refine(&material, &properties[i]);
    }
    return material;
}
