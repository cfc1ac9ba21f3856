/* Turns bytes into values and back, as a layout says. */
#ifndef MCRUN_MINECRAFT_WIRE_CODEC_H
#define MCRUN_MINECRAFT_WIRE_CODEC_H

#include "base/buffer.h"
#include "minecraft/wire/layout.h"
#include "minecraft/wire/reader.h"

enum {
    CODEC_DEEPEST = 256,
    VECTOR_STEPS = 32766 /* a vector's parts run from 0, which is -1, to this, which is 1 */
};

/* The result lives in `arena` and points into the input. Failure is in `reader->error`.
 * With `last_field`, decoding stops after the outermost record's field of that name. */
Value codec_decode(const Layout *layout, Reader *reader, Arena *arena, const char *last_field);
/* The same, and it is a failure if bytes are left over. What fails with the game's form of a
 * disputed layout is tried again with the other. */
Value codec_decode_whole(const Layout *layout, Reader *reader, Arena *arena);

/* Appends to `out`. Fields that the layout lacks are ignored, so that one record can serve every
 * version. Gives NULL, or the name of a field that is missing or does not fit. */
const char *codec_encode(const Layout *layout, const Value *value, Buffer *out);

#endif
