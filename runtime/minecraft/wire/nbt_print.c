/* Binary NBT as SNBT. */
#include "base/memory.h"
#include "minecraft/wire/nbt_tags.h"

#include <inttypes.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    LONGEST_NUMBER = 32
};

static const char *const SUFFIXES[] = {
    [TAG_BYTE] = "b", [TAG_SHORT] = "s", [TAG_INT] = "",
    [TAG_LONG] = "L", [TAG_FLOAT] = "f", [TAG_DOUBLE] = "d",
};

static void print_payload(Reader *reader, unsigned tag, Buffer *snbt, int depth);

static void print_number(Reader *reader, unsigned tag, Buffer *snbt) {
    char digits[LONGEST_NUMBER];
    if (tag <= TAG_LONG) {
        int64_t integer = read_signed(reader, (size_t)1 << (tag - TAG_BYTE));
        snprintf(digits, sizeof digits, "%" PRId64, integer);
    } else {
        bool is_float = tag == TAG_FLOAT;
        double real = read_real(reader, is_float ? sizeof(float) : sizeof(double));
        if (!isfinite(real)) {
            reader_fail(reader, "it holds NaN or an infinity, which no command can write");
        }
        snprintf(digits, sizeof digits, "%.*g", is_float ? 9 : 17, real);
    }
    buffer_append_text(snbt, digits);
    buffer_append_text(snbt, SUFFIXES[tag]);
}

static void print_string(Reader *reader, Buffer *snbt) {
    size_t length = read_unsigned(reader, 2);
    const uint8_t *bytes = read_bytes(reader, length);
    uint8_t *text = memory_resize(NULL, length + 1);
    length = bytes ? nbt_convert_text(bytes, length, text) : 0;
    buffer_append_text(snbt, "\"");
    for (size_t i = 0; i < length; i++) {
        char written[sizeof "\\x00"] = {(char)text[i]};
        if (text[i] == '"' || text[i] == '\\' || text[i] == '\n') {
            snprintf(written, sizeof written, "\\%c", text[i] == '\n' ? 'n' : text[i]);
        } else if (text[i] < ' ' || text[i] == 0x7f) {
            snprintf(written, sizeof written, "\\x%02x", text[i]);
        }
        buffer_append_text(snbt, written);
    }
    buffer_append_text(snbt, "\"");
    free(text);
}

/* From 1.21.5 a list of mixed types is saved as compounds with one nameless member each. */
static bool is_wrapper(Reader ahead) {
    return read_unsigned(&ahead, 1) != TAG_END && read_unsigned(&ahead, 2) == 0;
}

static void print_wrapped(Reader *reader, Buffer *snbt, int depth) {
    unsigned tag = (unsigned)read_unsigned(reader, 1);
    read_unsigned(reader, 2);
    print_payload(reader, tag, snbt, depth);
    if (read_unsigned(reader, 1) != TAG_END) {
        reader_fail(reader, "it holds an empty name, which no command can write");
    }
}

static void print_list(Reader *reader, unsigned tag, const char *opening, Buffer *snbt, int depth) {
    size_t count = reader_check_count(reader, read_signed(reader, 4));
    buffer_append_text(snbt, opening);
    for (size_t i = 0; i < count && !reader->error; i++) {
        buffer_append_text(snbt, i > 0 ? "," : "");
        if (tag == TAG_COMPOUND && is_wrapper(*reader)) {
            print_wrapped(reader, snbt, depth);
        } else {
            print_payload(reader, tag, snbt, depth);
        }
    }
    buffer_append_text(snbt, "]");
}

static void print_compound(Reader *reader, Buffer *snbt, int depth) {
    const char *separator = "";
    unsigned tag;
    buffer_append_text(snbt, "{");
    while ((tag = (unsigned)read_unsigned(reader, 1)) != TAG_END) {
        buffer_append_text(snbt, separator);
        print_string(reader, snbt);
        buffer_append_text(snbt, ":");
        print_payload(reader, tag, snbt, depth);
        separator = ",";
    }
    buffer_append_text(snbt, "}");
}

static void print_payload(Reader *reader, unsigned tag, Buffer *snbt, int depth) {
    if (depth++ == NBT_DEEPEST) {
        reader_fail(reader, "the NBT is nested too deeply");
    } else if (tag >= TAG_BYTE && tag <= TAG_DOUBLE) {
        print_number(reader, tag, snbt);
    } else if (tag == TAG_STRING) {
        print_string(reader, snbt);
    } else if (tag == TAG_COMPOUND) {
        print_compound(reader, snbt, depth);
    } else if (tag == TAG_LIST) {
        print_list(reader, (unsigned)read_unsigned(reader, 1), "[", snbt, depth);
    } else if (tag == TAG_BYTE_ARRAY) {
        print_list(reader, TAG_BYTE, "[B;", snbt, depth);
    } else if (tag == TAG_INT_ARRAY) {
        print_list(reader, TAG_INT, "[I;", snbt, depth);
    } else if (tag == TAG_LONG_ARRAY) {
        print_list(reader, TAG_LONG, "[L;", snbt, depth);
    } else {
        reader_fail(reader, "the NBT has an unknown tag");
    }
}

void nbt_print(Reader *reader, unsigned tag, Buffer *snbt) {
    print_payload(reader, tag, snbt, 0);
}
