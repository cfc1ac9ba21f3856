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
    {"honey_block", MATERIAL_HONEY, FLUID_NONE},
    {"scaffolding", MATERIAL_SCAFFOLDING, FLUID_NONE},
    {"*fire", MATERIAL_HARMFUL, FLUID_NONE},
    {"magma*", MATERIAL_HARMFUL, FLUID_NONE},
    {"cactus", MATERIAL_HARMFUL, FLUID_NONE},
    {"wither_rose", MATERIAL_HARMFUL, FLUID_NONE},
    {"lava_cauldron", MATERIAL_HARMFUL, FLUID_NONE},
    {"pointed_dripstone", MATERIAL_HARMFUL, FLUID_NONE},
    {"*portal", MATERIAL_PORTAL, FLUID_NONE},
    {"end_gateway", MATERIAL_PORTAL, FLUID_NONE},
};

/* The last that fits counts. */
static const struct {
    const char *pattern;
    Family family;
} FAMILIES[] = {
    {"*_fence", FAMILY_FENCE},
    {"nether_brick_fence", FAMILY_NETHER_FENCE},
    {"*_wall", FAMILY_WALL},
    {"*_pane", FAMILY_PANE},
    {"iron_bars", FAMILY_PANE},
    {"*_stairs", FAMILY_STAIRS},
    {"*_fence_gate", FAMILY_GATE},
    {"*_door", FAMILY_DOOR},
    {"*_trapdoor", FAMILY_TRAPDOOR},
    {"chest", FAMILY_CHEST},
    {"trapped_chest", FAMILY_CHEST},
    {"sunflower", FAMILY_TALL_PLANT},
    {"lilac", FAMILY_TALL_PLANT},
    {"tall_grass", FAMILY_TALL_PLANT},
    {"large_fern", FAMILY_TALL_PLANT},
    {"rose_bush", FAMILY_TALL_PLANT},
    {"peony", FAMILY_TALL_PLANT},
    {"chorus_plant", FAMILY_CHORUS},
    {"grass_block", FAMILY_TURF},
    {"podzol", FAMILY_TURF},
    {"mycelium", FAMILY_TURF},
    {"snow*", FAMILY_SNOW},
    {"*glass", FAMILY_GLASS},
    {"*_leaves", FAMILY_LEAVES},
    {"tnt", FAMILY_TNT},
    {"soul_sand", FAMILY_SOUL_SAND},
    {"barrier", FAMILY_UNJOINABLE},
    {"beacon", FAMILY_UNJOINABLE},
    {"glowstone", FAMILY_UNJOINABLE},
    {"ice", FAMILY_UNJOINABLE},
    {"jack_o_lantern", FAMILY_UNJOINABLE},
    {"melon", FAMILY_UNJOINABLE},
    {"sea_lantern", FAMILY_UNJOINABLE},
    {"*piston", FAMILY_UNJOINABLE},
    {"*pumpkin", FAMILY_UNJOINABLE},
    {"*shulker_box", FAMILY_UNJOINABLE},
};

static Side side_named(const char *name) {
    static const char initials[] = "nesw";
    const char *found = strchr(initials, name[0]);
    return found ? (Side)(found - initials) : SIDE_NORTH;
}

static bool is(const Property *property, const char *name, const char *value) {
    return strcmp(property->name, name) == 0 && (!value || strcmp(property->value, value) == 0);
}

static void refine(Material *material, const Property *property) {
    if (is(property, "waterlogged", "true")) {
        material->fluid = FLUID_WATER;
    } else if (is(property, "facing", NULL)) {
        material->facing = side_named(property->value);
    } else if (is(property, "half", "upper") || is(property, "half", "top")) {
        material->is_upper = true;
    } else if (is(property, "open", "true")) {
        material->is_open = true;
    } else if (material->kind == MATERIAL_SCAFFOLDING && is(property, "bottom", "true")) {
        material->kind = MATERIAL_HANGING_SCAFFOLDING;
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
    name = name ? name + strlen("minecraft:") : "";
    for (size_t i = 0; i < COUNT_OF(BY_NAME); i++) {
        if (fnmatch(BY_NAME[i].pattern, name, 0) == 0) {
            material = (Material){.kind = BY_NAME[i].kind, .fluid = BY_NAME[i].fluid};
        }
    }
    for (size_t i = 0; i < COUNT_OF(FAMILIES); i++) {
        if (fnmatch(FAMILIES[i].pattern, name, 0) == 0) {
            material.family = FAMILIES[i].family;
        }
    }
    bool has_hinge = material.family == FAMILY_DOOR || material.family == FAMILY_TRAPDOOR ||
                     material.family == FAMILY_GATE;
    material.opens_by_hand = has_hinge && fnmatch("iron_*", name, 0) != 0;
    Property properties[MOST_PROPERTIES];
    size_t count = blocks_properties(blocks, state, properties);
    for (size_t i = 0; i < count; i++) {
        refine(&material, &properties[i]);
    }
    return material;
}
