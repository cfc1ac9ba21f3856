#include "image/image.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

Image image_new(int width, int height) {
    return (Image){width, height, memory_new((size_t)width * (size_t)height * sizeof(Pixel))};
}

void image_free(Image *image) {
    free(image->pixels);
    *image = (Image){0};
}

void image_fill(Image *image, Pixel color) {
    for (Pixel *pixel = image->pixels; pixel < image_at(image, 0, image->height); pixel++) {
        *pixel = color;
    }
}

Pixel image_mean(const Image *image, Area area) {
    uint64_t sums[3] = {0};
    uint64_t weight = 0;
    for (int y = area.y; y < area.y + area.height; y++) {
        for (int x = area.x; x < area.x + area.width; x++) {
            Pixel pixel = *image_at(image, x, y);
            uint64_t opacity = pixel_channel(pixel, 3);
            for (int i = 0; i < 3; i++) {
                sums[i] += pixel_channel(pixel, i) * opacity;
            }
            weight += opacity;
        }
    }
    Pixel mean = 0;
    for (int i = 0; i < 3 && weight > 0; i++) {
        mean |= PIXEL_OPAQUE | (Pixel)(sums[i] / weight) << 8 * i;
    }
    return mean;
}

/* Where the `index`th of `count` equal parts of a length begins. */
static int part_start(int length, int index, int count) {
    return (int)((int64_t)length * index / count);
}

static int part_length(int length, int index, int count) {
    int part = part_start(length, index + 1, count) - part_start(length, index, count);
    return part > 0 ? part : 1;
}

void image_fit(Image *image, Area area, const Image *source) {
    double scale = fmin((double)area.width / source->width, (double)area.height / source->height);
    int width = (int)lround(source->width * scale);
    int height = (int)lround(source->height * scale);
    int left = area.x + (area.width - width) / 2;
    int top = area.y + (area.height - height) / 2;
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            Area part = {part_start(source->width, x, width), part_start(source->height, y, height),
                         part_length(source->width, x, width),
                         part_length(source->height, y, height)};
            *image_at(image, left + x, top + y) = image_mean(source, part);
        }
    }
}
