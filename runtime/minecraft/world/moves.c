#include "minecraft/world/moves.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const uint32_t TAG_OF_PLACE = 1U << 31;

enum {
    BODY = 29,
    STEP = 9,
    ROOMY = 32,   /* an opening that a body can hit without a floor to guide it */
    CLAMBER = 16, /* out of water, or off a ladder */
    JUMP = 20,
    LEAP_HEADROOM = 48,
    SAFE_FALL = 48,
    LONGEST_DIVE = 64 * SIXTEENTHS,
    NOTHING = INT_MIN
};

enum {
    COST_JUMP = 80,
    COST_LEAP = 350,
    COST_CLIMB = 180,
    COST_WATER = 130, /* for each block of the body, so swimmers keep their heads up */
    COST_SLOW_GROUND = 70,
    COST_DOOR = 400,
    COST_TANGLE = 1500,
    COST_PORTAL = 5000
};

/* The parts of a block that a body can need. The first four reach from the middle to one side. */
enum {
    ZONE_MIDDLE = 4,
    ZONE_ALL
};

enum {
    IS_HARMFUL = 1,
    IS_WATER = 2,
    IS_CLIMBABLE = 4,
    IS_SLOW = 8,
    HINDERS_JUMPS = 16,
    IS_UNEVEN = 32,
    HOLDS = IS_WATER | IS_CLIMBABLE
};

/* In turn, so that side ^ 2 is the opposite one. */
static const int SIDES[4][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};

/* One column of blocks. */
typedef struct {
    Survey *survey;
    const Chunk *chunk; /* NULL when it is not loaded */
    int x;
    int z;
} Pillar;

static int block_of(int height) {
    return height >> 4;
}

static bool reaches_zone(const ShapeBox *box, int zone) {
    for (int i = 0; i < 2 && zone != ZONE_ALL; i++) {
        int axis = i == 0 ? AXIS_X : AXIS_Z;
        int side = zone == ZONE_MIDDLE ? 0 : SIDES[zone][i];
        if ((side >= 0 && box->max[axis] <= 0.5 - PLAYER_HALF_WIDTH) ||
            (side <= 0 && box->min[axis] >= 0.5 + PLAYER_HALF_WIDTH)) {
            return false;
        }
    }
    return true;
}

static void measure(Footprint *footprint, const Shape *shape) {
    for (const ShapeBox *box = shape->boxes; box < shape->boxes + shape->count; box++) {
        uint8_t low = (uint8_t)fmaxf(box->min[AXIS_Y] * SIXTEENTHS, 0);
        uint8_t high = (uint8_t)ceilf(box->max[AXIS_Y] * SIXTEENTHS);
        for (int zone = 0; zone < SURVEY_ZONES; zone++) {
            if (reaches_zone(box, zone)) {
                bool is_lowest = !footprint->high[zone] || low < footprint->low[zone];
                footprint->low[zone] = is_lowest ? low : footprint->low[zone];
                footprint->high[zone] = high > footprint->high[zone] ? high : footprint->high[zone];
            }
        }
    }
}

static Footprint footprint_of(const World *world, StateId state) {
    static const Footprint by_kind[MATERIAL_PORTAL + 1] = {
        [MATERIAL_LADDER] = {.traits = IS_CLIMBABLE},
        [MATERIAL_VINE] = {.traits = IS_CLIMBABLE},
        [MATERIAL_COBWEB] = {.traits = HINDERS_JUMPS | IS_SLOW, .cost = COST_TANGLE},
        [MATERIAL_BERRY_BUSH] = {.traits = IS_HARMFUL},
        [MATERIAL_POWDER_SNOW] = {.traits = IS_HARMFUL},
        [MATERIAL_SINKING_BUBBLES] = {.traits = IS_HARMFUL},
        [MATERIAL_SLIME] = {.traits = IS_SLOW},
        [MATERIAL_HARMFUL] = {.traits = IS_HARMFUL},
        [MATERIAL_PORTAL] = {.cost = COST_PORTAL},
    };
    const Blocks *blocks = world->blocks;
    Material material = blocks_material(blocks, state);
    const Block *block = blocks_block(blocks, state);
    Footprint footprint = by_kind[material.kind];
    if (material.kind == MATERIAL_VINE && rules_have(world->rules, RULE_CLIMBING_BY_WALLS)) {
        footprint.traits = 0; /* it may have no wall to push against */
    }
    footprint.traits |= block->speed_factor < 1 ? IS_SLOW : 0;
    footprint.traits |= block->jump_factor < 1 ? HINDERS_JUMPS : 0;
    if (material.fluid == FLUID_WATER) {
        footprint.traits |= IS_WATER;
        footprint.cost += COST_WATER;
    }
    const Shape *shape = blocks_collision(blocks, state);
    footprint.traits |=
        shape->count > 1 || (shape->count && shape->boxes->min[AXIS_X] > 0) ? IS_UNEVEN : 0;
    measure(&footprint, shape);
    return footprint;
}

