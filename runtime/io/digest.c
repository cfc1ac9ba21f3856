#include "io/digest.h"

#include "io/hash.h"

#include <stdio.h>
#include <sys/stat.h>

enum {
    CHUNK_SIZE = 64 * 1024
};

static void write_hex(const unsigned char *sum, Digest *digest) {
    for (size_t i = 0; i < HASH_SHA256; i++) {
        snprintf(digest->hex + 2 * i, sizeof "ff", "%02x", sum[i]);
    }
}

void digest_bytes(const void *bytes, size_t length, Digest *digest) {
    unsigned char sum[HASH_SHA256];
    hash_bytes(HASH_SHA256, bytes, length, sum);
    write_hex(sum, digest);
}

static bool sum_stream(FILE *file, unsigned char *sum) {
    unsigned char chunk[CHUNK_SIZE];
    Hash *hash = hash_new(HASH_SHA256);
    while (!feof(file) && !ferror(file)) {
        hash_add(hash, chunk, fread(chunk, 1, sizeof chunk, file));
    }
    hash_finish(hash, sum);
    return !ferror(file);
}

bool digest_file(const char *path, Digest *digest) {
    /* A pipe or a device might never end. */
    struct stat status;
    FILE *file = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "rb") : NULL;
    if (!file) {
        return false;
    }
    unsigned char sum[HASH_SHA256];
    bool is_read = sum_stream(file, sum);
    fclose(file);
    if (is_read) {
        write_hex(sum, digest);
    }
    return is_read;
}
