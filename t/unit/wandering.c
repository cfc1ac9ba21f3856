/* A body wanders about seeded terrains, and must never get into a block.
 *
 * With a seed and a release as its arguments, this prints the terrains and every tick as lines of
 * JSON, for t/motion/agreement.js to repeat with prismarine-physics. */
#include "minecraft/world/physics.h"
#include "terrain.h"

enum {
    RADIUS = 8,
    TOP = 12,
    TICKS = 3000
};

typedef struct {
    const char *name;
    const char *ground;
    const char *scattered[6]; /* in any of their states */
    const char *fluid;
    const char *since; /* the first release with its blocks */
    bool never_jumps;
    bool sneaks;
    bool has_effects;
} Terrain;

static const Terrain TERRAINS[] = {
    {"blocks", "stone", .scattered = {"stone"}},
    {"shapes", "stone", .scattered = {"oak_slab", "oak_stairs", "oak_fence", "snow", "oak_door"}},
    {"ice", "ice", .scattered = {"blue_ice", "stone"}},
    {"soul sand", "soul_sand", .never_jumps = true},
    {"slime", "slime_block", .scattered = {"slime_block"}},
    {"ladders", "stone", .scattered = {"ladder", "vine", "stone"}},
    {"cobwebs", "stone", .scattered = {"cobweb"}},
    {"bubbles", "stone", .scattered = {"stone"}, .fluid = "bubble_column", .since = "1.16.5"},
    {"water", "stone", .scattered = {"stone"}, .fluid = "water"},
    {"lava", "stone", .scattered = {"stone"}, .fluid = "lava"},
    {"sneaking", "stone", .sneaks = true},
    {"effects", "stone", .scattered = {"stone"}, .has_effects = true},
};

static World world;
static bool is_printing;

static bool is_inside_a_block(const Body *body) {
    const double *at = body->position;
    const double low[] = {at[AXIS_X] - 0.299, at[AXIS_Y] + 0.001, at[AXIS_Z] - 0.299};
    const double high[] = {at[AXIS_X] + 0.299, at[AXIS_Y] + 1.799, at[AXIS_Z] + 0.299};
    for (int i = 0; i < 3 * 3 * 4; i++) {
        int cell[] = {(int)floor(at[AXIS_X]) + i % 3 - 1, (int)floor(at[AXIS_Y]) + i / 9 - 1,
                      (int)floor(at[AXIS_Z]) + i / 3 % 3 - 1};
        StateId state;
        world_get(&world, cell[AXIS_X], cell[AXIS_Y], cell[AXIS_Z], &state);
        const Shape *shape = blocks_collision(world.blocks, state);
        for (size_t k = 0; k < shape->count; k++) {
            int overlaps = 0;
            for (int axis = 0; axis < 3; axis++) {
                overlaps += high[axis] - cell[axis] > shape->boxes[k].min[axis] &&
                            low[axis] - cell[axis] < shape->boxes[k].max[axis];
            }
            if (overlaps == 3) {
                return true;
            }
        }
    }
    return false;
}

static void put(int x, int y, int z, const char *name, bool in_any_state) {
    char key[64];
    snprintf(key, sizeof key, "minecraft:%s", name);
    const Block *block = blocks_by_name(world.blocks, key);
    StateId state;
    do {
        state = block->first_state + (in_any_state ? random_below((int)block->state_count) : 0);
    } while (in_any_state && blocks_material(world.blocks, state).fluid);
    world_set(&world, x, y, z, state);
}

/* When all are there, since an old version shapes each by its neighbours. */
static void print_blocks(void) {
    Box all = {.min = {-RADIUS, -1, -RADIUS}, .max = {RADIUS, TOP, RADIUS}};
    for (Cells cells = cells_of(&all, 0); cells_next(&cells);) {
        const int *at = cells.at;
        StateId state;
        world_get(&world, at[AXIS_X], at[AXIS_Y], at[AXIS_Z], &state);
        printf("{\"block\":[%d,%d,%d],\"state\":%d}\n", at[AXIS_X], at[AXIS_Y], at[AXIS_Z], state);
    }
}

