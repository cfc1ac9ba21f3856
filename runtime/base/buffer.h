/* A growable run of bytes. A zeroed Buffer is empty and ready to use. */
#ifndef MCRUN_BASE_BUFFER_H
#define MCRUN_BASE_BUFFER_H

#include <stddef.h>

typedef struct {
    char *data;
    size_t length;
    size_t capacity;
} Buffer;

/* Makes room for `extra` more bytes and gives where they start; `length` is the caller's to add. */
char *buffer_reserve(Buffer *buffer, size_t extra);
void buffer_append(Buffer *buffer, const void *bytes, size_t length);
void buffer_append_text(Buffer *buffer, const char *text);
/* Removes the first `length` bytes. */
void buffer_consume(Buffer *buffer, size_t length);
void buffer_free(Buffer *buffer);

static inline void buffer_append_byte(Buffer *buffer, char byte) {
    if (buffer->length == buffer->capacity) {
        buffer_reserve(buffer, 1);
    }
    buffer->data[buffer->length++] = byte;
}

#endif
