#include "minecraft/wire/nbt.h"

#include "minecraft/wire/nbt_tags.h"

#include <string.h>

/* One walk serves both purposes: without an arena it keeps nothing. */
typedef struct {
    Reader *reader;
    Arena *arena;
    int depth;
    const char *printed_name; /* of the compounds whose members become SNBT */
    bool is_printing;
} Parser;

static Value parse_payload(Parser *parser, unsigned tag);

static bool is_surrogate(const uint8_t *bytes, uint8_t half) {
    return bytes[0] == 0xed && (bytes[1] & 0xf0) == half;
}

/* Java writes U+0000 as two bytes, and a character past U+FFFF as two surrogates of three. */
size_t nbt_convert_text(const uint8_t *in, size_t length, uint8_t *out) {
    size_t size = 0;
    for (size_t i = 0; i < length;) {
        if (length - i >= 6 && is_surrogate(in + i, 0xa0) && is_surrogate(in + i + 3, 0xb0)) {
            uint32_t high = (in[i + 1] & 0x0fU) << 6 | (in[i + 2] & 0x3fU);
            uint32_t low = (in[i + 4] & 0x0fU) << 6 | (in[i + 5] & 0x3fU);
            uint32_t code = 0x10000 + (high << 10 | low);
            out[size++] = (uint8_t)(0xf0 | code >> 18);
            for (int shift = 12; shift >= 0; shift -= 6) {
                out[size++] = (uint8_t)(0x80 | (code >> shift & 0x3f));
            }
            i += 6;
        } else if (length - i >= 2 && in[i] == 0xc0 && in[i + 1] == 0x80) {
            out[size++] = 0;
            i += 2;
        } else {
            out[size++] = in[i++];
        }
    }
    return size;
}

static Value parse_string(Parser *parser) {
    size_t length = read_unsigned(parser->reader, 2);
    const uint8_t *bytes = read_bytes(parser->reader, length);
    if (!bytes || !parser->arena) {
        return value_absent;
    }
    uint8_t *text = arena_take(parser->arena, length + 1);
    if (!text) {
        reader_fail(parser->reader, "the NBT is too large");
        return value_absent;
    }
    size_t size = nbt_convert_text(bytes, length, text);
    text[size] = '\0';
    return (Value){.kind = VALUE_STRING, .count = (uint32_t)size, .bytes = text};
}

static Value print_payload(Parser *parser, unsigned tag) {
    Buffer snbt = {0};
    Value text = value_absent;
    nbt_print(parser->reader, tag, &snbt);
    if (!parser->reader->error && !value_set_string(parser->arena, &text, snbt.data, snbt.length)) {
        reader_fail(parser->reader, "the NBT is too large");
    }
    buffer_free(&snbt);
    return text;
}

static Value parse_member(Parser *parser, const char *name, unsigned tag) {
    if (parser->is_printing) {
        return print_payload(parser, tag);
    }
    parser->is_printing = parser->printed_name && name && tag == TAG_COMPOUND &&
                          strcmp(name, parser->printed_name) == 0;
    Value value = parse_payload(parser, tag);
    parser->is_printing = false;
    return value;
}

static void parse_item(Parser *parser, Value *parent, const char *name, unsigned tag) {
    if (parser->depth == NBT_DEEPEST) {
        reader_fail(parser->reader, "the NBT is nested too deeply");
        return;
    }
    parser->depth++;
    Value value = parse_member(parser, name, tag);
    parser->depth--;
    if (parser->arena) {
        Value *item = value_append(parser->arena, parent);
        if (item) {
            *item = renamed_field(name, &value);
        } else {
            reader_fail(parser->reader, "the NBT is too large");
        }
    }
}

static size_t parse_count(Parser *parser) {
    return reader_check_count(parser->reader, read_signed(parser->reader, 4));
}

static Value parse_list(Parser *parser, unsigned tag) {
    Value list = {.kind = VALUE_LIST};
    for (size_t left = parse_count(parser); left > 0 && !parser->reader->error; left--) {
        parse_item(parser, &list, NULL, tag);
    }
    return list;
}

static Value parse_compound(Parser *parser) {
    Value record = {.kind = VALUE_RECORD};
    unsigned tag;
    while ((tag = (unsigned)read_unsigned(parser->reader, 1)) != TAG_END) {
        const char *name = parse_string(parser).text;
        parse_item(parser, &record, name, tag);
    }
    return record;
}

static Value parse_payload(Parser *parser, unsigned tag) {
    Reader *reader = parser->reader;
    switch (tag) {
    case TAG_BYTE:
    case TAG_SHORT:
    case TAG_INT:
    case TAG_LONG:
        return integer_field(NULL, read_signed(reader, (size_t)1 << (tag - TAG_BYTE)));
    case TAG_FLOAT:
        return real_field(NULL, read_real(reader, sizeof(float)));
    case TAG_DOUBLE:
        return real_field(NULL, read_real(reader, sizeof(double)));
    case TAG_BYTE_ARRAY:
        return parse_list(parser, TAG_BYTE);
    case TAG_STRING:
        return parse_string(parser);
    case TAG_LIST:
        return parse_list(parser, (unsigned)read_unsigned(reader, 1));
    case TAG_COMPOUND:
        return parse_compound(parser);
    case TAG_INT_ARRAY:
        return parse_list(parser, TAG_INT);
    case TAG_LONG_ARRAY:
        return parse_list(parser, TAG_LONG);
    default:
        reader_fail(reader, "the NBT has an unknown tag");
        return value_absent;
    }
}

static Value parse_root(Parser *parser, ValueKind kind) {
    unsigned tag = (unsigned)read_unsigned(parser->reader, 1);
    if (tag == TAG_END) {
        return value_absent;
    }
    if (kind == VALUE_NAMED_NBT) {
        parse_string(parser);
    }
    Value root = parse_payload(parser, tag);
    return parser->reader->error ? value_absent : root;
}

Value nbt_measure(Reader *reader, ValueKind kind) {
    const uint8_t *start = reader->at;
    parse_root(&(Parser){.reader = reader}, kind);
    if (reader->error || *start == TAG_END) {
        return value_absent;
    }
    return (Value){.kind = kind, .count = (uint32_t)(reader->at - start), .bytes = start};
}

Value nbt_expand(Arena *arena, const Value *nbt) {
    if (nbt->kind != VALUE_NBT && nbt->kind != VALUE_NAMED_NBT) {
        return value_absent;
    }
    Reader reader = reader_of(nbt->bytes, nbt->count);
    return parse_root(&(Parser){.reader = &reader, .arena = arena}, nbt->kind);
}

Value nbt_expand_file(Arena *arena, Reader *reader, const char *printed_name) {
    Parser parser = {.reader = reader, .arena = arena, .printed_name = printed_name};
    return parse_root(&parser, VALUE_NAMED_NBT);
}
