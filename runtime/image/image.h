/* A picture in memory, and as a PNG file. All of it is safe on any thread. */
#ifndef MCRUN_IMAGE_IMAGE_H
#define MCRUN_IMAGE_IMAGE_H

#include "base/buffer.h"

#include <stdbool.h>
#include <stdint.h>

typedef uint32_t Pixel; /* 0xAARRGGBB */

static const Pixel PIXEL_OPAQUE = 0xff000000;
static const Pixel PIXEL_BACKDROP = 0xff202428; /* where there is nothing to show */

typedef struct {
    int width;
    int height;
    Pixel *pixels; /* row by row from the top */
} Image;

typedef struct {
    int x;
    int y;
    int width;
    int height;
} Area;

typedef struct {
    char text[96];
} ImageProblem;

static inline Pixel *image_at(const Image *image, int x, int y) {
    return image->pixels + (size_t)y * (size_t)image->width + (size_t)x;
}

/* Channels count from blue, and the fourth is the opacity. */
static inline unsigned pixel_channel(Pixel pixel, int channel) {
    return pixel >> 8 * channel & 0xff;
}

/* An opaque colour that is `share` 255ths of the way to the second. */
static inline Pixel pixel_mix(Pixel from, Pixel to, unsigned share) {
    Pixel mixed = PIXEL_OPAQUE;
    for (int i = 0; i < 3; i++) {
        unsigned sum = pixel_channel(from, i) * (255 - share) + pixel_channel(to, i) * share;
        mixed |= sum / 255 << 8 * i;
    }
    return mixed;
}

/* Transparent. */
Image image_new(int width, int height);
void image_free(Image *image);
void image_fill(Image *image, Pixel color);
/* The mean colour of what can be seen in an area. It is opaque, or zero if nothing can. */
Pixel image_mean(const Image *image, Area area);
/* Draws all of `source` into the middle of an area of `image`, as large as fits. */
void image_fit(Image *image, Area area, const Image *source);

/* Appends a PNG file, without the opacity. */
void image_write_png(const Image *image, Buffer *out);
/* Reads only the size of a PNG file, and refuses one of more than 8192 x 8192 pixels in all. */
bool image_measure_png(Image *image, const void *file, size_t length, ImageProblem *problem);
/* Reads the pixels of the file that was measured, into memory that the caller has provided. */
bool image_read_png(Image *image, const void *file, size_t length, ImageProblem *problem);

#endif
