/* Whatever passes the check also expands. */
#include "minecraft/wire/nbt.h"
#include "target.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    Reader input = reader_of(bytes, length);
    ValueKind kind = read_unsigned(&input, 1) & 1 ? VALUE_NBT : VALUE_NAMED_NBT;
    Value nbt = nbt_measure(&input, kind);
    Arena arena = {0};
    CHECK((nbt_expand(&arena, &nbt).kind == VALUE_ABSENT) == (nbt.kind == VALUE_ABSENT));
    arena_free(&arena);
    return 0;
}
