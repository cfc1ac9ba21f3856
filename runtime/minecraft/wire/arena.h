/* Memory for the values of one packet, given back all at once. A zeroed Arena is ready to use. */
#ifndef MCRUN_MINECRAFT_WIRE_ARENA_H
#define MCRUN_MINECRAFT_WIRE_ARENA_H

#include <stddef.h>

typedef struct {
    char *room; /* what is left of the newest block */
    size_t room_size;
    struct ArenaBlock *newest;
    size_t total;
    size_t allowance; /* beyond the limit, for what is no packet */
} Arena;

/* An arena that takes from `words` before it allocates. */
#define ARENA_ON(words) ((Arena){.room = (char *)(words), .room_size = sizeof(words)})

/* Not zeroed. NULL once the arena holds more than any honest packet needs. */
void *arena_take(Arena *arena, size_t size);
void arena_free(Arena *arena);

#endif
