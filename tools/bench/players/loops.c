/* loops FILE does with mcrun's runtime what loops.js does, on the terrain that it has written. */
#include "../../../t/unit/support.h"
#include "minecraft/world/path.h"

#include <uv.h>

enum {
    ACROSS = 6,
    CHUNKS = ACROSS * ACROSS,
    MIN_Y = -64,
    HEIGHT = 384,
    JOURNEYS = 4,
    ROUNDS = 3
};

static Reader dumps[CHUNKS];
static int journeys[JOURNEYS][2][3];
static World world;

static Chunk *decode(int index) {
    Reader reader = dumps[index];
    Chunk *chunk =
        chunk_decode(&reader, (ChunkFormat){.has_word_count = true}, HEIGHT / SECTION_EDGE);
    CHECK(chunk);
    return chunk;
}

static long sum_by_block(int index) {
    Chunk *chunk = decode(index);
    long sum = 0;
    for (int y = 0; y < HEIGHT; y++) {
        for (int z = 0; z < SECTION_EDGE; z++) {
            for (int x = 0; x < SECTION_EDGE; x++) {
                sum += chunk_get(chunk, x, y, z);
            }
        }
    }
    chunk_release(chunk);
    return sum;
}

static long sum_by_section(int index) {
    Chunk *chunk = decode(index);
    long sum = 0;
    for (int level = 0; level < chunk->section_count; level++) {
        StateId states[SECTION_VOLUME];
        section_unpack(&chunk->sections[level], states);
        for (int i = 0; i < SECTION_VOLUME; i++) {
            sum += states[i];
        }
    }
    chunk_release(chunk);
    return sum;
}

static long find_path(int index) {
    const int *from = journeys[index][0];
    const int *to = journeys[index][1];
    Spot start = {.x = from[AXIS_X], .z = from[AXIS_Z], .feet = from[AXIS_Y] * SIXTEENTHS};
    Path path = path_find(&world, &(Doors){0}, start,
                          (double[]){to[AXIS_X] + 0.5, to[AXIS_Y], to[AXIS_Z] + 0.5}, 0);
    bool is_found = path.outcome == PATH_FOUND;
    path_free(&path);
    return is_found;
}

/* Gives the milliseconds for one item in the best round. */
static double time_of(long (*work)(int), int count, long *total) {
    double best = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        uint64_t began = uv_hrtime();
        *total = 0;
        for (int index = 0; index < count; index++) {
            *total += work(index);
        }
        best = fmin(best, (double)(uv_hrtime() - began) / 1e6);
    }
    return best / count;
}

static void read_terrain(const char *path) {
    static char bytes[8 << 20];
    FILE *file = fopen(path, "rb");
    CHECK(file);
    Reader reader = reader_of(bytes, fread(bytes, 1, sizeof bytes, file));
    fclose(file);
    for (int i = 0; i < CHUNKS; i++) {
        size_t length = read_unsigned(&reader, 4);
        dumps[i] = reader_of(read_bytes(&reader, length), length);
    }
    for (int i = 0; i < JOURNEYS * 6; i++) {
        journeys[i / 6][i / 3 % 2][i % 3] = (int)read_signed(&reader, 4);
    }
    CHECK(!reader.error);
}

int main(int argc, char **argv) {
    CHECK(argc == 2);
    use_committed_pack();
    read_terrain(argv[1]);
    /* Before the world holds them, so that no chunk is found already decoded. */
    long checksum;
    long unpacked_checksum;
    double chunk = time_of(sum_by_block, CHUNKS, &checksum);
    double unpacked = time_of(sum_by_section, CHUNKS, &unpacked_checksum);
    CHECK(checksum == unpacked_checksum);

    world.blocks = version_blocks(version_by_release("1.21.4"));
    world.dimension = (DimensionType){.min_y = MIN_Y, .height = HEIGHT};
    for (int i = 0; i < CHUNKS; i++) {
        world_put_chunk(&world, i % ACROSS, i / ACROSS, decode(i));
    }
    long found;
    double path = time_of(find_path, JOURNEYS, &found);
    printf("{\"chunk\":%f,\"unpacked\":%f,\"checksum\":%ld,\"path\":%f,\"found\":%ld}\n", chunk,
           unpacked, checksum, path, found);
    return 0;
}
