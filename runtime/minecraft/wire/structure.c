#include "minecraft/wire/structure.h"

#include "base/memory.h"
#include "minecraft/wire/nbt.h"
#include "minecraft/wire/nbt_tags.h"

#include <libdeflate.h>
#include <stdlib.h>

enum {
    /* The largest that a structure block saves, 48 blocks each way, has 4 MB without contents. */
    LARGEST_FILE = 16 << 20,
    TREE_ALLOWANCE = 256 << 20
};

static Value read_plain(Arena *arena, const uint8_t *bytes, size_t length, const char **problem) {
    if (length == 0 || bytes[0] != TAG_COMPOUND) {
        *problem = "it is not binary NBT";
        return value_absent;
    }
    Reader reader = reader_of(bytes, length);
    arena->allowance = TREE_ALLOWANCE;
    Value root = nbt_expand_file(arena, &reader, "nbt");
    *problem = reader.error;
    return root;
}

Value structure_read(Arena *arena, const uint8_t *bytes, size_t length, const char **problem) {
    static const char too_large[] = "it holds more than 16 MB";
    Value root = value_absent;
    if (length > LARGEST_FILE) {
        *problem = too_large;
        return root;
    }
    if (length < 2 || bytes[0] != 0x1f || bytes[1] != 0x8b) {
        return read_plain(arena, bytes, length, problem);
    }
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    uint8_t *plain = memory_resize(NULL, LARGEST_FILE);
    size_t size = 0;
    enum libdeflate_result result =
        libdeflate_gzip_decompress(inflater, bytes, length, plain, LARGEST_FILE, &size);
    if (result == LIBDEFLATE_SUCCESS) {
        root = read_plain(arena, plain, size, problem);
    } else {
        *problem = result == LIBDEFLATE_INSUFFICIENT_SPACE ? too_large : "its gzip data is damaged";
    }
    free(plain);
    libdeflate_free_decompressor(inflater);
    return root;
}
