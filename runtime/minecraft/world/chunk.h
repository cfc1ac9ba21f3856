/* One column of blocks, kept in the bytes in which it arrived and unpacked only where it is read.
 *
 * A chunk does not know where it is, and equal chunks are one chunk with several owners. A shared
 * chunk never changes, so another thread may read it; only the loop's thread may retain or release
 * one. */
#ifndef MCRUN_MINECRAFT_WORLD_CHUNK_H
#define MCRUN_MINECRAFT_WORLD_CHUNK_H

#include "base/endian.h"
#include "minecraft/data/blocks.h"

#include <string.h>

enum {
    SECTION_EDGE = 16,
    SECTION_VOLUME = 4096,
    SECTION_FRACTION_BITS = 18, /* enough to find the word of every entry exactly */
    STATE_AIR = 0
};

typedef struct {
    bool has_word_count;  /* before the packed entries of each palette */
    bool has_fluid_count; /* after each section's count of blocks */
} ChunkFormat;

typedef struct {
    uint8_t bits; /* per entry; zero when every block is `uniform` */
    uint8_t per_word;
    StateId uniform;
    uint32_t words_per_entry; /* a fraction, rounded up, which saves each lookup a division */
    const uint8_t *words;     /* big-endian, 64 bits each */
    const StateId *palette;   /* NULL when the entries are states */
    void *storage;            /* what it owns: the palette if it was sent, the words if edited */
} Section;

typedef struct Chunk {
    int owners;
    int section_count;
    uint64_t fingerprint;
    struct Chunk *next_known;
    /* A chunk is either as it was sent, and has these, */
    uint8_t *bytes;
    size_t length;
    ChunkFormat format;
    /* or is edited, and borrows its other sections from this one. */
    struct Chunk *original;
    Section sections[];
} Chunk;

/* Takes all that the reader has. NULL, with `reader->error` set, when the data is malformed. */
Chunk *chunk_decode(Reader *reader, ChunkFormat format, int section_count);
Chunk *chunk_retain(Chunk *chunk);
/* Accepts NULL. */
void chunk_release(Chunk *chunk);

/* Trades the caller's share for one in a chunk with the change. Other owners see none. */
Chunk *chunk_set(Chunk *chunk, int x, int y, int z, StateId state);

static inline size_t section_index(int x, int y, int z) {
    return (size_t)((y & 15) << 8 | (z & 15) << 4 | (x & 15));
}

void section_unpack(const Section *section, StateId states[SECTION_VOLUME]);

/* An id too large to keep becomes one that no version has. */
static inline StateId state_from_wire(int64_t id) {
    return id >= 0 && id < UINT16_MAX ? (StateId)id : UINT16_MAX;
}

static inline uint64_t section_word(const Section *section, size_t index) {
    uint64_t word;
    memcpy(&word, section->words + index * sizeof word, sizeof word);
    return big_endian_64(word);
}

/* Of the entry in the lowest bits of `word`. */
static inline StateId section_state(const Section *section, uint64_t word) {
    uint64_t entry = word & ((UINT64_C(1) << section->bits) - 1);
    return section->palette ? section->palette[entry] : state_from_wire((int64_t)entry);
}

/* `y` counts from the bottom of the chunk and must lie within it; `x` and `z` wrap around. */
static inline StateId chunk_get(const Chunk *chunk, int x, int y, int z) {
    const Section *section = &chunk->sections[y / SECTION_EDGE];
    if (section->bits == 0) {
        return section->uniform;
    }
    size_t index = section_index(x, y, z);
    size_t word = index * section->words_per_entry >> SECTION_FRACTION_BITS;
    size_t place = index - word * section->per_word;
    return section_state(section, section_word(section, word) >> place * section->bits);
}

#endif
