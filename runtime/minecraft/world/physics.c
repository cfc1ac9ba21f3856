#include "minecraft/world/physics.h"

#include "minecraft/world/fluids.h"

#include <math.h>

/* The game holds many of these as floats, and positions only agree with its own if we do too. */
static const double SLOWEST = 0.003;
static const double COARSE_SLOWEST = 0.005;
static const double INPUT_STRENGTH = 0.98F;

static const float USUAL_FRICTION_CUBED = 0.21600002F;
static const double SPRINT_FACTOR = 1.3;
static const double LEAST_SPRINT_INPUT = 0.8;
static const double SPRINT_JUMP_PUSH = 0.2;
static const double JUMP_BOOST = 0.1F;
static const double JUMP_HEIGHT = 1.25;

static const float AIR_DRAG = 0.91F;
static const double VERTICAL_DRAG = 0.98F;
static const double AIR_SPEED = 0.02F;
static const double SLOW_FALLING_GRAVITY = 0.01;
static const double LEVITATION_SPEED = 0.05;
static const double FLYING_SPEED = 0.05F;
static const double FLYING_VERTICAL_DRAG = 0.6;

static const double LADDER_SPEED = 0.15F;
static const double CLIMBING_SPEED = 0.2;

static const double FLUID_SPEED = 0.02F;
static const double SWIM_STROKE = 0.04F;
static const double WADING_DEPTH = 0.4;
static const double WATER_DRAG = 0.8F;
static const double DOLPHIN_DRAG = 0.96F;
static const double LAND_DRAG = 0.54600006F;
static const double LAVA_DRAG = 0.5;
static const double SIMPLE_SINKING = 0.02;
static const double BANK_HEIGHT = 0.6F;
static const double BANK_LEAP = 0.3F;
static const double WATER_PUSH = 0.014;
static const double LAVA_PUSH = 0.007 / 3;
static const double NETHER_LAVA_PUSH = 0.007;
static const double LEAST_PUSH = 0.0045;

enum {
    TICKS_BETWEEN_JUMPS = 10
};

static double attribute(const Body *body, Attribute which) {
    return body_condition(body)->attributes[which];
}

static int effect(const Body *body, MotionEffect which) {
    return body_condition(body)->effects[which];
}

static double horizontal_length(const double vector[3]) {
    return hypot(vector[AXIS_X], vector[AXIS_Z]);
}

static void add_forwards(const Body *body, double length, double vector[3]) {
    if (length != 0) {
        double yaw = body->yaw / DEGREES_PER_RADIAN;
        vector[AXIS_X] -= sin(yaw) * length;
        vector[AXIS_Z] += cos(yaw) * length;
    }
}

static void drag(Body *body, double sideways, double vertical) {
    body->velocity[AXIS_X] *= sideways;
    body->velocity[AXIS_Y] *= vertical;
    body->velocity[AXIS_Z] *= sideways;
}

/* Gives how deep the body is in it. The weakest current is still enough to get it going. */
static double drift_in(Body *body, const World *world, Fluid fluid, double push) {
    Immersion immersion = rules_have(world->rules, RULE_SIMPLE_FLUIDS)
                              ? fluids_simple_immersion(world, body_box(body), fluid)
                              : fluids_immersion(world, body_box(body), fluid);
    if (immersion.depth <= 0) {
        return 0;
    }
    double *velocity = body->velocity;
    double pull = hypot(horizontal_length(immersion.current), immersion.current[AXIS_Y]);
    if (pull > TOUCHING && fabs(velocity[AXIS_X]) < SLOWEST && fabs(velocity[AXIS_Z]) < SLOWEST) {
        push = fmax(push, LEAST_PUSH / pull);
    }
    for (int axis = 0; axis < 3; axis++) {
        velocity[axis] += immersion.current[axis] * push;
    }
    return immersion.depth;
}

/* Gives how deep the body is in the fluid that counts. */
static double enter_fluids(Body *body, const World *world) {
    body->fluid = FLUID_NONE;
    if (body->is_flying || !fluids_are_in(world, body_box(body))) {
        return 0;
    }
    bool is_hot = world->dimension.sky == SKY_NETHER;
    double water = drift_in(body, world, FLUID_WATER, WATER_PUSH);
    double lava = drift_in(body, world, FLUID_LAVA, is_hot ? NETHER_LAVA_PUSH : LAVA_PUSH);
    if (water > 0 || lava > 0) {
        body->fluid = water > 0 ? FLUID_WATER : FLUID_LAVA;
    }
    return water > 0 ? water : lava;
}

static Pose sneaking_pose(Rules rules) {
    if (rules_have(rules, RULE_UPRIGHT_SNEAKING)) {
        return POSE_BOWED;
    }
    return rules_have(rules, RULE_SHALLOW_CROUCH) ? POSE_STOOPED : POSE_CROUCHED;
}

static bool can_stand_up(const Body *body, const World *world) {
    Body upright = *body;
    upright.pose = POSE_UPRIGHT;
    return body->pose == POSE_BOWED || collision_is_free(world, body_box(&upright));
}

