#include "minecraft/wire/snbt.h"

#include "base/buffer.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_NUMBER = 400,
    UUID_LENGTH = 36
};

typedef struct {
    Arena *arena;
    const char *at;
    const char *end;
    const char *problem;
    int depth;
    Buffer string;
} Parser;

static bool parse_value(Parser *parser, Value *value);

static bool fail(Parser *parser, const char *problem) {
    parser->problem = problem;
    return false;
}

static bool check_room(Parser *parser, bool had_room) {
    return had_room || fail(parser, "too much data");
}

/* The next character that is no space, left unread; zero at the end. */
static char peek(Parser *parser) {
    while (parser->at < parser->end && isspace((unsigned char)*parser->at)) {
        parser->at++;
    }
    return (char)(parser->at < parser->end ? *parser->at : 0);
}

static bool accept(Parser *parser, char expected) {
    bool is_there = peek(parser) == expected;
    parser->at += is_there;
    return is_there;
}

static bool is_one_of(char character, const char *choices) {
    return character && strchr(choices, character);
}

static int digit_value(char character) {
    int lower = tolower((unsigned char)character);
    return isdigit(lower) ? lower - '0' : isxdigit(lower) ? lower - 'a' + 10 : -1;
}

static bool read_hex(const char *digits, int count, uint32_t *number) {
    for (int i = 0; i < count; i++) {
        if (digit_value(digits[i]) < 0) {
            return false;
        }
        *number = *number << 4 | (uint32_t)digit_value(digits[i]);
    }
    return true;
}

static bool parse_hex(Parser *parser, int count, uint32_t *code) {
    if (parser->end - parser->at < count || !read_hex(parser->at, count, code)) {
        return fail(parser, "an escape lacks digits");
    }
    parser->at += count;
    return true;
}

static void append_character(Buffer *out, uint32_t code) {
    static const uint8_t leads[] = {0, 0xC0, 0xE0, 0xF0};
    int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    uint8_t bytes[4] = {(uint8_t)(leads[more] | code >> (6 * more))};
    for (int i = 1; i <= more; i++) {
        bytes[i] = (uint8_t)(0x80 | (code >> (6 * (more - i)) & 0x3F));
    }
    buffer_append(out, bytes, (size_t)more + 1);
}

/* Java's strings are UTF-16, so a character past U+FFFF may come as two escapes. */
static bool parse_code_point(Parser *parser, int digits) {
    uint32_t code = 0;
    uint32_t low = 0;
    if (!parse_hex(parser, digits, &code)) {
        return false;
    }
    if (code >> 10 == 0xD800 >> 10 && parser->end - parser->at >= 6 &&
        memcmp(parser->at, "\\u", 2) == 0 && read_hex(parser->at + 2, 4, &low) &&
        low >> 10 == 0xDC00 >> 10) {
        code = 0x10000 + ((code & 0x3FF) << 10 | (low & 0x3FF));
        parser->at += 6;
    }
    if (code > 0x10FFFF) {
        return fail(parser, "an escape is not a character");
    }
    append_character(&parser->string, code >> 11 == 0xD800 >> 11 ? 0xFFFD : code);
    return true;
}

static bool parse_escape(Parser *parser) {
    static const char names[] = "bfnrst\\'\"";
    static const char meanings[] = "\b\f\n\r \t\\'\"";
    char name = (char)(parser->at < parser->end ? *parser->at++ : 0);
    if (is_one_of(name, names)) {
        buffer_append_byte(&parser->string, meanings[strchr(names, name) - names]);
        return true;
    }
    if (is_one_of(name, "xuU")) {
        return parse_code_point(parser, name == 'x' ? 2 : name == 'u' ? 4 : 8);
    }
    return fail(parser, "unknown escape");
}

static bool parse_quoted(Parser *parser, Value *value) {
    Buffer *string = &parser->string;
    char quote = *parser->at++;
    string->length = 0;
    buffer_reserve(string, 1);
    while (parser->at < parser->end) {
        char character = *parser->at++;
        if (character == quote) {
            return check_room(parser,
                              value_set_string(parser->arena, value, string->data, string->length));
        }
        if (character != '\\') {
            buffer_append_byte(string, character);
        } else if (!parse_escape(parser)) {
            return false;
        }
    }
    return fail(parser, "a string has no end");
}

