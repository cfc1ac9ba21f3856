/* How a player moves on land and in the air, tick by tick, with the game's own numbers. */
#ifndef MCRUN_MINECRAFT_WORLD_PHYSICS_H
#define MCRUN_MINECRAFT_WORLD_PHYSICS_H

#include "minecraft/world/world.h"

#define PLAYER_EYE_HEIGHT 1.62
#define DEGREES_PER_RADIAN 57.29577951308232

typedef struct {
    double position[3]; /* of the middle of the feet */
    double velocity[3]; /* in blocks a tick */
    float yaw;          /* degrees; 0 faces south (+z), 90 west (-x) */
    float pitch;        /* degrees; 90 is straight down */
    bool on_ground;
    bool is_blocked; /* by a wall, in the last tick */
    bool is_flying;
    bool passes_through_blocks;
    int jump_delay;
} Body;

typedef struct {
    double forward; /* 0 to 1 */
    bool jump;
} Controls;

/* A chunk that is not loaded is a wall. */
void physics_tick(Body *body, Controls controls, const World *world);

/* What full forward adds to the body's speed in the coming tick. */
double physics_acceleration(const Body *body, const World *world);
/* Whether the body could move on from the top of a jump. */
bool physics_can_jump_ahead(const Body *body, const World *world);
/* Turns the body so that its eyes look at the point. */
void physics_look_at(Body *body, const double point[3]);

#endif
