/* Any text gives either a value or a problem with a place in it. */
#include "minecraft/wire/snbt.h"
#include "target.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    Arena arena = {0};
    SnbtError error;
    Value value = snbt_parse(&arena, (const char *)bytes, length, &error);
    CHECK((value.kind == VALUE_ABSENT) == (error.problem != NULL));
    CHECK(error.offset <= length);
    arena_free(&arena);
    return 0;
}
