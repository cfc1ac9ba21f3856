/* NBT as packets carry it. Most of it is never looked at, so it is checked and measured when its
 * packet is decoded, and only becomes a tree on request. */
#ifndef MCRUN_MINECRAFT_WIRE_NBT_H
#define MCRUN_MINECRAFT_WIRE_NBT_H

#include "minecraft/wire/reader.h"
#include "minecraft/wire/value.h"

/* Passes over one root tag without allocating. `kind` is VALUE_NBT or VALUE_NAMED_NBT, and so is
 * the result, which points into the input. A lone end tag, which means "no data", is absent. */
Value nbt_measure(Reader *reader, ValueKind kind);

/* Compounds become records, lists and number arrays lists, and strings proper UTF-8.
 * Absent when `nbt` is, or when the arena is full. */
Value nbt_expand(Arena *arena, const Value *nbt);

/* The same for a file's named root. The members of each compound called `printed_name` become
 * strings of SNBT, which keeps the types that the tree loses. Absent when the reader fails. */
Value nbt_expand_file(Arena *arena, Reader *reader, const char *printed_name);

#endif
