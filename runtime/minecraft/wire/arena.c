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
    _Alignas(uint64_t) char bytes[];
} ArenaBlock;

void *arena_take(Arena *arena, size_t size) {
    if (size > LIMIT) {
        return NULL;
    }
    size = (size + sizeof(uint64_t) - 1) / sizeof(uint64_t) * sizeof(uint64_t);
    if (!arena->room || size > arena->room_size) {
        size_t usual = arena->room ? LATER_BLOCK : FIRST_BLOCK;
        size_t capacity = size > usual ? size : usual;
        if (arena->total + capacity > LIMIT + arena->allowance) {
            return NULL;
        }
        ArenaBlock *block = memory_resize(NULL, sizeof *block + capacity);
        block->older = arena->newest;
        arena->newest = block;
        arena->room = block->bytes;
        arena->room_size = capacity;
        arena->total += capacity;
    }
    void *memory = arena->room;
    arena->room += size;
    arena->room_size -= size;
    return memory;
}

void arena_free(Arena *arena) {
    while (arena->newest) {
        ArenaBlock *block = arena->newest;
        arena->newest = block->older;
        free(block);
    }
    *arena = (Arena){.allowance = arena->allowance};
}
