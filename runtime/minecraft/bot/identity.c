/* The UUID that the game gives a player without an account: the MD5 of "OfflinePlayer:NAME". */
#include "minecraft/bot/packets.h"

#include "io/hash.h"

#include <stdio.h>

void identity_offline_uuid(const char *name, uint8_t uuid[UUID_SIZE]) {
    char seed[64];
    int length = snprintf(seed, sizeof seed, "OfflinePlayer:%.16s", name);
    hash_bytes(HASH_MD5, seed, (size_t)length, uuid);
    uuid[6] = (uint8_t)((uuid[6] & 0x0f) | 0x30); /* version 3 */
    uuid[8] = (uint8_t)((uuid[8] & 0x3f) | 0x80);
}
