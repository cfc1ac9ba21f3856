/* Base64 with padding (RFC 4648). */
#ifndef MCRUN_TEXT_BASE64_H
#define MCRUN_TEXT_BASE64_H

#include <stdbool.h>
#include <stddef.h>

/* Of the text for so many bytes, with its terminator. */
#define BASE64_SIZE(length) (((length) + 2) / 3 * 4 + 1)

void base64_encode(const unsigned char *bytes, size_t length, char *text);
/* Writes at most three bytes for every four characters. False if the text is no base64. */
bool base64_decode(const char *text, size_t length, char *bytes, size_t *written);

#endif
