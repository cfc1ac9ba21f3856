#include "minecraft/wire/codec.h"
#include "support.h"

enum {
    SAMPLES = 12,
    MOST_ATTEMPTS = 20000,
    NOISE_SIZE = 600,
    LONGEST_HEAD = 56 /* of the packets that end in entity metadata */
};

static bool is_same(const Value *a, const Value *b) {
    if (a->kind != b->kind || a->count != b->count) {
        return false;
    }
    if (a->kind == VALUE_LIST || a->kind == VALUE_RECORD) {
        for (size_t i = 0; i < a->count; i++) {
            if (!is_same(&a->items[i], &b->items[i])) {
                return false;
            }
        }
        return true;
    }
    if (a->kind == VALUE_REAL) {
        /* Vectors are rounded to 15 bits. */
        return fabs(a->real - b->real) <= 1e-3 * fmax(1, fabs(a->real));
    }
    return a->integer == b->integer && (a->count == 0 || memcmp(a->bytes, b->bytes, a->count) == 0);
}

/* Small bytes make short lists, known kinds and finite reals, so they often spell a packet. */
static void make_noise(uint8_t noise[NOISE_SIZE]) {
    int zero_share = random_below(9);
    for (size_t i = 0; i < NOISE_SIZE; i++) {
        int roll = random_below(50);
        noise[i] = roll < zero_share * 5 ? 0 : (uint8_t)random_below(roll == 49 ? 120 : 3);
    }
    if (random_below(2)) {
        /* What ends entity metadata: 0x7f in 1.8, 0xff since. */
        noise[1 + random_below(LONGEST_HEAD)] = random_below(2) ? 0x7f : 0xff;
    }
}

static bool round_trips_noise(const Layout *layout) {
    uint8_t noise[NOISE_SIZE];
    make_noise(noise);
    Arena arena = {0};
    Reader first = reader_of(noise, sizeof noise);
    Value value = codec_decode(layout, &first, &arena, NULL);
    if (!first.error) {
        Buffer bytes = {0};
        CHECK(codec_encode(layout, &value, &bytes) == NULL);
        Reader second = reader_of(bytes.data, bytes.length);
        Value again = codec_decode(layout, &second, &arena, NULL);
        CHECK(!second.error && reader_left(&second) == 0);
        CHECK(is_same(&value, &again));
        buffer_free(&bytes);
    }
    arena_free(&arena);
    return !first.error;
}

static void test_table_round_trips(const Version *version, const PacketTable *table) {
    for (size_t id = 0; id < table->count; id++) {
        int passed = 0;
        for (int attempt = 0; passed < SAMPLES && attempt < MOST_ATTEMPTS; attempt++) {
            passed += round_trips_noise(table->types[id].layout);
        }
        if (passed == 0) {
            fprintf(stderr, "nothing decodes as %s of protocol %d\n", table->types[id].name,
                    version->number);
        }
        CHECK(passed > 0);
    }
}

static void test_every_packet_round_trips(void) {
    size_t count;
    Version *versions = version_list(&count);
    for (Version *version = versions; version < versions + count; version++) {
        const Protocol *protocol = version_protocol(version);
        CHECK(protocol->to_client[STATE_PLAY].count > 70);
        for (size_t state = 0; state < STATE_COUNT; state++) {
            test_table_round_trips(version, &protocol->to_client[state]);
            test_table_round_trips(version, &protocol->to_server[state]);
        }
    }
}

static const Layout *play_layout(const char *release, bool to_server, const char *packet) {
    const Protocol *protocol = version_protocol(version_by_release(release));
    const PacketTable *tables = to_server ? protocol->to_server : protocol->to_client;
    return packet_by_name(&tables[STATE_PLAY], packet)->layout;
}

static void test_known_bytes(void) {
    Arena arena = {0};
    Reader reader = LITERAL("\x46\x07\x63\x2c\x15\xb4\x83\x3f\x89\x01");
    Value change = codec_decode(play_layout("26.2", false, "block_change"), &reader, &arena, NULL);
    const Value *location = value_get(&change, "location");
    CHECK(value_integer(location, "x") == 18357644);
    CHECK(value_integer(location, "y") == 831);
    CHECK(value_integer(location, "z") == -20882616);
    CHECK(value_integer(&change, "type") == 137);
    arena_free(&arena);
}

static void test_one_record_serves_every_version(void) {
    const Value *fields = RECORD(boolean_field("onGround", true), integer_field("flags", 3));
    Buffer bytes = {0};
    CHECK(codec_encode(play_layout("1.20.1", true, "flying"), fields, &bytes) == NULL);
    CHECK(codec_encode(play_layout("26.2", true, "flying"), fields, &bytes) == NULL);
    CHECK(bytes.length == 2 && memcmp(bytes.data, "\x01\x03", 2) == 0);
    buffer_free(&bytes);
}

static void test_unfit_values_are_named(void) {
    const Layout *look = play_layout("26.2", true, "look");
    const Layout *command = play_layout("26.2", true, "client_command");
    Buffer bytes = {0};
    CHECK_TEXT(codec_encode(look, RECORD(real_field("yaw", 1)), &bytes), "pitch");
    CHECK_TEXT(codec_encode(command, RECORD(string_field("actionId", "dance")), &bytes),
               "actionId");
    CHECK_TEXT(codec_encode(command, RECORD(integer_field("actionId", INT64_MAX)), &bytes),
               "actionId");
    CHECK(bytes.length == 0);
    buffer_free(&bytes);
}

static void check_refused(const char *packet, Reader reader, const char *error) {
    Arena arena = {0};
    codec_decode(play_layout("26.2", false, packet), &reader, &arena, NULL);
    CHECK_TEXT(reader.error, error);
    CHECK(arena.total < 64 << 10);
    arena_free(&arena);
}

static void test_hostile_packets(void) {
    check_refused("entity_destroy", LITERAL("\xff\xff\xff\xff\x07\x01"),
                  "a length exceeds the data");
    check_refused("entity_destroy", LITERAL("\xff\xff\xff\xff\x0f\x01"),
                  "a length exceeds the data");
    check_refused("set_cursor_item", LITERAL("\x01\x01\x01\x00\xe7\x07\x00"),
                  "a field holds a kind that this version does not have");

    /* A recipe whose result is a composite of a composite of ... */
    Buffer nested = {0};
    buffer_append(&nested, "\x00\x00\x00", 3);
    for (int i = 0; i < 10000; i++) {
        buffer_append(&nested, "\x0a\x01", 2);
    }
    check_refused("craft_recipe_response", reader_of(nested.data, nested.length),
                  "the packet is nested too deeply");
    buffer_free(&nested);
}

static void test_stopping_early(void) {
    Arena arena = {0};
    Reader reader = LITERAL("\x00\x00\x00\x05\xff\xff\xff\xfe\x00\x02hi and no more of a chunk");
    Value chunk =
        codec_decode(play_layout("26.2", false, "map_chunk"), &reader, &arena, "chunkData");
    CHECK(!reader.error && value_integer(&chunk, "z") == -2);
    CHECK(value_get(&chunk, "chunkData")->count == 2 && !value_has(&chunk, "blockEntities"));
    arena_free(&arena);
}

int main(void) {
    use_committed_pack();
    test_every_packet_round_trips();
    test_known_bytes();
    test_one_record_serves_every_version();
    test_unfit_values_are_named();
    test_hostile_packets();
    test_stopping_early();
    return 0;
}