static bool parse_string(Parser *parser, Value *value) {
    if (is_one_of(peek(parser), "\"'")) {
        return parse_quoted(parser, value);
    }
    const char *start = parser->at;
    while (parser->at < parser->end &&
           (isalnum((unsigned char)*parser->at) || is_one_of(*parser->at, "_-.+"))) {
        parser->at++;
    }
    if (parser->at == start) {
        bool is_folded = parser->end - start >= 5 && memcmp(start, "<...>", 5) == 0;
        return fail(parser, is_folded ? "the game left out a part" : "expected a value");
    }
    return check_room(parser,
                      value_set_string(parser->arena, value, start, (size_t)(parser->at - start)));
}

/* Takes a suffix such as "l" or "ub" off the word, and gives the number of bits that it names. */
static int take_width(char *word, int base, bool *is_unsigned) {
    static const char widths[] = "bsil";
    size_t length = strlen(word);
    bool has_sign = length > 2 && is_one_of(word[length - 2], "su");
    if (length < 2 || !is_one_of(word[length - 1], has_sign || base != 16 ? widths : "sil")) {
        return 32;
    }
    int bits = 8 << (strchr(widths, word[length - 1]) - widths);
    *is_unsigned = has_sign ? word[length - 2] == 'u' : *is_unsigned;
    word[length - 1 - has_sign] = '\0';
    return bits;
}

static bool to_integer(char *word, int64_t *integer) {
    bool is_negative = *word == '-';
    word += is_one_of(*word, "+-");
    int base = 10;
    if (word[0] == '0' && (word[1] == 'x' || (word[1] == 'b' && word[2]))) {
        base = word[1] == 'x' ? 16 : 2;
        word += 2;
    }
    bool is_unsigned = base != 10;
    int bits = take_width(word, base, &is_unsigned);
    if (digit_value(*word) < 0 || strchr(word, 'x') || (base == 10 && *word == '0' && word[1])) {
        return false;
    }
    char *end = NULL;
    errno = 0;
    uint64_t size = strtoull(word, &end, base);
    uint64_t sign = UINT64_C(1) << (bits - 1);
    uint64_t most = is_unsigned ? sign - 1 + sign : sign - !is_negative;
    if (*end || errno || size > most || (is_unsigned && is_negative)) {
        return false;
    }
    /* An unsigned number is the signed one with the same bits. */
    *integer = (int64_t)(is_negative ? 0 - size : (size ^ sign) - sign);
    return true;
}

static bool to_real(const char *word, double *real) {
    size_t length = strspn(word, "0123456789+-.e");
    const char *suffix = word + length;
    bool is_marked = *suffix ? is_one_of(*suffix, "fd") && !suffix[1] : !!strpbrk(word, ".e");
    char *end = NULL;
    *real = strtod(word, &end);
    return is_marked && length > 0 && end == suffix && isfinite(*real);
}

/* A bare word that is no number or truth value stays a string, as in the older syntax. */
static void interpret_word(Value *value) {
    if (value->count >= LONGEST_NUMBER) {
        return;
    }
    char word[LONGEST_NUMBER] = {0};
    size_t length = 0;
    for (const char *at = value->text; *at; at++) {
        bool parts_digits = *at == '_' && length > 0 && digit_value(word[length - 1]) >= 0 &&
                            (at[1] == '_' || digit_value(at[1]) >= 0) && !isalpha(*word);
        if (!parts_digits) {
            word[length++] = (char)tolower((unsigned char)*at);
        }
    }
    double real = 0;
    int64_t integer = strcmp(word, "true") == 0;
    if (to_real(word, &real)) {
        *value = real_field(value->name, real);
    } else if (integer || strcmp(word, "false") == 0 || to_integer(word, &integer)) {
        *value = integer_field(value->name, integer);
    }
}

static bool to_uuid(Parser *parser, const Value *argument, Value *value) {
    uint32_t parts[4] = {0};
    bool is_uuid = argument->kind == VALUE_STRING && argument->count == UUID_LENGTH;
    for (int i = 0, digits = 0; is_uuid && i < UUID_LENGTH; i++) {
        bool is_gap = i == 8 || i == 13 || i == 18 || i == 23;
        is_uuid = is_gap ? argument->text[i] == '-'
                         : read_hex(&argument->text[i], 1, &parts[digits++ / 8]);
    }
    if (!is_uuid) {
        return fail(parser, "expected a UUID");
    }
    *value = list_field(value->name, NULL, 0);
    for (size_t i = 0; i < 4; i++) {
        Value *part = value_append(parser->arena, value);
        if (!part) {
            return check_room(parser, false);
        }
        *part = integer_field(NULL, (int32_t)parts[i]);
    }
    return true;
}

