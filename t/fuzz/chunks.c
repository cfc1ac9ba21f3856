/* A chunk that decodes reads the same block by block as unpacked whole, and takes an edit. */
#include "minecraft/world/chunk.h"
#include "target.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    Reader input = padded(bytes, length);

    uint64_t flags = read_unsigned(&input, 1);
    ChunkFormat format = {.has_word_count = flags & 1, .has_fluid_count = flags & 2};
    Chunk *chunk = chunk_decode(&input, format, 2);
    CHECK((chunk == NULL) == (input.error != NULL));
    if (chunk) {
        StateId states[SECTION_VOLUME];
        section_unpack(&chunk->sections[0], states);
        Chunk *edited = chunk_set(chunk_retain(chunk), 0, 0, 0, 9);
        CHECK(chunk_get(edited, 0, 0, 0) == 9);
        for (int i = 1; i < SECTION_VOLUME; i += 89) {
            CHECK(chunk_get(chunk, i, i >> 8, i >> 4) == states[i]);
            CHECK(chunk_get(edited, i, i >> 8, i >> 4) == states[i]);
        }
        chunk_release(edited);
        chunk_release(chunk);
    }
    return 0;
}
