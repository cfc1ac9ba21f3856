/* Journeys are walked with the real physics, so a path that cannot be followed fails here. */
#include "minecraft/world/journey.h"
#include "terrain.h"

#include <uv.h>

static World world;
static Journey journey;
static Walk walk;
static Body body;
static int clicks;
static int guarded_x = 99; /* no door in this row opens */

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
    clicks = 0;
    walk = (Walk){.tick_limit = 4000, .has_target = true, .target = {x, y, z}, .reach = 0.1};
}

static void swing(int x, int y, int z) {
    StateId state;
    world_get_sent(&world, x, y, z, &state);
    bool is_open = blocks_material(world.blocks, state).is_open;
    world_set(&world, x, y, z,
              blocks_with(world.blocks, state, "open", is_open ? "false" : "true"));
}

/* As a server that takes its time, and longer for the upper half of a door. */
static void answer_knock(void) {
    Knock *knock = &journey.knock;
    const int *at = knock->cell;
    clicks += knock->is_due;
    CHECK(!knock->is_due || !body.is_sneaking);
    knock->is_due = false;
    bool is_door = world_material(&world, at[0], at[1], at[2]).family == FAMILY_DOOR;
    if (at[0] != guarded_x && (knock->ticks == 3 || (knock->ticks == 5 && is_door))) {
        swing(at[0], at[1] + (knock->ticks == 5), at[2]);
    }
}

