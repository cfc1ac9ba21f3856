#include "minecraft/text.h"

#include "base/buffer.h"
#include "minecraft/data/language.h"
#include "minecraft/wire/json.h"
#include "minecraft/wire/nbt.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    /* A pattern may use an argument many times, and nesting multiplies that, so a small component
     * can describe endless text. Each byte and each component visited costs one unit of this. */
    WORK_LIMIT = 1 << 20
};

typedef struct {
    Buffer text;
    size_t work;
} Printer;

static const char SECTION_SIGN[] = "\xc2\xa7";

static void print_component(Printer *printer, const Value *component);

static bool spend(Printer *printer, size_t work) {
    printer->work += work;
    return printer->work <= WORK_LIMIT;
}

/* Leaves out zero bytes, and each section sign together with the character after it. */
static void print_bytes(Printer *printer, const char *text, size_t length) {
    if (!spend(printer, length)) {
        return;
    }
    char *out = buffer_reserve(&printer->text, length);
    for (size_t i = 0; i < length; i++) {
        if (length - i >= 2 && memcmp(text + i, SECTION_SIGN, 2) == 0) {
            i += 2;
            while (i + 1 < length && (text[i + 1] & 0xc0) == 0x80) {
                i++;
            }
        } else if (text[i] != '\0') {
            *out++ = text[i];
        }
    }
    printer->text.length = (size_t)(out - printer->text.data);
}

static void print_text(Printer *printer, const char *text) {
    print_bytes(printer, text, strlen(text));
}

/* As Java prints it: the fewest digits that read back the same, and ".0" on a whole number. */
static void print_real(Printer *printer, double real) {
    char digits[32];
    bool is_narrow = (double)(float)real == real;
    for (int precision = 6; precision <= 17; precision++) {
        snprintf(digits, sizeof digits, "%.*g", precision, real);
        if (is_narrow ? strtof(digits, NULL) == (float)real : strtod(digits, NULL) == real) {
            break;
        }
    }
    print_text(printer, digits);
    if (digits[strspn(digits, "-0123456789")] == '\0') {
        print_text(printer, ".0");
    }
}

static void print_integer(Printer *printer, int64_t integer) {
    char digits[24];
    snprintf(digits, sizeof digits, "%" PRId64, integer);
    print_text(printer, digits);
}

/* Fills in "%s", "%2$s" and "%%". False if the pattern asks for anything else. */
static bool print_pattern(Printer *printer, const char *pattern, const Value *arguments) {
    size_t next = 0;
    for (const char *at = pattern; *at && spend(printer, 1);) {
        size_t literal = strcspn(at, "%");
        if (literal > 0) {
            print_bytes(printer, at, literal);
            at += literal;
        } else if (at[1] == '%') {
            print_text(printer, "%");
            at += 2;
        } else {
            size_t digits = strspn(++at, "0123456789");
            bool is_numbered = digits > 0 && at[digits] == '$';
            size_t index = is_numbered ? strtoul(at, NULL, 10) - 1 : next++;
            at += is_numbered ? digits + 1 : 0;
            if (*at++ != 's' || index >= value_length(arguments)) {
                return false;
            }
            print_component(printer, &arguments->items[index]);
        }
    }
    return true;
}

static void print_translation(Printer *printer, const Value *component) {
    const char *key = value_text(component, "translate");
    const char *pattern = language_find(key, value_length(value_get(component, "with")));
    if (!pattern) {
        pattern = value_has(component, "fallback") ? value_text(component, "fallback") : key;
    }
    size_t start = printer->text.length;
    if (!print_pattern(printer, pattern, value_get(component, "with"))) {
        printer->text.length = start;
        print_text(printer, pattern);
    }
}

static void print_record(Printer *printer, const Value *component) {
    if (value_has(component, "text")) {
        print_component(printer, value_get(component, "text"));
    } else if (value_has(component, "translate")) {
        print_translation(printer, component);
    } else if (value_has(component, "")) {
        /* How an NBT list holds items of different types. */
        print_component(printer, value_get(component, ""));
    } else {
        print_component(printer, value_get_either(component, "keybind", "selector"));
    }
    print_component(printer, value_get(component, "extra"));
}

/* The parsers have limited the depth. */
static void print_component(Printer *printer, const Value *component) {
    if (!spend(printer, component->kind == VALUE_RECORD ? component->count + 1 : 1)) {
        return;
    }
    switch (component->kind) {
    case VALUE_STRING:
        print_bytes(printer, component->text, component->count);
        break;
    case VALUE_BOOLEAN:
        print_text(printer, component->integer ? "true" : "false");
        break;
    case VALUE_INTEGER:
        print_integer(printer, component->integer);
        break;
    case VALUE_REAL:
        print_real(printer, component->real);
        break;
    case VALUE_LIST:
        for (size_t i = 0; i < component->count && spend(printer, 1); i++) {
            print_component(printer, &component->items[i]);
        }
        break;
    case VALUE_RECORD:
        print_record(printer, component);
        break;
    default:
        break;
    }
}

Value text_component(Arena *arena, const Value *field) {
    if (field->kind != VALUE_STRING) {
        return nbt_expand(arena, field);
    }
    Value component = json_expand(arena, field->text);
    return component.kind != VALUE_ABSENT ? component : *field;
}

const char *text_plain(Arena *arena, const Value *component) {
    Printer printer = {0};
    buffer_reserve(&printer.text, 0);
    print_component(&printer, component);
    Value plain = value_absent;
    if (printer.work <= WORK_LIMIT) {
        value_set_string(arena, &plain, printer.text.data, printer.text.length);
    }
    buffer_free(&printer.text);
    return plain.text;
}
