/* The expected figures are the game's well-known ones. */
#include "minecraft/world/walk.h"
#include "terrain.h"

static World world;

static void run(Body *body, Controls controls, int ticks) {
    for (int i = 0; i < ticks; i++) {
        physics_tick(body, controls, &world);
    }
}

/* On new flat ground, facing +z. */
static Body stand_on(const char *ground) {
    make_flat_world(&world, 2, ground);
    Body body = {.position = {0.5, 1, 0.5}};
    run(&body, (Controls){0}, 5);
    CHECK(body.on_ground);
    return body;
}

/* Across the body's way, from z = 3 on. */
static void build(int from_y, int to_y, const char *name, const char *properties) {
    fill(&world, (int[]){-8, from_y, 3}, (int[]){8, to_y, 12}, name, properties);
}

static WalkOutcome finish(Walk *walk, Body *body) {
    WalkOutcome outcome = WALK_GOING;
    while (outcome == WALK_GOING) {
        outcome = walk_tick(walk, body, &world);
    }
    return outcome;
}

static WalkOutcome walk_to(Body *body, double x, double y, double z, double reach) {
    Walk walk = {.tick_limit = 400, .has_target = true, .target = {x, y, z}, .reach = reach};
    return finish(&walk, body);
}

static double blocks_a_second(const char *ground) {
    Body body = stand_on(ground);
    run(&body, (Controls){.forward = 1}, 80);
    double start = body.position[AXIS_Z];
    run(&body, (Controls){.forward = 1}, 20);
    return body.position[AXIS_Z] - start;
}

static void test_walking_speed(void) {
    CHECK_NEAR(blocks_a_second("minecraft:stone"), 4.317, 0.001);
    CHECK_NEAR(blocks_a_second("minecraft:soul_sand"), 2.508, 0.001);
    CHECK_NEAR(blocks_a_second("minecraft:ice"), 4.157, 0.002);
}

static void test_jump(void) {
    Body body = stand_on("minecraft:stone");
    run(&body, (Controls){.jump = true}, 6);
    CHECK_NEAR(body.position[AXIS_Y], 1 + 1.2522, 0.0001);
    run(&body, (Controls){0}, 5);
    CHECK(!body.on_ground);
    run(&body, (Controls){0}, 1);
    CHECK(body.on_ground && body.position[AXIS_Y] == 1);
}

static void test_falling(void) {
    Body body = stand_on("minecraft:stone");
    body.position[AXIS_Y] = 2000;
    run(&body, (Controls){0}, 500);
    CHECK_NEAR(body.velocity[AXIS_Y], -3.92, 0.001);
    run(&body, (Controls){0}, 100);
    CHECK(body.on_ground);
    CHECK_NEAR(body.position[AXIS_Y], 1, 1e-9);

    Body flyer = {.position = {0.5, 9, 0.5}, .is_flying = true};
    run(&flyer, (Controls){0}, 20);
    CHECK(flyer.position[AXIS_Y] == 9);
}

static void test_steps_and_walls(void) {
    Body body = stand_on("minecraft:stone");
    build(1, 1, "minecraft:oak_slab", "type=bottom");
    run(&body, (Controls){.forward = 1}, 25);
    CHECK(body.position[AXIS_Z] > 4 && body.position[AXIS_Y] == 1.5);

    body = stand_on("minecraft:stone");
    build(1, 1, "minecraft:stone", "");
    run(&body, (Controls){.forward = 1}, 25);
    CHECK(body.is_blocked && body.position[AXIS_Y] == 1);
    CHECK_NEAR(body.position[AXIS_Z], 2.7, 1e-6);

    body = stand_on("minecraft:stone");
    run(&body, (Controls){.forward = 1}, 200);
    CHECK_NEAR(body.position[AXIS_Z], 31.7, 1e-6); /* the last loaded chunk ends at 32 */
}

