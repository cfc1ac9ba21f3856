/* What the readers of binary NBT share. */
#ifndef MCRUN_MINECRAFT_WIRE_NBT_TAGS_H
#define MCRUN_MINECRAFT_WIRE_NBT_TAGS_H

#include "base/buffer.h"
#include "minecraft/wire/reader.h"

enum {
    TAG_END,
    TAG_BYTE,
    TAG_SHORT,
    TAG_INT,
    TAG_LONG,
    TAG_FLOAT,
    TAG_DOUBLE,
    TAG_BYTE_ARRAY,
    TAG_STRING,
    TAG_LIST,
    TAG_COMPOUND,
    TAG_INT_ARRAY,
    TAG_LONG_ARRAY
};

enum {
    NBT_DEEPEST = 512 /* the game's limit */
};

/* From Java's encoding to UTF-8, which is never longer. Gives the new length. */
size_t nbt_convert_text(const uint8_t *in, size_t length, uint8_t *out);

/* Reads one payload and appends it as a command takes it, with the type of every number. */
void nbt_print(Reader *reader, unsigned tag, Buffer *snbt);

#endif
