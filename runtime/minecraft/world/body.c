#include "minecraft/world/body.h"

#include <math.h>
#include <string.h>

/* The game holds many of these as floats, and positions only agree with its own if we do too. */
static const double BELOW_FEET = 0.500001;
static const double JUST_BELOW_FEET = 0.2F;
static const double EDGE_STEP = 0.05;
static const double BED_BOUNCE = 0.66F;
static const double FASTEST = 64; /* blocks a tick */
static const double NEGLIGIBLE = 1e-5;
static const double LOOSE_TOUCH = 1e-3;
static const double LONG_FALL = 2.5;
static const double HONEY_TOP = 15.0 / 16;
static const double HONEY_SLIDE = 0.05;
static const double SOUL_SAND_DRAG = 0.4;

static const struct {
    double height;
    double eye_height;
} POSES[] = {
    [POSE_UPRIGHT] = {1.8F, PLAYER_EYE_HEIGHT},
    [POSE_CROUCHED] = {1.5F, 1.27},
    [POSE_STOOPED] = {1.65F, 1.54},
    [POSE_BOWED] = {1.8F, 1.54},
};

static const double COBWEB_TANGLE[] = {0.25, 0.05F, 0.25};
static const double BERRY_BUSH_TANGLE[] = {0.8F, 0.75, 0.8F};
static const double POWDER_SNOW_TANGLE[] = {0.9F, 1.5, 0.9F};

const Condition USUAL_CONDITION = {
    .attributes = {[ATTRIBUTE_MOVEMENT_SPEED] = 0.1F,
                   [ATTRIBUTE_JUMP_STRENGTH] = 0.42F,
                   [ATTRIBUTE_GRAVITY] = 0.08,
                   [ATTRIBUTE_STEP_HEIGHT] = 0.6F,
                   [ATTRIBUTE_SNEAKING_SPEED] = 0.3,
                   [ATTRIBUTE_SCALE] = 1},
};

double body_limit_speed(double speed) {
    return isnan(speed) ? 0 : fmin(fmax(speed, -FASTEST), FASTEST);
}

static double scale_of(const Body *body) {
    return body_condition(body)->attributes[ATTRIBUTE_SCALE];
}

Box body_box(const Body *body) {
    const double *at = body->position;
    double radius = PLAYER_HALF_WIDTH * scale_of(body);
    double height = POSES[body->pose].height * scale_of(body);
    return (Box){{at[AXIS_X] - radius, at[AXIS_Y], at[AXIS_Z] - radius},
                 {at[AXIS_X] + radius, at[AXIS_Y] + height, at[AXIS_Z] + radius},
                 (body->is_sneaking ? TREAD_DESCENDS : 0) |
                     (body_condition(body)->wears_leather_boots ? TREAD_ON_SNOW : 0) |
                     (body->fall_distance > LONG_FALL ? TREAD_PLUMMETS : 0)};
}

