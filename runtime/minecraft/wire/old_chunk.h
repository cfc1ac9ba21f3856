/* Chunks as they were sent before 1.17: sixteen sections, of which a mask names those that come. */
#ifndef MCRUN_MINECRAFT_WIRE_OLD_CHUNK_H
#define MCRUN_MINECRAFT_WIRE_OLD_CHUNK_H

#include "minecraft/data/version.h"
#include "minecraft/world/chunk.h"

enum {
    OLD_CHUNK_SECTIONS = 16
};

typedef struct {
    Version *version;
    unsigned mask;
    bool has_sky_light;
    const Chunk *base; /* has the sections that do not come; NULL when they are air */
} OldChunk;

/* NULL, with `reader->error` set, when the data is malformed. */
Chunk *old_chunk_decode(Reader *reader, const OldChunk *old);
/* How many bytes a whole chunk of 1.8 takes, light and biomes included. */
size_t old_chunk_plain_size(const OldChunk *old);

#endif
