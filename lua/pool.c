#include "pool.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum {
    GRAIN = 16,
#ifdef __SANITIZE_ADDRESS__
    LARGEST_POOLED = 0, /* the sanitizer must see every block */
#else
    LARGEST_POOLED = 512,
#endif
    SLAB_SIZE = 64 * 1024,
};

typedef struct FreeBlock {
    struct FreeBlock *next;
} FreeBlock;

typedef struct {
    FreeBlock *free[LARGEST_POOLED / GRAIN + 1]; /* by number of grains */
    char *slab;
    size_t slab_left;
} Pool;

static size_t grains_for(size_t size) {
    return (size + GRAIN - 1) / GRAIN;
}

static void *take(Pool *pool, size_t size) {
    if (size > LARGEST_POOLED) {
        return malloc(size);
    }
    size_t grains = grains_for(size);
    FreeBlock *block = pool->free[grains];
    if (block) {
        pool->free[grains] = block->next;
        return block;
    }
    if (pool->slab_left < grains * GRAIN) {
        pool->slab = memory_resize(NULL, SLAB_SIZE);
        pool->slab_left = SLAB_SIZE;
    }
    pool->slab_left -= grains * GRAIN;
    return pool->slab + pool->slab_left;
}

static void give_back(Pool *pool, void *memory, size_t size) {
    if (size > LARGEST_POOLED) {
        free(memory);
        return;
    }
    FreeBlock *block = memory;
    block->next = pool->free[grains_for(size)];
    pool->free[grains_for(size)] = block;
}

static void *allocate(void *pool, void *old, size_t old_size, size_t size) {
    if (old && old_size > LARGEST_POOLED && size > LARGEST_POOLED) {
        return realloc(old, size);
    }
    void *fresh = size > 0 ? take(pool, size) : NULL;
    if (old && fresh) {
        memcpy(fresh, old, old_size < size ? old_size : size);
    }
    if (old && (fresh || size == 0)) {
        give_back(pool, old, old_size);
    }
    return fresh;
}

lua_State *pool_new_state(void) {
    return lua_newstate(allocate, memory_new(sizeof(Pool)));
}
