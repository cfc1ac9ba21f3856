#include "minecraft/world/walk.h"

#include "minecraft/world/path.h"

#include <math.h>

static const double SAME_SPOT = 1e-3;
static const double LEAST_PROGRESS = 0.01;
static const double FALLING_SPEED = 0.1; /* more than gravity adds to a body that stands */

enum {
    PATIENCE_TICKS = 20 /* longer than a jump */
};

static double distance_left(const Walk *walk, const Body *body) {
    return hypot(walk->target[AXIS_X] - body->position[AXIS_X],
                 walk->target[AXIS_Z] - body->position[AXIS_Z]);
}

static bool is_within_reach(const Walk *walk, const Body *body) {
    return walk->has_target && distance_left(walk, body) <= fmax(walk->reach, SAME_SPOT);
}

bool walk_has_arrived(const Walk *walk, const Body *body) {
    return is_within_reach(walk, body) &&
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

int progress_note(Progress *progress, double distance) {
    if (progress->nearest == 0 || distance < progress->nearest - LEAST_PROGRESS) {
        *progress = (Progress){.nearest = fmax(distance, SAME_SPOT)};
        return 0;
    }
    return ++progress->idle_ticks;
}

WalkOutcome walk_tick_with(Walk *walk, Controls controls, Body *body, const World *world) {
    physics_tick(body, controls, world);
    walk->controls = controls;
    walk->ticks++;
    if (!walk->stays && walk_has_arrived(walk, body) && physics_is_supported(body, world)) {
        return WALK_ARRIVED;
    }
    return walk->ticks < walk->tick_limit ? WALK_GOING : WALK_OUT_OF_TIME;
}

static bool is_stuck(Walk *walk, const Body *body) {
    bool is_falling = body->velocity[AXIS_Y] < -FALLING_SPEED;
    double climb = fmax(walk->target[AXIS_Y] - body->position[AXIS_Y], 0);
    double distance = hypot(distance_left(walk, body), climb);
    return progress_note(&walk->progress, distance) >= PATIENCE_TICKS && !is_falling &&
           !walk_has_arrived(walk, body);
}

static bool should_jump(const Walk *walk, const Body *body, const World *world) {
    double climb = walk->has_target ? walk->target[AXIS_Y] - body->position[AXIS_Y] : 0;
    if (body->fluid) {
        return !walk->has_target || body->is_blocked || climb > 0;
    }
    return (climb > 1 && body_is_climbing(body, world)) ||
           (body->is_blocked && !is_within_reach(walk, body) &&
            physics_can_jump_ahead(body, world));
}

WalkOutcome walk_tick(Walk *walk, Body *body, const World *world) {
    Controls controls = {.forward = 1, .sneak = walk->sneaks, .sprint = walk->sprints};
    if (!walk->stays && walk_has_arrived(walk, body) && body->on_ground) {
        controls.forward = 0;
    } else if (walk->has_target) {
        controls.forward = approach(walk, body, world);
    }
    controls.jump = should_jump(walk, body, world);
    WalkOutcome outcome = walk_tick_with(walk, controls, body, world);
    return outcome == WALK_GOING && walk->has_target && is_stuck(walk, body) ? WALK_STUCK : outcome;
}
