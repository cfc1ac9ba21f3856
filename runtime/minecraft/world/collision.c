#include "minecraft/world/collision.h"

#include <math.h>

Box box_moved(Box box, double x, double y, double z) {
    const double offset[] = {x, y, z};
    for (int axis = 0; axis < 3; axis++) {
        box.min[axis] += offset[axis];
        box.max[axis] += offset[axis];
    }
    return box;
}

void box_stretch(Box *box, int axis, double distance) {
    (distance < 0 ? box->min : box->max)[axis] += distance;
}

Cells cells_of(const Box *box, double margin) {
    Cells cells;
    for (int axis = 0; axis < 3; axis++) {
        cells.at[axis] = cells.low[axis] = (int)floor(box->min[axis] + margin);
        cells.high[axis] = (int)floor(box->max[axis] - margin);
    }
    cells.at[AXIS_X]--;
    return cells;
}

bool cells_next(Cells *cells) {
    for (int axis = 0; axis < 3; axis++) {
        if (cells->at[axis] < cells->high[axis]) {
            cells->at[axis]++;
            return true;
        }
        cells->at[axis] = cells->low[axis];
    }
    return false;
}

/* Fences and walls reach into the block above them. */
static Cells cells_that_may_collide(const Box *box) {
    Box deeper = *box;
    box_stretch(&deeper, AXIS_Y, -0.5);
    return cells_of(&deeper, 0);
}

static bool overlaps_along(const Box *box, const ShapeBox *obstacle, const int cell[3], int axis) {
    return box->max[axis] - cell[axis] > obstacle->min[axis] + TOUCHING &&
           box->min[axis] - cell[axis] < obstacle->max[axis] - TOUCHING;
}

/* Shortens a move along one axis so that it ends at the obstacle. What the box already overlaps
 * does not hold it. */
static double clip(const Box *box, const ShapeBox *obstacle, const int cell[3], int axis,
                   double distance) {
    for (int other = 0; other < 3; other++) {
        if (other != axis && !overlaps_along(box, obstacle, cell, other)) {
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

static const Shape *shape_at(const World *world, const int cell[3]) {
    StateId state;
    if (!world_get(world, cell[AXIS_X], cell[AXIS_Y], cell[AXIS_Z], &state)) {
        state = state_from_wire(-1); /* an unknown state is a cube */
    }
    return blocks_collision(world->blocks, state);
}

static double clip_by_block(const World *world, const Box *box, const int cell[3], int axis,
                            double distance) {
    const Shape *shape = shape_at(world, cell);
    for (size_t i = 0; i < shape->count && distance != 0; i++) {
        double clipped = clip(box, &shape->boxes[i], cell, axis, distance);
        distance = clipped != distance && fabs(clipped) < TOUCHING ? 0 : clipped;
    }
    return distance;
}

double collision_sweep(const World *world, Box *box, int axis, double distance) {
    Box swept = *box;
    box_stretch(&swept, axis, distance);
    Cells cells = cells_that_may_collide(&swept);
    while (distance != 0 && cells_next(&cells)) {
        distance = clip_by_block(world, box, cells.at, axis, distance);
    }
    box->min[axis] += distance;
    box->max[axis] += distance;
    return distance;
}

void collision_sweep_sideways(const World *world, Box *box, const double wanted[3],
                              double moved[3]) {
    int first = fabs(wanted[AXIS_X]) < fabs(wanted[AXIS_Z]) ? AXIS_Z : AXIS_X;
    int second = first == AXIS_X ? AXIS_Z : AXIS_X;
    moved[first] = collision_sweep(world, box, first, wanted[first]);
    moved[second] = collision_sweep(world, box, second, wanted[second]);
}

bool collision_is_free(const World *world, Box box) {
    for (Cells cells = cells_that_may_collide(&box); cells_next(&cells);) {
        const Shape *shape = shape_at(world, cells.at);
        for (size_t i = 0; i < shape->count; i++) {
            if (overlaps_along(&box, &shape->boxes[i], cells.at, AXIS_X) &&
                overlaps_along(&box, &shape->boxes[i], cells.at, AXIS_Y) &&
                overlaps_along(&box, &shape->boxes[i], cells.at, AXIS_Z)) {
                return false;
            }
        }
    }
    return true;
}
