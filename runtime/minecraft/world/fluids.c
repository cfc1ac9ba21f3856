#include "minecraft/world/fluids.h"

#include <math.h>

static const double MARGIN = 0.001;
static const double FULL_PULL_DEPTH = 0.4;
static const double WATERFALL_PULL = 6;
static const double UNFELT_HEIGHT = 0.4F;
static const double UNFELT_IN_LAVA = 0.1F;
static const float SOURCE_HEIGHT = 8.0F / 9;

enum {
    FALLING_LEVEL = 8
};

/* Zero when the block holds none of that fluid. */
static float height_in(Material material, Fluid fluid) {
    int ninths = material.level >= FALLING_LEVEL ? 8 : 8 - material.level;
    return material.fluid == fluid ? (float)ninths / 9 : 0;
}

static bool is_solid(const World *world, int x, int y, int z) {
    StateId state;
    world_get(world, x, y, z, &state);
    return blocks_collision(world->blocks, state)->count > 0;
}

static void normalise(double vector[3]) {
    double length = hypot(hypot(vector[AXIS_X], vector[AXIS_Z]), vector[AXIS_Y]);
    for (int axis = 0; axis < 3; axis++) {
        vector[axis] = length < 1e-4 ? 0 : vector[axis] / length;
    }
}

/* How far the surface drops towards a neighbour, or over the edge that the neighbour is. */
static float slope_to(const World *world, Material from, int x, int y, int z) {
    Material beside = world_material(world, x, y, z);
    float height = height_in(from, from.fluid);
    if (beside.fluid == from.fluid) {
        return height - height_in(beside, from.fluid);
    }
    float below = height_in(world_material(world, x, y - 1, z), from.fluid);
    bool spills = !beside.fluid && below > 0 && !is_solid(world, x, y, z);
    return spills ? height - (below - SOURCE_HEIGHT) : 0;
}

static void flow_in(const World *world, const int cell[3], Material material, double flow[3]) {
    static const int sides[][2] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};
    bool is_by_a_wall = false;
    for (int side = 0; side < 4; side++) {
        int x = cell[AXIS_X] + sides[side][0];
        int y = cell[AXIS_Y];
        int z = cell[AXIS_Z] + sides[side][1];
        double slope = slope_to(world, material, x, y, z);
        flow[AXIS_X] += sides[side][0] * slope;
        flow[AXIS_Z] += sides[side][1] * slope;
        is_by_a_wall |= is_solid(world, x, y, z) || is_solid(world, x, y + 1, z);
    }
    normalise(flow);
    if (material.level >= FALLING_LEVEL && is_by_a_wall) {
        flow[AXIS_Y] = -WATERFALL_PULL;
        normalise(flow);
    }
}

/* Zero or less when the fluid in that block does not reach up to `bottom`. */
static double depth_over(const World *world, const int cell[3], Material material, double bottom) {
    Material above = world_material(world, cell[AXIS_X], cell[AXIS_Y] + 1, cell[AXIS_Z]);
    double height = above.fluid == material.fluid ? 1 : height_in(material, material.fluid);
    return cell[AXIS_Y] + height - bottom;
}

bool fluids_are_in(const World *world, Box box) {
    for (Cells cells = cells_of(&box, 0); cells_next(&cells);) {
        if (world_material(world, cells.at[AXIS_X], cells.at[AXIS_Y], cells.at[AXIS_Z]).fluid) {
            return true;
        }
    }
    return false;
}

Immersion fluids_immersion(const World *world, Box box, Fluid fluid) {
    Immersion immersion = {0};
    int count = 0;
    for (Cells cells = cells_of(&box, MARGIN); cells_next(&cells);) {
        const int *at = cells.at;
        Material material = world_material(world, at[AXIS_X], at[AXIS_Y], at[AXIS_Z]);
        double depth =
            material.fluid == fluid ? depth_over(world, at, material, box.min[AXIS_Y] + MARGIN) : 0;
        if (depth > 0) {
            immersion.depth = fmax(immersion.depth, depth);
            double pull = immersion.depth < FULL_PULL_DEPTH ? immersion.depth : 1;
            double flow[3] = {0};
            flow_in(world, at, material, flow);
            for (int axis = 0; axis < 3; axis++) {
                immersion.current[axis] += flow[axis] * pull;
            }
            count++;
        }
    }
    for (int axis = 0; axis < 3 && count > 0; axis++) {
        immersion.current[axis] /= count;
    }
    return immersion;
}

/* Only the middle of the body counts, and the fluid fills its blocks. */
Immersion fluids_simple_immersion(const World *world, Box box, Fluid fluid) {
    for (int axis = 0; axis < 3; axis++) {
        double rim = axis == AXIS_Y ? UNFELT_HEIGHT : fluid == FLUID_LAVA ? UNFELT_IN_LAVA : 0;
        box.min[axis] += rim;
        box.max[axis] -= rim;
    }
    Immersion immersion = {0};
    for (Cells cells = cells_of(&box, fluid == FLUID_WATER ? MARGIN : 0); cells_next(&cells);) {
        const int *at = cells.at;
        Material material = world_material(world, at[AXIS_X], at[AXIS_Y], at[AXIS_Z]);
        double flow[3] = {0};
        if (material.fluid == fluid) {
            immersion.depth = 1;
            flow_in(world, at, material, flow);
        }
        for (int axis = 0; axis < 3 && fluid == FLUID_WATER; axis++) {
            immersion.current[axis] += flow[axis];
        }
    }
    normalise(immersion.current);
    return immersion;
}
