/* A chunk of 1.8, 1.12 or 1.16 decodes or is refused, and a partial one keeps the rest. */
#include "minecraft/wire/old_chunk.h"
#include "target.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    static const char *const releases[] = {"1.8.8", "1.12.2", "1.16.5"};
    Reader input = padded(bytes, length);

    uint64_t flags = read_unsigned(&input, 1);
    OldChunk old = {
        .version = version_by_release(releases[flags % COUNT_OF(releases)]),
        .has_sky_light = flags & 0x40,
        .mask = (unsigned)read_unsigned(&input, 2),
    };
    Chunk *chunk = old_chunk_decode(&input, &old);
    CHECK((chunk == NULL) == (input.error != NULL));
    if (chunk) {
        Chunk *same = old_chunk_decode(&input, &(OldChunk){.version = old.version, .base = chunk});
        CHECK(same == chunk);
        chunk_release(same);
        chunk_release(chunk);
    }
    return 0;
}
