#include "minecraft/render/scene.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

enum {
    BRICK_EDGE = 4
};

typedef struct SceneSection {
    int height;      /* the layers from here up are air */
    uint64_t bricks; /* a bit for each cube of 4x4x4 that holds something */
    StateId states[];
} SceneSection;

static SceneSection empty_section;

static bool is_air(const Section *section) {
    return section->bits == 0 && section->uniform == STATE_AIR;
}

static int sections_in_use(const Chunk *chunk) {
    int count = chunk->section_count;
    while (count > 0 && is_air(&chunk->sections[count - 1])) {
        count--;
    }
    return count;
}

static size_t section_count(const Scene *scene) {
    return (size_t)scene->chunks_across * (size_t)scene->chunks_across *
           (size_t)(scene->size[AXIS_Y] / SECTION_EDGE);
}

static void capture_chunks(Scene *scene, const World *world, int first_x, int first_z) {
    int across = scene->chunks_across;
    scene->chunks = memory_new((size_t)across * (size_t)across * sizeof(Chunk *));
    for (int i = 0; i < across * across; i++) {
        Chunk *chunk = world_chunk(world, first_x + i % across, first_z + i / across);
        if (chunk) {
            scene->chunks[i] = chunk_retain(chunk);
            int height = sections_in_use(chunk) * SECTION_EDGE;
            scene->size[AXIS_Y] = height > scene->size[AXIS_Y] ? height : scene->size[AXIS_Y];
        }
    }
}

Scene *scene_capture(const World *world, const Body *viewer, int radius) {
    const double *at = viewer->position;
    int first_x = chunk_coordinate((int)floor(at[AXIS_X])) - radius;
    int first_z = chunk_coordinate((int)floor(at[AXIS_Z])) - radius;
    int across = 2 * radius + 1;
    Scene *scene = memory_new(sizeof *scene);
    *scene = (Scene){
        .blocks = world->blocks,
        .sky = world->dimension.sky,
        .eye = {(float)(at[AXIS_X] - first_x * SECTION_EDGE),
                (float)(at[AXIS_Y] + PLAYER_EYE_HEIGHT - world->dimension.min_y),
                (float)(at[AXIS_Z] - first_z * SECTION_EDGE)},
        .yaw = (float)(viewer->yaw / DEGREES_PER_RADIAN),
        .pitch = (float)(viewer->pitch / DEGREES_PER_RADIAN),
        .view_distance = (float)(radius * SECTION_EDGE),
        .size = {across * SECTION_EDGE, 0, across * SECTION_EDGE},
        .chunks_across = across,
    };
    capture_chunks(scene, world, first_x, first_z);
    scene->sections = memory_new(section_count(scene) * sizeof(SceneSection *));
    return scene;
}

void scene_free(Scene *scene) {
    for (size_t i = 0; i < section_count(scene); i++) {
        if (scene->sections[i] != &empty_section) {
            free(scene->sections[i]);
        }
    }
    for (int i = 0; i < scene->chunks_across * scene->chunks_across; i++) {
        chunk_release(scene->chunks[i]);
    }
    free(scene->sections);
    free(scene->chunks);
    free(scene);
}

static uint64_t brick_bit(int x, int y, int z) {
    return UINT64_C(1) << ((y & 12) << 2 | (z & 12) | (x & 12) >> 2);
}

static SceneSection *unpack_section(const Chunk *chunk, int level) {
    if (!chunk || is_air(&chunk->sections[level])) {
        return &empty_section;
    }
    SceneSection *section = memory_new(sizeof *section + SECTION_VOLUME * sizeof(StateId));
    section_unpack(&chunk->sections[level], section->states);
    for (int i = 0; i < SECTION_VOLUME; i++) {
        if (section->states[i] != STATE_AIR) {
            section->bricks |= brick_bit(i, i >> 8, i >> 4);
            section->height = (i >> 8) + 1;
        }
    }
    return section;
}

static void set_aligned_cube(Region *region, const int cell[3], int edge) {
    int x = cell[AXIS_X] & -edge;
    int y = cell[AXIS_Y] & -edge;
    int z = cell[AXIS_Z] & -edge;
    *region = (Region){{x, y, z}, {x + edge, y + edge, z + edge}};
}

StateId scene_probe(Scene *scene, const int cell[3], Region *region) {
    int x = cell[AXIS_X];
    int y = cell[AXIS_Y];
    int z = cell[AXIS_Z];
    int across = scene->chunks_across;
    int column = chunk_coordinate(z) * across + chunk_coordinate(x);
    SceneSection **slot = &scene->sections[chunk_coordinate(y) * across * across + column];
    if (!*slot) {
        *slot = unpack_section(scene->chunks[column], chunk_coordinate(y));
    }
    const SceneSection *section = *slot;

    if ((y & 15) >= section->height) {
        set_aligned_cube(region, cell, SECTION_EDGE);
        region->low[AXIS_Y] += section->height;
        return STATE_AIR;
    }
    if (!(section->bricks & brick_bit(x, y, z))) {
        set_aligned_cube(region, cell, BRICK_EDGE);
        return STATE_AIR;
    }
    set_aligned_cube(region, cell, 1);
    return section->states[section_index(x, y, z)];
}
