/* NBT as commands print it, in the syntax of 1.21.5 and of the versions before. */
#ifndef MCRUN_MINECRAFT_WIRE_SNBT_H
#define MCRUN_MINECRAFT_WIRE_SNBT_H

#include "minecraft/wire/value.h"

enum {
    SNBT_DEEPEST_NESTING = 512 /* as in the game */
};

typedef struct {
    const char *problem; /* NULL if there is none */
    size_t offset;
} SnbtError;

/* Gives the tree that nbt_expand would, so true is 1. A float has the value of its digits, as if it
 * were a double. Absent on an error. */
Value snbt_parse(Arena *arena, const char *text, size_t length, SnbtError *error);

#endif
