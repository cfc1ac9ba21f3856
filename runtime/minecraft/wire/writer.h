/* Appends the numbers of the wire format to a buffer: the inverse of reader.h. */
#ifndef MCRUN_MINECRAFT_WIRE_WRITER_H
#define MCRUN_MINECRAFT_WIRE_WRITER_H

#include "base/buffer.h"

#include <stdint.h>

/* The low `size` bytes, big-endian. */
void write_integer(Buffer *out, uint64_t number, size_t size);
void write_real(Buffer *out, double number, size_t size);
void write_varint(Buffer *out, int32_t number);
void write_varlong(Buffer *out, int64_t number);
size_t varint_size(int32_t number);

#endif
