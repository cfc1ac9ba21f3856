/* Colours are compared by their HyAB distance in Oklab with Ottosson's corrected lightness, and
 * edges are found by Vysniauskas' slope detector. Those are pixelmatch's choices too, so its
 * thresholds mean the same here. */
#include "image/compare.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MEMO_BITS = 12,
    RUN = 32,
    PLATEAU = 3 /* so many equal neighbours make a pixel part of a plain area */
};

static const Pixel WHITE = 0xffffffff;
static const Pixel DIFFERING = 0xffff0000;
static const Pixel FORGIVEN = 0xffffd000;
static const Pixel LEFT_OUT = 0xff7090c0;

typedef struct {
    Pixel pixel;
    float lightness;
    float green_red;
    float blue_yellow;
} Perceived;

typedef struct {
    const Comparison *comparison;
    float linear[256];
    Perceived memo[1 << MEMO_BITS];
} Eye;

/* A guess from the exponent and one step of Halley's method: cbrtf takes five times as long. */
static float cube_root(float number) {
    uint32_t bits;
    memcpy(&bits, &number, sizeof bits);
    bits = bits / 3 + 0x2a5137a0;
    float root;
    memcpy(&root, &bits, sizeof root);
    float cube = root * root * root;
    return number > 0 ? root * (cube + 2 * number) / (2 * cube + number) : 0;
}

static Perceived perceive(Eye *eye, Pixel pixel) {
    pixel |= PIXEL_OPAQUE;
    Perceived *known = &eye->memo[pixel * 0x9e3779b1 >> (32 - MEMO_BITS)];
    if (known->pixel != pixel) {
        float red = eye->linear[pixel_channel(pixel, 2)];
        float green = eye->linear[pixel_channel(pixel, 1)];
        float blue = eye->linear[pixel_channel(pixel, 0)];
        float l = cube_root(0.41222147F * red + 0.53633254F * green + 0.05144599F * blue);
        float m = cube_root(0.21190350F * red + 0.68069955F * green + 0.10739696F * blue);
        float s = cube_root(0.08830246F * red + 0.28171884F * green + 0.62997870F * blue);
        float stretched = (0.21045426F * l + 0.79361779F * m - 0.00407205F * s) * 1.206F / 1.03F;
        float toe = stretched - 0.206F;
        *known = (Perceived){
            .pixel = pixel,
            .lightness = (toe + sqrtf(toe * toe + 0.12F * stretched)) / 2,
            .green_red = 1.97799850F * l - 2.42859221F * m + 0.45059371F * s,
            .blue_yellow = 0.02590404F * l + 0.78277177F * m - 0.80867577F * s,
        };
    }
    return *known;
}

static bool look_alike(Eye *eye, Pixel one, Pixel other) {
    Perceived a = perceive(eye, one);
    Perceived b = perceive(eye, other);
    float left = eye->comparison->threshold - fabsf(a.lightness - b.lightness);
    float across = a.green_red - b.green_red;
    float along = a.blue_yellow - b.blue_yellow;
    return left >= 0 && across * across + along * along <= left * left;
}

static int64_t brightness(Pixel pixel) {
    return INT64_C(29889531) * pixel_channel(pixel, 2) +
           INT64_C(58662247) * pixel_channel(pixel, 1) +
           INT64_C(11448223) * pixel_channel(pixel, 0);
}

/* The pixel and its neighbours. */
static Area around(const Image *image, int x, int y) {
    int left = x > 0;
    int top = y > 0;
    return (Area){x - left, y - top, 1 + left + (x + 1 < image->width),
                  1 + top + (y + 1 < image->height)};
}

static bool is_on_plateau(const Image *image, int x, int y) {
    Area near = around(image, x, y);
    /* The pixel will match itself, and the picture's border counts as one equal neighbour. */
    int equals = near.width * near.height < 9 ? 0 : -1;
    for (int row = near.y; row < near.y + near.height; row++) {
        for (int column = near.x; column < near.x + near.width; column++) {
            equals += *image_at(image, column, row) == *image_at(image, x, y);
        }
    }
    return equals >= PLATEAU;
}

/* Whether a pixel lies on a slope from a darker neighbour to a brighter one, either of which
 * belongs to a plain area in both pictures. */
