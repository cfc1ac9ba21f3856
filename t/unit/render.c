#include "minecraft/render/render.h"
#include "terrain.h"

#include <png.h>

enum {
    WIDTH = 161,
    HEIGHT = 91
};

static World world;

static Image draw(Scene *scene) {
    Image image = image_new(WIDTH, HEIGHT);
    render_scene(scene, &image);
    scene_free(scene);
    return image;
}

/* The strongest channel of a pixel: 'r', 'g' or 'b'. */
static char hue_at(const Image *image, int x, int y) {
    const uint8_t *pixel = image->pixels + (size_t)(y * WIDTH + x) * IMAGE_CHANNELS;
    if (pixel[0] > pixel[1] && pixel[0] > pixel[2]) {
        return 'r';
    }
    return pixel[1] > pixel[2] ? 'g' : 'b';
}

static void test_view(void) {
    make_flat_world(&world, 2, "minecraft:grass_block");
    fill(&world, (int[]){2, 1, 5}, (int[]){4, 4, 5}, "minecraft:red_wool", "");
    Body viewer = {.position = {0.5, 1, 0.5}};
    Scene *before = scene_capture(&world, &viewer, 2);
    fill(&world, (int[]){2, 1, 5}, (int[]){4, 4, 5}, "minecraft:air", "");

    /* Facing south, east is on the left. */
    Image image = draw(before);
    CHECK(hue_at(&image, WIDTH / 4, HEIGHT / 2 - 5) == 'r');
    CHECK(hue_at(&image, WIDTH * 3 / 4, HEIGHT / 2 - 5) == 'b');
    CHECK(hue_at(&image, WIDTH / 2, HEIGHT - 1) == 'g');
    image_free(&image);

    image = draw(scene_capture(&world, &viewer, 2));
    CHECK(hue_at(&image, WIDTH / 4, HEIGHT / 2 - 5) == 'b');
    image_free(&image);
}

static void test_png_reads_back(const Image *image) {
    Buffer file = {0};
    image_write_png(image, &file);
    png_image png = {.version = PNG_IMAGE_VERSION};
    CHECK(png_image_begin_read_from_memory(&png, file.data, file.length));
    CHECK(png.width == WIDTH && png.height == HEIGHT && png.format == PNG_FORMAT_RGB);
    static uint8_t pixels[WIDTH * HEIGHT * IMAGE_CHANNELS];
    CHECK(png_image_finish_read(&png, NULL, pixels, 0, NULL));
    CHECK(memcmp(pixels, image->pixels, sizeof pixels) == 0);
    buffer_free(&file);
}

/* Eyes on block boundaries, inside blocks and far outside, and rays along the axes. */
static void test_awkward_viewpoints(void) {
    make_flat_world(&world, 2, "minecraft:stone");
    for (int i = 0; i < 5000; i++) {
        world_set(&world, random_below(64) - 32, random_below(64) - 16, random_below(64) - 32,
                  (StateId)random_below(40000));
    }
    for (int i = 0; i < 20; i++) {
        Body viewer = {
            .position = {random_below(100) - 50, random_below(160) - 60 - PLAYER_EYE_HEIGHT,
                         random_below(100) - 50},
            .yaw = 45.0F * (float)random_below(8),
            .pitch = 45.0F * (float)(random_below(5) - 2),
        };
        Image image = draw(scene_capture(&world, &viewer, 3));
        test_png_reads_back(&image);
        image_free(&image);
    }
}

int main(void) {
    use_committed_pack();
    test_view();
    test_awkward_viewpoints();
    world_clear(&world);
    return 0;
}
