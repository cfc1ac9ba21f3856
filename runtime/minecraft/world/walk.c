#include "minecraft/world/walk.h"

#include <math.h>

static const double SAME_SPOT = 1e-3;
static const double LEAST_PROGRESS = 0.01;
static const double FALLING_SPEED = 0.1; /* more than gravity adds to a body that stands */
static const double SAME_LEVEL = 1.01;   /* a target may name the block underfoot */

enum {
    PATIENCE_TICKS = 20 /* longer than a jump */
};

static double distance_left(const Walk *walk, const Body *body) {
    return hypot(walk->target[AXIS_X] - body->position[AXIS_X],
                 walk->target[AXIS_Z] - body->position[AXIS_Z]);
}

static bool is_within_reach(const Walk *walk, const Body *body) {
    return distance_left(walk, body) <= fmax(walk->reach, SAME_SPOT);
}

bool walk_has_arrived(const Walk *walk, const Body *body) {
    return walk->has_target && is_within_reach(walk, body) &&
           fabs(walk->target[AXIS_Y] - body->position[AXIS_Y]) <= SAME_LEVEL;
}

void walk_halt(Body *body) {
    body->velocity[AXIS_X] = 0;
    body->velocity[AXIS_Z] = 0;
}

/* Faces the target, and gives how hard to push so as not to pass it. */
static double approach(const Walk *walk, Body *body, const World *world) {
    double distance = distance_left(walk, body);
    double speed = hypot(body->velocity[AXIS_X], body->velocity[AXIS_Z]);
    if (speed >= distance) {
        walk_halt(body);
        speed = 0;
    }
    if (distance <= SAME_SPOT) {
        return 0;
    }
    float pitch = body->pitch;
    physics_look_at(body, walk->target);
    body->pitch = pitch;
    return fmin((distance - speed) / physics_acceleration(body, world), 1);
}

static bool is_stuck(Walk *walk, const Body *body) {
    double distance = distance_left(walk, body);
    if (walk->ticks == 1 || distance < walk->nearest - LEAST_PROGRESS) {
        walk->nearest = distance;
        walk->ticks_without_progress = 0;
    } else {
        walk->ticks_without_progress++;
    }
    bool is_falling = body->velocity[AXIS_Y] < -FALLING_SPEED;
    return walk->ticks_without_progress >= PATIENCE_TICKS && !is_falling;
}

static WalkOutcome judge(Walk *walk, const Body *body) {
    bool has_arrived = walk_has_arrived(walk, body);
    if (has_arrived && !walk->stays && (body->on_ground || body->is_flying)) {
        return WALK_ARRIVED;
    }
    if (walk->has_target && is_stuck(walk, body) && !has_arrived) {
        return WALK_STUCK;
    }
    return walk->ticks < walk->tick_limit ? WALK_GOING : WALK_OUT_OF_TIME;
}

WalkOutcome walk_tick(Walk *walk, Body *body, const World *world) {
    Controls controls = {.forward = 1};
    if (!walk->stays && walk_has_arrived(walk, body) && body->on_ground) {
        controls.forward = 0;
    } else if (walk->has_target) {
        controls.forward = approach(walk, body, world);
    }
    controls.jump = controls.forward > 0 && body->is_blocked && physics_can_jump_ahead(body, world);
    physics_tick(body, controls, world);
    walk->controls = controls;
    walk->ticks++;
    return judge(walk, body);
}
