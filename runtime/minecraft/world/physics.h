/* How a player moves on land, in the air and in fluids, tick by tick, with the game's numbers. */
#ifndef MCRUN_MINECRAFT_WORLD_PHYSICS_H
#define MCRUN_MINECRAFT_WORLD_PHYSICS_H

#include "minecraft/world/body.h"

#define DEGREES_PER_RADIAN 57.29577951308232

typedef struct {
    double forward; /* 0 to 1 */
    bool jump;
    bool sneak;
    bool sprint;
} Controls;

void physics_tick(Body *body, Controls controls, const World *world);

/* What full forward adds to the body's speed in the coming tick. */
double physics_acceleration(const Body *body, const World *world);
/* Whether the body could move on from the top of a jump. */
bool physics_can_jump_ahead(const Body *body, const World *world);
/* Whether it stands, swims, climbs or flies, rather than falls. */
bool physics_is_supported(const Body *body, const World *world);
/* Turns the body so that its eyes look at the point. */
void physics_look_at(Body *body, const double point[3]);

#endif
