/* A part of the world at one moment, arranged for casting rays. Later changes to the world do not
 * affect it, and any number of threads may read it. */
#ifndef MCRUN_MINECRAFT_RENDER_SCENE_H
#define MCRUN_MINECRAFT_RENDER_SCENE_H

#include "minecraft/render/model.h"
#include "minecraft/world/world.h"

#include <stdatomic.h>

enum {
    STATE_IDS = UINT16_MAX + 1,
    BRICK_EDGE = 4
};

/* The models of one version's block states. Each is set once, when a scene has wanted it. */
typedef struct {
    _Atomic(const Model *) models[STATE_IDS];
} Palette;

typedef struct {
    int height;       /* the layers from here up are air */
    uint64_t bricks;  /* a bit for each cube of 4x4x4 that holds something */
    StateId states[]; /* what cannot be seen has become air */
} SceneSection;

/* Coordinates count from the scene's lowest corner, which keeps them small and positive. */
typedef struct {
    World world;
    const Palette *palette;
    int origin[3];                     /* that corner in the world */
    int size[3];                       /* in blocks; above size[AXIS_Y] there is only air */
    _Atomic(SceneSection *) *sections; /* unpacked when a ray first reaches them */
    /* A picture is only good if no state that it came near was without a model. */
    atomic_bool lacks_models;
    atomic_bool is_wanted[STATE_IDS];
} Scene;

/* These two belong to the loop's thread. `area` is in blocks, with z for its y. */
Scene *scene_capture(const World *world, const Palette *palette, Area area);
void scene_free(Scene *scene);

const SceneSection *scene_unpack(Scene *scene, const int cell[3]);

static inline bool scene_holds(const Scene *scene, const int cell[3]) {
    return (unsigned)cell[0] < (unsigned)scene->size[0] &&
           (unsigned)cell[1] < (unsigned)scene->size[1] &&
           (unsigned)cell[2] < (unsigned)scene->size[2];
}

static inline _Atomic(SceneSection *) *scene_slot(const Scene *scene, const int cell[3]) {
    int row = chunk_coordinate(cell[AXIS_Y]) * chunk_coordinate(scene->size[AXIS_Z]) +
              chunk_coordinate(cell[AXIS_Z]);
    return &scene->sections[row * chunk_coordinate(scene->size[AXIS_X]) +
                            chunk_coordinate(cell[AXIS_X])];
}

/* The one around a cell that the scene holds. */
static inline const SceneSection *scene_section(Scene *scene, const int cell[3]) {
    const SceneSection *section =
        atomic_load_explicit(scene_slot(scene, cell), memory_order_acquire);
    return section ? section : scene_unpack(scene, cell);
}

static inline uint64_t brick_bit(int x, int y, int z) {
    return UINT64_C(1) << ((y & 12) << 2 | (z & 12) | (x & 12) >> 2);
}

/* Air outside the scene. */
static inline StateId scene_state(Scene *scene, const int cell[3]) {
    if (!scene_holds(scene, cell)) {
        return STATE_AIR;
    }
    const SceneSection *section = scene_section(scene, cell);
    return section->height > 0 ? section->states[section_index(cell[0], cell[1], cell[2])]
                               : STATE_AIR;
}

/* NULL for air, and for a state that is still wanted. */
static inline const Model *scene_model(const Scene *scene, StateId state) {
    return atomic_load_explicit(&scene->palette->models[state], memory_order_acquire);
}

#endif