double body_eye_height(const Body *body) {
    return POSES[body->pose].eye_height * scale_of(body);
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

Material body_surroundings(const Body *body, const World *world) {
    return material_under(body, world, 0);
}

const Block *body_ground(const Body *body, const World *world) {
    double depth = rules_have(world->rules, RULE_GROUND_BY_BLOCK) ? 1 : BELOW_FEET;
    return blocks_block(world->blocks, state_under(body, world, depth));
}

/* Soul sand and honey are lower than a full block, so the feet may be inside them. */
const Block *body_hindrance(const Body *body, const World *world) {
    const Block *inside = blocks_block(world->blocks, state_under(body, world, 0));
    return inside->speed_factor != 1 || inside->jump_factor != 1 ? inside
                                                                 : body_ground(body, world);
}

bool body_climbs_trapdoor(const World *world, StateId state, StateId below) {
    Material trapdoor = blocks_material(world->blocks, state);
    Material ladder = blocks_material(world->blocks, below);
    return trapdoor.kind == MATERIAL_OPEN_TRAPDOOR && ladder.kind == MATERIAL_LADDER &&
           ladder.facing == trapdoor.facing && !rules_have(world->rules, RULE_NO_TRAPDOOR_LADDERS);
}

bool body_is_climbing(const Body *body, const World *world) {
    Material inside = body_surroundings(body, world);
    if (inside.kind == MATERIAL_OPEN_TRAPDOOR) {
        return body_climbs_trapdoor(world, state_under(body, world, 0),
                                    state_under(body, world, 1));
    }
    return inside.kind == MATERIAL_LADDER || inside.kind == MATERIAL_VINE ||
           material_is_scaffolding(inside);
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
    double fall = rules_have(world->rules, RULE_SHORT_STEP_DOWN) ? 0 : wanted[AXIS_Y];
    stepped[AXIS_Y] = risen + collision_sweep(world, &box, AXIS_Y, fall - risen);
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
    double drop = rules_have(world->rules, RULE_UPRIGHT_SNEAKING) ? 1 : step_height(body);
    return collision_is_free(world, box_moved(body_box(body), x, -drop, z));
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
    if (ground == MATERIAL_BED && !rules_have(world->rules, RULE_NO_BED_BOUNCE)) {
        body->velocity[AXIS_Y] = falling_speed * BED_BOUNCE;
    } else if (ground == MATERIAL_SLIME) {
        body->velocity[AXIS_Y] = falling_speed;
        scale_sideways(body, falling_speed < 0.1 ? 0.4 + falling_speed * 0.2 : 1);
    }
}

/* Honey is a sixteenth smaller than its cell, and brakes a body that falls along its side. */
static void slide_down_honey(Body *body, const int cell[3]) {
    const double *at = body->position;
    double *rise = &body->velocity[AXIS_Y];
    double off_middle =
        fmax(fabs(cell[AXIS_X] + 0.5 - at[AXIS_X]), fabs(cell[AXIS_Z] + 0.5 - at[AXIS_Z]));
    bool is_beside = at[AXIS_Y] <= cell[AXIS_Y] + HONEY_TOP - TOUCHING &&
                     off_middle + TOUCHING > HONEY_TOP - 0.5 + PLAYER_HALF_WIDTH * scale_of(body);
    if (is_beside && !body->on_ground && *rise < -0.08) {
        scale_sideways(body, *rise < -0.13 ? -HONEY_SLIDE / *rise : 1);
        *rise = -HONEY_SLIDE;
        body->fall_distance = 0;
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

static void feel_block(Body *body, const World *world, const int cell[3]) {
    Material material = world_material(world, cell[AXIS_X], cell[AXIS_Y], cell[AXIS_Z]);
    MaterialKind kind = material.kind;
    if (kind == MATERIAL_COBWEB) {
        body->tangle = COBWEB_TANGLE;
    } else if (kind == MATERIAL_BERRY_BUSH) {
        body->tangle = BERRY_BUSH_TANGLE;
    } else if (kind == MATERIAL_POWDER_SNOW && body_surroundings(body, world).kind == kind) {
        body->tangle = POWDER_SNOW_TANGLE;
    } else if (kind == MATERIAL_RISING_BUBBLES || kind == MATERIAL_SINKING_BUBBLES) {
        ride_bubbles(body, world, cell, kind == MATERIAL_RISING_BUBBLES);
    } else if (kind == MATERIAL_HONEY) {
        slide_down_honey(body, cell);
    } else if (material.family == FAMILY_SOUL_SAND &&
               rules_have(world->rules, RULE_GROUND_BY_BLOCK)) {
        scale_sideways(body, SOUL_SAND_DRAG);
    }
}

static void feel_blocks(Body *body, const World *world) {
    Box box = body_box(body);
    double margin = rules_have(world->rules, RULE_LOOSE_TOUCH) ? LOOSE_TOUCH : NEGLIGIBLE;
    for (Cells cells = cells_of(&box, margin); cells_next(&cells);) {
        feel_block(body, world, cells.at);
    }
    if (!rules_have(world->rules, RULE_GROUND_BY_BLOCK)) {
        double factor = body_hindrance(body, world)->speed_factor;
        double efficiency = body_condition(body)->attributes[ATTRIBUTE_MOVEMENT_EFFICIENCY];
        scale_sideways(body, factor + (1 - factor) * efficiency);
    }
}

void body_move(Body *body, const World *world) {
    double *velocity = body->velocity;
    double wanted[3];
    for (int axis = 0; axis < 3; axis++) {
        velocity[axis] = body_limit_speed(velocity[axis]);
        wanted[axis] = velocity[axis] * (body->tangle ? body->tangle[axis] : 1);
        velocity[axis] = body->tangle ? 0 : velocity[axis];
    }
    body->fall_distance = body->tangle ? 0 : body->fall_distance;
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
    bool is_held = body->on_ground || body->is_flying || body->fluid == FLUID_WATER;
    body->fall_distance = is_held ? 0 : body->fall_distance + fmax(-moved[AXIS_Y], 0);
    if (body->on_ground) {
        land(body, world, falling_speed);
    }
    if (!body->is_flying) {
        feel_blocks(body, world);
    }
}
