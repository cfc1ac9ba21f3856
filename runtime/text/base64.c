#include "text/base64.h"

#include <stdint.h>
#include <string.h>

enum {
    NO_DIGIT = 0xFF
};

static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

void base64_encode(const unsigned char *bytes, size_t length, char *text) {
    for (size_t at = 0; at < length; at += 3) {
        size_t left = length - at;
        uint32_t group = (uint32_t)bytes[at] << 16 | (left > 1 ? (uint32_t)bytes[at + 1] << 8 : 0) |
                         (left > 2 ? bytes[at + 2] : 0);
        *text++ = DIGITS[group >> 18];
        *text++ = DIGITS[group >> 12 & 63];
        *text++ = (char)(left > 1 ? DIGITS[group >> 6 & 63] : '=');
        *text++ = (char)(left > 2 ? DIGITS[group & 63] : '=');
    }
    *text = '\0';
}

bool base64_decode(const char *text, size_t length, char *bytes, size_t *written) {
    if (length % 4 != 0) {
        return false;
    }
    uint8_t values[UINT8_MAX + 1];
    memset(values, NO_DIGIT, sizeof values);
    for (uint8_t value = 0; DIGITS[value]; value++) {
        values[(uint8_t)DIGITS[value]] = value;
    }
    for (int padding = 0; padding < 2 && length > 0 && text[length - 1] == '='; padding++) {
        length--;
    }
    uint32_t bits = 0;
    char *out = bytes;
    for (size_t at = 0; at < length; at++) {
        uint8_t value = values[(uint8_t)text[at]];
        if (value == NO_DIGIT) {
            return false;
        }
        bits = bits << 6 | value;
        /* The first digit of four completes no byte, and each of the others completes one. */
        if (at % 4 != 0) {
            *out++ = (char)(bits >> (6 - 2 * (at % 4)));
        }
    }
    *written = (size_t)(out - bytes);
    return true;
}