/* bool(1) or uuid("..."), whose name is in `value`. */
static bool parse_call(Parser *parser, Value *value) {
    Value argument = value_absent;
    if (!parse_value(parser, &argument)) {
        return false;
    }
    if (!accept(parser, ')')) {
        return fail(parser, "expected ')'");
    }
    if (strcmp(value->text, "uuid") == 0) {
        return to_uuid(parser, &argument, value);
    }
    bool is_real = argument.kind == VALUE_REAL;
    if (strcmp(value->text, "bool") != 0 || (!is_real && argument.kind != VALUE_INTEGER)) {
        return fail(parser, "unknown operation");
    }
    *value = integer_field(value->name, is_real ? argument.real != 0 : argument.integer != 0);
    return true;
}

static bool parse_field(Parser *parser, Value *field) {
    Value name = value_absent;
    if (!parse_string(parser, &name)) {
        return false;
    }
    if (strlen(name.text) != name.count) {
        return fail(parser, "a name holds a zero byte");
    }
    field->name = name.text;
    return accept(parser, ':') ? parse_value(parser, field) : fail(parser, "expected ':'");
}

/* Before 1.12 each item of a list was printed after its index. */
static bool parse_item(Parser *parser, Value *item) {
    if (!parse_value(parser, item)) {
        return false;
    }
    return item->kind != VALUE_INTEGER || !accept(parser, ':') || parse_value(parser, item);
}

static bool parse_whole_number(Parser *parser, Value *item) {
    return parse_value(parser, item) &&
           (item->kind == VALUE_INTEGER || fail(parser, "expected a whole number"));
}

static bool parse_members(Parser *parser, Value *parent, char closer,
                          bool (*parse_member)(Parser *, Value *)) {
    *parent = list_field(parent->name, NULL, 0);
    parent->kind = closer == '}' ? VALUE_RECORD : VALUE_LIST;
    while (!accept(parser, closer)) {
        Value *member = value_append(parser->arena, parent);
        if (!check_room(parser, member) || !parse_member(parser, member)) {
            return false;
        }
        if (!accept(parser, ',') && peek(parser) != closer) {
            return fail(parser, closer == '}' ? "expected ',' or '}'" : "expected ',' or ']'");
        }
    }
    return true;
}

/* As in [I; 1, 2]. */
static bool accept_array_type(Parser *parser) {
    const char *start = parser->at;
    bool has_type = accept(parser, 'B') || accept(parser, 'I') || accept(parser, 'L');
    if (has_type && accept(parser, ';')) {
        return true;
    }
    parser->at = start;
    return false;
}

static bool parse_nested(Parser *parser, Value *value) {
    if (accept(parser, '{')) {
        return parse_members(parser, value, '}', parse_field);
    }
    if (accept(parser, '[')) {
        bool is_array = accept_array_type(parser);
        return parse_members(parser, value, ']', is_array ? parse_whole_number : parse_item);
    }
    if (is_one_of(peek(parser), "\"'")) {
        return parse_quoted(parser, value);
    }
    if (!parse_string(parser, value)) {
        return false;
    }
    if (accept(parser, '(')) {
        return parse_call(parser, value);
    }
    interpret_word(value);
    return true;
}

static bool parse_value(Parser *parser, Value *value) {
    if (parser->depth > SNBT_DEEPEST_NESTING) {
        return fail(parser, "nested more than 512 deep");
    }
    parser->depth++;
    bool is_parsed = parse_nested(parser, value);
    parser->depth--;
    return is_parsed;
}

Value snbt_parse(Arena *arena, const char *text, size_t length, SnbtError *error) {
    Parser parser = {.arena = arena, .at = text, .end = text + length};
    Value value = value_absent;
    if (parse_value(&parser, &value)) {
        peek(&parser);
        parser.problem = parser.at < parser.end ? "unexpected text after the value" : NULL;
    }
    buffer_free(&parser.string);
    *error = (SnbtError){parser.problem, (size_t)(parser.at - text)};
    return parser.problem ? value_absent : value;
}
