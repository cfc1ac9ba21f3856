#include "image/image.h"

#include "base/memory.h"

#include <libdeflate.h>
#include <stdlib.h>

enum {
    COMPRESSION_LEVEL = 2,
    FILTER_LEFT = 1,
    COLOR_TYPE_RGB = 2
};

static size_t row_size(const Image *image) {
    return (size_t)image->width * IMAGE_CHANNELS;
}

Image image_new(int width, int height) {
    Image image = {.width = width, .height = height};
    image.pixels = memory_new(row_size(&image) * (size_t)height);
    return image;
}

void image_free(Image *image) {
    free(image->pixels);
    *image = (Image){0};
}

static void append_number(Buffer *out, uint32_t number) {
    uint8_t bytes[] = {number >> 24, number >> 16 & 0xff, number >> 8 & 0xff, number & 0xff};
    buffer_append(out, bytes, sizeof bytes);
}

static void append_chunk(Buffer *out, const char *type, const Buffer *data) {
    append_number(out, (uint32_t)data->length);
    size_t start = out->length;
    buffer_append_text(out, type);
    buffer_append(out, data->data, data->length);
    append_number(out, libdeflate_crc32(0, out->data + start, out->length - start));
}

/* Each byte as its difference from the pixel to the left, which turns flat colour into zeros. */
static void filter_rows(const Image *image, Buffer *out) {
    size_t size = row_size(image);
    for (int y = 0; y < image->height; y++) {
        const uint8_t *row = image->pixels + (size_t)y * size;
        uint8_t *filtered = (uint8_t *)buffer_reserve(out, size + 1);
        *filtered++ = FILTER_LEFT;
        for (size_t i = 0; i < size; i++) {
            filtered[i] = (uint8_t)(row[i] - (i < IMAGE_CHANNELS ? 0 : row[i - IMAGE_CHANNELS]));
        }
        out->length += size + 1;
    }
}

static void deflate_pixels(const Image *image, Buffer *out) {
    Buffer rows = {0};
    filter_rows(image, &rows);
    struct libdeflate_compressor *deflater = libdeflate_alloc_compressor(COMPRESSION_LEVEL);
    size_t bound = libdeflate_zlib_compress_bound(deflater, rows.length);
    char *deflated = buffer_reserve(out, bound);
    out->length += libdeflate_zlib_compress(deflater, rows.data, rows.length, deflated, bound);
    libdeflate_free_compressor(deflater);
    buffer_free(&rows);
}

/* Written by hand because libpng can only use zlib, which is several times slower. */
void image_write_png(const Image *image, Buffer *out) {
    buffer_append_text(out, "\x89PNG\r\n\x1a\n");

    Buffer data = {0};
    append_number(&data, (uint32_t)image->width);
    append_number(&data, (uint32_t)image->height);
    const uint8_t format[] = {8 /* bits a channel */, COLOR_TYPE_RGB, 0, 0, 0};
    buffer_append(&data, format, sizeof format);
    append_chunk(out, "IHDR", &data);

    data.length = 0;
    deflate_pixels(image, &data);
    append_chunk(out, "IDAT", &data);

    data.length = 0;
    append_chunk(out, "IEND", &data);
    buffer_free(&data);
}
