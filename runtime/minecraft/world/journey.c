#include "minecraft/world/journey.h"

#include "base/memory.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

static const double AT_SPOT = 0.15; /* any further, and a body reaches into the next column */
static const double OVER_SPOT = 0.5;
static const double SAME_HEIGHT = 0.55;
static const double TAKE_OFF = 1.55; /* from the far side of a gap: the edge is at 1.5 */
static const double SLIPPERY = 0.7;
static const double OFF_PATH = 2.5;

enum {
    PATIENCE_TICKS = 25, /* longer than a jump */
    MOST_STALLS = 2,
    /* Chunks come in bursts, and the next may hold the way. */
    BURST_TICKS = 6,
    CHUNK_TICKS = 100,
    /* For a door to move: after the server has dealt with the click, and if it never says so. */
    HEARD_KNOCK_TICKS = 10,
    KNOCK_TICKS = 80
};

typedef struct Errand {
    uv_work_t work;
    Journey *journey; /* NULL once it is disowned */
    World world;
    Doors locked;
    Spot start;
    double target[3];
    double reach;
    Path path;
} Errand;

static void search(uv_work_t *work) {
    Errand *errand = work->data;
    errand->path =
        path_find(&errand->world, &errand->locked, errand->start, errand->target, errand->reach);
}

static bool leads_on(const Path *path) {
    return path->outcome == PATH_FOUND || (path->outcome == PATH_PARTIAL && path->count > 0);
}

static void on_searched(uv_work_t *work, int status) {
    (void)status;
    Errand *errand = work->data;
    Journey *journey = errand->journey;
    if (journey) {
        journey->errand = NULL;
        journey->path = errand->path;
        journey->is_on_path = leads_on(&journey->path);
        journey->next_move = 0;
        journey->progress = (Progress){0};
    } else {
        path_free(&errand->path);
    }
    world_clear(&errand->world);
    free(errand);
}

static void begin_search(Journey *journey, const Walk *walk, const Body *body, const World *world) {
    Survey survey = {.world = world};
    Errand *errand = memory_new(sizeof *errand);
    errand->work.data = errand;
    errand->journey = journey;
    errand->start = moves_start(&survey, body);
    errand->locked = journey->locked;
    errand->reach = walk->reach;
    memcpy(errand->target, walk->target, sizeof errand->target);
    world_copy(&errand->world, world);
    journey->errand = errand;
    journey->revision = world->revision;
    journey->arrivals = world->arrivals;
    journey->ticks_waited = 0;
    journey->searches++;
    uv_queue_work(uv_default_loop(), &errand->work, search, on_searched);
}

void journey_clear(Journey *journey) {
    if (journey->errand) {
        journey->errand->journey = NULL;
        uv_cancel((uv_req_t *)&journey->errand->work);
    }
    path_free(&journey->path);
    *journey = (Journey){0};
}

static void leave_path(Journey *journey) {
    path_free(&journey->path);
    journey->is_on_path = false;
}

static double distance_on_map(const double a[3], const double b[3]) {
    return hypot(a[AXIS_X] - b[AXIS_X], a[AXIS_Z] - b[AXIS_Z]);
}

/* Pushes against whatever of the body's speed leads elsewhere, or could not be shed in time. */
static double head_for(const double place[3], Body *body, const World *world) {
    double acceleration = physics_acceleration(body, world);
    double distance = distance_on_map(place, body->position);
    bool has_grip =
        !body->fluid && body->on_ground && body_ground(body, world)->friction < SLIPPERY;
    double braking = has_grip ? 2 * acceleration : acceleration;
    double share = distance > 0 ? fmin(1, sqrt(braking / distance)) : 0;
    double x = (place[AXIS_X] - body->position[AXIS_X]) * share - body->velocity[AXIS_X];
    double z = (place[AXIS_Z] - body->position[AXIS_Z]) * share - body->velocity[AXIS_Z];
    if (hypot(x, z) < 1e-3 || acceleration <= 0) {
        return 0;
    }
    body->yaw = (float)(atan2(-x, z) * DEGREES_PER_RADIAN);
    return fmin(hypot(x, z) / acceleration, 1);
}

