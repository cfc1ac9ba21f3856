#include "image/paint.h"

#include <math.h>
#include <string.h>

enum {
    GLYPH_HEIGHT = 8,
    SPACE_WIDTH = 3
};

/* From "!" on, a byte for each column with its top in the lowest bit. No column is empty. */
static const char *const GLYPHS[] = {
    /* !"#$%&' */ "\x5f",
    "\x03\x01\x03",
    "\x14\x7f\x14\x7f\x14",
    "\x24\x2a\x6b\x2a\x12",
    "\x43\x30\x08\x06\x61",
    "\x30\x4a\x5d\x32\x48",
    "\x03",
    /* ()*+,-./ */ "\x1c\x22\x41",
    "\x41\x22\x1c",
    "\x0a\x04\x0a",
    "\x08\x08\x3e\x08\x08",
    "\xe0",
    "\x08\x08\x08\x08",
    "\x40",
    "\x40\x30\x08\x06\x01",
    /* 0-9 */ "\x3e\x51\x49\x45\x3e",
    "\x40\x42\x7f\x40\x40",
    "\x62\x51\x49\x49\x46",
    "\x22\x41\x49\x49\x36",
    "\x18\x14\x12\x7f\x10",
    "\x27\x45\x45\x45\x39",
    "\x3c\x4a\x49\x49\x30",
    "\x01\x01\x71\x09\x07",
    "\x36\x49\x49\x49\x36",
    "\x06\x49\x49\x29\x1e",
    /* :;<=>?@ */ "\x44",
    "\xc4",
    "\x08\x14\x22\x41",
    "\x14\x14\x14\x14",
    "\x41\x22\x14\x08",
    "\x02\x01\x51\x09\x06",
    "\x3e\x41\x5d\x55\x1e",
    /* A-Z */ "\x7e\x09\x09\x09\x7e",
    "\x7f\x49\x49\x49\x36",
    "\x3e\x41\x41\x41\x22",
    "\x7f\x41\x41\x41\x3e",
    "\x7f\x49\x49\x41\x41",
    "\x7f\x09\x09\x01\x01",
    "\x3e\x41\x41\x49\x3a",
    "\x7f\x08\x08\x08\x7f",
    "\x41\x7f\x41",
    "\x20\x40\x40\x40\x3f",
    "\x7f\x08\x14\x22\x41",
    "\x7f\x40\x40\x40\x40",
    "\x7f\x02\x04\x02\x7f",
    "\x7f\x02\x04\x08\x7f",
    "\x3e\x41\x41\x41\x3e",
    "\x7f\x09\x09\x09\x06",
    "\x3e\x41\x41\x21\x5e",
    "\x7f\x09\x09\x09\x76",
    "\x26\x49\x49\x49\x32",
    "\x01\x01\x7f\x01\x01",
    "\x3f\x40\x40\x40\x3f",
    "\x0f\x30\x40\x30\x0f",
    "\x7f\x20\x10\x20\x7f",
    "\x63\x14\x08\x14\x63",
    "\x03\x04\x78\x04\x03",
    "\x61\x51\x49\x45\x43",
    /* [\]^_` */ "\x7f\x41\x41",
    "\x01\x06\x08\x30\x40",
    "\x41\x41\x7f",
    "\x04\x02\x01\x02\x04",
    "\x80\x80\x80\x80\x80",
    "\x01\x02",
    /* a-z */ "\x20\x54\x54\x54\x78",
    "\x7f\x44\x44\x44\x38",
    "\x38\x44\x44\x44\x28",
    "\x38\x44\x44\x44\x7f",
    "\x38\x54\x54\x54\x58",
    "\x04\x7e\x05\x05",
    "\x98\xa4\xa4\xa4\x7c",
    "\x7f\x04\x04\x04\x78",
    "\x7d",
    "\x40\x80\x80\x7d",
    "\x7f\x10\x28\x44",
    "\x3f\x40",
    "\x7c\x04\x38\x04\x78",
    "\x7c\x04\x04\x04\x78",
    "\x38\x44\x44\x44\x38",
    "\xfc\x24\x24\x24\x18",
    "\x18\x24\x24\x24\xfc",
    "\x7c\x08\x04\x04",
    "\x48\x54\x54\x54\x24",
    "\x04\x3f\x44",
    "\x3c\x40\x40\x40\x7c",
    "\x1c\x20\x40\x20\x1c",
    "\x3c\x40\x30\x40\x3c",
    "\x44\x28\x10\x28\x44",
    "\x9c\xa0\xa0\xa0\x7c",
    "\x44\x64\x54\x4c\x44",
    /* {|}~ */ "\x08\x36\x41",
    "\xff",
    "\x41\x36\x08",
    "\x08\x04\x08\x10\x08"};