static Pillar pillar_at(Survey *survey, int x, int z) {
    const Chunk *chunk = world_chunk(survey->world, chunk_coordinate(x), chunk_coordinate(z));
    survey->has_met_edge |= !chunk;
    return (Pillar){survey, chunk, x, z};
}

bool doors_have(const Doors *doors, const int cell[3]) {
    for (size_t i = 0; i < doors->count; i++) {
        if (memcmp(doors->cells[i], cell, sizeof doors->cells[i]) == 0) {
            return true;
        }
    }
    return false;
}

void doors_add(Doors *doors, const int cell[3]) {
    if (doors->count < MOST_DOORS && !doors_have(doors, cell)) {
        memcpy(doors->cells[doors->count++], cell, sizeof doors->cells[0]);
    }
}

/* Turf changes only its looks, and there is a lot of it. */
static bool depends_on_place(const World *world, Material material) {
    bool may_join = material.family != FAMILY_NONE && material.family != FAMILY_TURF;
    return material.opens_by_hand || material.kind == MATERIAL_OPEN_TRAPDOOR ||
           (may_join && rules_have(world->rules, RULE_SHAPED_BY_NEIGHBOURS));
}

/* The state that a block is to a path. A trapdoor that carries a ladder on is that ladder. */
static StateId state_in_place(Survey *survey, int x, int y, int z) {
    const World *world = survey->world;
    StateId state;
    world_get(world, x, y, z, &state);
    Material material = blocks_material(world->blocks, state);
    const int door[] = {x, y - (material.family == FAMILY_DOOR && material.is_upper), z};
    if (material.opens_by_hand && survey->swung.count == 0) {
        doors_add(&survey->met, door);
    } else if (material.opens_by_hand && doors_have(&survey->swung, door)) {
        state = blocks_with(world->blocks, state, "open", material.is_open ? "false" : "true");
    }
    StateId below;
    world_get(world, x, y - 1, z, &below);
    return body_climbs_trapdoor(world, state, below) ? below : state;
}

/* A block whose place matters is cached under another tag, so it never takes the quick way. */
static const Footprint *look_closely(const Pillar *pillar, int y, StateId state) {
    Survey *survey = pillar->survey;
    const World *world = survey->world;
    if (depends_on_place(world, blocks_material(world->blocks, state))) {
        state = state_in_place(survey, pillar->x, y, pillar->z);
    }
    Footprint *footprint = &survey->footprints[state % SURVEY_CACHE];
    if ((footprint->tag & ~TAG_OF_PLACE) != state + 1U) {
        *footprint = footprint_of(world, state);
        bool is_placed = depends_on_place(world, blocks_material(world->blocks, state));
        footprint->tag = (state + 1U) | (is_placed ? TAG_OF_PLACE : 0);
    }
    return footprint;
}

/* Good until the next call. */
static inline const Footprint *block_in(const Pillar *pillar, int y) {
    const DimensionType *dimension = &pillar->survey->world->dimension;
    int level = y - dimension->min_y;
    bool is_inside = level >= 0 && level < dimension->height;
    StateId state = is_inside ? chunk_get(pillar->chunk, pillar->x, level, pillar->z) : STATE_AIR;
    const Footprint *footprint = &pillar->survey->footprints[state % SURVEY_CACHE];
    return footprint->tag == state + 1U ? footprint : look_closely(pillar, y, state);
}

