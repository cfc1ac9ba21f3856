/* Journeys are walked with the real physics, so a path that cannot be followed fails here. */
#include "minecraft/world/journey.h"
#include "terrain.h"

#include <uv.h>

static World world;
static Journey journey;
static Walk walk;
static Body body;

static void put(int x0, int y0, int z0, int x1, int y1, int z1, const char *name,
                const char *properties) {
    char key[64];
    snprintf(key, sizeof key, "minecraft:%s", name);
    fill(&world, (int[]){x0, y0, z0}, (int[]){x1, y1, z1}, key, properties);
}

static bool touches(MaterialKind kind) {
    Box box = body_box(&body);
    for (Cells cells = cells_of(&box, 1e-3); cells_next(&cells);) {
        if (world_material(&world, cells.at[0], cells.at[1], cells.at[2]).kind == kind) {
            return true;
        }
    }
    return false;
}

static void set_out(double x, double y, double z) {
    journey_clear(&journey);
    walk = (Walk){.tick_limit = 4000, .has_target = true, .target = {x, y, z}, .reach = 0.1};
}

/* On no tick may the body be hurt, by a block or by a fall. */
static WalkOutcome go_on(int ticks) {
    WalkOutcome outcome = WALK_GOING;
    double footing = body.position[AXIS_Y];
    while (outcome == WALK_GOING && ticks-- > 0) {
        outcome = journey_tick(&journey, &walk, &body, &world);
        uv_run(uv_default_loop(), UV_RUN_DEFAULT);
        CHECK(!touches(MATERIAL_HARMFUL));
        bool is_wet =
            world_material(&world, (int)floor(body.position[AXIS_X]),
                           (int)floor(body.position[AXIS_Y]), (int)floor(body.position[AXIS_Z]))
                .fluid;
        CHECK(!body.on_ground || is_wet || footing - body.position[AXIS_Y] <= 3.001);
        footing = physics_is_supported(&body, &world) ? body.position[AXIS_Y] : footing;
    }
    return outcome;
}

static WalkOutcome go_to(double x, double y, double z) {
    set_out(x, y, z);
    return go_on(walk.tick_limit);
}

/* One block wide, from z = 0 to z = 12, so that the only way leads through what a test builds. */
static void start_in_corridor(void) {
    make_flat_world(&world, 1, "minecraft:stone");
    put(-1, -12, -1, 1, 20, 13, "stone", "");
    put(0, 1, 0, 0, 20, 12, "air", "");
    body = (Body){.position = {0.5, 1, 0.5}};
}

static WalkOutcome through(int low, int high, int length, const char *name,
                           const char *properties) {
    start_in_corridor();
    put(0, low, 4, 0, high, 3 + length, name, properties);
    return go_to(0.5, 1, 12.5);
}

static void test_obstacles(void) {
    CHECK(through(1, 1, 1, "stone", "") == WALK_ARRIVED);
    CHECK(through(1, 2, 1, "stone", "") == WALK_NO_WAY);
    CHECK(path_spot(&journey.path, journey.path.count).z == 3);
    CHECK(through(2, 9, 1, "stone", "") == WALK_NO_WAY);
    CHECK(through(3, 9, 1, "stone", "") == WALK_ARRIVED);
    CHECK(through(1, 1, 1, "oak_fence", "") == WALK_NO_WAY);
    CHECK(through(1, 1, 1, "cauldron", "") == WALK_ARRIVED);
    CHECK(through(1, 2, 1, "oak_door", "facing=north,half=upper,hinge=left,open=true") ==
          WALK_ARRIVED);
    CHECK(through(1, 2, 1, "oak_door", "facing=north,half=upper,hinge=left,open=false") ==
          WALK_NO_WAY);
    CHECK(through(1, 1, 1, "cobweb", "") == WALK_ARRIVED);
    CHECK(through(1, 1, 1, "fire", "") == WALK_NO_WAY);
    CHECK(through(0, 0, 1, "lava", "") == WALK_NO_WAY);
    CHECK(through(0, 0, 2, "magma_block", "") == WALK_NO_WAY);
    CHECK(through(-9, 0, 1, "air", "") == WALK_ARRIVED);
    CHECK(through(-9, 0, 2, "air", "") == WALK_NO_WAY);
    CHECK(through(-9, 0, 5, "water", "level=0") == WALK_ARRIVED);
    CHECK(through(0, 0, 5, "blue_ice", "") == WALK_ARRIVED);
}

