#include "io/hash.h"

#include "base/exit.h"
#include "base/memory.h"
#include "windows/cng.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    LARGEST_PIECE = 1 << 30
};

struct Hash {
    HashKind kind;
    BCRYPT_ALG_HANDLE algorithm;
    BCRYPT_HASH_HANDLE state;
};

/* Only a lack of memory makes these calls fail, and a wrong sum must never be used. */
static void require(NTSTATUS status) {
    if (!BCRYPT_SUCCESS(status)) {
        fprintf(stderr, "mcrun: Windows cannot compute a hash (status %lx)\n", status);
        _Exit(EXIT_ERROR);
    }
}

Hash *hash_new(HashKind kind) {
    const wchar_t *name = kind == HASH_MD5    ? BCRYPT_MD5_ALGORITHM
                          : kind == HASH_SHA1 ? BCRYPT_SHA1_ALGORITHM
                                              : BCRYPT_SHA256_ALGORITHM;
    Hash *hash = memory_new(sizeof *hash);
    hash->kind = kind;
    require(BCryptOpenAlgorithmProvider(&hash->algorithm, name, NULL, 0));
    require(BCryptCreateHash(hash->algorithm, &hash->state, NULL, 0, NULL, 0, 0));
    return hash;
}

void hash_add(Hash *hash, const void *bytes, size_t length) {
    for (size_t done = 0; done < length; done += LARGEST_PIECE) {
        size_t piece = length - done < LARGEST_PIECE ? length - done : LARGEST_PIECE;
        require(BCryptHashData(hash->state, (UCHAR *)bytes + done, (ULONG)piece, 0));
    }
}

void hash_finish(Hash *hash, unsigned char *sum) {
    require(BCryptFinishHash(hash->state, sum, hash->kind, 0));
    BCryptDestroyHash(hash->state);
    BCryptCloseAlgorithmProvider(hash->algorithm, 0);
    free(hash);
}
