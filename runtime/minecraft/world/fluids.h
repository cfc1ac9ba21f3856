/* How deep a box lies in water or lava, and where the current takes it. */
#ifndef MCRUN_MINECRAFT_WORLD_FLUIDS_H
#define MCRUN_MINECRAFT_WORLD_FLUIDS_H

#include "minecraft/world/collision.h"

typedef struct {
    double depth;      /* from the bottom of the box; zero when it is dry */
    double current[3]; /* at most of length one */
} Immersion;

Immersion fluids_immersion(const World *world, Box box, Fluid fluid);

#endif
