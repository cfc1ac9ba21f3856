#include "minecraft/world/chunk.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum {
    STATE_BITS = 16,
    WIDEST_ENTRY = 32
};

/* Blocks and biomes are packed alike, with different sizes. */
typedef struct {
    size_t entries;
    unsigned fewest_bits;
    unsigned most_palette_bits;
} Packing;

static const Packing BLOCKS = {.entries = SECTION_VOLUME, .fewest_bits = 4, .most_palette_bits = 8};
static const Packing BIOMES = {.entries = 64, .fewest_bits = 1, .most_palette_bits = 3};

/* A paletted container that has been checked, but still lies in the packet. */
typedef struct {
    unsigned bits;
    size_t palette_length;
    Reader palette;
    const uint8_t *words;
} Container;

StateId state_from_wire(int64_t id) {
    return id >= 0 && id < UINT16_MAX ? (StateId)id : UINT16_MAX;
}

/* No entry straddles two words. */
static size_t word_count(size_t entries, unsigned bits) {
    size_t per_word = bits ? 64 / bits : 0;
    return per_word ? (entries + per_word - 1) / per_word : 0;
}

static Container read_container(Reader *reader, ChunkFormat format, const Packing *packing) {
    Container container = {.bits = (unsigned)read_unsigned(reader, 1)};
    if (container.bits == 0) {
        container.palette_length = 1;
    } else if (container.bits <= packing->most_palette_bits) {
        if (container.bits < packing->fewest_bits) {
            container.bits = packing->fewest_bits;
        }
        container.palette_length = read_count(reader);
        if (container.palette_length == 0 || container.palette_length > 1U << container.bits) {
            reader_fail(reader, "a palette does not match its entry size");
        }
    } else if (container.bits > WIDEST_ENTRY) {
        reader_fail(reader, "a section has an impossible entry size");
    }

    container.palette = *reader;
    for (size_t i = 0; i < container.palette_length && !reader->error; i++) {
        read_varint(reader);
    }
    size_t needed = word_count(packing->entries, container.bits);
    size_t sent = format.has_word_count ? read_count(reader) : needed;
    if (sent < needed) {
        reader_fail(reader, "a section has too few entries");
    }
    container.words = read_bytes(reader, sent * sizeof(uint64_t));
    return container;
}

static size_t section_size(unsigned bits, bool has_palette) {
    size_t palette_size = has_palette ? sizeof(StateId) << bits : 0;
    return word_count(SECTION_VOLUME, bits) * sizeof(uint64_t) + palette_size;
}

/* The palette has a place for every entry that the bits can spell, so lookups need no check. */
static Section new_section(unsigned bits, bool has_palette) {
    Section section = {.bits = (uint8_t)bits, .words = memory_new(section_size(bits, has_palette))};
    if (has_palette) {
        section.palette = (StateId *)(section.words + word_count(SECTION_VOLUME, bits));
    }
    return section;
}

static uint64_t big_endian_word(const uint8_t *b) {
    return (uint64_t)b[0] << 56 | (uint64_t)b[1] << 48 | (uint64_t)b[2] << 40 |
           (uint64_t)b[3] << 32 | (uint64_t)b[4] << 24 | (uint64_t)b[5] << 16 |
           (uint64_t)b[6] << 8 | b[7];
}

static Section section_from_container(Container *container) {
    if (container->palette_length == 1) {
        return (Section){.uniform = state_from_wire(read_varint(&container->palette))};
    }
    Section section = new_section(container->bits, container->palette_length > 0);
    for (size_t i = 0; i < container->palette_length; i++) {
        section.palette[i] = state_from_wire(read_varint(&container->palette));
    }
    size_t words = word_count(SECTION_VOLUME, container->bits);
    for (size_t i = 0; i < words; i++) {
        section.words[i] = big_endian_word(container->words + i * sizeof(uint64_t));
    }
    return section;
}

static Chunk *new_chunk(int section_count) {
    Chunk *chunk = memory_new(sizeof *chunk + (size_t)section_count * sizeof(Section));
    chunk->owners = 1;
    chunk->section_count = section_count;
    return chunk;
}

