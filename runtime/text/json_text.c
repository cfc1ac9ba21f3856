#include "text/json_text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_ESCAPE = sizeof "\\u0000" - 1,
    /* Room is made for a piece at a time, or a long text would ask for six times its size. */
    PIECE = 4096,
    LONGEST_NUMBER = 40,
    SHORT_DIGITS = 15,
    EXACT_DIGITS = 17,
};

/* Below this, a number of thousandths has at most SHORT_DIGITS. */
static const double MOST_THOUSANDTHS = 1e15;

/* What follows the backslash. Control characters without a letter are spelt by number. */
static const char LETTERS[UINT8_MAX + 1] = {['\b'] = 'b', ['\t'] = 't', ['\n'] = 'n', ['\f'] = 'f',
                                            ['\r'] = 'r', ['"'] = '"',  ['\\'] = '\\'};

/* Writes at most LONGEST_ESCAPE bytes for each, and a zero. Gives where it stopped. */
static char *escape(char *to, const unsigned char *from, const unsigned char *end) {
    for (; from < end; from++) {
        if (LETTERS[*from]) {
            *to++ = '\\';
            *to++ = LETTERS[*from];
        } else if (*from >= ' ') {
            *to++ = (char)*from;
        } else {
            to += snprintf(to, LONGEST_ESCAPE + 1, "\\u%04x", *from);
        }
    }
    return to;
}

void json_text_string(Buffer *out, const char *bytes, size_t length) {
    buffer_append_byte(out, '"');
    for (size_t done = 0; done < length; done += PIECE) {
        const unsigned char *piece = (const unsigned char *)bytes + done;
        size_t size = length - done < PIECE ? length - done : PIECE;
        char *room = buffer_reserve(out, size * LONGEST_ESCAPE + 1);
        out->length += (size_t)(escape(room, piece, piece + size) - room);
    }
    buffer_append_byte(out, '"');
}

static void append_digits(Buffer *out, uint64_t value) {
    char digits[LONGEST_NUMBER];
    char *first = digits + sizeof digits;
    do {
        *--first = (char)('0' + value % 10);
        value /= 10;
    } while (value > 0);
    buffer_append(out, first, (size_t)(digits + sizeof digits - first));
}

void json_text_integer(Buffer *out, int64_t value) {
    if (value < 0) {
        buffer_append_byte(out, '-');
    }
    append_digits(out, value < 0 ? -(uint64_t)value : (uint64_t)value);
}

static void append_thousandths(Buffer *out, uint64_t thousandths) {
    append_digits(out, thousandths / 1000);
    buffer_append_byte(out, '.');
    uint64_t rest = thousandths % 1000;
    do {
        buffer_append_byte(out, (char)('0' + rest / 100));
        rest = rest % 100 * 10;
    } while (rest > 0);
}

void json_text_double(Buffer *out, double value) {
    /* Times and most coordinates have three decimals at most, and need no printf. */
    double thousandths = round(fabs(value) * 1000);
    if (thousandths < MOST_THOUSANDTHS && thousandths / 1000 == fabs(value)) {
        if (signbit(value)) {
            buffer_append_byte(out, '-');
        }
        append_thousandths(out, (uint64_t)thousandths);
        return;
    }
    char text[LONGEST_NUMBER];
    for (int digits = SHORT_DIGITS; digits <= EXACT_DIGITS; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, value);
        if (strtod(text, NULL) == value) {
            break;
        }
    }
    buffer_append_text(out, text);
    buffer_append_text(out, strpbrk(text, ".e") ? "" : ".0");
}
