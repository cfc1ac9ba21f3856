#include "base/memory.h"

#include "base/exit.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *require_block(void *block) {
    if (!block) {
        fputs("mcrun: out of memory\n", stderr);
        _Exit(EXIT_ERROR);
    }
    return block;
}

void *memory_new(size_t size) {
    return require_block(calloc(1, size ? size : 1));
}

void *memory_resize(void *block, size_t size) {
    return require_block(realloc(block, size ? size : 1));
}

char *memory_copy_text(const char *text) {
    return require_block(strdup(text));
}
