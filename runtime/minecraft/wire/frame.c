#include "minecraft/wire/frame.h"

#include "minecraft/wire/inflate.h"
#include "minecraft/wire/writer.h"

#include <libdeflate.h>

enum {
    LENGTH_BYTES = 3,         /* the game's limit, which keeps a frame under 2 MiB */
    LARGEST_PACKET = 8 << 20, /* the game's limit after inflating */
    BEST_DEFLATE_RATIO = 1032,
    FASTEST_LEVEL = 1
};

static bool has_whole_length(Reader *stream) {
    for (size_t i = 0; i < LENGTH_BYTES; i++) {
        if (i == reader_left(stream)) {
            return false;
        }
        if (stream->at[i] < 0x80) {
            return true;
        }
    }
    reader_fail(stream, "a frame is longer than the protocol allows");
    return false;
}

static void inflate_packet(Reader *packet) {
    int32_t size = read_varint(packet);
    if (size == 0) {
        return;
    }
    size_t deflated = reader_left(packet);
    if (size < 0 || size > LARGEST_PACKET || (size_t)size > deflated * BEST_DEFLATE_RATIO) {
        reader_fail(packet, "a compressed packet claims an impossible size");
        return;
    }
    const uint8_t *bytes = inflate_exactly(packet->at, deflated, (size_t)size);
    if (!bytes) {
        reader_fail(packet, "a compressed packet is damaged");
        return;
    }
    *packet = reader_of(bytes, (size_t)size);
}

bool frame_read(Reader *stream, int threshold, Reader *packet) {
    if (!has_whole_length(stream)) {
        return false;
    }
    Reader rest = *stream;
    size_t length = (size_t)read_varint(&rest);
    if (length > reader_left(&rest)) {
        return false;
    }
    *packet = reader_of(read_bytes(&rest, length), length);
    *stream = rest;
    if (threshold >= 0) {
        inflate_packet(packet);
    }
    return true;
}

static void write_deflated(Buffer *out, const void *packet, size_t length) {
    static struct libdeflate_compressor *deflater;
    static Buffer deflated;

    if (!deflater) {
        deflater = libdeflate_alloc_compressor(FASTEST_LEVEL);
    }
    size_t bound = libdeflate_zlib_compress_bound(deflater, length);
    char *bytes = buffer_reserve(&deflated, bound);
    size_t size = libdeflate_zlib_compress(deflater, packet, length, bytes, bound);
    write_varint(out, (int32_t)(varint_size((int32_t)length) + size));
    write_varint(out, (int32_t)length);
    buffer_append(out, bytes, size);
}

void frame_write(Buffer *out, int threshold, const void *packet, size_t length) {
    if (threshold < 0) {
        write_varint(out, (int32_t)length);
        buffer_append(out, packet, length);
    } else if (length < (size_t)threshold) {
        write_varint(out, (int32_t)length + 1);
        write_varint(out, 0);
        buffer_append(out, packet, length);
    } else {
        write_deflated(out, packet, length);
    }
}