static void build_column(const Terrain *terrain, int x, int z) {
    bool is_wall = abs(x) == RADIUS || abs(z) == RADIUS;
    /* The library makes still water flow under an overhang. */
    int highest = terrain->fluid ? 1 : 3;
    for (int y = -1; y <= TOP; y++) {
        const char *thing = terrain->scattered[random_below(6)];
        if (is_wall || y == TOP) {
            put(x, y, z, "stone", false);
        } else if (y <= 0) {
            put(x, y, z, terrain->ground, false);
        } else if (thing && y <= highest && (x != 0 || z != 0) && random_below(y * 2) == 0) {
            put(x, y, z, thing, true);
        } else if (terrain->fluid) {
            put(x, y, z, terrain->fluid, false);
        }
    }
}

static void print_tick(const Body *body, Controls controls) {
    const double *at = body->position;
    const double *speed = body->velocity;
    const Condition *condition = body->condition;
    printf("{\"yaw\":%.9g,\"forward\":%g,\"jump\":%d,\"sneak\":%d,\"sprint\":%d,", body->yaw,
           controls.forward, controls.jump, controls.sneak, body->is_sprinting);
    printf("\"speed\":%.17g,\"jumpBoost\":%d,\"levitation\":%d,\"slowFalling\":%d,",
           condition->attributes[ATTRIBUTE_MOVEMENT_SPEED], condition->effects[EFFECT_JUMP_BOOST],
           condition->effects[EFFECT_LEVITATION], condition->effects[EFFECT_SLOW_FALLING]);
    printf("\"pos\":[%.17g,%.17g,%.17g],\"vel\":[%.17g,%.17g,%.17g],", at[0], at[1], at[2],
           speed[0], speed[1], speed[2]);
    printf("\"onGround\":%d,\"blocked\":%d,\"inWeb\":%d,\"jumpTicks\":%d}\n", body->on_ground,
           body->is_blocked, body->tangle != NULL, body->jump_delay);
}

static void change_condition(Condition *condition) {
    condition->attributes[ATTRIBUTE_MOVEMENT_SPEED] = 0.04 * (1 + random_below(5));
    condition->effects[EFFECT_JUMP_BOOST] = random_below(3);
    condition->effects[EFFECT_LEVITATION] = random_below(5) == 0 ? 1 + random_below(3) : 0;
    condition->effects[EFFECT_SLOW_FALLING] = random_below(3) == 0;
}

static void wander(const Terrain *terrain) {
    Condition condition = USUAL_CONDITION;
    Body body = {.position = {0.5, 5, 0.5}, .condition = &condition};
    Controls controls = {0};
    double travelled = 0;
    for (int tick = 0; tick < TICKS; tick++) {
        if (random_below(12) == 0) {
            body.yaw = (float)random_below(3600) / 10;
            controls = (Controls){.forward = random_below(8) != 0,
                                  .jump = !terrain->never_jumps && random_below(3) == 0,
                                  .sneak = terrain->sneaks && random_below(2),
                                  .sprint = random_below(2)};
        }
        if (terrain->has_effects && tick % 30 == 0) {
            change_condition(&condition);
        }
        double x = body.position[AXIS_X];
        physics_tick(&body, controls, &world);
        travelled += fabs(body.position[AXIS_X] - x);
        CHECK(!is_inside_a_block(&body));
        if (is_printing) {
            print_tick(&body, controls);
        }
    }
    CHECK(travelled > 10);
}

int main(int argc, char **argv) {
    use_committed_pack();
    is_printing = argc > 2;
    terrain_release = is_printing ? argv[2] : NULL;
    random_state = is_printing ? strtoull(argv[1], NULL, 10) * 2 + 1 : random_state;
    for (const Terrain *terrain = TERRAINS; terrain < TERRAINS + COUNT_OF(TERRAINS); terrain++) {
        if (is_printing && terrain->since &&
            version_by_release(terrain_release)->number <
                version_by_release(terrain->since)->number) {
            continue;
        }
        make_flat_world(&world, 1, "minecraft:air");
        if (is_printing) {
            printf("{\"terrain\":\"%s\"}\n", terrain->name);
        }
        for (int x = -RADIUS; x <= RADIUS; x++) {
            for (int z = -RADIUS; z <= RADIUS; z++) {
                build_column(terrain, x, z);
            }
        }
        if (is_printing) {
            print_blocks();
        }
        wander(terrain);
    }
    world_clear(&world);
    return 0;
}