/* The top of the highest thing between two heights. Fences reach half a block above their own. */
static int top_between(const Pillar *pillar, int zone, int low, int high) {
    for (int y = block_of(high - 1); y >= block_of(low - SIXTEENTHS / 2); y--) {
        const Footprint *block = block_in(pillar, y);
        int top = y * SIXTEENTHS + block->high[zone];
        if (block->high[zone] && top > low && y * SIXTEENTHS + block->low[zone] < high) {
            return top;
        }
    }
    return NOTHING;
}

static bool is_clear(const Pillar *pillar, int zone, int low, int high) {
    return pillar->chunk && top_between(pillar, zone, low, high) == NOTHING;
}

/* Adds the price of being between two heights. False if that, or the floor, would hurt. */
static bool pay_for(const Pillar *pillar, int low, int high, int *cost) {
    for (int y = block_of(low - 1); y <= block_of(high - 1); y++) {
        const Footprint *block = block_in(pillar, y);
        if (block->traits & IS_HARMFUL) {
            return false;
        }
        *cost += y >= block_of(low) ? block->cost : 0;
        *cost += block->traits & IS_SLOW ? COST_SLOW_GROUND : 0;
    }
    return true;
}

/* A body sags a little as it takes hold, and would slip out of the lowest rung of a ladder. */
static bool can_hang_in(const Pillar *pillar, int y) {
    if (!(block_in(pillar, y)->traits & HOLDS)) {
        return false;
    }
    const Footprint *below = block_in(pillar, y - 1);
    return below->traits & HOLDS || below->high[ZONE_MIDDLE];
}

/* Where a body comes to rest that is let go at a clear level. False if it falls too far. */
static bool settle(const Pillar *pillar, int level, Spot *spot) {
    for (int y = block_of(level); y * SIXTEENTHS >= level - LONGEST_DIVE; y--) {
        int bottom = y * SIXTEENTHS;
        int ceiling = bottom + SIXTEENTHS < level ? bottom + SIXTEENTHS : level;
        int floor = top_between(pillar, ZONE_MIDDLE, bottom - 1, ceiling);
        if (floor != NOTHING || can_hang_in(pillar, y)) {
            bool hangs = floor == NOTHING;
            *spot = (Spot){pillar->x, pillar->z, hangs ? bottom : floor, hangs};
            return true;
        }
    }
    return false;
}

/* Completes a move that has brought the body over the middle of a pillar, at `move->level`. */
static bool come_down(const Pillar *pillar, Spot from, Move *move) {
    if (!settle(pillar, move->level, &move->to)) {
        return false;
    }
    int feet = move->to.feet;
    move->cost += COST_PER_SIXTEENTH * abs(feet - from.feet);
    /* A body that jumps or lets go of a ladder falls from higher up than the level. */
    bool is_higher = from.hangs || move->level - from.feet > STEP;
    int fall = (is_higher ? from.feet + JUMP : move->level) - feet;
    bool is_safe = fall <= SAFE_FALL || block_in(pillar, block_of(feet))->traits & IS_WATER;
    return is_safe && pay_for(pillar, feet, move->level + BODY, &move->cost);
}

static unsigned traits_around_feet(const Pillar *here, Spot from) {
    unsigned inside = block_in(here, block_of(from.feet))->traits;
    return inside | (block_in(here, block_of(from.feet - STEP))->traits & ~(unsigned)HOLDS);
}

static int highest_rise(const Pillar *here, Spot from) {
    unsigned traits = traits_around_feet(here, from);
    if (traits & HINDERS_JUMPS) {
        return STEP;
    }
    return traits & HOLDS ? CLAMBER - (from.feet & 15) : JUMP;
}

/* Walks, steps, jumps or drops into the next column. */
static bool cross(const Pillar *here, const Pillar *next, int side, Spot from, Move *move) {
    *move = (Move){.level = from.feet, .cost = COST_STRAIGHT};
    for (;;) {
        int leaving = top_between(here, side, move->level, move->level + BODY);
        int entering = top_between(next, side ^ 2, move->level, move->level + BODY);
        if (leaving == NOTHING && entering == NOTHING) {
            break;
        }
        move->level = leaving > entering ? leaving : entering;
        if (move->level - from.feet > highest_rise(here, from)) {
            return false;
        }
    }
    if (move->level > from.feet) {
        /* A jump rises further than it has to. */
        bool jumps = move->level - from.feet > STEP;
        int peak = jumps ? from.feet + JUMP : move->level;
        move->cost += jumps ? COST_JUMP : 0;
        if (!is_clear(here, ZONE_MIDDLE, from.feet + BODY, move->level + BODY) ||
            (jumps && !is_clear(next, side ^ 2, move->level + BODY, move->level + ROOMY)) ||
            !pay_for(here, from.feet + BODY, peak + BODY, &move->cost) ||
            !pay_for(next, move->level + BODY, peak + BODY, &move->cost)) {
            return false;
        }
    }
    return come_down(next, from, move);
}

