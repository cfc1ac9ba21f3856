/* How deep a box lies in water or lava, and where the current takes it. */
#ifndef MCRUN_MINECRAFT_WORLD_FLUIDS_H
#define MCRUN_MINECRAFT_WORLD_FLUIDS_H

#include "minecraft/world/collision.h"

typedef struct {
    double depth;      /* from the bottom of the box; zero when it is dry */
    double current[3]; /* at most of length one */
} Immersion;

/* Whether any block that the box reaches into holds some. */
bool fluids_are_in(const World *world, Box box);
Immersion fluids_immersion(const World *world, Box box, Fluid fluid);
/* Before 1.13 a body is in a fluid or not, and any current is as strong as any other. */
Immersion fluids_simple_immersion(const World *world, Box box, Fluid fluid);

#endif
