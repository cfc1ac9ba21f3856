#include "minecraft/wire/arena.h"

#include "base/memory.h"

#include <stdint.h>
#include <stdlib.h>

enum {
    FIRST_BLOCK = 960, /* with its header, small enough for the allocator's fastest path */
    LATER_BLOCK = 16 << 10,
    LIMIT = 32 << 20
};

typedef struct ArenaBlock {
    struct ArenaBlock *older;
    size_t used;
    size_t size;
    _Alignas(uint64_t) char bytes[];
} ArenaBlock;

void *arena_take(Arena *arena, size_t size) {
    if (size > LIMIT) {
        return NULL;
    }
    size = (size + sizeof(uint64_t) - 1) / sizeof(uint64_t) * sizeof(uint64_t);
    ArenaBlock *block = arena->newest;
    if (!block || size > block->size - block->used) {
        size_t usual = block ? LATER_BLOCK : FIRST_BLOCK;
        size_t capacity = size > usual ? size : usual;
        if (arena->total + capacity > LIMIT + arena->allowance) {
            return NULL;
        }
        block = memory_resize(NULL, sizeof *block + capacity);
        *block = (ArenaBlock){.older = arena->newest, .size = capacity};
        arena->newest = block;
        arena->total += capacity;
    }
    void *memory = block->bytes + block->used;
    block->used += size;
    return memory;
}

void arena_free(Arena *arena) {
    while (arena->newest) {
        ArenaBlock *block = arena->newest;
        arena->newest = block->older;
        free(block);
    }
    arena->total = 0;
}
