/* SHA-256, as lower-case hexadecimal text. */
#ifndef MCRUN_IO_DIGEST_H
#define MCRUN_IO_DIGEST_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    char hex[65];
} Digest;

void digest_bytes(const void *bytes, size_t length, Digest *digest);
/* Blocks. False for anything but a regular file that can be read. */
bool digest_file(const char *path, Digest *digest);

#endif
