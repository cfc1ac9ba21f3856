/* Small worlds for the tests of physics and rendering. */
#ifndef MCRUN_T_UNIT_TERRAIN_H
#define MCRUN_T_UNIT_TERRAIN_H

#include "minecraft/world/world.h"
#include "support.h"

enum {
    TERRAIN_HEIGHT = 64
};

/* The first state whose properties, written as "a=b,c=d,", contain `wanted`. */
static inline StateId state_named(const Blocks *blocks, const char *name, const char *wanted) {
    const Block *block = blocks_by_name(blocks, name);
    CHECK(block);
    for (uint32_t state = block->first_state;; state++) {
        CHECK(state < block->first_state + block->state_count);
        Property properties[MOST_PROPERTIES];
        char text[256] = "";
        size_t count = blocks_properties(blocks, (StateId)state, properties);
        for (size_t i = 0, used = 0; i < count; i++) {
            used += (size_t)snprintf(text + used, sizeof text - used, "%s=%s,", properties[i].name,
                                     properties[i].value);
        }
        if (strstr(text, wanted)) {
            return (StateId)state;
        }
    }
}

/* From one corner to the other, both included. */
static inline void fill(World *world, const int from[3], const int to[3], const char *name,
                        const char *properties) {
    StateId state = state_named(world->blocks, name, properties);
    for (int x = from[AXIS_X]; x <= to[AXIS_X]; x++) {
        for (int y = from[AXIS_Y]; y <= to[AXIS_Y]; y++) {
            for (int z = from[AXIS_Z]; z <= to[AXIS_Z]; z++) {
                world_set(world, x, y, z, state);
            }
        }
    }
}

/* The game of the worlds that are made from now on; NULL for the newest. */
static const char *terrain_release;

/* Loads `radius` chunks each way from the origin, with ground whose top is at y = 1. */
static inline void make_flat_world(World *world, int radius, const char *ground) {
    static const uint8_t air[TERRAIN_HEIGHT / SECTION_EDGE * 6];
    world_clear(world);
    Version *version = terrain_release ? version_by_release(terrain_release) : version_newest();
    CHECK(version);
    world->blocks = version_blocks(version);
    world->rules = rules_of(version->number);
    world->dimension = (DimensionType){.min_y = -SECTION_EDGE, .height = TERRAIN_HEIGHT};
    for (int x = -radius; x < radius; x++) {
        for (int z = -radius; z < radius; z++) {
            Reader reader = reader_of(air, sizeof air);
            world_put_chunk(world, x, z,
                            chunk_decode(&reader, (ChunkFormat){0}, TERRAIN_HEIGHT / SECTION_EDGE));
        }
    }
    int edge = radius * SECTION_EDGE;
    fill(world, (int[]){-edge, 0, -edge}, (int[]){edge, 0, edge}, ground, "");
}

#endif
