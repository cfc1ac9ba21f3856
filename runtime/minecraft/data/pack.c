#include "minecraft/data/pack.h"

#include "base/memory.h"

#include <libdeflate.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static Reader pack;

static _Noreturn void give_up(void) {
    fputs("mcrun: the game data pack does not match this build\n", stderr);
    abort();
}

void pack_use(const void *bytes, size_t length) {
    pack = reader_of(bytes, length);
}

static Reader inflate_entry(const uint8_t *deflated, size_t deflated_size, size_t size) {
    uint8_t *bytes = memory_new(size + 1);
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    if (libdeflate_deflate_decompress(inflater, deflated, deflated_size, bytes, size, NULL)) {
        give_up();
    }
    libdeflate_free_decompressor(inflater);
    return reader_of(bytes, size);
}

Reader pack_load(const char *name) {
    Reader index = pack;
    for (size_t left = read_count(&index); left > 0; left--) {
        const char *entry = read_text(&index);
        size_t size = (size_t)read_varint(&index);
        size_t deflated_size = read_count(&index);
        const uint8_t *deflated = read_bytes(&index, deflated_size);
        if (strcmp(entry, name) == 0) {
            return inflate_entry(deflated, deflated_size, size);
        }
    }
    give_up();
}

void pack_finish(const Reader *entry) {
    if (entry->error || reader_left(entry) > 0) {
        give_up();
    }
}