/* Bytes after the last section are allowed: the game itself pads some chunks. */
Chunk *chunk_decode(Reader *reader, ChunkFormat format, int section_count) {
    Chunk *chunk = new_chunk(section_count);
    for (int i = 0; i < section_count; i++) {
        read_bytes(reader, format.has_fluid_count ? 4 : 2);
        Container blocks = read_container(reader, format, &BLOCKS);
        read_container(reader, format, &BIOMES);
        if (reader->error) {
            chunk_release(chunk);
            return NULL;
        }
        chunk->sections[i] = section_from_container(&blocks);
    }
    return chunk;
}

Chunk *chunk_retain(Chunk *chunk) {
    chunk->owners++;
    return chunk;
}

void chunk_release(Chunk *chunk) {
    if (chunk && --chunk->owners == 0) {
        for (int i = 0; i < chunk->section_count; i++) {
            free(chunk->sections[i].words);
        }
        free(chunk);
    }
}

static StateId state_of_entry(const Section *section, uint64_t word) {
    uint64_t entry = word & ((UINT64_C(1) << section->bits) - 1);
    return section->palette ? section->palette[entry] : state_from_wire((int64_t)entry);
}

StateId chunk_get(const Chunk *chunk, int x, int y, int z) {
    const Section *section = &chunk->sections[y / SECTION_EDGE];
    if (section->bits == 0) {
        return section->uniform;
    }
    unsigned index = (unsigned)section_index(x, y, z);
    unsigned per_word = 64U / section->bits;
    uint64_t word = section->words[index / per_word];
    return state_of_entry(section, word >> (index % per_word * section->bits));
}

void section_unpack(const Section *section, StateId states[SECTION_VOLUME]) {
    if (section->bits == 0) {
        for (size_t i = 0; i < SECTION_VOLUME; i++) {
            states[i] = section->uniform;
        }
        return;
    }
    const uint64_t *word = section->words;
    for (size_t i = 0; i < SECTION_VOLUME; word++) {
        for (unsigned shift = 0; shift + section->bits <= 64 && i < SECTION_VOLUME;
             shift += section->bits) {
            states[i++] = state_of_entry(section, *word >> shift);
        }
    }
}

static Chunk *copy_chunk(const Chunk *original) {
    Chunk *copy = new_chunk(original->section_count);
    for (int i = 0; i < original->section_count; i++) {
        const Section *from = &original->sections[i];
        if (from->bits == 0) {
            copy->sections[i] = *from;
        } else {
            copy->sections[i] = new_section(from->bits, from->palette);
            memcpy(copy->sections[i].words, from->words, section_size(from->bits, from->palette));
        }
    }
    return copy;
}

/* Only for a section of STATE_BITS without a palette. */
static void put_state(Section *section, size_t index, StateId state) {
    uint64_t *word = &section->words[index / 4];
    unsigned shift = (unsigned)(index % 4) * STATE_BITS;
    *word = (*word & ~((uint64_t)UINT16_MAX << shift)) | (uint64_t)state << shift;
}

/* Few sections are ever edited, so those take 8 KiB rather than a palette that can grow. */
static void widen_section(Section *section) {
    StateId states[SECTION_VOLUME];
    section_unpack(section, states);
    free(section->words);
    *section = new_section(STATE_BITS, false);
    for (size_t i = 0; i < SECTION_VOLUME; i++) {
        put_state(section, i, states[i]);
    }
}

Chunk *chunk_set(Chunk *chunk, int x, int y, int z, StateId state) {
    if (chunk_get(chunk, x, y, z) == state) {
        return chunk;
    }
    if (chunk->owners > 1) {
        chunk->owners--;
        chunk = copy_chunk(chunk);
    }
    Section *section = &chunk->sections[y / SECTION_EDGE];
    if (section->bits != STATE_BITS) {
        widen_section(section);
    }
    put_state(section, section_index(x, y, z), state);
    return chunk;
}
