/* Blocks are put as an old server sends them, by number and metadata. */
#include "minecraft/world/collision.h"
#include "terrain.h"

enum {
    STONE = 1,
    GRASS = 2,
    GLASS = 20,
    TNT = 46,
    STAIRS = 53,
    CHEST = 54,
    FARMLAND = 60,
    DOOR = 64,
    LADDER = 65,
    SNOW = 78,
    FENCE = 85,
    PUMPKIN = 86,
    PANE = 102,
    GATE = 107,
    NETHER_FENCE = 113,
    WALL = 139,
    TRAPPED_CHEST = 146,
    TALL_PLANT = 175,
    BIRCH_FENCE = 189,
    CHORUS = 199
};

enum {
    STAIRS_EAST,
    STAIRS_WEST,
    STAIRS_SOUTH,
    STAIRS_NORTH,
    STAIRS_TOP
};

static World world;

static void put(int x, int y, int z, int id, int metadata) {
    world_set(&world, x, y, z,
              version_state(version_by_release(terrain_release), id << 4 | metadata));
}

/* Its block is at 0 1 0, where the west and the north are in other chunks. */
static void start_with(int id, int metadata) {
    make_flat_world(&world, 1, "minecraft:air");
    put(0, 1, 0, id, metadata);
}

static bool has_at(int y, const char *property, const char *value) {
    StateId state;
    world_get(&world, 0, y, 0, &state);
    return strcmp(blocks_property(world.blocks, state, property), value) == 0;
}

static bool has(const char *property, const char *value) {
    return has_at(1, property, value);
}

static bool is_solid_at(double x, double y, double z) {
    return !collision_is_free(&world, (Box){.min = {x, y, z}, .max = {x + .01, y + .01, z + .01}});
}

static bool joins_west(int id, int other, int metadata) {
    start_with(id, 0);
    put(-1, 1, 0, other, metadata);
    bool joins = has("west", id == WALL ? "low" : "true");
    CHECK(is_solid_at(0.05, 1.5, 0.5) == joins);
    return joins;
}

static void test_joints(bool is_1_8) {
    CHECK(joins_west(FENCE, STONE, 0) && joins_west(FENCE, BIRCH_FENCE, 0));
    CHECK(!joins_west(FENCE, NETHER_FENCE, 0) && joins_west(NETHER_FENCE, NETHER_FENCE, 0));
    CHECK(!joins_west(FENCE, GLASS, 0) && !joins_west(FENCE, PUMPKIN, 0));
    CHECK(!joins_west(FENCE, WALL, 0) && joins_west(WALL, WALL, 1));
    CHECK(joins_west(PANE, GLASS, 0) && joins_west(PANE, PANE, 0));
    CHECK(joins_west(FENCE, GATE, 0) && joins_west(FENCE, GATE, 1) == is_1_8);
    CHECK(joins_west(FENCE, TNT, 0) == !is_1_8);
    CHECK(joins_west(FENCE, STAIRS, STAIRS_EAST) == !is_1_8);
    CHECK(!joins_west(FENCE, STAIRS, STAIRS_WEST));

    CHECK(joins_west(FENCE, STONE, 0));
    put(-1, 1, 0, 0, 0);
    CHECK(has("west", "false"));
}

static void test_walls(void) {
    CHECK(joins_west(WALL, WALL, 0) && has("up", "true"));
    put(1, 1, 0, STONE, 0);
    CHECK(has("up", "false"));
    put(0, 2, 0, STONE, 0);
    CHECK(has("up", "true"));

    start_with(GATE, 0);
    put(0, 1, 1, WALL, 0);
    CHECK(has("in_wall", "false"));
    put(1, 1, 0, WALL, 0);
    CHECK(has("in_wall", "true"));
}

static void test_old_shapes(bool is_1_8) {
    start_with(WALL, 0);
    put(1, 1, 0, WALL, 0);
    put(0, 1, 1, WALL, 0);
    CHECK(is_solid_at(0.9, 2.4, 0.9));
    start_with(PANE, 0);
    CHECK(has("west", "false") && is_solid_at(0.05, 1.5, 0.5) == is_1_8);
    start_with(FARMLAND, 0);
    CHECK(is_solid_at(0.5, 1.97, 0.5) == is_1_8);
    start_with(LADDER, 2);
    CHECK(is_solid_at(0.5, 1.5, 0.9) && is_solid_at(0.5, 1.5, 0.83) == !is_1_8);
}

static void test_stairs(void) {
    start_with(STAIRS, STAIRS_NORTH);
    put(0, 1, -1, STAIRS, STAIRS_WEST | STAIRS_TOP);
    CHECK(has("shape", "straight"));
    put(0, 1, -1, STAIRS, STAIRS_WEST);
    CHECK(has("shape", "outer_left") && is_solid_at(0.2, 1.7, 0.2) && !is_solid_at(0.7, 1.7, 0.2));
    put(1, 1, 0, STAIRS, STAIRS_NORTH);
    CHECK(has("shape", "straight"));
    put(0, 1, 1, STAIRS, STAIRS_WEST);
    CHECK(has("shape", "inner_left") && is_solid_at(0.2, 1.7, 0.7));
    put(0, 1, -1, STAIRS, STAIRS_EAST);
    CHECK(has("shape", "outer_right"));
    start_with(STAIRS, STAIRS_NORTH);
    put(0, 1, 1, STAIRS, STAIRS_EAST);
    CHECK(has("shape", "inner_right"));
}

static void test_halves(void) {
    start_with(DOOR, 7);
    put(0, 2, 0, DOOR, 10);
    for (int y = 1; y <= 2; y++) {
        CHECK(has_at(y, "facing", "north") && has_at(y, "open", "true"));
        CHECK(has_at(y, "hinge", "left") && has_at(y, "powered", "true"));
        CHECK(is_solid_at(0.05, y + 0.5, 0.5) && !is_solid_at(0.5, y + 0.5, 0.9));
    }

    start_with(CHEST, 2);
    put(1, 1, 0, TRAPPED_CHEST, 2);
    CHECK(has("type", "single") && !is_solid_at(0.97, 1.5, 0.5));
    put(1, 1, 0, CHEST, 2);
    CHECK(has("type", "left") && is_solid_at(0.97, 1.5, 0.5) && is_solid_at(1.02, 1.5, 0.5));

    start_with(TALL_PLANT, 4);
    put(0, 2, 0, TALL_PLANT, 8);
    StateId top;
    world_get(&world, 0, 2, 0, &top);
    CHECK(top == state_named(world.blocks, "minecraft:rose_bush", "half=upper"));

    start_with(GRASS, 0);
    CHECK(has("snowy", "false"));
    put(0, 2, 0, SNOW, 0);
    CHECK(has("snowy", "true"));
}

int main(void) {
    use_committed_pack();
    for (int is_1_8 = 0; is_1_8 <= 1; is_1_8++) {
        terrain_release = is_1_8 ? "1.8.8" : "1.12.2";
        test_joints(is_1_8);
        test_walls();
        test_old_shapes(is_1_8);
        test_stairs();
        test_halves();
        CHECK(is_1_8 || (joins_west(CHORUS, CHORUS, 0) && !joins_west(CHORUS, STONE, 0)));
    }

    /* A newer server's word is final. */
    terrain_release = "1.16.5";
    make_flat_world(&world, 1, "minecraft:stone");
    fill(&world, (int[]){0, 1, 0}, (int[]){1, 1, 0}, "minecraft:oak_fence", "east=false");
    CHECK(has("east", "false"));
    world_clear(&world);
    return 0;
}
