/* Any stream splits safely, and what it holds survives being framed again. */
#include "minecraft/wire/frame.h"
#include "target.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    Reader stream = reader_of(bytes, length);
    int threshold = (int)read_signed(&stream, 1);
    for (Reader packet; frame_read(&stream, threshold, &packet);) {
        if (reader_left(&packet) == 0) {
            continue;
        }
        Buffer original = {0};
        Buffer framed = {0};
        buffer_append(&original, packet.at, reader_left(&packet));
        frame_write(&framed, threshold, original.data, original.length);
        Reader again = reader_of(framed.data, framed.length);
        CHECK(frame_read(&again, threshold, &packet) && reader_left(&packet) == original.length);
        CHECK(memcmp(packet.at, original.data, original.length) == 0);
        buffer_free(&original);
        buffer_free(&framed);
    }
    return 0;
}
