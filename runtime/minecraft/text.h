/* Text components as the plain text that the English game shows. */
#ifndef MCRUN_MINECRAFT_TEXT_H
#define MCRUN_MINECRAFT_TEXT_H

#include "minecraft/wire/value.h"

/* The component in a packet's field, which is NBT or, in older versions, a string of JSON.
 * A string that is not JSON stands for itself. */
Value text_component(Arena *arena, const Value *field);

/* Without styles or formatting codes. NULL when the text is absurdly long or the arena is full. */
const char *text_plain(Arena *arena, const Value *component);

#endif
