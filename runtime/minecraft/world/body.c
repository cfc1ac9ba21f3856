#include "minecraft/world/body.h"

#include <math.h>
#include <string.h>

/* The game holds many of these as floats, and positions only agree with its own if we do too. */
static const double HEIGHT = 1.8F;
static const double CROUCHING_HEIGHT = 1.5F;
static const double BELOW_FEET = 0.500001;
static const double JUST_BELOW_FEET = 0.2F;
static const double EDGE_STEP = 0.05;
static const double BED_BOUNCE = 0.66F;
static const double FASTEST = 64; /* blocks a tick */
static const double NEGLIGIBLE = 1e-5;

static const double COBWEB_TANGLE[] = {0.25, 0.05F, 0.25};
static const double BERRY_BUSH_TANGLE[] = {0.8F, 0.75, 0.8F};
static const double POWDER_SNOW_TANGLE[] = {0.9F, 1.5, 0.9F};

const Condition USUAL_CONDITION = {
    .attributes = {[ATTRIBUTE_MOVEMENT_SPEED] = 0.1F,
                   [ATTRIBUTE_JUMP_STRENGTH] = 0.42F,
                   [ATTRIBUTE_GRAVITY] = 0.08,
                   [ATTRIBUTE_STEP_HEIGHT] = 0.6F,
                   [ATTRIBUTE_SNEAKING_SPEED] = 0.3},
};

double body_limit_speed(double speed) {
    return isnan(speed) ? 0 : fmin(fmax(speed, -FASTEST), FASTEST);
}

Box body_box(const Body *body) {
    const double *at = body->position;
    double height = body->is_crouching ? CROUCHING_HEIGHT : HEIGHT;
    return (Box){
        {at[AXIS_X] - PLAYER_HALF_WIDTH, at[AXIS_Y], at[AXIS_Z] - PLAYER_HALF_WIDTH},
        {at[AXIS_X] + PLAYER_HALF_WIDTH, at[AXIS_Y] + height, at[AXIS_Z] + PLAYER_HALF_WIDTH}};
}

static StateId state_under(const Body *body, const World *world, double depth) {
    const double *at = body->position;
    StateId state;
    world_get(world, (int)floor(at[AXIS_X]), (int)floor(at[AXIS_Y] - depth), (int)floor(at[AXIS_Z]),
              &state);
    return state;
}

static Material material_under(const Body *body, const World *world, double depth) {
    return blocks_material(world->blocks, state_under(body, world, depth));
}

const Block *body_ground(const Body *body, const World *world) {
    return blocks_block(world->blocks, state_under(body, world, BELOW_FEET));
}

/* Soul sand and honey are lower than a full block, so the feet may be inside them. */
const Block *body_hindrance(const Body *body, const World *world) {
    const Block *inside = blocks_block(world->blocks, state_under(body, world, 0));
    return inside->speed_factor != 1 || inside->jump_factor != 1 ? inside
                                                                 : body_ground(body, world);
}

bool body_is_climbing(const Body *body, const World *world) {
    Material inside = material_under(body, world, 0);
    if (inside.kind == MATERIAL_OPEN_TRAPDOOR) {
        Material below = material_under(body, world, 1);
        return below.kind == MATERIAL_LADDER && below.facing == inside.facing;
    }
    return inside.kind == MATERIAL_LADDER || inside.kind == MATERIAL_VINE;
}

static double step_height(const Body *body) {
    return body_condition(body)->attributes[ATTRIBUTE_STEP_HEIGHT];
}

/* Rises by `lift`, moves, and comes down again; keeps the result if it gets further. */
static void try_step(const Body *body, const World *world, double lift, const double wanted[3],
                     double moved[3]) {
    Box box = body_box(body);
    double stepped[3];
    double risen = collision_sweep(world, &box, AXIS_Y, lift);
    collision_sweep_sideways(world, &box, wanted, stepped);
    stepped[AXIS_Y] = risen + collision_sweep(world, &box, AXIS_Y, wanted[AXIS_Y] - risen);
    if (hypot(stepped[AXIS_X], stepped[AXIS_Z]) > hypot(moved[AXIS_X], moved[AXIS_Z])) {
        memcpy(moved, stepped, sizeof stepped);
    }
}

/* How high a step can go under the ceiling of the place that it leads to. */
static double headroom_ahead(const Body *body, const World *world, const double wanted[3]) {
    Box box = body_box(body);
    box_stretch(&box, AXIS_X, wanted[AXIS_X]);
    box_stretch(&box, AXIS_Z, wanted[AXIS_Z]);
    return collision_sweep(world, &box, AXIS_Y, step_height(body));
}

static bool is_stopped_sideways(const double wanted[3], const double moved[3]) {
    return fabs(moved[AXIS_X] - wanted[AXIS_X]) > NEGLIGIBLE ||
           fabs(moved[AXIS_Z] - wanted[AXIS_Z]) > NEGLIGIBLE;
}

