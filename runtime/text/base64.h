/* Base64 with padding (RFC 4648). */
#ifndef MCRUN_TEXT_BASE64_H
#define MCRUN_TEXT_BASE64_H

#include <stddef.h>

/* Of the text for so many bytes, with its terminator. */
#define BASE64_SIZE(length) (((length) + 2) / 3 * 4 + 1)

void base64_encode(const unsigned char *bytes, size_t length, char *text);

#endif