static bool is_open(const Pillar *pillar, int low, int high, int *cost) {
    return is_clear(pillar, ZONE_ALL, low, high) && pay_for(pillar, low, high, cost);
}

/* Only from a plain, whole block, and with nothing unusual on the way. */
static bool leap(const Pillar *here, const Pillar *gap, int side, Spot from, Move *move) {
    *move = (Move){.level = from.feet, .cost = COST_LEAP, .leaps = true};
    int top = from.feet + LEAP_HEADROOM;
    if (from.hangs || from.feet % SIXTEENTHS != 0 ||
        !is_open(gap, from.feet - SIXTEENTHS, top, &move->cost) || traits_around_feet(here, from) ||
        !is_open(here, from.feet, top, &move->cost)) {
        return false;
    }
    Pillar far = pillar_at(here->survey, gap->x + SIDES[side][0], gap->z + SIDES[side][1]);
    return is_open(&far, from.feet, top, &move->cost) && come_down(&far, from, move) &&
           !move->to.hangs && move->to.feet == from.feet && move->cost == COST_LEAP;
}

/* Only on the level, and between two columns that could each be walked into on the level. */
static bool cut_corner(const Pillar *here, int side, Spot from, Move *move) {
    const int *first = SIDES[side];
    const int *second = SIDES[(side + 1) % 4];
    Pillar next =
        pillar_at(here->survey, here->x + first[0] + second[0], here->z + first[1] + second[1]);
    *move = (Move){.level = from.feet, .cost = COST_DIAGONAL};
    return is_clear(&next, ZONE_ALL, from.feet, from.feet + BODY) && come_down(&next, from, move) &&
           move->to.feet == from.feet;
}

static bool climb(const Pillar *here, Spot from, Move *move) {
    int y = block_of(from.feet);
    *move = (Move){.level = (y + 1) * SIXTEENTHS, .cost = COST_CLIMB};
    return block_in(here, y)->traits & HOLDS && block_in(here, y + 1)->traits & HOLDS &&
           is_clear(here, ZONE_MIDDLE, from.feet, move->level + BODY) &&
           come_down(here, from, move);
}

static bool sink(const Pillar *here, Spot from, Move *move) {
    *move = (Move){.level = from.feet - 1, .cost = COST_CLIMB};
    return from.hangs && come_down(here, from, move);
}

static size_t plain_moves(Survey *survey, Spot from, Move moves[MOST_PLAIN_MOVES]) {
    Pillar here = pillar_at(survey, from.x, from.z);
    if (!here.chunk) {
        return 0;
    }
    size_t count = 0;
    bool is_level[4] = {false};
    bool is_roomy = is_clear(&here, ZONE_ALL, from.feet, from.feet + BODY);
    for (int side = 0; side < 4; side++) {
        Pillar next = pillar_at(survey, from.x + SIDES[side][0], from.z + SIDES[side][1]);
        if (!next.chunk) {
            continue;
        }
        Move *move = &moves[count];
        bool crosses = cross(&here, &next, side, from, move);
        bool is_flat = crosses && move->to.feet == from.feet;
        is_level[side] = is_flat && is_roomy && move->cost < COST_TANGLE &&
                         is_clear(&next, ZONE_ALL, from.feet, from.feet + BODY);
        count += crosses;
        count += !is_flat && leap(&here, &next, side, from, &moves[count]);
    }
    for (int side = 0; side < 4; side++) {
        count += is_level[side] && is_level[(side + 1) % 4] &&
                 cut_corner(&here, side, from, &moves[count]);
    }
    count += climb(&here, from, &moves[count]);
    count += sink(&here, from, &moves[count]);
    return count;
}

static bool leads_to(const Move *moves, size_t count, Spot spot) {
    for (size_t i = 0; i < count; i++) {
        if (spot_equals(moves[i].to, spot)) {
            return true;
        }
    }
    return false;
}

