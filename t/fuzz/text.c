/* The same bytes as a JSON component, an NBT component and a translation's pattern. */
#include "minecraft/text.h"
#include "minecraft/wire/nbt.h"
#include "target.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    Arena arena = {0};
    Reader input = reader_of(bytes, length);
    Value fields[] = {value_absent, nbt_measure(&input, VALUE_NBT)};
    value_set_string(&arena, &fields[0], bytes, length);
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        Value component = text_component(&arena, &fields[i]);
        text_plain(&arena, &component);
    }
    text_plain(&arena, RECORD(renamed_field("translate", &fields[0]),
                              list_field("with", fields, COUNT_OF(fields))));
    arena_free(&arena);
    return 0;
}
