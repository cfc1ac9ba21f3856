/* Cuts a byte stream into packets and back, with the protocol's optional compression.
 * For the loop's thread only: all connections share one inflater and its output. */
#ifndef MCRUN_MINECRAFT_WIRE_FRAME_H
#define MCRUN_MINECRAFT_WIRE_FRAME_H

#include "base/buffer.h"
#include "minecraft/wire/reader.h"

#include <stdbool.h>

enum {
    FRAME_UNCOMPRESSED = -1 /* the threshold until the server names one */
};

/* Takes the next whole frame off `stream`. `packet` is its id and body, valid until the next call;
 * if the frame does not inflate, `packet->error` says so and the stream goes on.
 * False when more bytes are needed, or, with `stream->error` set, when the stream is beyond use. */
bool frame_read(Reader *stream, int threshold, Reader *packet);

void frame_write(Buffer *out, int threshold, const void *packet, size_t length);

#endif
