/* The UUID that the game gives a player without an account: the MD5 of "OfflinePlayer:NAME". */
#include "minecraft/bot/packets.h"

#include <math.h>
#include <stdio.h>

enum {
    BLOCK_SIZE = 64,
    LENGTH_OFFSET = 56
};

static uint32_t little_endian_word(const uint8_t *bytes) {
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

/* RFC 1321, for a message that has been padded to a single block. */
static void md5_of_block(const uint8_t block[BLOCK_SIZE], uint8_t digest[UUID_SIZE]) {
    static const uint32_t start[] = {0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476};
    static const int turns[4][4] = {
        {7, 12, 17, 22}, {5, 9, 14, 20}, {4, 11, 16, 23}, {6, 10, 15, 21}};
    uint32_t a = start[0], b = start[1], c = start[2], d = start[3];
    for (size_t step = 0; step < 64; step++) {
        size_t round = step / 16;
        uint32_t mixes[] = {(b & c) | (~b & d), (d & b) | (~d & c), b ^ c ^ d, c ^ (b | ~d)};
        size_t words[] = {step, 5 * step + 1, 3 * step + 5, 7 * step};
        uint32_t sum = a + mixes[round] + little_endian_word(block + words[round] % 16 * 4) +
                       (uint32_t)(fabs(sin((double)step + 1)) * 0x1p32);
        int turn = turns[round][step % 4];
        a = d;
        d = c;
        c = b;
        b += sum << turn | sum >> (32 - turn);
    }
    const uint32_t end[] = {a + start[0], b + start[1], c + start[2], d + start[3]};
    for (size_t i = 0; i < UUID_SIZE; i++) {
        digest[i] = (uint8_t)(end[i / 4] >> (i % 4 * 8));
    }
}

void identity_offline_uuid(const char *name, uint8_t uuid[UUID_SIZE]) {
    uint8_t block[BLOCK_SIZE] = {0};
    int length = snprintf((char *)block, LENGTH_OFFSET, "OfflinePlayer:%.16s", name);
    block[length] = 0x80;
    block[LENGTH_OFFSET] = (uint8_t)(length * 8);
    md5_of_block(block, uuid);
    uuid[6] = (uint8_t)((uuid[6] & 0x0f) | 0x30); /* version 3 */
    uuid[8] = (uint8_t)((uuid[8] & 0x3f) | 0x80);
}