static void test_walks(void) {
    Body body = stand_on("minecraft:stone");
    build(1, 1, "minecraft:stone", "");
    CHECK(walk_to(&body, 2.5, 2, 6.5, 0) == WALK_ARRIVED);
    CHECK_NEAR(body.position[AXIS_X], 2.5, 0.001);
    CHECK_NEAR(body.position[AXIS_Y], 2, 1e-9);
    CHECK(walk_to(&body, 2.5, 9, 8.5, 0.5) == WALK_STUCK); /* right under it is not there */

    body = stand_on("minecraft:stone");
    build(1, 2, "minecraft:stone", "");
    CHECK(walk_to(&body, 0.5, 3, 6.5, 0.5) == WALK_STUCK);

    body = stand_on("minecraft:stone");
    build(1, 1, "minecraft:oak_fence", "");
    CHECK(walk_to(&body, 0.5, 2, 6.5, 0.5) == WALK_STUCK);

    body = stand_on("minecraft:stone");
    Walk stay = {
        .tick_limit = 80, .has_target = true, .target = {3, 1, -2}, .reach = 0.8, .stays = true};
    CHECK(finish(&stay, &body) == WALK_OUT_OF_TIME && walk_has_arrived(&stay, &body));
    CHECK_NEAR(body.position[AXIS_Z], -2, 0.001);
}

static double top_speed(Body body, Controls controls, int axis) {
    run(&body, controls, 30);
    double start = body.position[axis];
    run(&body, controls, 10);
    return (body.position[axis] - start) * 2;
}

static void test_gaits(void) {
    Body body = stand_on("minecraft:stone");
    CHECK_NEAR(top_speed(body, (Controls){.forward = 1, .sprint = true}, AXIS_Z), 5.612, 0.001);
    CHECK_NEAR(top_speed(body, (Controls){.forward = 1, .sneak = true}, AXIS_Z), 1.295, 0.001);
    Condition hungry = USUAL_CONDITION;
    hungry.is_hungry = true;
    body.condition = &hungry;
    CHECK_NEAR(top_speed(body, (Controls){.forward = 1, .sprint = true}, AXIS_Z), 4.317, 0.001);
}

static void test_sneaking(void) {
    Body body = stand_on("minecraft:stone");
    build(0, 0, "minecraft:air", "");
    run(&body, (Controls){.forward = 1, .sneak = true}, 100);
    CHECK(body.on_ground && body.position[AXIS_Z] > 3.25 && body.position[AXIS_Z] < 3.3);

    body = stand_on("minecraft:stone");
    build(2, 2, "minecraft:oak_slab", "type=top,waterlogged=false");
    run(&body, (Controls){.forward = 1}, 30);
    CHECK(body.is_blocked);
    run(&body, (Controls){.forward = 1, .sneak = true}, 30);
    run(&body, (Controls){0}, 2);
    CHECK(body.position[AXIS_Z] > 4 && body.is_crouching);
}

static void test_fluids(void) {
    Body body = stand_on("minecraft:stone");
    fill(&world, (int[]){-4, 1, -4}, (int[]){4, 6, 8}, "minecraft:water", "level=0");
    CHECK_NEAR(top_speed(body, (Controls){.forward = 1}, AXIS_Z), 1.96, 0.001);
    run(&body, (Controls){.jump = true}, 200);
    CHECK(body.position[AXIS_Y] > 6.2 && body.position[AXIS_Y] < 7.1);

    body = stand_on("minecraft:stone");
    for (int z = 0; z < 8; z++) {
        char level[32];
        snprintf(level, sizeof level, "level=%d,", z);
        fill(&world, (int[]){-2, 1, z}, (int[]){2, 1, z}, "minecraft:water", level);
    }
    run(&body, (Controls){0}, 60);
    CHECK(body.position[AXIS_Z] > 2 && body.position[AXIS_X] == 0.5);
}

int main(void) {
    use_committed_pack();
    test_walking_speed();
    test_jump();
    test_falling();
    test_steps_and_walls();
    test_walks();
    test_gaits();
    test_sneaking();
    test_fluids();
    world_clear(&world);
    return 0;
}
