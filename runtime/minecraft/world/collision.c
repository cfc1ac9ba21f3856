#include "minecraft/world/collision.h"

#include <math.h>

static const double ON_TOP = 1e-5;

static const Shape NOTHING = {0};
static const Shape CUBE = {&(const ShapeBox){.max = {1, 1, 1}}, 1};
static const Shape PACKED_SNOW = {&(const ShapeBox){.max = {1, 0.9F, 1}}, 1};
static const Shape SCAFFOLDING_FLOOR = {&(const ShapeBox){.max = {1, 0.125F, 1}}, 1};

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

static const Shape *scaffolding_shape(const Shape *whole, bool has_floor, double feet,
                                      unsigned tread) {
    if (feet > 1 - ON_TOP && !(tread & TREAD_DESCENDS)) {
        return whole;
    }
    return has_floor && feet > -ON_TOP ? &SCAFFOLDING_FLOOR : &NOTHING;
}

static const Shape *powder_snow_shape(double feet, unsigned tread) {
    if (tread & TREAD_PLUMMETS) {
        return &PACKED_SNOW;
    }
    return feet > 1 - ON_TOP && tread == TREAD_ON_SNOW ? &CUBE : &NOTHING;
}

static const Shape *shape_at(const World *world, const Box *box, const int cell[3]) {
    StateId state;
    if (!world_get(world, cell[AXIS_X], cell[AXIS_Y], cell[AXIS_Z], &state)) {
        return &CUBE;
    }
    if (state == STATE_AIR) {
        return &NOTHING;
    }
    const Shape *shape = blocks_collision(world->blocks, state);
    Material material = blocks_material(world->blocks, state);
    MaterialKind kind = material.kind;
    double feet = box->min[AXIS_Y] - cell[AXIS_Y];
    if (material_is_scaffolding(material)) {
        return scaffolding_shape(shape, kind == MATERIAL_HANGING_SCAFFOLDING, feet, box->tread);
    }
    return kind == MATERIAL_POWDER_SNOW ? powder_snow_shape(feet, box->tread) : shape;
}

static double clip_by_block(const World *world, const Box *box, const int cell[3], int axis,
                            double distance) {
    const Shape *shape = shape_at(world, box, cell);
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
    bool is_z_longer = fabs(wanted[AXIS_X]) < fabs(wanted[AXIS_Z]);
    int first = is_z_longer && !rules_have(world->rules, RULE_X_BEFORE_Z) ? AXIS_Z : AXIS_X;
    int second = first == AXIS_X ? AXIS_Z : AXIS_X;
    moved[first] = collision_sweep(world, box, first, wanted[first]);
    moved[second] = collision_sweep(world, box, second, wanted[second]);
}

bool collision_is_free(const World *world, Box box) {
    for (Cells cells = cells_that_may_collide(&box); cells_next(&cells);) {
        const Shape *shape = shape_at(world, &box, cells.at);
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
