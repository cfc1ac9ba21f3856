#include "minecraft/world/physics.h"

#include <math.h>
#include <string.h>

/* The game holds many of these as floats, and positions only agree with its own if we do too. */
static const double HALF_WIDTH = 0.6F / 2;
static const double HEIGHT = 1.8F;
static const double STEP_HEIGHT = 0.6F;
static const double GRAVITY = 0.08;
static const double VERTICAL_DRAG = 0.98F;
static const double FLYING_VERTICAL_DRAG = 0.6;
static const double SLOWEST = 0.003;
static const float AIR_DRAG = 0.91F;
static const float JUMP_SPEED = 0.42F;
static const float WALK_SPEED = 0.1F;
static const float AIR_SPEED = 0.02F;
static const float FLYING_SPEED = 0.05F;
static const float INPUT_STRENGTH = 0.98F;
static const float USUAL_FRICTION_CUBED = 0.21600002F;
static const double JUMP_HEIGHT = 1.25;
static const double TOUCHING = 1e-7;
static const double BELOW_FEET = 0.500001;

enum {
    TICKS_BETWEEN_JUMPS = 10
};

typedef struct {
    double min[3];
    double max[3];
} Box;

static Box box_of(const Body *body) {
    const double *at = body->position;
    return (Box){{at[AXIS_X] - HALF_WIDTH, at[AXIS_Y], at[AXIS_Z] - HALF_WIDTH},
                 {at[AXIS_X] + HALF_WIDTH, at[AXIS_Y] + HEIGHT, at[AXIS_Z] + HALF_WIDTH}};
}

/* Shortens a move along one axis so that it ends at the obstacle. What the box already overlaps
 * does not hold it. */
static double clip(const Box *box, const ShapeBox *obstacle, const int cell[3], int axis,
                   double distance) {
    for (int other = 0; other < 3; other++) {
        if (other != axis && (box->max[other] - cell[other] <= obstacle->min[other] + TOUCHING ||
                              box->min[other] - cell[other] >= obstacle->max[other] - TOUCHING)) {
            return distance;
        }
    }
    if (distance > 0) {
        double gap = (double)obstacle->min[axis] + cell[axis] - box->max[axis];
        return gap >= -TOUCHING ? fmin(distance, gap) : distance;
    }
    double gap = (double)obstacle->max[axis] + cell[axis] - box->min[axis];
    return gap <= TOUCHING ? fmax(distance, gap) : distance;
}

static double clip_by_block(const World *world, const Box *box, const int cell[3], int axis,
                            double distance) {
    StateId state;
    if (!world_get(world, cell[AXIS_X], cell[AXIS_Y], cell[AXIS_Z], &state)) {
        state = state_from_wire(-1); /* an unknown state is a cube */
    }
    const Shape *shape = blocks_collision(world->blocks, state);
    for (size_t i = 0; i < shape->count && distance != 0; i++) {
        distance = clip(box, &shape->boxes[i], cell, axis, distance);
        distance = fabs(distance) < TOUCHING ? 0 : distance;
    }
    return distance;
}

/* Moves the box along one axis as far as it gets, and gives how far that was. */
static double sweep(const World *world, Box *box, int axis, double distance) {
    int low[3];
    int high[3];
    for (int i = 0; i < 3; i++) {
        double reach = i == axis ? distance : 0;
        low[i] = (int)floor(box->min[i] + fmin(reach, 0));
        high[i] = (int)floor(box->max[i] + fmax(reach, 0));
    }
    low[AXIS_Y]--; /* fences and walls reach into the block above */
    for (int y = low[AXIS_Y]; y <= high[AXIS_Y] && distance != 0; y++) {
        for (int z = low[AXIS_Z]; z <= high[AXIS_Z]; z++) {
            for (int x = low[AXIS_X]; x <= high[AXIS_X]; x++) {
                distance = clip_by_block(world, box, (int[]){x, y, z}, axis, distance);
            }
        }
    }
    box->min[axis] += distance;
    box->max[axis] += distance;
    return distance;
}

/* The longer of the two horizontal moves goes first. */
static void sweep_sideways(const World *world, Box *box, const double wanted[3], double moved[3]) {
    int first = fabs(wanted[AXIS_X]) < fabs(wanted[AXIS_Z]) ? AXIS_Z : AXIS_X;
    int second = first == AXIS_X ? AXIS_Z : AXIS_X;
    moved[first] = sweep(world, box, first, wanted[first]);
    moved[second] = sweep(world, box, second, wanted[second]);
}

static double horizontal_length(const double vector[3]) {
    return hypot(vector[AXIS_X], vector[AXIS_Z]);
}

/* Rises by `lift`, moves, and comes down again; keeps the result if it gets further. */
static void try_step(const Body *body, const World *world, double lift, double moved[3]) {
    Box box = box_of(body);
    double stepped[3];
    double risen = sweep(world, &box, AXIS_Y, lift);
    sweep_sideways(world, &box, body->velocity, stepped);
    stepped[AXIS_Y] = risen + sweep(world, &box, AXIS_Y, body->velocity[AXIS_Y] - risen);
    if (horizontal_length(stepped) > horizontal_length(moved)) {
        memcpy(moved, stepped, sizeof stepped);
    }
}

/* How high a step can go under the ceiling of the place that it leads to. */
static double headroom_ahead(const Body *body, const World *world) {
    Box box = box_of(body);
    for (int axis = AXIS_X; axis <= AXIS_Z; axis += AXIS_Z) {
        box.min[axis] += fmin(body->velocity[axis], 0);
        box.max[axis] += fmax(body->velocity[axis], 0);
    }
    return sweep(world, &box, AXIS_Y, STEP_HEIGHT);
}

