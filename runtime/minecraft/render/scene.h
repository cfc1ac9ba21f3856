/* What a body sees at one moment, arranged for casting rays. Later changes to the world do not
 * affect it, so it can be used on another thread, by one thread at a time. */
#ifndef MCRUN_MINECRAFT_RENDER_SCENE_H
#define MCRUN_MINECRAFT_RENDER_SCENE_H

#include "minecraft/world/physics.h"

/* Coordinates count from the scene's lowest corner, which keeps them small and positive. */
typedef struct {
    const Blocks *blocks;
    Sky sky;
    float eye[3];
    float yaw; /* radians */
    float pitch;
    float view_distance;
    int size[3]; /* in blocks; above size[AXIS_Y] there is only air */
    int chunks_across;
    Chunk **chunks;
    struct SceneSection **sections; /* unpacked when a ray first reaches them */
} Scene;

/* These two belong to the loop's thread. `radius` is in chunks. */
Scene *scene_capture(const World *world, const Body *viewer, int radius);
void scene_free(Scene *scene);

/* A box of cells, from `low` up to but not including `high`. */
typedef struct {
    int low[3];
    int high[3];
} Region;

/* Gives the state in a cell of the scene, and a region around it that a ray may leave next: the
 * cell itself, or, when that is air, as much air as is cheaply known. */
StateId scene_probe(Scene *scene, const int cell[3], Region *region);

#endif
