#include "io/hash.h"

#include "base/memory.h"

/* The newer EVP functions would load all of OpenSSL's algorithms, which is megabytes, and the exit
 * would unload them under a thread that is still hashing. */
#define OPENSSL_SUPPRESS_DEPRECATED
#include <openssl/md5.h>
#include <openssl/sha.h>
#include <stdlib.h>

struct Hash {
    HashKind kind;
    union {
        MD5_CTX md5;
        SHA_CTX sha1;
        SHA256_CTX sha256;
    };
};

Hash *hash_new(HashKind kind) {
    Hash *hash = memory_new(sizeof *hash);
    hash->kind = kind;
    if (kind == HASH_MD5) {
        MD5_Init(&hash->md5);
    } else if (kind == HASH_SHA1) {
        SHA1_Init(&hash->sha1);
    } else {
        SHA256_Init(&hash->sha256);
    }
    return hash;
}

void hash_add(Hash *hash, const void *bytes, size_t length) {
    if (hash->kind == HASH_MD5) {
        MD5_Update(&hash->md5, bytes, length);
    } else if (hash->kind == HASH_SHA1) {
        SHA1_Update(&hash->sha1, bytes, length);
    } else {
        SHA256_Update(&hash->sha256, bytes, length);
    }
}

void hash_finish(Hash *hash, unsigned char *sum) {
    if (hash->kind == HASH_MD5) {
        MD5_Final(sum, &hash->md5);
    } else if (hash->kind == HASH_SHA1) {
        SHA1_Final(sum, &hash->sha1);
    } else {
        SHA256_Final(sum, &hash->sha256);
    }
    free(hash);
}
