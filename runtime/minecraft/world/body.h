/* A player's body, and how blocks stop, slow and bounce it. */
#ifndef MCRUN_MINECRAFT_WORLD_BODY_H
#define MCRUN_MINECRAFT_WORLD_BODY_H

#include "minecraft/world/collision.h"

#define PLAYER_HALF_WIDTH ((double)(0.6F / 2))
#define PLAYER_EYE_HEIGHT 1.62

typedef enum {
    ATTRIBUTE_MOVEMENT_SPEED,
    ATTRIBUTE_JUMP_STRENGTH,
    ATTRIBUTE_GRAVITY,
    ATTRIBUTE_STEP_HEIGHT,
    ATTRIBUTE_SNEAKING_SPEED,
    ATTRIBUTE_MOVEMENT_EFFICIENCY,
    ATTRIBUTE_WATER_MOVEMENT_EFFICIENCY,
    ATTRIBUTE_SCALE,
    ATTRIBUTE_COUNT
} Attribute;

typedef enum {
    EFFECT_JUMP_BOOST,
    EFFECT_LEVITATION,
    EFFECT_SLOW_FALLING,
    EFFECT_DOLPHINS_GRACE,
    EFFECT_COUNT
} MotionEffect;

/* What the server has said about how the body moves. */
typedef struct {
    double attributes[ATTRIBUTE_COUNT];
    int effects[EFFECT_COUNT]; /* the level, or zero */
    bool is_hungry;            /* too much to sprint */
    bool wears_leather_boots;
} Condition;

extern const Condition USUAL_CONDITION;

typedef enum {
    POSE_UPRIGHT,
    POSE_CROUCHED,
    POSE_STOOPED, /* the crouch of 1.9 to 1.13 */
    POSE_BOWED    /* that of 1.8, which lowers only the eyes */
} Pose;

typedef struct {
    double position[3];         /* of the middle of the feet */
    double velocity[3];         /* in blocks a tick */
    float yaw;                  /* degrees; 0 faces south (+z), 90 west (-x) */
    float pitch;                /* degrees; 90 is straight down */
    const Condition *condition; /* NULL for the usual one */
    bool on_ground;
    bool is_blocked; /* by a wall, in the last tick */
    bool is_flying;
    bool passes_through_blocks;
    bool is_sneaking;
    bool is_sprinting;
    bool was_sprinting; /* a tick earlier */
    Pose pose;          /* lower from sneaking, or under a low ceiling after it */
    double fall_distance;
    Fluid fluid;          /* that it was in when the last tick began */
    const double *tangle; /* what a cobweb or the like leaves of the next move, by axis */
    int jump_delay;
} Body;

static inline const Condition *body_condition(const Body *body) {
    return body->condition ? body->condition : &USUAL_CONDITION;
}

/* Bounds the blocks that one tick has to look at, whatever the server says. */
double body_limit_speed(double speed);

Box body_box(const Body *body);
double body_eye_height(const Body *body);
/* Of the block that its feet are in. */
Material body_surroundings(const Body *body, const World *world);
/* The block whose friction the body feels. */
const Block *body_ground(const Body *body, const World *world);
/* The block whose speed and jump factors it feels. */
const Block *body_hindrance(const Body *body, const World *world);
/* Whether a block is an open trapdoor that carries on the ladder below it. */
bool body_climbs_trapdoor(const World *world, StateId state, StateId below);
bool body_is_climbing(const Body *body, const World *world);

/* Moves it by its velocity, as far as the blocks allow, and lets those that it meets act on it. */
void body_move(Body *body, const World *world);

#endif
