/* Draws a scene in the first person: block shapes in plain colours, with sky and fog. */
#ifndef MCRUN_MINECRAFT_RENDER_RENDER_H
#define MCRUN_MINECRAFT_RENDER_RENDER_H

#include "image/image.h"
#include "minecraft/render/scene.h"

/* Fills the image. The same scene always gives the same pixels. */
void render_scene(Scene *scene, Image *image);

#endif
