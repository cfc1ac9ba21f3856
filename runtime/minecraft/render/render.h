/* Draws a scene in the first person, or from above. The same scene always gives the same pixels.
 * When the scene turns out to lack models, the image is left unfinished. */
#ifndef MCRUN_MINECRAFT_RENDER_RENDER_H
#define MCRUN_MINECRAFT_RENDER_RENDER_H

#include "minecraft/render/scene.h"

/* A model that stands somewhere. Angles are the game's, in degrees. */
typedef struct {
    const Model *model; /* around its feet, facing south */
    double position[3];
    float yaw;
    float scale;
    const char *label; /* or NULL */
    float label_height;
} Figure;

typedef struct {
    double eye[3];
    float yaw;
    float pitch;
    float distance;
    const Figure *figures; /* the farthest first */
    size_t figure_count;
} View;

void render_view(Scene *scene, const View *view, Image *image);

typedef struct {
    Area area;   /* in blocks, with z for its y */
    int scale;   /* pixels for each */
    int ceiling; /* blocks above this height are left out */
} Map;

/* North is up. Gives the number of columns that are loaded. */
size_t render_map(Scene *scene, const Map *map, Image *image);

#endif