static void test_ladders_and_drops(void) {
    start_in_corridor();
    put(0, 1, 4, 0, 8, 6, "stone", "");
    put(0, 1, 3, 0, 8, 3, "ladder", "facing=north,waterlogged=false");
    CHECK(go_to(0.5, 9, 6.5) == WALK_ARRIVED && body.position[AXIS_Y] == 9);
    CHECK(go_to(0.5, 1, 12.5) == WALK_NO_WAY);
    CHECK(go_to(0.5, 1, 0.5) == WALK_ARRIVED);
    put(0, -2, 7, 0, 0, 8, "water", "level=0");
    CHECK(go_to(0.5, 1, 12.5) == WALK_ARRIVED);
}

static void test_diving(void) {
    start_in_corridor();
    put(0, -5, 3, 0, 0, 9, "water", "level=0");
    put(0, -3, 6, 0, 20, 6, "stone", "");
    CHECK(go_to(0.5, 1, 12.5) == WALK_ARRIVED);
}

static void test_changes(void) {
    make_flat_world(&world, 1, "minecraft:stone");
    body = (Body){.position = {0.5, 1, -9.5}};
    set_out(0.5, 1, 9.5);
    CHECK(go_on(20) == WALK_GOING);
    put(8, 1, 0, 8, 2, 0, "stone", "");
    CHECK(go_on(5) == WALK_GOING && journey.searches == 1);
    put(-5, 0, 0, 5, 0, 2, "lava", "");
    CHECK(go_on(400) == WALK_ARRIVED && journey.searches == 2);

    /* A journey that is given up leaves its search to end by itself. */
    set_out(0.5, 1, -9.5);
    journey_tick(&journey, &walk, &body, &world);
    CHECK(journey.errand);
    CHECK(go_to(0.5, 1, 40.5) == WALK_NO_WAY && journey.path.outcome == PATH_PARTIAL);
    CHECK(body.position[AXIS_Z] > 15);
    set_out(0.5, 1, 20.5);
    CHECK(go_on(20) == WALK_GOING);
    world_put_chunk(&world, 0, 1, chunk_retain(world_chunk(&world, 0, -1)));
    CHECK(go_on(100) == WALK_ARRIVED);
}

static void make_rough_world(void) {
    static const char *const things[][2] = {
        {"stone", ""},
        {"oak_slab", "type=bottom,waterlogged=false"},
        {"oak_fence", ""},
        {"oak_stairs", "facing=east,half=bottom,shape=straight,waterlogged=false"},
        {"fire", ""},
        {"ladder", "facing=west,waterlogged=false"},
        {"lava", "level=0"},
        {"water", "level=0"},
        {"soul_sand", ""},
        {"ice", ""},
        {"white_carpet", ""},
        {"honey_block", ""},
        {"chest", "type=single,waterlogged=false"},
    };
    make_flat_world(&world, 1, "minecraft:stone");
    put(-16, -1, -16, 15, -1, 15, "stone", "");
    for (int i = 0; i < 150; i++) {
        int x = random_below(32) - 16;
        int z = random_below(32) - 16;
        put(x, 1, z, x + random_below(3), 1 + random_below(3), z + random_below(3), "stone", "");
    }
    for (int i = 0; i < 250; i++) {
        const char *const *thing = things[random_below(COUNT_OF(things))];
        int x = random_below(32) - 16;
        int y = random_below(4);
        int z = random_below(32) - 16;
        put(x, y, z, x, y, z, thing[0], thing[1]);
    }
    put(0, 0, 0, 0, 0, 0, "stone", "");
    put(0, 1, 0, 0, 9, 0, "air", "");
    body = (Body){.position = {0.5, 1, 0.5}};
}

static void test_rough_ground(void) {
    int arrivals = 0;
    int stuck = 0;
    for (int round = 0; round < 600; round++) {
        if (round % 5 == 0) {
            make_rough_world();
        }
        set_out(random_below(32) - 15.5, 1 + random_below(3), random_below(32) - 15.5);
        walk.sprints = round % 2;
        WalkOutcome outcome = go_on(walk.tick_limit);
        CHECK(outcome != WALK_OUT_OF_TIME);
        arrivals += outcome == WALK_ARRIVED;
        stuck += outcome == WALK_STUCK;
    }
    CHECK(arrivals > 200 && stuck == 0);
}

int main(void) {
    use_committed_pack();
    test_obstacles();
    test_ladders_and_drops();
    test_diving();
    test_changes();
    test_rough_ground();
    journey_clear(&journey);
    world_clear(&world);
    return 0;
}
