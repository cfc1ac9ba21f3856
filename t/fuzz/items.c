/* Any slot that decodes can be kept, described, and dug with. */
#include "minecraft/item/digging.h"
#include "minecraft/wire/codec.h"
#include "target.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    Reader input = reader_of(bytes, length);
    Version *version = read_version(&input);
    const PacketTable *table = &version_protocol(version)->to_client[STATE_PLAY];
    Arena arena = {0};
    Value fields = codec_decode(packet_by_name(table, "set_slot")->layout, &input, &arena, NULL);
    const Value *sent = value_get(&fields, "item");

    Stack stack = {0};
    stack_set(&stack, sent);
    stack_shrink(&stack, 1);
    Value no_tags = {0};
    Digger digger = {.names = {.items = items_of(version)},
                     .version = version,
                     .tags = &no_tags,
                     .tool = stack_slot(&stack, &arena)};
    if (slot_count(&digger.tool) > 0) {
        CHECK(slot_count(&digger.tool) == slot_count(sent) - 1);
        slot_describe(&arena, &digger.names, &digger.tool);
        const Block *stone = blocks_by_name(version_blocks(version), "minecraft:stone");
        CHECK(digging_rate(&digger, stone) >= 0);
    }
    stack_clear(&stack, NULL);
    arena_free(&arena);
    return 0;
}
