/* A chunk of 1.8, 1.12 or 1.16 decodes or is refused, and a partial one keeps the rest. */
#include "minecraft/wire/old_chunk.h"
#include "target.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    static const char *const releases[] = {"1.8.8", "1.12.2", "1.16.5"};
    /* Padded, since a section is longer than most inputs. */
    static uint8_t padded[32 << 10];
    size_t kept = length < sizeof padded ? length : sizeof padded;
    memset(padded, 0, sizeof padded);
    memcpy(padded, bytes, kept);
    Reader input = reader_of(padded, padded[0] & 0x80 ? kept : sizeof padded);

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