static void blend(Image *image, int x, int y, Pixel texel, Pixel color) {
    if (x < 0 || y < 0 || x >= image->width || y >= image->height) {
        return;
    }
    Pixel product = 0;
    for (int i = 0; i < 4; i++) {
        product |= pixel_channel(texel, i) * pixel_channel(color, i) / 255 << 8 * i;
    }
    Pixel *pixel = image_at(image, x, y);
    *pixel = pixel_mix(*pixel, product, pixel_channel(product, 3));
}

static int within(float position, int size) {
    return (int)fminf(fmaxf(position, 0), (float)size);
}

/* Those of the pixels along an axis that a parallelogram may touch. */
static void span(const Mark *mark, int axis, int size, int *first, int *end) {
    float across = mark->across[axis];
    float down = mark->down[axis];
    *first = within(mark->corner[axis] + fminf(across, 0) + fminf(down, 0), size);
    *end = within(ceilf(mark->corner[axis] + fmaxf(across, 0) + fmaxf(down, 0)), size);
}

/* Most of what is drawn, by area, is upright and plain. */
static void paint_rectangle(Image *image, const int first[2], const int end[2], Pixel color) {
    unsigned opacity = pixel_channel(color, 3);
    for (int y = first[1]; y < end[1]; y++) {
        Pixel *row = image_at(image, 0, y);
        for (int x = first[0], last = end[0]; x < last; x++) {
            row[x] = opacity == 255 ? color : pixel_mix(row[x], color, opacity);
        }
    }
}

static void paint_patch(Image *image, const Mark *mark) {
    int first[2];
    int end[2];
    span(mark, 0, image->width, &first[0], &end[0]);
    span(mark, 1, image->height, &first[1], &end[1]);
    if (!mark->paint.texture && mark->across[1] == 0 && mark->down[0] == 0) {
        paint_rectangle(image, first, end, mark->paint.color);
        return;
    }
    float area = mark->across[0] * mark->down[1] - mark->across[1] * mark->down[0];
    for (int y = first[1]; y < end[1] && area != 0; y++) {
        for (int x = first[0]; x < end[0]; x++) {
            float right = (float)x + 0.5F - mark->corner[0];
            float below = (float)y + 0.5F - mark->corner[1];
            float across = (right * mark->down[1] - below * mark->down[0]) / area;
            float down = (below * mark->across[0] - right * mark->across[1]) / area;
            if (across >= 0 && across <= 1 && down >= 0 && down <= 1) {
                blend(image, x, y, paint_texel(&mark->paint, across, down), mark->paint.color);
            }
        }
    }
}

/* Takes the next letter of UTF-8 text. A space has no columns. */
static const char *next_glyph(const char **text) {
    unsigned char letter = (unsigned char)*(*text)++;
    while ((**text & 0xc0) == 0x80) {
        (*text)++;
    }
    return letter <= ' ' ? "" : letter <= '~' ? GLYPHS[letter - '!'] : "\x7e\x42\x42\x42\x7e";
}

static int advance(const char *glyph) {
    return (glyph[0] ? (int)strlen(glyph) : SPACE_WIDTH) + 1;
}

int paint_text_width(const char *text) {
    int width = 0;
    while (*text) {
        width += advance(next_glyph(&text));
    }
    return width;
}

static void paint_text(Image *image, const Mark *mark) {
    int scale = mark->scale;
    int left = (int)mark->corner[0];
    int top = (int)mark->corner[1];
    for (const char *text = mark->text; *text && left < image->width;) {
        const char *glyph = next_glyph(&text);
        for (int x = 0; glyph[x / scale]; x++) {
            for (int y = 0; y < GLYPH_HEIGHT * scale; y++) {
                if ((unsigned char)glyph[x / scale] >> y / scale & 1) {
                    blend(image, left + x, top + y, 0xffffffff, mark->paint.color);
                }
            }
        }
        left += advance(glyph) * scale;
    }
}

void paint_mark(Image *image, const Mark *mark) {
    if (mark->text) {
        paint_text(image, mark);
    } else {
        paint_patch(image, mark);
    }
}
