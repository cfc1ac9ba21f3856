/* CFB8 is built here on the bare block cipher: each byte is combined with the first byte of the
 * encryption of the 16 encrypted bytes before it. When decrypting, those are all known ahead. */
#include "minecraft/wire/cipher.h"

#include "base/memory.h"
#include "windows/cng.h"

#include <stdlib.h>
#include <string.h>

enum {
    BLOCK = 16,
    BATCH = 256,
};

struct Cipher {
    BCRYPT_ALG_HANDLE algorithm;
    BCRYPT_KEY_HANDLE key;
    uint8_t sent[BLOCK];
    uint8_t received[BLOCK];
};

/* The secret is both the key and the initial vector. */
Cipher *cipher_new(uint8_t secret[SECRET_SIZE]) {
    Cipher *cipher = memory_new(sizeof *cipher);
    if (uv_random(NULL, NULL, secret, SECRET_SIZE, 0, NULL) ||
        BCryptOpenAlgorithmProvider(&cipher->algorithm, BCRYPT_AES_ALGORITHM, NULL, 0) ||
        BCryptSetProperty(cipher->algorithm, BCRYPT_CHAINING_MODE, (UCHAR *)BCRYPT_CHAIN_MODE_ECB,
                          sizeof BCRYPT_CHAIN_MODE_ECB, 0) ||
        BCryptGenerateSymmetricKey(cipher->algorithm, &cipher->key, NULL, 0, secret, SECRET_SIZE,
                                   0)) {
        cipher_free(cipher);
        return NULL;
    }
    memcpy(cipher->sent, secret, BLOCK);
    memcpy(cipher->received, secret, BLOCK);
    return cipher;
}

void cipher_free(Cipher *cipher) {
    if (cipher) {
        BCryptDestroyKey(cipher->key);
        BCryptCloseAlgorithmProvider(cipher->algorithm, 0);
        free(cipher);
    }
}

static void encrypt_blocks(const Cipher *cipher, uint8_t *blocks, size_t count) {
    ULONG size = (ULONG)(count * BLOCK);
    BCryptEncrypt(cipher->key, blocks, size, NULL, NULL, 0, blocks, size, &size, 0);
}

static void shift_in(uint8_t window[BLOCK], uint8_t byte) {
    memmove(window, window + 1, BLOCK - 1);
    window[BLOCK - 1] = byte;
}

void cipher_encrypt(Cipher *cipher, void *bytes, size_t length) {
    for (uint8_t *at = bytes; length > 0; at++, length--) {
        uint8_t block[BLOCK];
        encrypt_blocks(cipher, memcpy(block, cipher->sent, BLOCK), 1);
        *at ^= block[0];
        shift_in(cipher->sent, *at);
    }
}

void cipher_decrypt(Cipher *cipher, void *bytes, size_t length) {
    for (size_t done = 0; done < length; done += BATCH) {
        uint8_t *batch = (uint8_t *)bytes + done;
        size_t count = length - done < BATCH ? length - done : BATCH;
        uint8_t blocks[BATCH * BLOCK];
        for (size_t i = 0; i < count; i++) {
            memcpy(blocks + i * BLOCK, cipher->received, BLOCK);
            shift_in(cipher->received, batch[i]);
        }
        encrypt_blocks(cipher, blocks, count);
        for (size_t i = 0; i < count; i++) {
            batch[i] ^= blocks[i * BLOCK];
        }
    }
}

static BCRYPT_KEY_HANDLE import_rsa_key(const uint8_t *der, size_t length) {
    CERT_PUBLIC_KEY_INFO *info = NULL;
    DWORD size = 0;
    BCRYPT_KEY_HANDLE key = NULL;
    if (CryptDecodeObjectEx(X509_ASN_ENCODING, X509_PUBLIC_KEY_INFO, der, (DWORD)length,
                            CRYPT_DECODE_ALLOC_FLAG, NULL, (void *)&info, &size) &&
        strcmp(info->Algorithm.pszObjId, szOID_RSA_RSA) == 0) {
        CryptImportPublicKeyInfoEx2(X509_ASN_ENCODING, info, 0, NULL, &key);
    }
    LocalFree(info);
    return key;
}

bool cipher_seal(const uint8_t *key, size_t key_length, const uint8_t *bytes, size_t length,
                 Buffer *out) {
    BCRYPT_KEY_HANDLE public_key = import_rsa_key(key, key_length);
    if (!public_key) {
        return false;
    }
    /* The result is as long as the modulus, which is a part of the key. */
    ULONG size = 0;
    UCHAR *sealed = (UCHAR *)buffer_reserve(out, key_length);
    bool is_sealed = BCryptEncrypt(public_key, (UCHAR *)bytes, (ULONG)length, NULL, NULL, 0, sealed,
                                   (ULONG)key_length, &size, BCRYPT_PAD_PKCS1) == 0;
    out->length += is_sealed ? size : 0;
    BCryptDestroyKey(public_key);
    return is_sealed;
}
