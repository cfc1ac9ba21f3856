/* The files that structure blocks save. */
#ifndef MCRUN_MINECRAFT_WIRE_STRUCTURE_H
#define MCRUN_MINECRAFT_WIRE_STRUCTURE_H

#include "minecraft/wire/value.h"

/* The tree of a file, gzipped or not, as nbt_expand_file gives it for the name "nbt".
 * Sets `problem`, to NULL if there is none. */
Value structure_read(Arena *arena, const uint8_t *bytes, size_t length, const char **problem);

#endif
