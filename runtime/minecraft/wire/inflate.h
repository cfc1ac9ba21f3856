/* Inflates packets, and remembers recent ones: a server sends every player of a crowd the same
 * bytes. For the loop's thread only. */
#ifndef MCRUN_MINECRAFT_WIRE_INFLATE_H
#define MCRUN_MINECRAFT_WIRE_INFLATE_H

#include <stddef.h>
#include <stdint.h>

/* The `size` bytes that zlib data stands for, valid until the next call. NULL if it is damaged or
 * stands for more or fewer. */
const uint8_t *inflate_exactly(const uint8_t *deflated, size_t length, size_t size);

#endif
