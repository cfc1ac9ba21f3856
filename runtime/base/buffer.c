#include "base/buffer.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum {
    SMALLEST_CAPACITY = 256
};

char *buffer_reserve(Buffer *buffer, size_t extra) {
    size_t needed = buffer->length + extra;
    if (!buffer->data || needed > buffer->capacity) {
        size_t doubled = buffer->data ? buffer->capacity * 2 : SMALLEST_CAPACITY;
        buffer->capacity = needed > doubled ? needed : doubled;
        buffer->data = memory_resize(buffer->data, buffer->capacity);
    }
    return buffer->data + buffer->length;
}

void buffer_append(Buffer *buffer, const void *bytes, size_t length) {
    if (length > 0) {
        memcpy(buffer_reserve(buffer, length), bytes, length);
        buffer->length += length;
    }
}

void buffer_append_text(Buffer *buffer, const char *text) {
    buffer_append(buffer, text, strlen(text));
}

void buffer_consume(Buffer *buffer, size_t length) {
    buffer->length -= length;
    if (buffer->length > 0) {
        memmove(buffer->data, buffer->data + length, buffer->length);
    }
}

void buffer_free(Buffer *buffer) {
    free(buffer->data);
    *buffer = (Buffer){0};
}