/* In water and on ladders, the keys for jumping and sneaking mean up and down. */
static void keep_height(const Move *move, bool is_over_it, const Body *body, const World *world,
                        Controls *controls) {
    double wanted = (double)(is_over_it ? move->to.feet : move->level) / SIXTEENTHS;
    double above = body->position[AXIS_Y] - wanted;
    bool is_over_floor = above >= 0 && above < SAME_HEIGHT &&
                         !collision_is_free(world, box_moved(body_box(body), 0, -above - 0.01, 0));
    bool seeks_floor = body->on_ground || is_over_floor || (is_over_it && !move->to.hangs);
    controls->jump =
        above + (body->fluid ? body->velocity[AXIS_Y] : 0) < (seeks_floor ? -0.05 : 0.1);
    controls->sneak = body->fluid && above > SAME_HEIGHT && !body->on_ground;
}

/* Where the jump key does not climb, pushing against the ladder or the ledge ahead does. */
static void climb_by_pushing(bool is_over_it, Body *body, const World *world, Controls *controls) {
    Material ladder = body_surroundings(body, world);
    if (controls->jump && is_over_it && ladder.kind != MATERIAL_VINE) {
        body->yaw = 90.0F * (float)ladder.facing;
        *controls = (Controls){.forward = 1};
    } else if (controls->jump) {
        *controls = (Controls){.forward = 1, .sneak = !body->on_ground};
    }
}

static Controls steer(const Move *move, const Walk *walk, Body *body, const World *world) {
    double place[3];
    spot_position(move->to, place);
    double distance = distance_on_map(place, body->position);
    double rise = (double)move->level / SIXTEENTHS - body->position[AXIS_Y];
    bool is_flat = fabs(place[AXIS_Y] - body->position[AXIS_Y]) <= SAME_HEIGHT && !move->leaps;
    Controls controls = {
        .forward = head_for(place, body, world),
        .sneak = walk->sneaks && is_flat,
        .sprint = walk->sprints && is_flat,
    };
    if (body->fluid || body_is_climbing(body, world)) {
        keep_height(move, distance <= OVER_SPOT, body, world, &controls);
        if (!body->fluid && rules_have(world->rules, RULE_CLIMBING_BY_WALLS)) {
            climb_by_pushing(distance <= OVER_SPOT, body, world, &controls);
        }
    } else if (body->on_ground) {
        controls.jump =
            move->leaps ? distance <= TAKE_OFF && distance > 1 : body->is_blocked && rise > 0.05;
    }
    return controls;
}

static bool is_at(Spot spot, const Body *body, const World *world) {
    double place[3];
    spot_position(spot, place);
    double above = body->position[AXIS_Y] - place[AXIS_Y];
    bool is_at_height = spot.hangs
                            ? above >= 0 && above <= SAME_HEIGHT
                            : above >= -SAME_HEIGHT && above <= (body->fluid ? SAME_HEIGHT : 0.1);
    double stride =
        hypot(body->velocity[AXIS_X], body->velocity[AXIS_Z]) + physics_acceleration(body, world);
    return distance_on_map(place, body->position) <= fmax(stride, AT_SPOT) && is_at_height &&
           physics_is_supported(body, world);
}

/* A new search often helps, but not a third at one place. */
static WalkOutcome stall(Journey *journey, const Body *body) {
    bool is_same_place = distance_on_map(journey->stall_place, body->position) <= OFF_PATH;
    journey->stalls = is_same_place ? journey->stalls + 1 : 1;
    memcpy(journey->stall_place, body->position, sizeof journey->stall_place);
    leave_path(journey);
    return journey->stalls > MOST_STALLS ? WALK_STUCK : WALK_GOING;
}

static WalkOutcome stand(Walk *walk, bool sneaks, Body *body, const World *world) {
    if (body->on_ground) {
        walk_halt(body);
    }
    return walk_tick_with(walk, (Controls){.sneak = sneaks}, body, world);
}

/* The halves of a door may change in packets of their own. */
static bool has_swung(const Knock *knock, const World *world) {
    const int *at = knock->cell;
    Material lower = world_material(world, at[AXIS_X], at[AXIS_Y], at[AXIS_Z]);
    Material upper = world_material(world, at[AXIS_X], at[AXIS_Y] + 1, at[AXIS_Z]);
    bool is_torn = lower.family == FAMILY_DOOR && upper.family == FAMILY_DOOR &&
                   upper.is_open != lower.is_open;
    return !lower.opens_by_hand || (lower.is_open != knock->was_open && !is_torn);
}

