#include "minecraft/world/neighbours.h"

#include <string.h>

static const char *const SIDE_NAMES[] = {"north", "east", "south", "west"};
static const int SIDE_STEPS[][2] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};

/* A block as it was sent, with its place. */
typedef struct {
    const World *world;
    int x;
    int y;
    int z;
    StateId state;
    Material material;
} Sent;

static Sent sent_at(const World *world, int x, int y, int z) {
    StateId state;
    world_get_sent(world, x, y, z, &state);
    return (Sent){world, x, y, z, state, blocks_material(world->blocks, state)};
}

static Sent beside(const Sent *block, Side side) {
    return sent_at(block->world, block->x + SIDE_STEPS[side][0], block->y,
                   block->z + SIDE_STEPS[side][1]);
}

static Sent above(const Sent *block, int distance) {
    return sent_at(block->world, block->x, block->y + distance, block->z);
}

static Side turned(Side side, int quarters_clockwise) {
    return (side + quarters_clockwise) % SIDE_COUNT;
}

static bool is_across(Side side, Side other) {
    return (side + other) % 2 == 1;
}

static const Block *block_of(const Sent *block) {
    return blocks_block(block->world->blocks, block->state);
}

static bool is_named(const Sent *block, const char *name) {
    return block_of(block)->name && strcmp(block_of(block)->name, name) == 0;
}

static void set(Sent *block, const char *property, const char *value) {
    block->state = blocks_with(block->world->blocks, block->state, property, value);
}

static void set_flag(Sent *block, const char *property, bool truth) {
    set(block, property, truth ? "true" : "false");
}

static bool is_cube(const Sent *block) {
    const Shape *shape = blocks_collision(block->world->blocks, block->state);
    bool is_full = shape->count == 1;
    for (int axis = 0; axis < 3 && is_full; axis++) {
        is_full = shape->boxes->min[axis] == 0 && shape->boxes->max[axis] == 1;
    }
    return is_full;
}

/* Whether a fence, wall or pane reaches out to that side. */
static bool joins(const Sent *block, Side side) {
    Sent other = beside(block, side);
    bool is_pane = block->material.family == FAMILY_PANE;
    bool is_plain = rules_have(block->world->rules, RULE_PLAIN_CONNECTIONS);
    switch (other.material.family) {
    case FAMILY_GATE:
        return !is_pane && (is_plain || is_across(other.material.facing, side));
    case FAMILY_STAIRS:
        return !is_plain && other.material.facing == turned(side, 2);
    case FAMILY_GLASS:
        return is_pane;
    case FAMILY_LEAVES:
        return is_pane && is_plain;
    case FAMILY_TNT:
        return !is_plain;
    case FAMILY_SOUL_SAND:
        return true;
    case FAMILY_UNJOINABLE:
        return false;
    default:
        return other.material.family == block->material.family || is_cube(&other);
    }
}

static void complete_fence(Sent *fence) {
    for (Side side = 0; side < SIDE_COUNT; side++) {
        set_flag(fence, SIDE_NAMES[side], joins(fence, side));
    }
}

static void complete_wall(Sent *wall) {
    bool arms[SIDE_COUNT];
    for (Side side = 0; side < SIDE_COUNT; side++) {
        arms[side] = joins(wall, side);
        set(wall, SIDE_NAMES[side], arms[side] ? "low" : "none");
    }
    bool is_straight = arms[SIDE_NORTH] == arms[SIDE_SOUTH] && arms[SIDE_EAST] == arms[SIDE_WEST] &&
                       arms[SIDE_NORTH] != arms[SIDE_EAST];
    set_flag(wall, "up", !is_straight || above(wall, 1).state != STATE_AIR);
}

static void complete_gate(Sent *gate) {
    Side facing = gate->material.facing;
    set_flag(gate, "in_wall",
             beside(gate, turned(facing, 1)).material.family == FAMILY_WALL ||
                 beside(gate, turned(facing, 3)).material.family == FAMILY_WALL);
}

