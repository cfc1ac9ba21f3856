/* A file gives a tree or a problem. */
#include "minecraft/wire/structure.h"
#include "target.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    Arena arena = {0};
    const char *problem = NULL;
    Value root = structure_read(&arena, bytes, length, &problem);
    CHECK((root.kind == VALUE_RECORD) == (problem == NULL));
    arena_free(&arena);
    return 0;
}
