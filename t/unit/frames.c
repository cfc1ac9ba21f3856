#include "minecraft/wire/frame.h"
#include "minecraft/wire/writer.h"
#include "support.h"

static void test_known_varints(void) {
    Reader reader = LITERAL("\x00\x7f\x80\x01\xdd\xc7\x01\xff\xff\xff\xff\x07\xff\xff\xff\xff\x0f");
    const int32_t expected[] = {0, 127, 128, 25565, INT32_MAX, -1};
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        CHECK(read_varint(&reader) == expected[i]);
    }
    CHECK(!reader.error && reader_left(&reader) == 0);
}

static void test_numbers_round_trip(void) {
    Buffer out = {0};
    for (int i = 0; i < 20000; i++) {
        int64_t number = (int64_t)random_bits() >> random_below(64);
        out.length = 0;
        write_varint(&out, (int32_t)number);
        CHECK(out.length == varint_size((int32_t)number));
        write_varlong(&out, number);
        write_integer(&out, (uint64_t)number, 2);
        write_real(&out, (double)number / 3, sizeof(double));

        Reader reader = reader_of(out.data, out.length);
        CHECK(read_varint(&reader) == (int32_t)number);
        CHECK(read_varlong(&reader) == number);
        CHECK(read_signed(&reader, 2) == (int16_t)number);
        CHECK(read_real(&reader, sizeof(double)) == (double)number / 3);
        CHECK(!reader.error && reader_left(&reader) == 0);
    }
    buffer_free(&out);
}

static void test_bad_varints(void) {
    Reader endless = LITERAL("\x80\x80\x80\x80\x80\x01");
    CHECK(read_varint(&endless) == 0);
    CHECK_TEXT(endless.error, "a varint is too long");

    Reader cut = LITERAL("\x80");
    read_varint(&cut);
    CHECK_TEXT(cut.error, "the data ends early");

    Reader boastful = LITERAL("\x05xyz");
    CHECK(read_count(&boastful) == 0);
    CHECK_TEXT(boastful.error, "a length exceeds the data");
}

/* However the stream is cut up on its way, the same packets come out. */
static void test_frames_round_trip(int threshold) {
    enum {
        PACKETS = 200,
        LONGEST = 3000
    };
    static uint8_t source[PACKETS + LONGEST];
    for (size_t i = 0; i < sizeof source; i++) {
        source[i] = (uint8_t)random_below(7);
    }
    size_t lengths[PACKETS];
    Buffer wire = {0};
    for (size_t i = 0; i < PACKETS; i++) {
        lengths[i] = 1 + (size_t)(random_below(LONGEST) >> random_below(10));
        frame_write(&wire, threshold, source + i, lengths[i]);
    }

    size_t count = 0;
    for (size_t taken = 0, arrived = 0; arrived < wire.length;) {
        arrived += 1 + (size_t)(random_below(500) >> random_below(10));
        arrived = arrived < wire.length ? arrived : wire.length;
        Reader stream = reader_of(wire.data + taken, arrived - taken);
        for (Reader packet; frame_read(&stream, threshold, &packet); count++) {
            CHECK(count < PACKETS && !packet.error && reader_left(&packet) == lengths[count]);
            CHECK(memcmp(packet.at, source + count, lengths[count]) == 0);
        }
        CHECK(!stream.error);
        taken = arrived - reader_left(&stream);
    }
    CHECK(count == PACKETS);
    buffer_free(&wire);
}

static void test_hostile_frames(void) {
    Reader packet;
    Reader huge = LITERAL("\xff\xff\xff\xff\x07");
    CHECK(!frame_read(&huge, FRAME_UNCOMPRESSED, &packet));
    CHECK_TEXT(huge.error, "a frame is longer than the protocol allows");

    /* A claim of 4 MiB from two bytes, one that is not zlib, and a sound one. */
    Reader stream = LITERAL("\x06\x80\x80\x80\x02xy\x04\x10xyz\x02\x00\x2a");
    CHECK(frame_read(&stream, 0, &packet));
    CHECK_TEXT(packet.error, "a compressed packet claims an impossible size");
    CHECK(frame_read(&stream, 0, &packet));
    CHECK_TEXT(packet.error, "a compressed packet is damaged");
    CHECK(frame_read(&stream, 0, &packet) && read_varint(&packet) == 42);
}

/* Twice as much as is remembered, each often enough to be remembered and recalled. */
static void test_repeated_frames(void) {
    static uint8_t sent[256 << 10];
    for (int round = 0; round < 128; round++) {
        memset(sent, round % 64, sizeof sent);
        Buffer wire = {0};
        frame_write(&wire, 0, sent, sizeof sent);
        Reader packet;
        for (int repeat = 0; repeat < 3; repeat++) {
            Reader stream = reader_of(wire.data, wire.length);
            CHECK(frame_read(&stream, 0, &packet) && reader_left(&packet) == sizeof sent);
            CHECK(memcmp(packet.at, sent, sizeof sent) == 0);
        }

        /* The same deflated bytes, which now claim to be one byte more. */
        Reader stream = reader_of(wire.data, wire.length);
        Reader head = stream;
        read_varint(&head);
        wire.data[head.at - stream.at]++;
        CHECK(frame_read(&stream, 0, &packet));
        CHECK_TEXT(packet.error, "a compressed packet is damaged");
        buffer_free(&wire);
    }
}

int main(void) {
    test_known_varints();
    test_numbers_round_trip();
    test_bad_varints();
    test_frames_round_trip(FRAME_UNCOMPRESSED);
    test_frames_round_trip(0);
    test_frames_round_trip(256);
    test_hostile_frames();
    test_repeated_frames();
    return 0;
}
