/* Strings and numbers as JSON spells them. */
#ifndef MCRUN_TEXT_JSON_TEXT_H
#define MCRUN_TEXT_JSON_TEXT_H

#include "base/buffer.h"

#include <stdint.h>

/* Bytes above ASCII are copied as they are. */
void json_text_string(Buffer *out, const char *bytes, size_t length);
void json_text_integer(Buffer *out, int64_t value);
/* Text that reads back as the same finite double, and still reads as one: 40.0, not 40. */
void json_text_double(Buffer *out, double value);

#endif
