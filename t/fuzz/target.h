/* What libFuzzer calls. Every target needs the game data. */
#ifndef MCRUN_T_FUZZ_TARGET_H
#define MCRUN_T_FUZZ_TARGET_H

#include "../unit/support.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

int LLVMFuzzerInitialize(int *argc, char ***argv) {
    (void)argc;
    (void)argv;
    use_committed_pack();
    return 0;
}

static inline Version *read_version(Reader *input) {
    size_t count;
    Version *versions = version_list(&count);
    return &versions[read_unsigned(input, 1) % count];
}

/* A section is longer than most inputs, so zeros follow unless the first byte's top bit is set. */
static inline Reader padded(const uint8_t *bytes, size_t length) {
    static uint8_t copy[32 << 10];
    size_t kept = length < sizeof copy ? length : sizeof copy;
    memset(copy, 0, sizeof copy);
    memcpy(copy, bytes, kept);
    return reader_of(copy, copy[0] & 0x80 ? kept : sizeof copy);
}

#endif
