/* Reads the numbers and byte runs of the wire format from memory.
 *
 * The first failure sticks: it sets `error` and uses up the input, and every later read gives
 * zero. A caller can therefore read a whole structure and check once at the end. */
#ifndef MCRUN_MINECRAFT_WIRE_READER_H
#define MCRUN_MINECRAFT_WIRE_READER_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
    const uint8_t *at;
    const uint8_t *end;
    const char *error;
} Reader;

Reader reader_of(const void *bytes, size_t length);

static inline size_t reader_left(const Reader *reader) {
    return (size_t)(reader->end - reader->at);
}

void reader_fail(Reader *reader, const char *error);

/* Points into the input; NULL on failure. */
static inline const uint8_t *read_bytes(Reader *reader, size_t length) {
    if (length > reader_left(reader)) {
        reader_fail(reader, "the data ends early");
        return NULL;
    }
    const uint8_t *bytes = reader->at;
    reader->at += length;
    return bytes;
}

/* Text that ends in a zero byte. Points into the input. */
const char *read_text(Reader *reader);
/* Big-endian, of 1 to 8 bytes. */
uint64_t read_unsigned(Reader *reader, size_t size);
int64_t read_signed(Reader *reader, size_t size);
/* Of 4 or 8 bytes. */
double read_real(Reader *reader, size_t size);
int32_t read_varint(Reader *reader);
int64_t read_varlong(Reader *reader);

/* Gives `count` if that many items of at least one byte can follow, and otherwise fails. */
size_t reader_check_count(Reader *reader, int64_t count);
/* A varint that counts what follows, checked in that way. */
size_t read_count(Reader *reader);

/* Reads the low `width` bits as a two's complement number. */
int64_t sign_extend(uint64_t bits, unsigned width);

#endif
