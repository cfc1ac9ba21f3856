/* The system's hash functions. Any thread may use them. */
#ifndef MCRUN_IO_HASH_H
#define MCRUN_IO_HASH_H

#include <stddef.h>

/* Each is the length of its sum, in bytes. */
typedef enum {
    HASH_MD5 = 16,
    HASH_SHA1 = 20,
    HASH_SHA256 = 32,
} HashKind;

typedef struct Hash Hash;

Hash *hash_new(HashKind kind);
void hash_add(Hash *hash, const void *bytes, size_t length);
/* Frees it too. */
void hash_finish(Hash *hash, unsigned char *sum);

static inline void hash_bytes(HashKind kind, const void *bytes, size_t length, unsigned char *sum) {
    Hash *hash = hash_new(kind);
    hash_add(hash, bytes, length);
    hash_finish(hash, sum);
}

#endif
