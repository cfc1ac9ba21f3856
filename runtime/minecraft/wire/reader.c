#include "minecraft/wire/reader.h"

#include <string.h>

Reader reader_of(const void *bytes, size_t length) {
    const uint8_t *start = bytes ? bytes : "";
    return (Reader){.at = start, .end = start + length};
}

void reader_fail(Reader *reader, const char *error) {
    if (!reader->error) {
        reader->error = error;
    }
    reader->at = reader->end;
}

const char *read_text(Reader *reader) {
    size_t length = strnlen((const char *)reader->at, reader_left(reader));
    const uint8_t *text = read_bytes(reader, length + 1);
    return text ? (const char *)text : "";
}

uint64_t read_unsigned(Reader *reader, size_t size) {
    if (reader_left(reader) >= sizeof(uint64_t)) {
        const uint8_t *at = read_bytes(reader, size);
        /* Compilers turn this into one load. */
        uint64_t word = (uint64_t)at[0] << 56 | (uint64_t)at[1] << 48 | (uint64_t)at[2] << 40 |
                        (uint64_t)at[3] << 32 | (uint64_t)at[4] << 24 | (uint64_t)at[5] << 16 |
                        (uint64_t)at[6] << 8 | at[7];
        return word >> (64 - 8 * size);
    }
    const uint8_t *bytes = read_bytes(reader, size);
    uint64_t number = 0;
    for (size_t i = 0; bytes && i < size; i++) {
        number = number << 8 | bytes[i];
    }
    return number;
}

int64_t sign_extend(uint64_t bits, unsigned width) {
    uint64_t sign = UINT64_C(1) << (width - 1);
    return (int64_t)(((bits & (sign | (sign - 1))) ^ sign) - sign);
}

int64_t read_signed(Reader *reader, size_t size) {
    return sign_extend(read_unsigned(reader, size), (unsigned)size * 8);
}

double read_real(Reader *reader, size_t size) {
    uint64_t bits = read_unsigned(reader, size);
    if (size == sizeof(float)) {
        uint32_t low = (uint32_t)bits;
        float narrow;
        memcpy(&narrow, &low, sizeof narrow);
        return narrow;
    }
    double wide;
    memcpy(&wide, &bits, sizeof wide);
    return wide;
}

static uint64_t read_groups_of_seven(Reader *reader, unsigned width) {
    uint64_t number = 0;
    for (unsigned shift = 0; shift < width; shift += 7) {
        const uint8_t *byte = read_bytes(reader, 1);
        if (!byte) {
            return 0;
        }
        number |= (uint64_t)(*byte & 0x7f) << shift;
        if (*byte < 0x80) {
            return number;
        }
    }
    reader_fail(reader, "a varint is too long");
    return 0;
}

int32_t read_varint(Reader *reader) {
    return (int32_t)(uint32_t)read_groups_of_seven(reader, 32);
}

int64_t read_varlong(Reader *reader) {
    return (int64_t)read_groups_of_seven(reader, 64);
}

size_t reader_check_count(Reader *reader, int64_t count) {
    if (count < 0 || (uint64_t)count > reader_left(reader)) {
        reader_fail(reader, "a length exceeds the data");
        return 0;
    }
    return (size_t)count;
}

size_t read_count(Reader *reader) {
    return reader_check_count(reader, read_varint(reader));
}
