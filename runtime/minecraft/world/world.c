#include "minecraft/world/world.h"

#include "base/memory.h"
#include "minecraft/world/neighbours.h"

#include <stdlib.h>

typedef struct Column {
    int x;
    int z;
    Chunk *chunk;
    struct Column *next;
} Column;

/* Loaded chunks are neighbours, so their low bits spread them evenly. */
static size_t bucket_of(int chunk_x, int chunk_z) {
    return (size_t)((chunk_x & 15) << 4 | (chunk_z & 15));
}

static Column *find_column(const World *world, int chunk_x, int chunk_z) {
    Column *column = world->buckets[bucket_of(chunk_x, chunk_z)];
    while (column && (column->x != chunk_x || column->z != chunk_z)) {
        column = column->next;
    }
    return column;
}

static void remove_column(Column **link) {
    Column *column = *link;
    *link = column->next;
    chunk_release(column->chunk);
    free(column);
}

void world_clear(World *world) {
    for (size_t i = 0; i < WORLD_BUCKETS; i++) {
        while (world->buckets[i]) {
            remove_column(&world->buckets[i]);
        }
    }
}

void world_copy(World *copy, const World *world) {
    *copy = (World){.blocks = world->blocks, .rules = world->rules, .dimension = world->dimension};
    for (size_t i = 0; i < WORLD_BUCKETS; i++) {
        for (const Column *column = world->buckets[i]; column; column = column->next) {
            world_put_chunk(copy, column->x, column->z, chunk_retain(column->chunk));
        }
    }
}

void world_put_chunk(World *world, int chunk_x, int chunk_z, Chunk *chunk) {
    world->revision++;
    world->arrivals += chunk != NULL;
    Column **bucket = &world->buckets[bucket_of(chunk_x, chunk_z)];
    for (Column **link = bucket; *link; link = &(*link)->next) {
        if ((*link)->x == chunk_x && (*link)->z == chunk_z) {
            remove_column(link);
            break;
        }
    }
    if (chunk) {
        Column *column = memory_new(sizeof *column);
        *column = (Column){.x = chunk_x, .z = chunk_z, .chunk = chunk, .next = *bucket};
        *bucket = column;
    }
}

Chunk *world_chunk(const World *world, int chunk_x, int chunk_z) {
    const Column *column = find_column(world, chunk_x, chunk_z);
    return column ? column->chunk : NULL;
}

static bool is_within_height(const World *world, int y) {
    return y >= world->dimension.min_y && y < world->dimension.min_y + world->dimension.height;
}

bool world_get_sent(const World *world, int x, int y, int z, StateId *state) {
    const Chunk *chunk = world_chunk(world, chunk_coordinate(x), chunk_coordinate(z));
    bool has_block = chunk && is_within_height(world, y);
    *state = has_block ? chunk_get(chunk, x, y - world->dimension.min_y, z) : STATE_AIR;
    return chunk != NULL;
}

bool world_get(const World *world, int x, int y, int z, StateId *state) {
    bool is_loaded = world_get_sent(world, x, y, z, state);
    if (rules_have(world->rules, RULE_SHAPED_BY_NEIGHBOURS) && *state != STATE_AIR) {
        *state = neighbours_complete(world, (int[]){x, y, z}, *state);
    }
    return is_loaded;
}

Material world_material(const World *world, int x, int y, int z) {
    StateId state;
    world_get(world, x, y, z, &state);
    return state == STATE_AIR ? (Material){.kind = MATERIAL_PLAIN}
                              : blocks_material(world->blocks, state);
}

void world_set(World *world, int x, int y, int z, StateId state) {
    Column *column = find_column(world, chunk_coordinate(x), chunk_coordinate(z));
    if (column && is_within_height(world, y)) {
        world->revision++;
        column->chunk = chunk_set(column->chunk, x, y - world->dimension.min_y, z, state);
    }
}