static void collide(const Body *body, const World *world, const double wanted[3], double moved[3]) {
    Box box = body_box(body);
    moved[AXIS_Y] = collision_sweep(world, &box, AXIS_Y, wanted[AXIS_Y]);
    collision_sweep_sideways(world, &box, wanted, moved);
    bool has_landed = wanted[AXIS_Y] < 0 && moved[AXIS_Y] != wanted[AXIS_Y];
    if ((body->on_ground || has_landed) && is_stopped_sideways(wanted, moved)) {
        try_step(body, world, step_height(body), wanted, moved);
        try_step(body, world, headroom_ahead(body, world, wanted), wanted, moved);
    }
}

static bool would_fall(const Body *body, const World *world, double x, double z) {
    return collision_is_free(world, box_moved(body_box(body), x, -step_height(body), z));
}

static double shortened(double distance) {
    return fabs(distance) <= EDGE_STEP ? 0 : distance - copysign(EDGE_STEP, distance);
}

static void keep_from_edges(const Body *body, const World *world, double *x, double *z) {
    while (*x != 0 && would_fall(body, world, *x, 0)) {
        *x = shortened(*x);
    }
    while (*z != 0 && would_fall(body, world, 0, *z)) {
        *z = shortened(*z);
    }
    while (*x != 0 && *z != 0 && would_fall(body, world, *x, *z)) {
        *x = shortened(*x);
        *z = shortened(*z);
    }
}

static void scale_sideways(Body *body, double factor) {
    body->velocity[AXIS_X] *= factor;
    body->velocity[AXIS_Z] *= factor;
}

static void land(Body *body, const World *world, double falling_speed) {
    MaterialKind ground = material_under(body, world, JUST_BELOW_FEET).kind;
    if (body->is_sneaking) {
        return;
    }
    if (ground == MATERIAL_BED) {
        body->velocity[AXIS_Y] = falling_speed * BED_BOUNCE;
    } else if (ground == MATERIAL_SLIME) {
        body->velocity[AXIS_Y] = falling_speed;
        scale_sideways(body, falling_speed < 0.1 ? 0.4 + falling_speed * 0.2 : 1);
    }
}

static void ride_bubbles(Body *body, const World *world, const int cell[3], bool rises) {
    StateId above;
    world_get(world, cell[AXIS_X], cell[AXIS_Y] + 1, cell[AXIS_Z], &above);
    double *speed = &body->velocity[AXIS_Y];
    if (above == STATE_AIR) {
        *speed = rises ? fmin(1.8, *speed + 0.1) : fmax(-0.9, *speed - 0.03);
    } else {
        *speed = rises ? fmin(0.7, *speed + 0.06) : fmax(-0.3, *speed - 0.03);
    }
}

static void feel_blocks(Body *body, const World *world) {
    Box box = body_box(body);
    for (Cells cells = cells_of(&box, NEGLIGIBLE); cells_next(&cells);) {
        const int *at = cells.at;
        MaterialKind kind = world_material(world, at[AXIS_X], at[AXIS_Y], at[AXIS_Z]).kind;
        if (kind == MATERIAL_COBWEB) {
            body->tangle = COBWEB_TANGLE;
        } else if (kind == MATERIAL_BERRY_BUSH) {
            body->tangle = BERRY_BUSH_TANGLE;
        } else if (kind == MATERIAL_POWDER_SNOW && material_under(body, world, 0).kind == kind) {
            body->tangle = POWDER_SNOW_TANGLE;
        } else if (kind == MATERIAL_RISING_BUBBLES || kind == MATERIAL_SINKING_BUBBLES) {
            ride_bubbles(body, world, at, kind == MATERIAL_RISING_BUBBLES);
        }
    }
    double factor = body_hindrance(body, world)->speed_factor;
    double efficiency = body_condition(body)->attributes[ATTRIBUTE_MOVEMENT_EFFICIENCY];
    scale_sideways(body, factor + (1 - factor) * efficiency);
}

void body_move(Body *body, const World *world) {
    double *velocity = body->velocity;
    double wanted[3];
    for (int axis = 0; axis < 3; axis++) {
        velocity[axis] = body_limit_speed(velocity[axis]);
        wanted[axis] = velocity[axis] * (body->tangle ? body->tangle[axis] : 1);
        velocity[axis] = body->tangle ? 0 : velocity[axis];
    }
    body->tangle = NULL;
    if (body->is_sneaking && body->on_ground && !body->is_flying && wanted[AXIS_Y] <= 0) {
        keep_from_edges(body, world, &wanted[AXIS_X], &wanted[AXIS_Z]);
    }

    double moved[3];
    if (body->passes_through_blocks) {
        memcpy(moved, wanted, sizeof moved);
    } else {
        collide(body, world, wanted, moved);
    }
    body->is_blocked = is_stopped_sideways(wanted, moved);
    body->on_ground = wanted[AXIS_Y] < 0 && moved[AXIS_Y] != wanted[AXIS_Y];
    double falling_speed = -velocity[AXIS_Y];
    for (int axis = 0; axis < 3; axis++) {
        body->position[axis] += moved[axis];
        velocity[axis] = moved[axis] == wanted[axis] ? velocity[axis] : 0;
    }
    if (body->on_ground) {
        land(body, world, falling_speed);
    }
    if (!body->is_flying) {
        feel_blocks(body, world);
    }
}
