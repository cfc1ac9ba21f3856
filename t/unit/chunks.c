#include "minecraft/wire/writer.h"
#include "terrain.h"

enum {
    SECTIONS = 3
};

static void write_words(Buffer *out, ChunkFormat format, const int *entries, int count, int bits) {
    int per_word = bits ? 64 / bits : 1;
    int words = bits ? (count + per_word - 1) / per_word : 0;
    if (format.has_word_count) {
        write_varint(out, words);
    }
    for (int word = 0; word < words; word++) {
        uint64_t packed = 0;
        for (int i = 0; i < per_word && word * per_word + i < count; i++) {
            packed |= (uint64_t)entries[word * per_word + i] << (i * bits);
        }
        write_integer(out, packed, sizeof packed);
    }
}

static void write_random_container(Buffer *out, ChunkFormat format, int count, int bits,
                                   bool has_palette, StateId *states) {
    int palette[256];
    int choices = has_palette ? 1 + random_below(1 << bits) : 1 << bits;
    write_integer(out, (uint64_t)bits, 1);
    if (has_palette && bits > 0) {
        write_varint(out, choices);
    }
    for (int i = 0; has_palette && i < choices; i++) {
        palette[i] = random_below(30000);
        write_varint(out, palette[i]);
    }
    int entries[SECTION_VOLUME];
    for (int i = 0; i < count; i++) {
        entries[i] = random_below(choices);
        states[i] = (StateId)(has_palette ? palette[entries[i]] : entries[i]);
    }
    write_words(out, format, entries, count, bits);
}

static void write_random_section(Buffer *out, ChunkFormat format, StateId *states) {
    int bits = (int[]){0, 4, 5, 6, 7, 8, 15}[random_below(7)];
    int biome_bits = (int[]){0, 1, 2, 3, 7}[random_below(5)];
    StateId biomes[64];
    write_integer(out, 0, format.has_fluid_count ? 4 : 2);
    write_random_container(out, format, SECTION_VOLUME, bits, bits <= 8, states);
    write_random_container(out, format, COUNT_OF(biomes), biome_bits, biome_bits <= 3, biomes);
}

static void check_chunk(const Chunk *chunk, const StateId *states) {
    for (int i = 0; i < SECTIONS * SECTION_VOLUME; i++) {
        CHECK(chunk_get(chunk, i & 15, i >> 8, i >> 4 & 15) == states[i]);
    }
}

static void test_random_chunk(ChunkFormat format) {
    static StateId states[SECTIONS * SECTION_VOLUME];
    static StateId edited[SECTIONS * SECTION_VOLUME];
    Buffer bytes = {0};
    for (size_t i = 0; i < SECTIONS; i++) {
        write_random_section(&bytes, format, states + i * SECTION_VOLUME);
    }
    Reader reader = reader_of(bytes.data, bytes.length);
    Chunk *original = chunk_decode(&reader, format, SECTIONS);
    CHECK(original && reader_left(&reader) == 0);

    reader = reader_of(bytes.data, bytes.length);
    Chunk *changed = chunk_decode(&reader, format, SECTIONS);
    CHECK(changed == original);
    Chunk *follower = chunk_retain(original);
    int places[3];
    memcpy(edited, states, sizeof states);
    for (int edit = 0; edit < 3; edit++) {
        int i = places[edit] = random_below(SECTIONS * SECTION_VOLUME);
        edited[i] = (StateId)random_below(30000);
        changed = chunk_set(changed, i & 15, i >> 8, i >> 4 & 15, edited[i]);
    }
    for (int edit = 2; edit >= 0; edit--) {
        int i = places[edit];
        CHECK(follower != changed);
        follower = chunk_set(follower, i & 15, i >> 8, i >> 4 & 15, edited[i]);
    }
    CHECK(follower == changed);
    follower = chunk_set(follower, 0, 0, 0, edited[0] + 1);
    CHECK(chunk_get(follower, 0, 0, 0) == edited[0] + 1);
    check_chunk(original, states);
    chunk_release(original);
    chunk_release(follower);
    check_chunk(changed, edited);
    chunk_release(changed);

    Reader cut = reader_of(bytes.data, (size_t)random_below((int)bytes.length));
    CHECK(!chunk_decode(&cut, format, SECTIONS) && cut.error);
    buffer_free(&bytes);
}

static void check_refused(Reader reader, const char *error) {
    CHECK(!chunk_decode(&reader, (ChunkFormat){.has_word_count = true}, 1));
    CHECK_TEXT(reader.error, error);
}

static void test_hostile_chunks(void) {
    check_refused(LITERAL("\0\0\xff"), "a section has an impossible entry size");
    check_refused(LITERAL("\0\0\x04\x00"), "a palette does not match its entry size");
    check_refused(LITERAL("\0\0\x04\xff\xff\xff\xff\x07"), "a length exceeds the data");
    check_refused(LITERAL("\0\0\x04\x01\x01\x01zzzzzzzz"), "a section has too few entries");
}

static void test_world(void) {
    static World world;
    make_flat_world(&world, 1, "minecraft:stone");
    StateId state;
    world_set(&world, -1, -16, -16, 7);
    CHECK(world_get(&world, -1, -16, -16, &state) && state == 7);
    CHECK(world_get(&world, 15, -16, 0, &state) && state == STATE_AIR);
    world_set(&world, 0, 48, 0, 7);
    CHECK(world_get(&world, 0, 48, 0, &state) && state == STATE_AIR);
    CHECK(!world_get(&world, 16, 0, 0, &state) && !world_get(&world, 256, 0, 0, &state));
    world_put_chunk(&world, -1, -1, NULL);
    CHECK(!world_get(&world, -1, 0, -1, &state) && world_get(&world, 0, 0, -1, &state));
    world_clear(&world);
}

static void test_blocks_of_every_version(void) {
    size_t count;
    Version *versions = version_list(&count);
    for (size_t i = 0; i < count; i++) {
        const Blocks *blocks = version_blocks(&versions[i]);
        CHECK_TEXT(blocks_block(blocks, STATE_AIR)->name, "minecraft:air");
        CHECK(blocks_collision(blocks, STATE_AIR)->count == 0);
        StateId slab = state_named(blocks, "minecraft:oak_slab", "type=top,waterlogged=false");
        CHECK(blocks_collision(blocks, slab)->boxes[0].min[AXIS_Y] == 0.5F);
        CHECK(blocks_by_name(blocks, "minecraft:ice")->friction == 0.98F);
        CHECK(blocks_block(blocks, state_from_wire(1 << 20))->name == NULL);
    }
    CHECK(state_named(version_blocks(version_by_release("26.2")), "minecraft:oak_stairs",
                      "facing=north,half=bottom,shape=straight,waterlogged=false") == 3918);
}

int main(void) {
    use_committed_pack();
    for (int i = 0; i < 120; i++) {
        test_random_chunk((ChunkFormat){.has_word_count = i & 1, .has_fluid_count = i & 2});
    }
    test_hostile_chunks();
    test_world();
    test_blocks_of_every_version();
    return 0;
}
