#include "minecraft/wire/writer.h"

#include <string.h>

void write_integer(Buffer *out, uint64_t number, size_t size) {
    uint8_t *bytes = (uint8_t *)buffer_reserve(out, size);
    for (size_t i = size; i-- > 0; number >>= 8) {
        bytes[i] = (uint8_t)number;
    }
    out->length += size;
}

void write_real(Buffer *out, double number, size_t size) {
    if (size == sizeof(float)) {
        float narrow = (float)number;
        uint32_t bits;
        memcpy(&bits, &narrow, sizeof bits);
        write_integer(out, bits, size);
    } else {
        uint64_t bits;
        memcpy(&bits, &number, sizeof bits);
        write_integer(out, bits, size);
    }
}

void write_varlong(Buffer *out, int64_t number) {
    uint64_t rest = (uint64_t)number;
    for (; rest >= 0x80; rest >>= 7) {
        write_integer(out, rest | 0x80, 1);
    }
    write_integer(out, rest, 1);
}

void write_varint(Buffer *out, int32_t number) {
    write_varlong(out, (uint32_t)number);
}

size_t varint_size(int32_t number) {
    size_t size = 1;
    for (uint32_t rest = (uint32_t)number; rest >= 0x80; rest >>= 7) {
        size++;
    }
    return size;
}
