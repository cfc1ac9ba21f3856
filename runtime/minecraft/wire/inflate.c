#include "minecraft/wire/inflate.h"

#include "base/buffer.h"
#include "base/memory.h"

#include <libdeflate.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum {
    SLOTS = 4096,
    NEIGHBOURS = 4, /* slots that a packet may take, so that two seldom keep evicting each other */
    MOST_KEPT_BYTES = 8 << 20
};

typedef struct {
    uint32_t last_seen; /* a checksum */
    size_t length;
    size_t size;
    uint8_t *kept; /* `length` deflated bytes, then the `size` inflated ones; or NULL */
} Slot;

static Slot slots[SLOTS];
static size_t kept_bytes;

static const uint8_t *inflate_afresh(const uint8_t *deflated, size_t length, size_t size) {
    static struct libdeflate_decompressor *inflater;
    static Buffer inflated;

    if (!inflater) {
        inflater = libdeflate_alloc_decompressor();
    }
    uint8_t *bytes = (uint8_t *)buffer_reserve(&inflated, size);
    return libdeflate_zlib_decompress(inflater, deflated, length, bytes, size, NULL) ? NULL : bytes;
}

static void empty(Slot *slot) {
    kept_bytes -= slot->length + slot->size;
    free(slot->kept);
    *slot = (Slot){.last_seen = slot->last_seen};
}

static void keep(Slot *slot, const uint8_t *deflated, size_t length, const uint8_t *inflated,
                 size_t size) {
    static size_t next_victim;

    empty(slot);
    while (kept_bytes + length + size > MOST_KEPT_BYTES) {
        empty(&slots[next_victim++ % SLOTS]);
    }
    slot->kept = memory_resize(NULL, length + size);
    memcpy(slot->kept, deflated, length);
    memcpy(slot->kept + length, inflated, size);
    slot->length = length;
    slot->size = size;
    kept_bytes += length + size;
}

static Slot *slot_for(uint32_t checksum) {
    static size_t turn;

    Slot *neighbours = &slots[checksum % SLOTS / NEIGHBOURS * NEIGHBOURS];
    for (Slot *slot = neighbours; slot < neighbours + NEIGHBOURS; slot++) {
        if (slot->last_seen == checksum || slot->last_seen == 0) {
            return slot;
        }
    }
    return &neighbours[turn++ % NEIGHBOURS];
}

const uint8_t *inflate_exactly(const uint8_t *deflated, size_t length, size_t size) {
    uint32_t checksum = libdeflate_crc32(0, deflated, length);
    Slot *slot = slot_for(checksum);
    if (slot->kept && slot->length == length && slot->size == size &&
        memcmp(slot->kept, deflated, length) == 0) {
        return slot->kept + length;
    }
    const uint8_t *inflated = inflate_afresh(deflated, length, size);
    /* Only what comes a second time is kept, so that a lone player pays no memory. */
    if (inflated && slot->last_seen == checksum && length + size <= MOST_KEPT_BYTES) {
        keep(slot, deflated, length, inflated, size);
    }
    slot->last_seen = checksum;
    return inflated;
}