/* On no tick may the body be hurt, by a block or by a fall. */
static WalkOutcome go_on(int ticks) {
    WalkOutcome outcome = WALK_GOING;
    double footing = body.position[AXIS_Y];
    while (outcome == WALK_GOING && ticks-- > 0) {
        outcome = journey_tick(&journey, &walk, &body, &world);
        uv_run(uv_default_loop(), UV_RUN_DEFAULT);
        answer_knock();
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
    CHECK(through(1, 1, 1, "cobweb", "") == WALK_ARRIVED);
    CHECK(through(1, 1, 1, "fire", "") == WALK_NO_WAY);
    CHECK(through(0, 0, 1, "lava", "") == WALK_NO_WAY);
    CHECK(through(0, 0, 2, "magma_block", "") == WALK_NO_WAY);
    CHECK(through(-9, 0, 1, "air", "") == WALK_ARRIVED);
    CHECK(through(-9, 0, 2, "air", "") == WALK_NO_WAY);
    CHECK(through(-9, 0, 5, "water", "level=0") == WALK_ARRIVED);
    CHECK(through(0, 0, 5, "blue_ice", "") == WALK_ARRIVED);
}

static void put_door(int x, int z, const char *name, const char *facing, const char *open) {
    for (int y = 1; y <= 2; y++) {
        char properties[64];
        snprintf(properties, sizeof properties, "facing=%s,half=%s,hinge=left,open=%s", facing,
                 y == 1 ? "lower" : "upper", open);
        put(x, y, z, x, y, z, name, properties);
    }
}

/* Gives the number of clicks, or -1 if it did not arrive. */
static int through_door(const char *name, const char *facing, const char *open) {
    start_in_corridor();
    put_door(0, 4, name, facing, open);
    return go_to(0.5, 1, 12.5) == WALK_ARRIVED ? clicks : -1;
}

static void test_doors(void) {
    CHECK(through_door("oak_door", "north", "true") == 0);
    CHECK(through_door("oak_door", "north", "false") == 1);
    CHECK(through_door("oak_door", "south", "false") == 1);
    CHECK(through_door("oak_door", "east", "true") == 1);
    CHECK(through_door("iron_door", "north", "true") == 0);
    CHECK(through_door("iron_door", "north", "false") == -1 && clicks == 0);
    const char *gate = "facing=north,in_wall=false,open=false";
    CHECK(through(1, 1, 1, "oak_fence_gate", gate) == WALK_ARRIVED && clicks == 1);
    CHECK(through(1, 1, 3, "oak_fence_gate", gate) == WALK_ARRIVED && clicks == 3);
    const char *shut = "facing=east,half=bottom,open=false,powered=false,waterlogged=false";
    CHECK(through(2, 2, 1, "iron_trapdoor", shut) == WALK_ARRIVED && clicks == 0);
    start_in_corridor();
    put(0, 2, 4, 0, 2, 4, "oak_trapdoor", shut);
    put(0, 3, 4, 0, 9, 4, "stone", "");
    set_out(0.5, 1, 12.5);
    walk.sneaks = true;
    CHECK(go_on(1000) == WALK_ARRIVED && clicks == 1);

    guarded_x = 0;
    CHECK(through_door("oak_door", "north", "false") == -1 && clicks == 1);
    CHECK(journey.locked.count == 1 && journey.locked.cells[0][AXIS_Z] == 4);
    make_flat_world(&world, 1, "minecraft:stone");
    put(-16, 1, 4, 15, 3, 4, "stone", "");
    put_door(0, 4, "oak_door", "north", "false");
    put_door(6, 4, "oak_door", "north", "false");
    body = (Body){.position = {0.5, 1, 0.5}};
    CHECK(go_to(0.5, 1, 8.5) == WALK_ARRIVED && clicks == 2);
    guarded_x = 99;
}

static void test_hatch(void) {
    start_in_corridor();
    put(0, 5, 0, 0, 5, 12, "stone", "");
    put(0, 1, 4, 0, 4, 4, "stone", "");
    put(0, 1, 3, 0, 4, 3, "ladder", "facing=north,waterlogged=false");
    const char *shut = "facing=north,half=top,open=false,powered=false,waterlogged=false";
    put(0, 5, 3, 0, 5, 3, "oak_trapdoor", shut);
    if (rules_have(world.rules, RULE_NO_TRAPDOOR_LADDERS)) {
        CHECK(go_to(0.5, 6, 8.5) == WALK_NO_WAY);
        return;
    }
    CHECK(go_to(0.5, 6, 8.5) == WALK_ARRIVED && clicks == 1);
    put(0, 5, 3, 0, 5, 3, "oak_trapdoor", shut);
    CHECK(go_to(0.5, 6, 0.5) == WALK_ARRIVED && clicks == 0);
    CHECK(go_to(0.5, 1, 0.5) == WALK_ARRIVED && clicks == 1);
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
        {"chest", "type=single,waterlogged=false"},
        {"oak_fence_gate", "facing=east,in_wall=false,open=false"},
        {"oak_trapdoor", "facing=east,half=top,open=false,powered=false,waterlogged=false"},
        {"oak_trapdoor", "facing=south,half=bottom,open=true,powered=false,waterlogged=false"},
        {"honey_block", ""},
        {"scaffolding", "bottom=false,distance=0,waterlogged=false"},
    };
    int known_things = COUNT_OF(things) - (terrain_release ? 2 : 0);
    make_flat_world(&world, 1, "minecraft:stone");
    put(-16, -1, -16, 15, -1, 15, "stone", "");
    for (int i = 0; i < 150; i++) {
        int x = random_below(32) - 16;
        int z = random_below(32) - 16;
        put(x, 1, z, x + random_below(3), 1 + random_below(3), z + random_below(3), "stone", "");
    }
    for (int i = 0; i < 250; i++) {
        const char *const *thing = things[random_below(known_things)];
        int x = random_below(32) - 16;
        int y = random_below(4);
        int z = random_below(32) - 16;
        put(x, y, z, x, y, z, thing[0], thing[1]);
    }
    put(0, 0, 0, 0, 0, 0, "stone", "");
    put(0, 1, 0, 0, 9, 0, "air", "");
    body = (Body){.position = {0.5, 1, 0.5}};
}

static void test_rough_ground(int rounds) {
    int arrivals = 0;
    int stuck = 0;
    for (int round = 0; round < rounds; round++) {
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
    CHECK(arrivals > rounds / 3 && stuck == 0);
}

int main(void) {
    use_committed_pack();
    static const char *const releases[] = {NULL, "1.8.8", "1.12.2"};
    for (size_t i = 0; i < COUNT_OF(releases); i++) {
        terrain_release = releases[i];
        test_obstacles();
        test_doors();
        test_hatch();
        test_ladders_and_drops();
        test_diving();
        test_changes();
        test_rough_ground(terrain_release ? 150 : 600);
    }
    journey_clear(&journey);
    world_clear(&world);
    return 0;
}
