#include "minecraft/wire/cipher.h"

#include "base/memory.h"

#include <openssl/evp.h>
#include <openssl/rand.h>
#include <openssl/x509.h>
#include <stdlib.h>

struct Cipher {
    EVP_CIPHER_CTX *outgoing;
    EVP_CIPHER_CTX *incoming;
};

/* The secret is both the key and the initial vector. */
Cipher *cipher_new(uint8_t secret[SECRET_SIZE]) {
    Cipher *cipher = memory_new(sizeof *cipher);
    cipher->outgoing = EVP_CIPHER_CTX_new();
    cipher->incoming = EVP_CIPHER_CTX_new();
    if (cipher->outgoing && cipher->incoming && RAND_bytes(secret, SECRET_SIZE) == 1 &&
        EVP_EncryptInit(cipher->outgoing, EVP_aes_128_cfb8(), secret, secret) &&
        EVP_DecryptInit(cipher->incoming, EVP_aes_128_cfb8(), secret, secret)) {
        return cipher;
    }
    cipher_free(cipher);
    return NULL;
}

void cipher_free(Cipher *cipher) {
    if (cipher) {
        EVP_CIPHER_CTX_free(cipher->outgoing);
        EVP_CIPHER_CTX_free(cipher->incoming);
        free(cipher);
    }
}

static void apply(EVP_CIPHER_CTX *stream, void *bytes, size_t length) {
    int written;
    EVP_CipherUpdate(stream, bytes, &written, bytes, (int)length);
}

void cipher_encrypt(Cipher *cipher, void *bytes, size_t length) {
    apply(cipher->outgoing, bytes, length);
}

void cipher_decrypt(Cipher *cipher, void *bytes, size_t length) {
    apply(cipher->incoming, bytes, length);
}

/* OpenSSL's default padding, PKCS #1 v1.5, is the game's. */
bool cipher_seal(const uint8_t *key, size_t key_length, const uint8_t *bytes, size_t length,
                 Buffer *out) {
    EVP_PKEY *public_key = d2i_PUBKEY(NULL, &key, (long)key_length);
    EVP_PKEY_CTX *context = public_key ? EVP_PKEY_CTX_new(public_key, NULL) : NULL;
    size_t size = 0;
    bool is_sealed =
        context && EVP_PKEY_is_a(public_key, "RSA") && EVP_PKEY_encrypt_init(context) > 0 &&
        EVP_PKEY_encrypt(context, NULL, &size, bytes, length) > 0 &&
        EVP_PKEY_encrypt(context, (uint8_t *)buffer_reserve(out, size), &size, bytes, length) > 0;
    out->length += is_sealed ? size : 0;
    EVP_PKEY_CTX_free(context);
    EVP_PKEY_free(public_key);
    return is_sealed;
}