/* Whether there are stairs on that side, the same way up, that face as given. */
static bool has_stairs(const Sent *stairs, Side side, Side facing) {
    Material other = beside(stairs, side).material;
    return other.family == FAMILY_STAIRS && other.is_upper == stairs->material.is_upper &&
           other.facing == facing;
}

/* Stairs turn a corner with those ahead or behind, unless they carry on a row. */
static const char *stairs_shape(const Sent *stairs) {
    Side ahead = stairs->material.facing;
    Side right = turned(ahead, 1);
    Side behind = turned(ahead, 2);
    Side left = turned(ahead, 3);
    bool ends_left = !has_stairs(stairs, left, ahead);
    bool ends_right = !has_stairs(stairs, right, ahead);
    if (ends_right && has_stairs(stairs, ahead, left)) {
        return "outer_left";
    }
    if (ends_left && has_stairs(stairs, ahead, right)) {
        return "outer_right";
    }
    if (ends_left && has_stairs(stairs, behind, left)) {
        return "inner_left";
    }
    return ends_right && has_stairs(stairs, behind, right) ? "inner_right" : "straight";
}

static void borrow(Sent *block, const Sent *from, const char *property) {
    set(block, property, blocks_property(from->world->blocks, from->state, property));
}

static void complete_door(Sent *door) {
    bool is_upper = door->material.is_upper;
    Sent other = above(door, is_upper ? -1 : 1);
    if (block_of(&other) == block_of(door) && other.material.is_upper != is_upper) {
        borrow(door, &other, is_upper ? "facing" : "hinge");
        borrow(door, &other, is_upper ? "open" : "powered");
    }
}

static void complete_chest(Sent *chest) {
    Sent clockwise = beside(chest, turned(chest->material.facing, 1));
    Sent anticlockwise = beside(chest, turned(chest->material.facing, 3));
    if (block_of(&clockwise) == block_of(chest)) {
        set(chest, "type", "left");
    } else if (block_of(&anticlockwise) == block_of(chest)) {
        set(chest, "type", "right");
    }
}

/* Only the lower half says which plant it is. */
static void complete_tall_plant(Sent *plant) {
    Sent below = above(plant, -1);
    if (plant->material.is_upper && below.material.family == FAMILY_TALL_PLANT) {
        plant->state = below.state;
        set(plant, "half", "upper");
    }
}

static void complete_turf(Sent *turf) {
    Sent cover = above(turf, 1);
    if (cover.material.family == FAMILY_SNOW) {
        set_flag(turf, "snowy", true);
    }
}

static bool is_chorus(Sent block) {
    return block.material.family == FAMILY_CHORUS || is_named(&block, "minecraft:chorus_flower");
}

static void complete_chorus(Sent *plant) {
    for (Side side = 0; side < SIDE_COUNT; side++) {
        set_flag(plant, SIDE_NAMES[side], is_chorus(beside(plant, side)));
    }
    Sent below = above(plant, -1);
    set_flag(plant, "up", is_chorus(above(plant, 1)));
    set_flag(plant, "down", is_chorus(below) || is_named(&below, "minecraft:end_stone"));
}

static void complete_stairs(Sent *stairs) {
    set(stairs, "shape", stairs_shape(stairs));
}

StateId neighbours_complete(const World *world, const int cell[3], StateId sent) {
    static void (*const completions[FAMILY_COUNT])(Sent *) = {
        [FAMILY_FENCE] = complete_fence,   [FAMILY_NETHER_FENCE] = complete_fence,
        [FAMILY_PANE] = complete_fence,    [FAMILY_WALL] = complete_wall,
        [FAMILY_GATE] = complete_gate,     [FAMILY_STAIRS] = complete_stairs,
        [FAMILY_DOOR] = complete_door,     [FAMILY_CHEST] = complete_chest,
        [FAMILY_TURF] = complete_turf,     [FAMILY_TALL_PLANT] = complete_tall_plant,
        [FAMILY_CHORUS] = complete_chorus,
    };
    Material material = blocks_material(world->blocks, sent);
    Sent block = {world, cell[AXIS_X], cell[AXIS_Y], cell[AXIS_Z], sent, material};
    if (completions[material.family]) {
        completions[material.family](&block);
    }
    return block.state;
}
