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
    CHECK(body.position[AXIS_Z] > 4 && body.pose == POSE_CROUCHED);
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

/* All around the body's column. */
static void stack(int from_y, int to_y, const char *name, const char *properties) {
    fill(&world, (int[]){-2, from_y, -2}, (int[]){2, to_y, 12}, name, properties);
}

static double speed_after(Body *body, Controls controls, int ticks, int axis) {
    run(body, controls, ticks);
    double start = body->position[axis];
    run(body, controls, 1);
    return body->position[axis] - start;
}

/* Of the body's speed at the moment that it lands. */
static double share_returned_by(const char *name, Controls controls) {
    Body body = stand_on("minecraft:stone");
    stack(1, 1, name, "");
    body = (Body){.position = {0.5, 9, 0.5}};
    double speed = 0;
    while (!body.on_ground) {
        speed = -body.velocity[AXIS_Y];
        run(&body, controls, 1);
    }
    return (body.velocity[AXIS_Y] / 0.98 + 0.08) / speed;
}

static void test_bouncing(void) {
    CHECK_NEAR(share_returned_by("minecraft:red_bed", (Controls){0}), 0.66, 1e-6);
    CHECK_NEAR(share_returned_by("minecraft:red_bed", (Controls){.sneak = true}), 0, 1e-6);
    CHECK_NEAR(share_returned_by("minecraft:slime_block", (Controls){0}), 1, 1e-6);
    terrain_release = "1.8.8";
    CHECK_NEAR(share_returned_by("minecraft:red_bed", (Controls){0}), 0, 1e-6);
    terrain_release = NULL;
}

/* A tangle leaves a share of one tick's push, 0.098, and no speed for the next. */
static double speed_through(const char *name) {
    Body body = stand_on("minecraft:stone");
    stack(1, 2, name, "");
    return speed_after(&body, (Controls){.forward = 1}, 10, AXIS_Z);
}

static void test_tangles(void) {
    CHECK_NEAR(speed_through("minecraft:cobweb"), 0.098 * 0.25, 1e-6);
    CHECK_NEAR(speed_through("minecraft:sweet_berry_bush"), 0.098 * 0.8, 1e-6);
    CHECK_NEAR(speed_through("minecraft:powder_snow"), 0.098 * 0.9, 1e-6);
}

static void test_powder_snow(void) {
    Condition shod = USUAL_CONDITION;
    shod.wears_leather_boots = true;
    stand_on("minecraft:stone");
    stack(1, 3, "minecraft:powder_snow", "");
    Body body = {.position = {0.5, 4, 0.5}};
    CHECK_NEAR(speed_after(&body, (Controls){0}, 5, AXIS_Y), -0.0784 * 1.5, 1e-6);

    body = (Body){.position = {0.5, 4, 0.5}, .condition = &shod};
    run(&body, (Controls){0}, 40);
    CHECK(body.on_ground && body.position[AXIS_Y] == 4);
    run(&body, (Controls){.sneak = true}, 40);
    CHECK_NEAR(body.position[AXIS_Y], 1, 1e-9);
    Body barefoot = body;
    barefoot.condition = NULL;
    run(&barefoot, (Controls){.jump = true}, 40);
    CHECK(barefoot.position[AXIS_Y] < 2);
    run(&body, (Controls){.jump = true}, 40);
    CHECK(body.position[AXIS_Y] >= 4);

    body = (Body){.position = {0.5, 20, 0.5}};
    while (!body.on_ground) {
        run(&body, (Controls){0}, 1);
    }
    CHECK_NEAR(body.position[AXIS_Y], 3.9, 1e-6);
}

static void test_bubbles(void) {
    Body body = stand_on("minecraft:stone");
    stack(1, 40, "minecraft:bubble_column", "drag=false");
    CHECK_NEAR(speed_after(&body, (Controls){0}, 30, AXIS_Y), 0.7 * 0.8 - 0.005, 1e-6);
    stack(1, 40, "minecraft:bubble_column", "drag=true");
    CHECK_NEAR(speed_after(&body, (Controls){0}, 30, AXIS_Y), -0.3 * 0.8 - 0.005, 1e-6);
}

static void test_scaffolding(void) {
    Body body = stand_on("minecraft:stone");
    build(1, 6, "minecraft:scaffolding", "bottom=false,distance=0,waterlogged=false");
    run(&body, (Controls){.forward = 1}, 30);
    CHECK(body.position[AXIS_Z] > 4 && body.position[AXIS_Y] == 1);
    CHECK_NEAR(speed_after(&body, (Controls){.jump = true}, 10, AXIS_Y), 0.1176, 1e-6);
    run(&body, (Controls){.jump = true}, 40);
    run(&body, (Controls){0}, 20);
    CHECK(body.on_ground && body.position[AXIS_Y] == 7);
    CHECK_NEAR(speed_after(&body, (Controls){.sneak = true}, 10, AXIS_Y), -0.15, 1e-6);
    build(3, 3, "minecraft:scaffolding", "bottom=true,distance=1,waterlogged=false");
    run(&body, (Controls){.sneak = true}, 40);
    CHECK_NEAR(body.position[AXIS_Y], 3.125, 1e-9);
}

