/* Any packet of any version that decodes can be encoded, and that decodes again. */
#include "minecraft/wire/codec.h"
#include "target.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    Reader input = reader_of(bytes, length);
    const Protocol *protocol = version_protocol(read_version(&input));
    uint64_t choice = read_unsigned(&input, 1);
    const PacketTable *tables = choice & 0x80 ? protocol->to_server : protocol->to_client;
    const PacketType *type = packet_by_id(&tables[choice % STATE_COUNT], read_varint(&input));
    if (!type) {
        return 0;
    }
    Arena arena = {0};
    Value value = codec_decode(type->layout, &input, &arena, NULL);
    if (!input.error) {
        Buffer encoded = {0};
        CHECK(codec_encode(type->layout, &value, &encoded) == NULL);
        Reader again = reader_of(encoded.data, encoded.length);
        codec_decode(type->layout, &again, &arena, NULL);
        CHECK(!again.error && reader_left(&again) == 0);
        buffer_free(&encoded);
    }
    arena_free(&arena);
    return 0;
}
