/* An old chunk is written out again in today's form, and then is a chunk like any other. */
#include "minecraft/wire/old_chunk.h"

#include "base/endian.h"
#include "minecraft/wire/writer.h"

#include <string.h>

enum {
    LIGHT_SIZE = SECTION_VOLUME / 2,
    BIOMES_SIZE = 256,
    FEWEST_BITS = 4,
    MOST_PALETTE_BITS = 8,
    STATE_BITS = 16
};

/* 1.8: two bytes a block, the low one first. The light of all sections follows the last. */
static void read_plain(Reader *reader, const OldChunk *old, StateId states[SECTION_VOLUME]) {
    const uint8_t *bytes = read_bytes(reader, SECTION_VOLUME * 2);
    for (size_t i = 0; i < SECTION_VOLUME && !reader->error; i++) {
        states[i] = version_state(old->version, bytes[2 * i] | bytes[2 * i + 1] << 8);
    }
}

static uint64_t word_at(const uint8_t *words, size_t index) {
    uint64_t word;
    memcpy(&word, words + index * sizeof word, sizeof word);
    return big_endian_64(word);
}

static uint64_t entry_at(const uint8_t *words, size_t index, unsigned bits, bool may_straddle) {
    size_t per_word = 64 / bits;
    size_t bit = may_straddle ? index * bits : index / per_word * 64 + index % per_word * bits;
    uint64_t entry = word_at(words, bit / 64) >> bit % 64;
    if (bit % 64 + bits > 64) {
        entry |= word_at(words, bit / 64 + 1) << (64 - bit % 64);
    }
    return entry & ((UINT64_C(1) << bits) - 1);
}

/* In 1.12 an entry may straddle two words, a section without a palette still counts it, and its
 * light follows. In 1.16 none of that holds, and a count of blocks comes first. */
static void read_paletted(Reader *reader, const OldChunk *old, StateId states[SECTION_VOLUME]) {
    bool is_older = old->version->has_numbered_blocks;
    read_bytes(reader, is_older ? 0 : 2);
    unsigned bits = (unsigned)read_unsigned(reader, 1);
    bits = bits < FEWEST_BITS ? FEWEST_BITS : bits;
    bool has_palette = bits <= MOST_PALETTE_BITS;
    size_t palette_length = has_palette || is_older ? read_count(reader) : 0;
    StateId palette[1 << MOST_PALETTE_BITS] = {0};
    if (bits > STATE_BITS || palette_length > 1U << MOST_PALETTE_BITS) {
        reader_fail(reader, "a section has an impossible entry size or palette");
        return;
    }
    for (size_t i = 0; i < palette_length; i++) {
        palette[i] = version_state(old->version, read_varint(reader));
    }

    size_t per_word = 64 / bits;
    size_t needed =
        is_older ? SECTION_VOLUME * bits / 64 : (SECTION_VOLUME + per_word - 1) / per_word;
    size_t sent = read_count(reader);
    if (sent < needed) {
        reader_fail(reader, "a section has too few entries");
    }
    const uint8_t *words = read_bytes(reader, sent * sizeof(uint64_t));
    for (size_t i = 0; i < SECTION_VOLUME && !reader->error; i++) {
        uint64_t entry = entry_at(words, i, bits, is_older);
        states[i] = has_palette ? palette[entry] : version_state(old->version, (int64_t)entry);
    }
    if (is_older) {
        read_bytes(reader, old->has_sky_light ? 2 * LIGHT_SIZE : LIGHT_SIZE);
    }
}

static void write_uniform(Buffer *out, StateId state) {
    write_integer(out, 0, 1);
    write_varint(out, state);
}

/* A count of blocks that nobody reads, the blocks, and one biome. */
static void write_section(Buffer *out, const StateId states[SECTION_VOLUME]) {
    write_integer(out, 0, 2);
    if (memcmp(states, states + 1, (SECTION_VOLUME - 1) * sizeof(StateId)) == 0) {
        write_uniform(out, states[0]);
    } else {
        /* The first of a word's four entries is in its last two bytes. */
        StateId entries[SECTION_VOLUME];
        for (size_t i = 0; i < SECTION_VOLUME; i++) {
            entries[i ^ 3] = big_endian_16(states[i]);
        }
        write_integer(out, STATE_BITS, 1);
        buffer_append(out, entries, sizeof entries);
    }
    write_uniform(out, 0);
}

Chunk *old_chunk_decode(Reader *reader, const OldChunk *old) {
    bool is_plain = version_has_trait(old->version, "plain_chunks");
    Buffer bytes = {0};
    for (int i = 0; i < OLD_CHUNK_SECTIONS && !reader->error; i++) {
        StateId states[SECTION_VOLUME] = {STATE_AIR};
        if (old->mask >> i & 1) {
            (is_plain ? read_plain : read_paletted)(reader, old, states);
        } else if (old->base && i < old->base->section_count) {
            section_unpack(&old->base->sections[i], states);
        }
        write_section(&bytes, states);
    }
    Reader sections = reader_of(bytes.data, bytes.length);
    Chunk *chunk =
        reader->error ? NULL : chunk_decode(&sections, (ChunkFormat){0}, OLD_CHUNK_SECTIONS);
    buffer_free(&bytes);
    return chunk;
}

size_t old_chunk_plain_size(const OldChunk *old) {
    size_t section = SECTION_VOLUME * 2 + (old->has_sky_light ? 2 * LIGHT_SIZE : LIGHT_SIZE);
    return (size_t)__builtin_popcount(old->mask) * section + BIOMES_SIZE;
}
