#include "minecraft/world/scan.h"

static bool is_cube(const Shape *shape) {
    bool fills = shape->count == 1;
    for (int axis = 0; fills && axis < 3; axis++) {
        fills = shape->boxes[0].min[axis] <= 0 && shape->boxes[0].max[axis] >= 1;
    }
    return fills;
}

static bool is_uncovered(const World *world, const int position[3]) {
    for (int face = 0; face < 6; face++) {
        int beside[3] = {position[AXIS_X], position[AXIS_Y], position[AXIS_Z]};
        beside[face / 2] += face % 2 ? 1 : -1;
        StateId state;
        if (beside[AXIS_Y] >= world->dimension.min_y &&
            world_get_sent(world, beside[AXIS_X], beside[AXIS_Y], beside[AXIS_Z], &state) &&
            !is_cube(blocks_collision(world->blocks, state))) {
            return true;
        }
    }
    return false;
}

/* The place in the list that a new sighting would have to take from another, or a free one. */
static size_t rival_of(const Scan *scan, const Block *block) {
    for (size_t i = 0; !scan->wanted && i < scan->count; i++) {
        if (scan->sightings[i].block == block) {
            return i;
        }
    }
    return scan->count < scan->limit ? scan->count : scan->limit - 1;
}

static void consider(Scan *scan, const World *world, const Sighting *sighting) {
    Sighting *list = scan->sightings;
    size_t place = rival_of(scan, sighting->block);
    bool is_free = place == scan->count;
    if ((!is_free && list[place].squared_distance <= sighting->squared_distance) ||
        !is_uncovered(world, sighting->position)) {
        return;
    }
    scan->count += is_free;
    for (; place > 0 && list[place - 1].squared_distance > sighting->squared_distance; place--) {
        list[place] = list[place - 1];
    }
    list[place] = *sighting;
}

static void look_at(Scan *scan, const World *world, int dx, int dy, int dz) {
    const int *centre = scan->centre;
    Sighting sighting = {
        .position = {centre[AXIS_X] + dx, centre[AXIS_Y] + dy, centre[AXIS_Z] + dz},
        .squared_distance = dx * dx + dy * dy + dz * dz,
    };
    const int *at = sighting.position;
    StateId state;
    if (sighting.squared_distance > scan->radius * scan->radius ||
        !world_get_sent(world, at[AXIS_X], at[AXIS_Y], at[AXIS_Z], &state) || state == STATE_AIR) {
        return;
    }
    sighting.block = blocks_block(world->blocks, state);
    if (scan->wanted ? sighting.block == scan->wanted : sighting.block->name != NULL) {
        consider(scan, world, &sighting);
    }
}

void scan_run(Scan *scan, const World *world) {
    int radius = scan->radius;
    scan->count = 0;
    for (int dy = -radius; dy <= radius; dy++) {
        for (int dz = -radius; dz <= radius; dz++) {
            for (int dx = -radius; dx <= radius; dx++) {
                look_at(scan, world, dx, dy, dz);
            }
        }
    }
}
