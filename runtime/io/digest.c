#include "io/digest.h"

#include <openssl/crypto.h>
#include <openssl/evp.h>
#include <openssl/sha.h>
#include <stdio.h>
#include <sys/stat.h>

enum {
    CHUNK_SIZE = 64 * 1024
};

static void write_hex(const unsigned char *sum, Digest *digest) {
    for (size_t i = 0; i < SHA256_DIGEST_LENGTH; i++) {
        snprintf(digest->hex + 2 * i, sizeof "ff", "%02x", sum[i]);
    }
}

void digest_start(void) {
    OPENSSL_init_crypto(OPENSSL_INIT_NO_ATEXIT, NULL);
}

void digest_md5(const void *bytes, size_t length, unsigned char sum[DIGEST_MD5_LENGTH]) {
    EVP_Digest(bytes, length, sum, NULL, EVP_md5(), NULL);
}

void digest_bytes(const void *bytes, size_t length, Digest *digest) {
    unsigned char sum[SHA256_DIGEST_LENGTH];
    SHA256(bytes, length, sum);
    write_hex(sum, digest);
}

static bool sum_stream(FILE *file, unsigned char *sum) {
    unsigned char chunk[CHUNK_SIZE];
    EVP_MD_CTX *context = EVP_MD_CTX_new();
    bool is_fine = context && EVP_DigestInit(context, EVP_sha256());
    while (is_fine && !feof(file)) {
        size_t length = fread(chunk, 1, sizeof chunk, file);
        is_fine = !ferror(file) && EVP_DigestUpdate(context, chunk, length);
    }
    is_fine = is_fine && EVP_DigestFinal(context, sum, NULL);
    EVP_MD_CTX_free(context);
    return is_fine;
}

bool digest_file(const char *path, Digest *digest) {
    /* A pipe or a device might never end. */
    struct stat status;
    FILE *file = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "rb") : NULL;
    if (!file) {
        return false;
    }
    unsigned char sum[SHA256_DIGEST_LENGTH];
    bool is_read = sum_stream(file, sum);
    fclose(file);
    if (is_read) {
        write_hex(sum, digest);
    }
    return is_read;
}