static bool is_stopped_sideways(const double wanted[3], const double moved[3]) {
    return moved[AXIS_X] != wanted[AXIS_X] || moved[AXIS_Z] != wanted[AXIS_Z];
}

static void collide(const Body *body, const World *world, double moved[3]) {
    const double *wanted = body->velocity;
    Box box = box_of(body);
    moved[AXIS_Y] = sweep(world, &box, AXIS_Y, wanted[AXIS_Y]);
    sweep_sideways(world, &box, wanted, moved);
    bool has_landed = wanted[AXIS_Y] < 0 && moved[AXIS_Y] != wanted[AXIS_Y];
    if ((body->on_ground || has_landed) && is_stopped_sideways(wanted, moved)) {
        try_step(body, world, STEP_HEIGHT, moved);
        try_step(body, world, headroom_ahead(body, world), moved);
    }
}

static void move(Body *body, const World *world) {
    double *velocity = body->velocity;
    double moved[3];
    if (body->passes_through_blocks) {
        memcpy(moved, velocity, sizeof moved);
    } else {
        collide(body, world, moved);
    }
    body->is_blocked = is_stopped_sideways(velocity, moved);
    body->on_ground = velocity[AXIS_Y] < 0 && moved[AXIS_Y] != velocity[AXIS_Y];
    for (int axis = 0; axis < 3; axis++) {
        body->position[axis] += moved[axis];
        if (moved[axis] != velocity[axis]) {
            velocity[axis] = 0;
        }
    }
}

static const Block *block_under(const Body *body, const World *world, double depth) {
    const double *at = body->position;
    StateId state;
    world_get(world, (int)floor(at[AXIS_X]), (int)floor(at[AXIS_Y] - depth), (int)floor(at[AXIS_Z]),
              &state);
    return blocks_block(world->blocks, state);
}

/* Soul sand and honey are lower than a full block, so the feet may be inside them. */
static const Block *hindering_block(const Body *body, const World *world) {
    const Block *inside = block_under(body, world, 0);
    bool hinders = inside->speed_factor != 1 || inside->jump_factor != 1;
    return hinders ? inside : block_under(body, world, BELOW_FEET);
}

static float friction_of(const Body *body, const World *world) {
    return body->on_ground ? block_under(body, world, BELOW_FEET)->friction : 1;
}

double physics_acceleration(const Body *body, const World *world) {
    float friction = friction_of(body, world);
    float speed = body->is_flying ? FLYING_SPEED : AIR_SPEED;
    if (body->on_ground) {
        speed = WALK_SPEED * (USUAL_FRICTION_CUBED / (friction * friction * friction));
    }
    return (double)INPUT_STRENGTH * speed;
}

static void facing(const Body *body, double length, double vector[3]) {
    double yaw = body->yaw / DEGREES_PER_RADIAN;
    vector[AXIS_X] = -sin(yaw) * length;
    vector[AXIS_Y] = 0;
    vector[AXIS_Z] = cos(yaw) * length;
}

static void jump(Body *body, Controls controls, const World *world) {
    body->jump_delay = controls.jump && body->jump_delay > 0 ? body->jump_delay - 1 : 0;
    if (controls.jump && body->on_ground && body->jump_delay == 0) {
        body->velocity[AXIS_Y] = JUMP_SPEED * hindering_block(body, world)->jump_factor;
        body->jump_delay = TICKS_BETWEEN_JUMPS;
    }
}

void physics_tick(Body *body, Controls controls, const World *world) {
    double *velocity = body->velocity;
    double push[3];
    facing(body, controls.forward * physics_acceleration(body, world), push);
    for (int axis = 0; axis < 3; axis++) {
        velocity[axis] = (fabs(velocity[axis]) < SLOWEST ? 0 : velocity[axis]) + push[axis];
    }
    jump(body, controls, world);

    double drag = friction_of(body, world) * AIR_DRAG;
    move(body, world);
    if (body->is_flying) {
        velocity[AXIS_Y] *= FLYING_VERTICAL_DRAG;
    } else {
        drag *= hindering_block(body, world)->speed_factor;
        velocity[AXIS_Y] = (velocity[AXIS_Y] - GRAVITY) * VERTICAL_DRAG;
    }
    velocity[AXIS_X] *= drag;
    velocity[AXIS_Z] *= drag;
}

bool physics_can_jump_ahead(const Body *body, const World *world) {
    double wanted[3];
    facing(body, HALF_WIDTH, wanted);
    double level[3] = {0};
    double raised[3] = {0};
    Box box = box_of(body);
    sweep_sideways(world, &box, wanted, level);
    box = box_of(body);
    sweep(world, &box, AXIS_Y, JUMP_HEIGHT);
    sweep_sideways(world, &box, wanted, raised);
    return horizontal_length(raised) > horizontal_length(level) + TOUCHING;
}

void physics_look_at(Body *body, const double point[3]) {
    double line[3];
    for (int axis = 0; axis < 3; axis++) {
        line[axis] = point[axis] - body->position[axis];
    }
    line[AXIS_Y] -= PLAYER_EYE_HEIGHT;
    body->yaw = (float)(atan2(-line[AXIS_X], line[AXIS_Z]) * DEGREES_PER_RADIAN);
    body->pitch = (float)(atan2(-line[AXIS_Y], horizontal_length(line)) * DEGREES_PER_RADIAN);
}