/* The walk's time stands still, or the next walk would click again and undo this one's work. */
static WalkOutcome await_door(Journey *journey, Walk *walk, Body *body, const World *world) {
    Knock *knock = &journey->knock;
    /* A sneaking player would use what it holds instead. */
    bool has_clicked = knock->ticks++ > 0;
    walk->tick_limit += walk->tick_limit < INT_MAX;
    WalkOutcome outcome =
        stand(walk, has_clicked && (walk->sneaks || body_is_climbing(body, world)), body, world);
    bool is_refused = knock->ticks_heard >= HEARD_KNOCK_TICKS || knock->ticks >= KNOCK_TICKS;
    if (has_swung(knock, world)) {
        *knock = (Knock){0};
        leave_path(journey);
    } else if (is_refused && journey->locked.count == MOST_DOORS) {
        return WALK_NO_WAY;
    } else if (is_refused) {
        doors_add(&journey->locked, knock->cell);
        *knock = (Knock){0};
        leave_path(journey);
    }
    return outcome;
}

static WalkOutcome knock_at_door(Journey *journey, Walk *walk, Body *body, const World *world) {
    Knock *knock = &journey->knock;
    move_door(&journey->path.moves[journey->next_move], knock->cell);
    const int *at = knock->cell;
    knock->was_open = world_material(world, at[AXIS_X], at[AXIS_Y], at[AXIS_Z]).is_open;
    knock->is_due = true;
    return await_door(journey, walk, body, world);
}

static WalkOutcome follow(Journey *journey, Walk *walk, Body *body, const World *world) {
    const Move *move = &journey->path.moves[journey->next_move];
    if (move->uses_door) {
        return knock_at_door(journey, walk, body, world);
    }
    WalkOutcome outcome = walk_tick_with(walk, steer(move, walk, body, world), body, world);
    double place[3];
    spot_position(move->to, place);
    double on_map = distance_on_map(place, body->position);
    double distance = hypot(on_map, place[AXIS_Y] - body->position[AXIS_Y]);
    if (is_at(move->to, body, world)) {
        journey->next_move++;
        journey->progress = (Progress){0};
    } else if (on_map > OFF_PATH + move->leaps) {
        leave_path(journey);
    } else if (progress_note(&journey->progress, distance) >= PATIENCE_TICKS) {
        return outcome == WALK_GOING ? stall(journey, body) : outcome;
    }
    return outcome;
}

/* The last stretch is a straight walk, which stops exactly. */
static WalkOutcome finish(Journey *journey, Walk *walk, Body *body, const World *world) {
    WalkOutcome outcome = walk_tick(walk, body, world);
    if (outcome == WALK_STUCK) {
        walk->progress = (Progress){0};
        return stall(journey, body);
    }
    return outcome;
}

/* After a search that led nowhere: whether chunks that could change that may still come. */
static bool awaits_chunks(Journey *journey) {
    int patience = journey->path.outcome == PATH_PARTIAL ? CHUNK_TICKS : BURST_TICKS;
    return journey->path.has_met_edge && journey->ticks_waited++ < patience;
}

static WalkOutcome plan(Journey *journey, Walk *walk, Body *body, const World *world) {
    if (journey->path.moves && journey->arrivals != world->arrivals) {
        leave_path(journey);
    }
    if (journey->path.moves && !awaits_chunks(journey)) {
        return WALK_NO_WAY;
    }
    if (!journey->path.moves && !journey->errand && physics_is_supported(body, world)) {
        begin_search(journey, walk, body, world);
    }
    return stand(walk, walk->sneaks || body_is_climbing(body, world), body, world);
}

WalkOutcome journey_tick(Journey *journey, Walk *walk, Body *body, const World *world) {
    if (body->is_flying) {
        return walk_tick(walk, body, world);
    }
    if (journey->knock.ticks > 0) {
        return await_door(journey, walk, body, world);
    }
    const Path *path = &journey->path;
    if (journey->is_on_path && journey->revision != world->revision) {
        journey->revision = world->revision;
        if (!path_is_open(path, journey->next_move, world)) {
            leave_path(journey);
        }
    }
    if (journey->is_on_path && journey->next_move < path->count) {
        return follow(journey, walk, body, world);
    }
    if (journey->is_on_path && path->outcome == PATH_FOUND) {
        return finish(journey, walk, body, world);
    }
    if (journey->is_on_path) {
        leave_path(journey);
    }
    return plan(journey, walk, body, world);
}
