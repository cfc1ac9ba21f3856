/* What the unit tests and fuzz targets share. They run from the root of the repository. */
#ifndef MCRUN_T_UNIT_SUPPORT_H
#define MCRUN_T_UNIT_SUPPORT_H

#include "base/buffer.h"
#include "base/memory.h"
#include "minecraft/data/pack.h"
#include "minecraft/data/version.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) check_that(condition, #condition, __FILE__, __LINE__)
#define CHECK_TEXT(actual, expected) check_text(actual, expected, __FILE__, __LINE__)
#define CHECK_NEAR(actual, expected, margin)                                                       \
    check_near(actual, expected, margin, __FILE__, __LINE__)
/* A reader of a string literal, without its final zero byte. */
#define LITERAL(text) reader_of(text, sizeof(text) - 1)

static inline void check_that(bool holds, const char *condition, const char *file, int line) {
    if (!holds) {
        fprintf(stderr, "%s:%d: failed: %s\n", file, line, condition);
        abort();
    }
}

static inline void check_text(const char *actual, const char *expected, const char *file,
                              int line) {
    if (!actual || strcmp(actual, expected) != 0) {
        fprintf(stderr, "%s:%d: expected \"%s\", got \"%s\"\n", file, line, expected,
                actual ? actual : "(null)");
        abort();
    }
}

static inline void check_near(double actual, double expected, double margin, const char *file,
                              int line) {
    if (!(fabs(actual - expected) <= margin)) {
        fprintf(stderr, "%s:%d: expected %.9g, got %.9g\n", file, line, expected, actual);
        abort();
    }
}

/* The same in every run unless a test sets it, so that a failure repeats. Never zero. */
static uint64_t random_state = 1;

/* xorshift64* */
static inline uint64_t random_bits(void) {
    random_state ^= random_state >> 12;
    random_state ^= random_state << 25;
    random_state ^= random_state >> 27;
    return random_state * UINT64_C(0x2545f4914f6cdd1d);
}

static inline int random_below(int limit) {
    return (int)((random_bits() >> 16) % (uint64_t)limit);
}

static inline void use_committed_pack(void) {
    static Buffer pack;
    FILE *file = fopen("stdlib/data/game.pack", "rb");
    CHECK(file);
    while (!feof(file) && !ferror(file)) {
        char *room = buffer_reserve(&pack, BUFSIZ);
        pack.length += fread(room, 1, BUFSIZ, file);
    }
    fclose(file);
    pack_use(pack.data, pack.length);
}

#endif
