#include "minecraft/wire/value.h"

#include <string.h>

const Value value_absent;

/* Names are a few letters long, so calling strcmp would cost more than comparing them. */
static bool is_same_name(const char *name, const char *other) {
    for (; *name == *other; name++, other++) {
        if (!*name) {
            return true;
        }
    }
    return false;
}

const Value *value_get(const Value *record, const char *name) {
    for (size_t i = 0; record->kind == VALUE_RECORD && i < record->count; i++) {
        const Value *field = &record->items[i];
        if (!field->name) {
            const Value *inner = value_get(field, name);
            if (inner != &value_absent) {
                return inner;
            }
        } else if (is_same_name(field->name, name)) {
            return field;
        }
    }
    return &value_absent;
}

const Value *value_get_either(const Value *record, const char *name, const char *other_name) {
    const Value *field = value_get(record, name);
    return field->kind != VALUE_ABSENT ? field : value_get(record, other_name);
}

bool value_has(const Value *record, const char *name) {
    return value_get(record, name)->kind != VALUE_ABSENT;
}

size_t value_length(const Value *list) {
    return list->kind == VALUE_LIST ? list->count : 0;
}

int64_t value_integer(const Value *record, const char *name) {
    const Value *field = value_get(record, name);
    return field->kind == VALUE_REAL ? 0 : field->integer;
}

double value_real(const Value *record, const char *name) {
    const Value *field = value_get(record, name);
    return field->kind == VALUE_REAL ? field->real : (double)field->integer;
}

const char *value_as_text(const Value *value) {
    bool may_have_text = value->kind == VALUE_STRING || value->kind == VALUE_INTEGER;
    return may_have_text && value->text ? value->text : "";
}

const char *value_text(const Value *record, const char *name) {
    return value_as_text(value_get(record, name));
}

/* The capacity is the count rounded up to a power of two. Growing as items really arrive means
 * that a count claimed by the other end never decides how much is allocated. */
Value *value_append(Arena *arena, Value *parent) {
    size_t count = parent->count;
    if ((count & (count - 1)) == 0) {
        Value *items = arena_take(arena, (count ? count * 2 : 1) * sizeof(Value));
        if (!items) {
            return NULL;
        }
        if (count > 0) {
            memcpy(items, parent->items, count * sizeof(Value));
        }
        parent->items = items;
    }
    parent->items[count] = value_absent;
    return &parent->items[parent->count++];
}

bool value_set_string(Arena *arena, Value *value, const void *text, size_t length) {
    char *copy = arena_take(arena, length + 1);
    if (!copy) {
        return false;
    }
    memcpy(copy, text, length);
    copy[length] = '\0';
    value->kind = VALUE_STRING;
    value->count = (uint32_t)length;
    value->text = copy;
    return true;
}

Value string_field(const char *name, const char *text) {
    if (!text) {
        return (Value){.name = name};
    }
    return (Value){
        .name = name, .kind = VALUE_STRING, .count = (uint32_t)strlen(text), .text = text};
}
