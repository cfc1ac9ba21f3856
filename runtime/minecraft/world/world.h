/* The chunks that a player has been sent. A zeroed World is empty. */
#ifndef MCRUN_MINECRAFT_WORLD_WORLD_H
#define MCRUN_MINECRAFT_WORLD_WORLD_H

#include "minecraft/data/material.h"
#include "minecraft/world/chunk.h"
#include "minecraft/world/rules.h"

enum {
    AXIS_X,
    AXIS_Y,
    AXIS_Z
};

enum {
    WORLD_BUCKETS = 256,
    WORLD_BORDER = 30000000 /* no coordinate lies further out */
};

typedef enum {
    SKY_OVERWORLD,
    SKY_NETHER,
    SKY_END
} Sky;

typedef struct {
    int min_y;
    int height; /* a multiple of 16 */
    Sky sky;
} DimensionType;

typedef struct {
    const Blocks *blocks;
    Rules rules;
    DimensionType dimension;
    unsigned revision; /* moves on with every change */
    unsigned arrivals; /* and this with every chunk that is put in */
    struct Column *buckets[WORLD_BUCKETS];
} World;

/* The chunk or section that a block coordinate lies in. */
static inline int chunk_coordinate(int block) {
    return block >> 4;
}

/* Drops every chunk. */
void world_clear(World *world);
/* A world that later changes do not reach, for another thread to read. To be cleared. */
void world_copy(World *copy, const World *world);
/* Takes over the caller's ownership. NULL unloads the chunk at that place. */
void world_put_chunk(World *world, int chunk_x, int chunk_z, Chunk *chunk);
/* NULL when it is not loaded. */
Chunk *world_chunk(const World *world, int chunk_x, int chunk_z);

/* False when the chunk is not loaded. Above and below a loaded chunk is air. */
bool world_get(const World *world, int x, int y, int z, StateId *state);
/* The same, without what an old version leaves to the neighbours. */
bool world_get_sent(const World *world, int x, int y, int z, StateId *state);
/* Plain where the chunk is not loaded. */
Material world_material(const World *world, int x, int y, int z);
/* Does nothing outside the loaded chunks. */
void world_set(World *world, int x, int y, int z, StateId state);

#endif