static bool is_creeping(const Body *body) {
    return body->pose == POSE_CROUCHED || (body->pose != POSE_UPRIGHT && body->is_sneaking);
}

static void take_stance(Body *body, Controls controls, const World *world) {
    bool is_low = controls.sneak || (body->pose != POSE_UPRIGHT && !can_stand_up(body, world));
    body->is_sneaking = controls.sneak;
    body->pose = is_low && !body->is_flying ? sneaking_pose(world->rules) : POSE_UPRIGHT;
    body->was_sprinting = body->is_sprinting;
    body->is_sprinting = controls.sprint && controls.forward >= LEAST_SPRINT_INPUT &&
                         !is_creeping(body) && !body->is_blocked && !body->fluid &&
                         !body_condition(body)->is_hungry;
}

static void come_to_rest(double velocity[3], Rules rules) {
    double slowest = rules_have(rules, RULE_COARSE_REST) ? COARSE_SLOWEST : SLOWEST;
    double x = velocity[AXIS_X];
    double z = velocity[AXIS_Z];
    bool glides = !rules_have(rules, RULE_REST_BY_AXIS) && x * x + z * z >= slowest * slowest;
    for (int axis = 0; axis < 3; axis++) {
        if (fabs(velocity[axis]) < slowest && (axis == AXIS_Y || !glides)) {
            velocity[axis] = 0;
        }
    }
}

static void jump(Body *body, const World *world, double depth) {
    if (depth > WADING_DEPTH || (body->fluid && !body->on_ground)) {
        body->velocity[AXIS_Y] += SWIM_STROKE;
    } else if (body->on_ground && body->jump_delay == 0) {
        double *rise = &body->velocity[AXIS_Y];
        double leap =
            attribute(body, ATTRIBUTE_JUMP_STRENGTH) * body_hindrance(body, world)->jump_factor +
            JUMP_BOOST * effect(body, EFFECT_JUMP_BOOST);
        *rise = rules_have(world->rules, RULE_JUMP_RESETS_RISE) ? leap : fmax(leap, *rise);
        add_forwards(body, body->is_sprinting ? SPRINT_JUMP_PUSH : 0, body->velocity);
        body->jump_delay = TICKS_BETWEEN_JUMPS;
    }
}

static float friction_of(const Body *body, const World *world) {
    return body->on_ground ? body_ground(body, world)->friction : 1;
}

/* What Depth Strider gives: the share by which water feels like land. */
static double water_efficiency(const Body *body) {
    double share = body->on_ground ? 1 : 0.5;
    return body->fluid == FLUID_WATER ? attribute(body, ATTRIBUTE_WATER_MOVEMENT_EFFICIENCY) * share
                                      : 0;
}

double physics_acceleration(const Body *body, const World *world) {
    double sprint = body->is_sprinting ? SPRINT_FACTOR : 1;
    double on_land = attribute(body, ATTRIBUTE_MOVEMENT_SPEED) * sprint;
    bool is_late = rules_have(world->rules, RULE_LATE_AIR_SPRINT);
    double speed = AIR_SPEED * (is_late ? (body->was_sprinting ? SPRINT_FACTOR : 1) : sprint);
    if (body->fluid) {
        speed = FLUID_SPEED + (on_land - FLUID_SPEED) * water_efficiency(body);
    } else if (body->on_ground) {
        float friction = friction_of(body, world);
        speed = on_land * (USUAL_FRICTION_CUBED / (friction * friction * friction));
    } else if (body->is_flying) {
        speed = FLYING_SPEED * (body->is_sprinting ? 2 : 1);
    }
    double crouch = is_creeping(body) ? attribute(body, ATTRIBUTE_SNEAKING_SPEED) : 1;
    return INPUT_STRENGTH * crouch * speed;
}

static double gravity_of(const Body *body) {
    double gravity = attribute(body, ATTRIBUTE_GRAVITY);
    bool floats = effect(body, EFFECT_SLOW_FALLING) && body->velocity[AXIS_Y] <= 0;
    return floats ? fmin(gravity, SLOW_FALLING_GRAVITY) : gravity;
}

/* A swimmer who meets a low bank is thrown up onto it. */
static bool can_leave_fluid(const Body *body, const World *world, double risen) {
    const double *velocity = body->velocity;
    Box above = box_moved(body_box(body), velocity[AXIS_X], velocity[AXIS_Y] + BANK_HEIGHT - risen,
                          velocity[AXIS_Z]);
    return !fluids_are_in(world, above) && collision_is_free(world, above);
}

