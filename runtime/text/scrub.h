/* Makes text from anywhere fit for the evidence: valid UTF-8, bounded, and without secrets. */
#ifndef MCRUN_TEXT_SCRUB_H
#define MCRUN_TEXT_SCRUB_H

#include "base/buffer.h"

#include <stdbool.h>

void scrub_add_secret(const char *secret);
/* How many of the text's last bytes could be the beginning of a secret. */
size_t scrub_begun_secret(const char *text, size_t length);

/* Appends the text to `out` with every secret hidden. Gives false, and appends nothing, if the
 * text needs no change; so do the two below. */
bool scrub_secrets(const char *text, size_t length, Buffer *out);
/* Puts U+FFFD for every byte that is not part of valid UTF-8. */
bool scrub_encoding(const char *text, size_t length, Buffer *out);
/* Cuts to `limit` bytes, between characters, and says how long it was. */
bool scrub_length(const char *text, size_t length, size_t limit, Buffer *out);

#endif
