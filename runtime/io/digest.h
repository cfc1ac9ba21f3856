/* SHA-256, as lower-case hexadecimal text. */
#ifndef MCRUN_IO_DIGEST_H
#define MCRUN_IO_DIGEST_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    char hex[65];
} Digest;

/* Call it before any use of OpenSSL. It keeps the exit from tearing that down under a thread that
   is still hashing. */
void digest_start(void);

enum {
    DIGEST_MD5_LENGTH = 16
};

/* Raw, for the UUIDs that the game derives from names. */
void digest_md5(const void *bytes, size_t length, unsigned char sum[DIGEST_MD5_LENGTH]);
void digest_bytes(const void *bytes, size_t length, Digest *digest);
/* Blocks. False for anything but a regular file that can be read. */
bool digest_file(const char *path, Digest *digest);

#endif
