/* Numbered lines, packed end to end. Past a size the oldest are let go.
 * A Lines with nothing set but its limit is empty and ready to use. */
#ifndef MCRUN_TEXT_LINES_H
#define MCRUN_TEXT_LINES_H

#include "base/buffer.h"

#include <stdint.h>

enum {
    /* Text that grows past this without a line break becomes a line of its own. */
    LONGEST_OPEN_LINE = 64 << 10
};

typedef struct {
    size_t limit;     /* in bytes, bookkeeping included; below 2 GB */
    uint64_t dropped; /* so the oldest line has the number after this */
    Buffer text;      /* the lines with their endings, then the open line */
    Buffer ends;      /* a uint32_t for each line */
} Lines;

typedef struct {
    const char *bytes;
    size_t length;
} Span;

/* Takes text in any pieces. Gives the lines that this one ended, valid until the next change. */
Span lines_write(Lines *lines, const char *bytes, size_t length);
/* Ends the open line with these bytes, whatever they hold. */
void lines_add(Lines *lines, const char *bytes, size_t length);
/* The number of the newest line. The first ever is 1. */
uint64_t lines_last(const Lines *lines);
/* With its ending. The bytes are NULL for a line that is not held. */
Span lines_get(const Lines *lines, uint64_t number);
Span lines_open(const Lines *lines);
/* Lets go of everything, and goes on counting. */
void lines_clear(Lines *lines);

#endif
