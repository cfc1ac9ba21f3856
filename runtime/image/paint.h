/* Drawing in two dimensions: patches of colour or texture, and text. */
#ifndef MCRUN_IMAGE_PAINT_H
#define MCRUN_IMAGE_PAINT_H

#include "image/image.h"

/* What covers a parallelogram. Points in that, and in the texture, go from 0 to 1. */
typedef struct {
    const Image *texture; /* or NULL */
    Pixel color;          /* multiplies the texture */
    float corner[2];      /* in the texture */
    float across[2];
    float down[2];
} Paint;

/* A text, or else a parallelogram. */
typedef struct {
    const char *text;
    int scale; /* pixels for each of the font's */
    float corner[2];
    float across[2];
    float down[2];
    Paint paint;
} Mark;

/* Before the colour is applied. */
static inline Pixel paint_texel(const Paint *paint, float across, float down) {
    const Image *texture = paint->texture;
    if (!texture) {
        return 0xffffffff;
    }
    float u = paint->corner[0] + paint->across[0] * across + paint->down[0] * down;
    float v = paint->corner[1] + paint->across[1] * across + paint->down[1] * down;
    int x = (int)(u * (float)texture->width);
    int y = (int)(v * (float)texture->height);
    x = x < texture->width ? x : texture->width - 1;
    y = y < texture->height ? y : texture->height - 1;
    return *image_at(texture, x < 0 ? 0 : x, y < 0 ? 0 : y);
}

/* What falls outside the image is left out. A letter beyond ASCII is drawn as a box. */
void paint_mark(Image *image, const Mark *mark);
/* In pixels of the font, whose lines are 8 high. */
int paint_text_width(const char *text);

#endif
