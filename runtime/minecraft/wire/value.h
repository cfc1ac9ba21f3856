/* The one tree that packets, NBT and JSON all decode to, and that packets are encoded from.
 *
 * Looking up something that is not there gives an absent value, never NULL. That is how code
 * written once adapts to the fields that each version has. */
#ifndef MCRUN_MINECRAFT_WIRE_VALUE_H
#define MCRUN_MINECRAFT_WIRE_VALUE_H

#include "minecraft/wire/arena.h"

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    VALUE_ABSENT,
    VALUE_BOOLEAN,   /* integer */
    VALUE_INTEGER,   /* integer; for a member of an enum, also its name in text */
    VALUE_REAL,      /* real */
    VALUE_STRING,    /* text and count; ends in a zero byte */
    VALUE_BYTES,     /* bytes and count */
    VALUE_NBT,       /* bytes and count, checked but left for nbt_expand */
    VALUE_NAMED_NBT, /* the same in the older form, whose root has a name */
    VALUE_LIST,      /* items and count */
    VALUE_RECORD     /* items and count; for a bit field, also all its bits in integer */
} ValueKind;

typedef struct Value {
    const char *name; /* within a record; the fields of a nameless record count as its parent's */
    ValueKind kind;
    uint32_t count;
    union {
        int64_t integer;
        double real;
    };
    union {
        const char *text;
        const uint8_t *bytes;
        struct Value *items;
    };
} Value;

extern const Value value_absent;

const Value *value_get(const Value *record, const char *name);
/* For a field that was renamed between versions. */
const Value *value_get_either(const Value *record, const char *name, const char *other_name);
bool value_has(const Value *record, const char *name);
/* How many items a list has; zero for anything else. */
size_t value_length(const Value *list);

/* The field of that name, or zero or "" when it is absent or of another kind. */
int64_t value_integer(const Value *record, const char *name);
double value_real(const Value *record, const char *name);
const char *value_text(const Value *record, const char *name);
/* The text of a string or the name of an enum's member, else "". */
const char *value_as_text(const Value *value);

/* Adds an absent item to a list or record that only this function has filled. The items may move.
 * NULL when the arena is full. */
Value *value_append(Arena *arena, Value *parent);
/* Makes `value` a string that holds a copy. False when the arena is full. */
bool value_set_string(Arena *arena, Value *value, const void *text, size_t length);

/* Values to send. They borrow what they are given. */
static inline Value boolean_field(const char *name, bool truth) {
    return (Value){.name = name, .kind = VALUE_BOOLEAN, .integer = truth};
}

static inline Value integer_field(const char *name, int64_t integer) {
    return (Value){.name = name, .kind = VALUE_INTEGER, .integer = integer};
}

static inline Value real_field(const char *name, double real) {
    return (Value){.name = name, .kind = VALUE_REAL, .real = real};
}

/* Absent when `text` is NULL. */
Value string_field(const char *name, const char *text);

static inline Value bytes_field(const char *name, const void *bytes, size_t length) {
    return (Value){.name = name, .kind = VALUE_BYTES, .count = (uint32_t)length, .bytes = bytes};
}

static inline Value list_field(const char *name, Value *items, size_t count) {
    return (Value){.name = name, .kind = VALUE_LIST, .count = (uint32_t)count, .items = items};
}

static inline Value renamed_field(const char *name, const Value *value) {
    Value field = *value;
    field.name = name;
    return field;
}

/* A pointer to a record of these fields, alive until the end of the enclosing block. */
#define RECORD(...)                                                                                \
    (&(Value){.kind = VALUE_RECORD,                                                                \
              .count = sizeof((Value[]){__VA_ARGS__}) / sizeof(Value),                             \
              .items = (Value[]){__VA_ARGS__}})
#define NO_FIELDS (&(Value){.kind = VALUE_RECORD})

#endif