static void test_honey(void) {
    CHECK_NEAR(blocks_a_second("minecraft:honey_block"), 2.508, 0.001);
    Body body = stand_on("minecraft:honey_block");
    CHECK_NEAR(speed_after(&body, (Controls){.jump = true}, 0, AXIS_Y), 0.21, 1e-6);

    stand_on("minecraft:stone");
    build(1, 30, "minecraft:honey_block", "");
    body = (Body){.position = {0.5, 25, 2.7}};
    CHECK_NEAR(speed_after(&body, (Controls){.forward = 1}, 20, AXIS_Y), -0.13 * 0.98, 1e-6);
    body = (Body){.position = {0.5, 25, 2.69}};
    CHECK(speed_after(&body, (Controls){0}, 10, AXIS_Y) < -0.5);
}

static void test_scale(void) {
    Condition small = USUAL_CONDITION;
    small.attributes[ATTRIBUTE_SCALE] = 0.5;
    Body body = stand_on("minecraft:stone");
    body.condition = &small;
    build(2, 2, "minecraft:stone", "");
    fill(&world, (int[]){0, 1, 6}, (int[]){0, 1, 6}, "minecraft:stone", "");
    run(&body, (Controls){.forward = 1}, 40);
    CHECK_NEAR(body.position[AXIS_Z], 5.85, 1e-6);
}

static Body stand_in(const char *release) {
    terrain_release = release;
    Body body = stand_on("minecraft:stone");
    terrain_release = NULL;
    return body;
}

/* The top of a jump is a tick with a speed of 0.00302. */
static double jump_height(const char *release) {
    Body body = stand_in(release);
    run(&body, (Controls){.jump = true}, 6);
    return body.position[AXIS_Y] - 1;
}

static double sneaking_height(const char *release) {
    Body body = stand_in(release);
    run(&body, (Controls){.sneak = true}, 1);
    return body_box(&body).max[AXIS_Y] - 1;
}

static double slight_drift(const char *release) {
    Body body = stand_in(release);
    body.velocity[AXIS_X] = 0.002;
    body.velocity[AXIS_Z] = 0.1;
    return speed_after(&body, (Controls){0}, 0, AXIS_X);
}

static double jump_while_rising(const char *release) {
    Body body = stand_in(release);
    body.velocity[AXIS_Y] = 1;
    return speed_after(&body, (Controls){.jump = true}, 0, AXIS_Y);
}

static double first_sprint_in_air(const char *release) {
    stand_in(release);
    Body body = {.position = {0.5, 9, 0.5}};
    return speed_after(&body, (Controls){.forward = 1, .sprint = true}, 0, AXIS_Z) / 0.98;
}

static bool sneaks_off_a_dais(const char *release) {
    Body body = stand_in(release);
    fill(&world, (int[]){0, 1, 0}, (int[]){0, 1, 0}, "minecraft:snow", "layers=7");
    body.position[AXIS_Y] = 1.75;
    run(&body, (Controls){.forward = 1, .sneak = true}, 40);
    return body.position[AXIS_Y] == 1;
}

static void test_versions(void) {
    CHECK_NEAR(jump_height("1.8.8"), 1.2492, 0.0001);
    CHECK_NEAR(jump_height("1.12.2"), 1.2522, 0.0001);
    CHECK_NEAR(sneaking_height("1.8.8"), 1.8, 1e-6);
    CHECK_NEAR(sneaking_height("1.12.2"), 1.65, 1e-6);
    CHECK_NEAR(sneaking_height("1.16.5"), 1.5, 1e-6);
    CHECK(sneaks_off_a_dais("1.8.8") && !sneaks_off_a_dais("1.12.2"));
    CHECK_NEAR(slight_drift("1.21.4"), 0, 1e-9);
    CHECK_NEAR(slight_drift("1.21.5"), 0.002, 1e-9);
    CHECK_NEAR(jump_while_rising("1.21.1"), 0.42, 1e-6);
    CHECK_NEAR(jump_while_rising("1.21.2"), 1, 1e-6);
    CHECK_NEAR(first_sprint_in_air("1.18.2"), 0.02, 1e-6);
    CHECK_NEAR(first_sprint_in_air("1.19.4"), 0.026, 1e-6);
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
    test_bouncing();
    test_tangles();
    test_powder_snow();
    test_bubbles();
    test_scaffolding();
    test_honey();
    test_scale();
    test_versions();
    world_clear(&world);
    return 0;
}