static bool smooths_edge(const Image *image, const Image *other, int x, int y) {
    if (is_on_plateau(image, x, y)) {
        return false;
    }
    struct {
        int64_t step;
        int x;
        int y;
    } ends[2] = {{0}};
    Area near = around(image, x, y);
    int64_t own = brightness(*image_at(image, x, y));
    for (int column = near.x; column < near.x + near.width; column++) {
        for (int row = near.y; row < near.y + near.height; row++) {
            int64_t step = brightness(*image_at(image, column, row)) - own;
            int end = step > 0;
            if (llabs(step) > ends[end].step) {
                ends[end].step = llabs(step);
                ends[end].x = column;
                ends[end].y = row;
            }
        }
    }
    for (int end = 0; end < 2 && ends[0].step > 0 && ends[1].step > 0; end++) {
        if (is_on_plateau(image, ends[end].x, ends[end].y) &&
            is_on_plateau(other, ends[end].x, ends[end].y)) {
            return true;
        }
    }
    return false;
}

/* DIFFERING, FORGIVEN, or zero for a pixel that is alike. */
static Pixel judge(Eye *eye, int x, int y) {
    const Image *expected = eye->comparison->expected;
    const Image *actual = eye->comparison->actual;
    if (look_alike(eye, *image_at(expected, x, y), *image_at(actual, x, y))) {
        return 0;
    }
    bool is_forgiven = eye->comparison->forgives_edges && (smooths_edge(expected, actual, x, y) ||
                                                           smooths_edge(actual, expected, x, y));
    return is_forgiven ? FORGIVEN : DIFFERING;
}

static void choose(bool *row, int y, Area area, bool is_chosen) {
    if (y >= area.y && y < area.y + area.height) {
        memset(row + area.x, is_chosen, (size_t)area.width);
    }
}

static void sketch_row(Pixel *row, const Pixel *expected, const bool *is_chosen, int width) {
    for (int x = 0; x < width; x++) {
        Pixel gray = (Pixel)(brightness(expected[x]) / 100000001) * 0x010101;
        row[x] = pixel_mix(gray, is_chosen[x] ? WHITE : LEFT_OUT, 190);
    }
}

/* Rows are taken from the top. */
static void count(Difference *difference, int x, int y) {
    Area *bounds = &difference->bounds;
    if (difference->differing++ == 0) {
        *bounds = (Area){x, y, 1, 1};
    } else if (x < bounds->x) {
        bounds->width += bounds->x - x;
        bounds->x = x;
    } else if (x >= bounds->x + bounds->width) {
        bounds->width = x - bounds->x + 1;
    }
    bounds->height = y - bounds->y + 1;
}

/* Most pixels are equal, so those are passed over in runs. */
static int next_unequal(const Pixel *one, const Pixel *other, int x, int width) {
    while (x + RUN <= width && one[x] == other[x] &&
           memcmp(one + x, other + x, RUN * sizeof(Pixel)) == 0) {
        x += RUN;
    }
    while (x < width && one[x] == other[x]) {
        x++;
    }
    return x;
}

static void compare_row(Eye *eye, int y, const bool *is_chosen, Difference *found, Pixel *sketch) {
    int width = eye->comparison->expected->width;
    const Pixel *expected = image_at(eye->comparison->expected, 0, y);
    const Pixel *actual = image_at(eye->comparison->actual, 0, y);
    if (sketch) {
        sketch_row(sketch, expected, is_chosen, width);
    }
    uint32_t compared = 0;
    for (int x = 0; x < width; x++) {
        compared += is_chosen[x];
    }
    found->compared += compared;
    for (int x = next_unequal(expected, actual, 0, width); x < width;
         x = next_unequal(expected, actual, x + 1, width)) {
        Pixel mark = is_chosen[x] ? judge(eye, x, y) : 0;
        if (mark == DIFFERING) {
            count(found, x, y);
        }
        if (mark && sketch) {
            sketch[x] = mark;
        }
    }
}

Difference image_compare(const Comparison *comparison, Image *sketch) {
    Eye *eye = memory_new(sizeof *eye);
    eye->comparison = comparison;
    for (int i = 0; i < 256; i++) {
        float level = (float)i / 255;
        eye->linear[i] = level <= 0.04045F ? level / 12.92F : powf((level + 0.055F) / 1.055F, 2.4F);
    }
    size_t width = (size_t)comparison->expected->width;
    bool *is_chosen = memory_new(width);
    Difference found = {0};
    for (int y = 0; y < comparison->expected->height; y++) {
        memset(is_chosen, false, width);
        choose(is_chosen, y, comparison->region, true);
        for (size_t i = 0; i < comparison->mask_count; i++) {
            choose(is_chosen, y, comparison->masks[i], false);
        }
        compare_row(eye, y, is_chosen, &found, sketch ? image_at(sketch, 0, y) : NULL);
    }
    free(is_chosen);
    free(eye);
    return found;
}
