#include "minecraft/render/render.h"
#include "base/memory.h"
#include "terrain.h"

enum {
    WIDTH = 161,
    HEIGHT = 91,
    KINDS = 5
};

static World world;
static Palette palette;
static Model *models[KINDS];

/* A box with a full footprint. */
static Model *new_model(Pixel color, float height) {
    const Face sides[] = {
        {.corner = {0, height, 0}, .across = {1, 0, 0}, .down = {0, 0, 1}},
        {.corner = {0, 0, 1}, .across = {1, 0, 0}, .down = {0, 0, -1}},
        {.corner = {1, height, 0}, .across = {-1, 0, 0}, .down = {0, -height, 0}},
        {.corner = {0, height, 1}, .across = {1, 0, 0}, .down = {0, -height, 0}},
        {.corner = {0, height, 0}, .across = {0, 0, 1}, .down = {0, -height, 0}},
        {.corner = {1, height, 1}, .across = {0, 0, -1}, .down = {0, -height, 0}},
    };
    Model *model = memory_new(sizeof *model + sizeof sides);
    model->face_count = COUNT_OF(sides);
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        model->faces[i] = sides[i];
        model->faces[i].paint.color = color;
        model->faces[i].mean = 0xffffffff;
    }
    model_prepare(model);
    return model;
}

static Scene *capture(void) {
    return scene_capture(&world, &palette, (Area){-48, -48, 96, 96});
}

static Image draw(Scene *scene, const View *view) {
    Image image = image_new(WIDTH, HEIGHT);
    render_view(scene, view, &image);
    CHECK(!scene->lacks_models);
    scene_free(scene);
    return image;
}

/* The strongest channel of a pixel: 'r', 'g' or 'b'. */
static char hue_at(const Image *image, int x, int y) {
    Pixel pixel = *image_at(image, x, y);
    unsigned green = pixel_channel(pixel, 1);
    if (pixel_channel(pixel, 2) > green && pixel_channel(pixel, 2) > pixel_channel(pixel, 0)) {
        return 'r';
    }
    return green > pixel_channel(pixel, 0) ? 'g' : 'b';
}

static void test_view(void) {
    make_flat_world(&world, 2, "minecraft:stone");
    fill(&world, (int[]){2, 1, 5}, (int[]){4, 4, 5}, "minecraft:red_wool", "");
    StateId wool = state_named(world.blocks, "minecraft:red_wool", "");
    View view = {.eye = {0.5, 2.6, 0.5}, .distance = 32};
    palette.models[state_named(world.blocks, "minecraft:stone", "")] = models[0];

    Image image = image_new(WIDTH, HEIGHT);
    Scene *scene = capture();
    render_view(scene, &view, &image);
    CHECK(scene->lacks_models && scene->is_wanted[wool]);
    scene_free(scene);
    image_free(&image);

    palette.models[wool] = models[1];
    Scene *before = capture();
    fill(&world, (int[]){2, 1, 5}, (int[]){4, 4, 5}, "minecraft:air", "");

    /* Facing south, east is on the left. */
    image = draw(before, &view);
    CHECK(hue_at(&image, WIDTH / 4, HEIGHT / 2 - 5) == 'r');
    CHECK(hue_at(&image, WIDTH * 3 / 4, HEIGHT / 2 - 5) == 'b');
    CHECK(hue_at(&image, WIDTH / 2, HEIGHT - 1) == 'g');
    image_free(&image);

    image = draw(capture(), &view);
    CHECK(hue_at(&image, WIDTH / 4, HEIGHT / 2 - 5) == 'b');
    image_free(&image);
}

/* Such a block is smaller than the gaps between the rays that scout ahead. */
static void test_distant_block(void) {
    View view = {.eye = {0.5, 2.6, -20}, .distance = 80};
    for (int x = -8; x < 8; x++) {
        fill(&world, (int[]){x, 9, 20}, (int[]){x, 9, 20}, "minecraft:red_wool", "");
        Image image = draw(capture(), &view);
        int reds = 0;
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            reds += hue_at(&image, i % WIDTH, i / WIDTH) == 'r';
        }
        CHECK(reds > 0);
        image_free(&image);
        fill(&world, (int[]){x, 9, 20}, (int[]){x, 9, 20}, "minecraft:air", "");
    }
}

/* Eyes on block boundaries, inside blocks and figures and far outside, and rays along the axes. */
static void test_awkward_viewpoints(void) {
    make_flat_world(&world, 2, "minecraft:stone");
    for (int state = 1; state < STATE_IDS; state++) {
        palette.models[state] = models[state % KINDS];
    }
    for (int i = 0; i < 5000; i++) {
        world_set(&world, random_below(64) - 32, random_below(64) - 16, random_below(64) - 32,
                  (StateId)random_below(40000));
    }
    for (int i = 0; i < 20; i++) {
        Figure figure = {.model = models[1], .scale = (float)random_below(60), .label = "Ab"};
        View view = {
            .eye = {random_below(100) - 50, random_below(160) - 60, random_below(100) - 50},
            .yaw = 45.0F * (float)random_below(8),
            .pitch = 45.0F * (float)(random_below(5) - 2),
            .distance = 48,
            .figures = &figure,
            .figure_count = 1,
        };
        Image first = draw(capture(), &view);
        Image second = draw(capture(), &view);
        CHECK(memcmp(first.pixels, second.pixels, sizeof(Pixel) * WIDTH * HEIGHT) == 0);
        image_free(&second);

        Scene *scene = capture();
        Map map = {{-40, -40, 80, 45}, 2, random_below(160) - 60};
        CHECK(render_map(scene, &map, &first) == (size_t)64 * 37);
        scene_free(scene);
        image_free(&first);
    }
}

int main(void) {
    use_committed_pack();
    const Pixel colors[KINDS] = {0xff00ff00, 0xffff0000, 0x80ffffff, 0xff808080, 0xff808080};
    for (int i = 0; i < KINDS; i++) {
        models[i] = new_model(colors[i], i < 3 ? 1 : 0.5F);
    }
    models[KINDS - 1]->fluid.paint.color = 0xa00000ff;
    test_view();
    test_distant_block();
    test_awkward_viewpoints();
    world_clear(&world);
    return 0;
}
