/* A picture in memory. */
#ifndef MCRUN_IMAGE_IMAGE_H
#define MCRUN_IMAGE_IMAGE_H

#include "base/buffer.h"

#include <stdint.h>

enum {
    IMAGE_CHANNELS = 3
};

typedef struct {
    int width;
    int height;
    uint8_t *pixels; /* red, green and blue, row by row from the top */
} Image;

/* Black. */
Image image_new(int width, int height);
void image_free(Image *image);
/* Appends a PNG file. Safe on any thread. */
void image_write_png(const Image *image, Buffer *out);

#endif
