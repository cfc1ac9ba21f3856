#include "image/image.h"

#include <libdeflate.h>
#include <png.h>
#include <stdio.h>

enum {
    COMPRESSION_LEVEL = 1,
    FILTER_LEFT = 1,
    COLOR_TYPE_RGB = 2,
    MOST_PIXELS = 8192 * 8192
};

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
    size_t size = 1 + (size_t)image->width * 3;
    for (int y = 0; y < image->height; y++) {
        const Pixel *row = image_at(image, 0, y);
        uint8_t *filtered = (uint8_t *)buffer_reserve(out, size);
        *filtered++ = FILTER_LEFT;
        Pixel left = 0;
        for (int x = 0, width = image->width; x < width; x++) {
            Pixel pixel = row[x];
            *filtered++ = (uint8_t)((pixel >> 16) - (left >> 16));
            *filtered++ = (uint8_t)((pixel >> 8) - (left >> 8));
            *filtered++ = (uint8_t)(pixel - left);
            left = pixel;
        }
        out->length += size;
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

static bool refuse(const char *reason, ImageProblem *problem) {
    snprintf(problem->text, sizeof problem->text, "%s", reason);
    return false;
}

bool image_measure_png(Image *image, const void *file, size_t length, ImageProblem *problem) {
    png_image png = {.version = PNG_IMAGE_VERSION};
    if (!png_image_begin_read_from_memory(&png, file, length)) {
        return refuse(length > 0 ? png.message : "it is empty", problem);
    }
    *image = (Image){.width = (int)png.width, .height = (int)png.height};
    png_image_free(&png);
    return (int64_t)image->width * image->height <= MOST_PIXELS ||
           refuse("it has more pixels than 8192x8192", problem);
}

bool image_read_png(Image *image, const void *file, size_t length, ImageProblem *problem) {
    png_image png = {.version = PNG_IMAGE_VERSION};
    if (!png_image_begin_read_from_memory(&png, file, length)) {
        return refuse(png.message, problem);
    }
    png.format = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? PNG_FORMAT_BGRA : PNG_FORMAT_ARGB;
    png.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
    return png_image_finish_read(&png, NULL, image->pixels, 0, NULL) ||
           refuse(png.message, problem);
}
