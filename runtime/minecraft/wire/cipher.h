/* The protocol's encryption: AES-128 in CFB8 mode, under a secret that travels by RSA. */
#ifndef MCRUN_MINECRAFT_WIRE_CIPHER_H
#define MCRUN_MINECRAFT_WIRE_CIPHER_H

#include "base/buffer.h"

#include <stdbool.h>
#include <stdint.h>

enum {
    SECRET_SIZE = 16
};

typedef struct Cipher Cipher;

/* Makes up a secret, and gives it too. NULL when the system cannot. */
Cipher *cipher_new(uint8_t secret[SECRET_SIZE]);
/* Accepts NULL. */
void cipher_free(Cipher *cipher);
/* Both work in place, and each continues its own stream. */
void cipher_encrypt(Cipher *cipher, void *bytes, size_t length);
void cipher_decrypt(Cipher *cipher, void *bytes, size_t length);

/* Appends `bytes` to `out`, encrypted for an RSA public key in DER. False if it is no such key. */
bool cipher_seal(const uint8_t *key, size_t key_length, const uint8_t *bytes, size_t length,
                 Buffer *out);

#endif
