#include "minecraft/world/chunk.h"

#include "base/endian.h"
#include "base/memory.h"

#include <libdeflate.h>
#include <stdlib.h>
#include <string.h>

enum {
    STATE_BITS = 16,
    WIDEST_ENTRY = 32,
    EDITED_SECTION_SIZE = SECTION_VOLUME * sizeof(StateId),
    KNOWN_BUCKETS = 4096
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

/* Every chunk that has an owner, by fingerprint. */
static Chunk *known_chunks[KNOWN_BUCKETS];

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

static Section packed_section(unsigned bits, const uint8_t *words) {
    unsigned per_word = 64 / bits;
    return (Section){
        .bits = (uint8_t)bits,
        .per_word = (uint8_t)per_word,
        .words_per_entry = (1U << SECTION_FRACTION_BITS) / per_word + 1,
        .words = words,
    };
}

/* The palette has a place for every entry that the bits can spell, so lookups need no check. */
static Section section_from_container(Container *container) {
    if (container->palette_length == 1) {
        return (Section){.uniform = state_from_wire(read_varint(&container->palette))};
    }
    Section section = packed_section(container->bits, container->words);
    if (container->palette_length > 0) {
        StateId *palette = memory_new(sizeof(StateId) << container->bits);
        for (size_t i = 0; i < container->palette_length; i++) {
            palette[i] = state_from_wire(read_varint(&container->palette));
        }
        section.palette = section.storage = palette;
    }
    return section;
}

static Chunk **bucket_of(uint64_t fingerprint) {
    return &known_chunks[fingerprint % KNOWN_BUCKETS];
}

static void remember(Chunk *chunk) {
    Chunk **bucket = bucket_of(chunk->fingerprint);
    chunk->next_known = *bucket;
    *bucket = chunk;
}

static void forget(const Chunk *chunk) {
    Chunk **link = bucket_of(chunk->fingerprint);
    while (*link != chunk) {
        link = &(*link)->next_known;
    }
    *link = chunk->next_known;
}

static Chunk *new_chunk(int section_count, uint64_t fingerprint) {
    Chunk *chunk = memory_new(sizeof *chunk + (size_t)section_count * sizeof(Section));
    chunk->owners = 1;
    chunk->section_count = section_count;
    chunk->fingerprint = fingerprint;
    return chunk;
}

static void free_chunk(Chunk *chunk) {
    for (int i = 0; i < chunk->section_count; i++) {
        free(chunk->sections[i].storage);
    }
    free(chunk->bytes);
    free(chunk);
}

static Chunk *find_sent(const uint8_t *bytes, size_t length, uint64_t fingerprint,
                        ChunkFormat format, int section_count) {
    for (Chunk *chunk = *bucket_of(fingerprint); chunk; chunk = chunk->next_known) {
        if (chunk->fingerprint == fingerprint && chunk->bytes && chunk->length == length &&
            chunk->section_count == section_count &&
            memcmp(&chunk->format, &format, sizeof format) == 0 &&
            memcmp(chunk->bytes, bytes, length) == 0) {
            return chunk;
        }
    }
    return NULL;
}

/* Gives the reason if they are malformed. Bytes after the last section are allowed: the game itself
 * pads some chunks. */
static const char *read_sections(Chunk *chunk) {
    Reader reader = reader_of(chunk->bytes, chunk->length);
    for (int i = 0; i < chunk->section_count; i++) {
        read_bytes(&reader, chunk->format.has_fluid_count ? 4 : 2);
        Container blocks = read_container(&reader, chunk->format, &BLOCKS);
        read_container(&reader, chunk->format, &BIOMES);
        if (reader.error) {
            return reader.error;
        }
        chunk->sections[i] = section_from_container(&blocks);
    }
    return NULL;
}

Chunk *chunk_decode(Reader *reader, ChunkFormat format, int section_count) {
    size_t length = reader_left(reader);
    if (length == 0) {
        reader_fail(reader, "a chunk has no data");
        return NULL;
    }
    const uint8_t *bytes = read_bytes(reader, length);
    uint64_t fingerprint = libdeflate_crc32(0, bytes, length);
    Chunk *chunk = find_sent(bytes, length, fingerprint, format, section_count);
    if (chunk) {
        return chunk_retain(chunk);
    }
    chunk = new_chunk(section_count, fingerprint);
    chunk->format = format;
    chunk->length = length;
    chunk->bytes = memcpy(memory_resize(NULL, length), bytes, length);
    const char *error = read_sections(chunk);
    if (error) {
        reader_fail(reader, error);
        free_chunk(chunk);
        return NULL;
    }
    remember(chunk);
    return chunk;
}

Chunk *chunk_retain(Chunk *chunk) {
    chunk->owners++;
    return chunk;
}

void chunk_release(Chunk *chunk) {
    while (chunk && --chunk->owners == 0) {
        Chunk *original = chunk->original;
        forget(chunk);
        free_chunk(chunk);
        chunk = original;
    }
}

void section_unpack(const Section *section, StateId states[SECTION_VOLUME]) {
    if (section->bits == 0) {
        for (size_t i = 0; i < SECTION_VOLUME; i++) {
            states[i] = section->uniform;
        }
        return;
    }
    size_t per_word = section->per_word;
    for (size_t i = 0, index = 0; i < SECTION_VOLUME; index++) {
        size_t end = i + per_word < SECTION_VOLUME ? i + per_word : SECTION_VOLUME;
        for (uint64_t word = section_word(section, index); i < end; word >>= section->bits) {
            states[i++] = section_state(section, word);
        }
    }
}

/* Few sections are ever edited, so those take 8 KiB rather than a palette that can grow. */
static Section new_edited_section(void) {
    uint8_t *words = memory_new(EDITED_SECTION_SIZE);
    Section section = packed_section(STATE_BITS, words);
    section.storage = words;
    return section;
}

/* The first of a word's four entries is in its last two bytes. */
static void put_state(Section *edited, size_t index, StateId state) {
    ((StateId *)edited->storage)[index ^ 3] = big_endian_16(state);
}

static void make_editable(Section *section) {
    StateId states[SECTION_VOLUME];
    section_unpack(section, states);
    *section = new_edited_section();
    for (size_t i = 0; i < SECTION_VOLUME; i++) {
        put_state(section, i, states[i]);
    }
}

/* Trades the caller's share for an edited chunk that nobody else has or can find. */
static Chunk *take_private(Chunk *chunk) {
    if (chunk->original && chunk->owners == 1) {
        forget(chunk);
        return chunk;
    }
    Chunk *copy = new_chunk(chunk->section_count, chunk->fingerprint);
    copy->original = chunk_retain(chunk->original ? chunk->original : chunk);
    for (int i = 0; i < chunk->section_count; i++) {
        const Section *from = &chunk->sections[i];
        if (chunk->original && from->storage) {
            copy->sections[i] = new_edited_section();
            memcpy(copy->sections[i].storage, from->storage, EDITED_SECTION_SIZE);
        } else {
            copy->sections[i] = *from;
            copy->sections[i].storage = NULL;
        }
    }
    chunk->owners--; /* the copy or another owner still holds it */
    return copy;
}

static bool has_same_edits(const Chunk *chunk, const Chunk *other) {
    if (chunk->fingerprint != other->fingerprint || chunk->original != other->original) {
        return false;
    }
    for (int i = 0; i < chunk->section_count; i++) {
        const void *mine = chunk->sections[i].storage;
        const void *theirs = other->sections[i].storage;
        if (mine && theirs ? memcmp(mine, theirs, EDITED_SECTION_SIZE) != 0 : mine != theirs) {
            return false;
        }
    }
    return true;
}

/* Players that are told of the same edits end up with one chunk again. */
static Chunk *share_edited(Chunk *chunk) {
    for (Chunk *twin = *bucket_of(chunk->fingerprint); twin; twin = twin->next_known) {
        if (has_same_edits(chunk, twin)) {
            chunk->original->owners--; /* the twin keeps it alive */
            free_chunk(chunk);
            return chunk_retain(twin);
        }
    }
    remember(chunk);
    return chunk;
}

static uint64_t block_fingerprint(int y, size_t index, StateId state) {
    uint64_t mixed = ((uint64_t)y << 32 | index << STATE_BITS | state) * 0x9e3779b97f4a7c15;
    mixed = (mixed ^ mixed >> 32) * 0x9e3779b97f4a7c15;
    return mixed ^ mixed >> 32;
}

Chunk *chunk_set(Chunk *chunk, int x, int y, int z, StateId state) {
    StateId before = chunk_get(chunk, x, y, z);
    if (before == state) {
        return chunk;
    }
    chunk = take_private(chunk);
    Section *section = &chunk->sections[y / SECTION_EDGE];
    if (!section->storage) {
        make_editable(section);
    }
    size_t index = section_index(x, y, z);
    put_state(section, index, state);
    chunk->fingerprint ^= block_fingerprint(y, index, before) ^ block_fingerprint(y, index, state);
    return share_edited(chunk);
}