static void travel_in_fluid(Body *body, const World *world, double depth) {
    double *rise = &body->velocity[AXIS_Y];
    double gravity = gravity_of(body);
    double start = body->position[AXIS_Y];
    double water_drag = effect(body, EFFECT_DOLPHINS_GRACE)
                            ? DOLPHIN_DRAG
                            : WATER_DRAG + (LAND_DRAG - WATER_DRAG) * water_efficiency(body);
    body_move(body, world);
    if (rules_have(world->rules, RULE_SIMPLE_FLUIDS)) {
        bool is_water = body->fluid == FLUID_WATER;
        drag(body, is_water ? water_drag : LAVA_DRAG, is_water ? WATER_DRAG : LAVA_DRAG);
        *rise -= SIMPLE_SINKING;
    } else if (body->fluid == FLUID_WATER) {
        *rise = body->is_blocked && body_is_climbing(body, world) ? CLIMBING_SPEED : *rise;
        drag(body, water_drag, WATER_DRAG);
        *rise -= gravity / 16;
    } else if (depth <= WADING_DEPTH) {
        drag(body, LAVA_DRAG, WATER_DRAG);
        *rise -= gravity / 16 + gravity / 4;
    } else {
        drag(body, LAVA_DRAG, LAVA_DRAG);
        *rise -= gravity / 4;
    }
    if (body->is_blocked && can_leave_fluid(body, world, body->position[AXIS_Y] - start)) {
        *rise = BANK_LEAP;
    }
}

/* In scaffolding, sneaking is the way down. */
static void hold_on_to_ladder(Body *body, const World *world) {
    double *velocity = body->velocity;
    bool stays = body->is_sneaking && !material_is_scaffolding(body_surroundings(body, world));
    velocity[AXIS_X] = fmin(fmax(velocity[AXIS_X], -LADDER_SPEED), LADDER_SPEED);
    velocity[AXIS_Z] = fmin(fmax(velocity[AXIS_Z], -LADDER_SPEED), LADDER_SPEED);
    velocity[AXIS_Y] = fmax(velocity[AXIS_Y], stays ? 0 : -LADDER_SPEED);
    body->fall_distance = 0;
}

static bool goes_up(const Body *body, Controls controls, const World *world) {
    if (!body->is_blocked && (!controls.jump || rules_have(world->rules, RULE_CLIMBING_BY_WALLS))) {
        return false;
    }
    return body_is_climbing(body, world) ||
           (body_condition(body)->wears_leather_boots &&
            body_surroundings(body, world).kind == MATERIAL_POWDER_SNOW);
}

static void travel_in_air(Body *body, Controls controls, const World *world) {
    double *rise = &body->velocity[AXIS_Y];
    double gravity = gravity_of(body);
    double sideways_drag = friction_of(body, world) * AIR_DRAG;
    if (body->is_flying) {
        body_move(body, world);
        drag(body, sideways_drag, FLYING_VERTICAL_DRAG);
        return;
    }
    if (body_is_climbing(body, world)) {
        hold_on_to_ladder(body, world);
    }
    body_move(body, world);
    if (goes_up(body, controls, world)) {
        *rise = CLIMBING_SPEED;
    }
    int levitation = effect(body, EFFECT_LEVITATION);
    *rise += levitation ? (LEVITATION_SPEED * levitation - *rise) * 0.2 : -gravity;
    drag(body, sideways_drag, VERTICAL_DRAG);
}

void physics_tick(Body *body, Controls controls, const World *world) {
    double *velocity = body->velocity;
    double depth = enter_fluids(body, world);
    take_stance(body, controls, world);
    if (body->fluid == FLUID_WATER && controls.sneak &&
        !rules_have(world->rules, RULE_SIMPLE_FLUIDS)) {
        velocity[AXIS_Y] -= SWIM_STROKE;
    }
    come_to_rest(velocity, world->rules);
    body->jump_delay = controls.jump && body->jump_delay > 0 ? body->jump_delay - 1 : 0;
    if (controls.jump) {
        jump(body, world, depth);
    }
    add_forwards(body, controls.forward * physics_acceleration(body, world), velocity);
    if (body->fluid) {
        travel_in_fluid(body, world, depth);
    } else {
        travel_in_air(body, controls, world);
    }
}

bool physics_can_jump_ahead(const Body *body, const World *world) {
    double wanted[3] = {0};
    add_forwards(body, PLAYER_HALF_WIDTH, wanted);
    double level[3] = {0};
    double raised[3] = {0};
    Box box = body_box(body);
    collision_sweep_sideways(world, &box, wanted, level);
    box = body_box(body);
    collision_sweep(world, &box, AXIS_Y, JUMP_HEIGHT);
    collision_sweep_sideways(world, &box, wanted, raised);
    return horizontal_length(raised) > horizontal_length(level) + TOUCHING;
}

bool physics_is_supported(const Body *body, const World *world) {
    return body->on_ground || body->is_flying || body->fluid || body_is_climbing(body, world);
}

void physics_look_at(Body *body, const double point[3]) {
    double line[3];
    for (int axis = 0; axis < 3; axis++) {
        line[axis] = point[axis] - body->position[axis];
    }
    line[AXIS_Y] -= body_eye_height(body);
    body->yaw = (float)(atan2(-line[AXIS_X], line[AXIS_Z]) * DEGREES_PER_RADIAN);
    body->pitch = (float)(atan2(-line[AXIS_Y], horizontal_length(line)) * DEGREES_PER_RADIAN);
}
