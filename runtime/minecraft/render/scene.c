#include "minecraft/render/scene.h"

#include "base/memory.h"
#include "minecraft/world/neighbours.h"

#include <stdlib.h>

static SceneSection empty_section;

static bool is_air(const Section *section) {
    return section->bits == 0 && section->uniform == STATE_AIR;
}

static const Chunk *chunk_at(const Scene *scene, int x, int z) {
    return world_chunk(&scene->world, chunk_coordinate(scene->origin[AXIS_X] + x),
                       chunk_coordinate(scene->origin[AXIS_Z] + z));
}

static int height_in_use(const Scene *scene) {
    int levels = 0;
    for (int z = 0; z < scene->size[AXIS_Z]; z += SECTION_EDGE) {
        for (int x = 0; x < scene->size[AXIS_X]; x += SECTION_EDGE) {
            const Chunk *chunk = chunk_at(scene, x, z);
            for (int level = levels; chunk && level < chunk->section_count; level++) {
                levels = is_air(&chunk->sections[level]) ? levels : level + 1;
            }
        }
    }
    return levels * SECTION_EDGE;
}

static size_t section_count(const Scene *scene) {
    return (size_t)scene->size[0] * (size_t)scene->size[1] * (size_t)scene->size[2] /
           SECTION_VOLUME;
}

static void cover(Scene *scene, int axis, int first, int length) {
    scene->origin[axis] = chunk_coordinate(first) * SECTION_EDGE;
    int end = (chunk_coordinate(first + length - 1) + 1) * SECTION_EDGE;
    scene->size[axis] = end - scene->origin[axis];
}

Scene *scene_capture(const World *world, const Palette *palette, Area area) {
    Scene *scene = memory_new(sizeof *scene);
    world_copy(&scene->world, world);
    scene->palette = palette;
    cover(scene, AXIS_X, area.x, area.width);
    cover(scene, AXIS_Z, area.y, area.height);
    scene->origin[AXIS_Y] = world->dimension.min_y;
    scene->size[AXIS_Y] = height_in_use(scene);
    scene->sections = memory_new(section_count(scene) * sizeof *scene->sections);
    return scene;
}

static void free_section(SceneSection *section) {
    if (section != &empty_section) {
        free(section);
    }
}

void scene_free(Scene *scene) {
    for (size_t i = 0; i < section_count(scene); i++) {
        free_section(scene->sections[i]);
    }
    world_clear(&scene->world);
    free(scene->sections);
    free(scene);
}

/* Gives fences their arms and stairs their corners, where the server has not. */
static void complete_states(const Scene *scene, const int cell[3], StateId *states) {
    for (int i = 0; i < SECTION_VOLUME; i++) {
        if (states[i] != STATE_AIR) {
            int place[3] = {i & 15, i >> 8, i >> 4 & 15};
            for (int axis = 0; axis < 3; axis++) {
                place[axis] += scene->origin[axis] + (cell[axis] & -SECTION_EDGE);
            }
            states[i] = neighbours_complete(&scene->world, place, states[i]);
        }
    }
}

static bool is_visible(Scene *scene, StateId state) {
    const Model *model = scene_model(scene, state);
    if (!model && !scene->is_wanted[state]) {
        scene->is_wanted[state] = true;
        scene->lacks_models = true;
    }
    return !model || model->face_count > 0 || model->fluid.paint.color != 0;
}

static SceneSection *unpack_section(Scene *scene, const int cell[3]) {
    const Chunk *chunk = chunk_at(scene, cell[AXIS_X], cell[AXIS_Z]);
    int level = chunk_coordinate(cell[AXIS_Y]);
    if (!chunk || level >= chunk->section_count || is_air(&chunk->sections[level])) {
        return &empty_section;
    }
    SceneSection *section = memory_new(sizeof *section + SECTION_VOLUME * sizeof(StateId));
    section_unpack(&chunk->sections[level], section->states);
    if (rules_have(scene->world.rules, RULE_SHAPED_BY_NEIGHBOURS)) {
        complete_states(scene, cell, section->states);
    }
    uint64_t bricks = 0;
    StateId last_visible = STATE_AIR;
    for (int i = 0; i < SECTION_VOLUME; i++) {
        StateId state = section->states[i];
        if (state == STATE_AIR) {
            continue;
        }
        if (state == last_visible || is_visible(scene, state)) {
            bricks |= brick_bit(i, i >> 8, i >> 4);
            section->height = (i >> 8) + 1;
            last_visible = state;
        } else {
            section->states[i] = STATE_AIR;
        }
    }
    section->bricks = bricks;
    return section;
}

const SceneSection *scene_unpack(Scene *scene, const int cell[3]) {
    SceneSection *section = unpack_section(scene, cell);
    SceneSection *earlier = NULL;
    if (atomic_compare_exchange_strong(scene_slot(scene, cell), &earlier, section)) {
        return section;
    }
    free_section(section);
    return earlier;
}
