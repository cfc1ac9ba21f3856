#include "text/lines.h"

#include <string.h>

static size_t count_of(const Lines *lines) {
    return lines->ends.length / sizeof(uint32_t);
}

static uint32_t *ends_of(const Lines *lines) {
    return (uint32_t *)lines->ends.data;
}

/* Where the line after `count` others begins. */
static size_t start_after(const Lines *lines, size_t count) {
    return count ? ends_of(lines)[count - 1] : 0;
}

static Span span_of(const Lines *lines, size_t start, size_t end) {
    return (Span){end > start ? lines->text.data + start : "", end - start};
}

/* A quarter goes at once, so that what stays is moved only a few times in its life. */
static void make_room(Lines *lines) {
    size_t size = lines->text.length + lines->ends.length;
    if (size <= lines->limit) {
        return;
    }
    size_t excess = size - lines->limit / 4 * 3;
    size_t count = 0;
    while (count < count_of(lines) &&
           start_after(lines, count) + count * sizeof(uint32_t) < excess) {
        count++;
    }
    uint32_t cut = (uint32_t)start_after(lines, count);
    buffer_consume(&lines->text, cut);
    buffer_consume(&lines->ends, count * sizeof(uint32_t));
    for (size_t i = 0; i < count_of(lines); i++) {
        ends_of(lines)[i] -= cut;
    }
    lines->dropped += count;
}

static void end_line_at(Lines *lines, size_t end) {
    uint32_t offset = (uint32_t)end;
    buffer_append(&lines->ends, &offset, sizeof offset);
}

Span lines_write(Lines *lines, const char *bytes, size_t length) {
    make_room(lines);
    size_t start = start_after(lines, count_of(lines));
    size_t base = lines->text.length;
    buffer_append(&lines->text, bytes, length);
    for (const char *at = bytes; (at = memchr(at, '\n', length - (size_t)(at - bytes)));) {
        at++;
        end_line_at(lines, base + (size_t)(at - bytes));
    }
    if (lines_open(lines).length > LONGEST_OPEN_LINE) {
        end_line_at(lines, lines->text.length);
    }
    return span_of(lines, start, start_after(lines, count_of(lines)));
}

void lines_add(Lines *lines, const char *bytes, size_t length) {
    make_room(lines);
    buffer_append(&lines->text, bytes, length);
    end_line_at(lines, lines->text.length);
}

uint64_t lines_last(const Lines *lines) {
    return lines->dropped + count_of(lines);
}

Span lines_get(const Lines *lines, uint64_t number) {
    if (number <= lines->dropped || number > lines_last(lines)) {
        return (Span){0};
    }
    size_t before = number - lines->dropped - 1;
    return span_of(lines, start_after(lines, before), start_after(lines, before + 1));
}

Span lines_open(const Lines *lines) {
    return span_of(lines, start_after(lines, count_of(lines)), lines->text.length);
}

void lines_clear(Lines *lines) {
    lines->dropped = lines_last(lines);
    buffer_free(&lines->text);
    buffer_free(&lines->ends);
}
