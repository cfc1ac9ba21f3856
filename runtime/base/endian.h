/* Conversions between the machine's byte order and big-endian, which are their own inverses. */
#ifndef MCRUN_BASE_ENDIAN_H
#define MCRUN_BASE_ENDIAN_H

#include <stdint.h>

static inline uint16_t big_endian_16(uint16_t word) {
    return __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? word : __builtin_bswap16(word);
}

static inline uint64_t big_endian_64(uint64_t word) {
    return __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? word : __builtin_bswap64(word);
}

#endif
