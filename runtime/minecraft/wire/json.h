/* JSON as values: the status reply, and text components before 1.20.3. */
#ifndef MCRUN_MINECRAFT_WIRE_JSON_H
#define MCRUN_MINECRAFT_WIRE_JSON_H

#include "minecraft/wire/value.h"

/* Absent when the text is not JSON, or when the arena is full. */
Value json_expand(Arena *arena, const char *text);

#endif