/* Adds the moves that swinging a door, and perhaps a second one after it, would make possible. */
static size_t add_door_moves(Survey *survey, Spot from, const int door[3], const int second[3],
                             Move moves[MOST_MOVES], size_t count) {
    Move others[MOST_PLAIN_MOVES];
    doors_add(&survey->swung, door);
    doors_add(&survey->swung, second);
    size_t other_count = plain_moves(survey, from, others);
    survey->swung.count = 0;
    for (Move *move = others; move < others + other_count && count < MOST_MOVES; move++) {
        if (!move->leaps && !leads_to(moves, count, move->to)) {
            move->cost += door == second ? COST_DOOR : 2 * COST_DOOR;
            move->uses_door = true;
            move->door[AXIS_X] = (int8_t)(door[AXIS_X] - move->to.x);
            move->door[AXIS_Y] = (int8_t)(door[AXIS_Y] - block_of(move->to.feet));
            move->door[AXIS_Z] = (int8_t)(door[AXIS_Z] - move->to.z);
            moves[count++] = *move;
        }
    }
    return count;
}

/* Within arm's length, and not what the body stands on. */
static bool can_swing(const Survey *survey, Spot from, const int door[3]) {
    int distance = abs(door[AXIS_X] - from.x) + abs(door[AXIS_Z] - from.z);
    int floor = block_of(from.feet - 1);
    return distance <= 1 && door[AXIS_Y] >= floor + (distance == 0) && door[AXIS_Y] <= floor + 4 &&
           !doors_have(&survey->locked, door);
}

size_t moves_from(Survey *survey, Spot from, Move moves[MOST_MOVES]) {
    survey->met.count = 0;
    size_t count = plain_moves(survey, from, moves);
    const int *doors[MOST_DOORS];
    size_t door_count = 0;
    for (size_t i = 0; i < survey->met.count; i++) {
        const int *door = survey->met.cells[i];
        if (can_swing(survey, from, door)) {
            doors[door_count++] = door;
            count = add_door_moves(survey, from, door, door, moves, count);
        }
    }
    /* From within one door, the way on may lead straight through the next. */
    for (size_t i = 0; i < door_count; i++) {
        bool is_here = doors[i][AXIS_X] == from.x && doors[i][AXIS_Z] == from.z;
        for (size_t k = 0; is_here && k < door_count; k++) {
            count = k == i ? count : add_door_moves(survey, from, doors[i], doors[k], moves, count);
        }
    }
    return count;
}

void move_door(const Move *move, int cell[3]) {
    cell[AXIS_X] = move->to.x + move->door[AXIS_X];
    cell[AXIS_Y] = block_of(move->to.feet) + move->door[AXIS_Y];
    cell[AXIS_Z] = move->to.z + move->door[AXIS_Z];
}

/* The middle of the body may be over a drop, or in the same block as a fence post. */
Spot moves_start(Survey *survey, const Body *body) {
    static const int corners[][2] = {{0, 0}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}};
    const double *at = body->position;
    int feet = (int)ceil(at[AXIS_Y] * SIXTEENTHS - 1e-3);
    Spot best = {(int)floor(at[AXIS_X]), (int)floor(at[AXIS_Z]), feet, false};
    int least_gap = INT_MAX;
    for (size_t i = 0; i < sizeof corners / sizeof corners[0]; i++) {
        double reach = PLAYER_HALF_WIDTH - 1e-3;
        Pillar pillar = pillar_at(survey, (int)floor(at[AXIS_X] + corners[i][0] * reach),
                                  (int)floor(at[AXIS_Z] + corners[i][1] * reach));
        Spot spot;
        int cost = 0;
        if (is_clear(&pillar, ZONE_MIDDLE, feet + STEP, feet + BODY) &&
            settle(&pillar, feet + STEP, &spot) && abs(spot.feet - feet) < least_gap &&
            pay_for(&pillar, spot.feet, feet + BODY, &cost)) {
            best = spot;
            least_gap = abs(spot.feet - feet);
        }
    }
    return best;
}

void spot_position(Spot spot, double position[3]) {
    position[AXIS_X] = spot.x + 0.5;
    position[AXIS_Y] = (double)spot.feet / SIXTEENTHS;
    position[AXIS_Z] = spot.z + 0.5;
}
