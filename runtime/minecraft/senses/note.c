#include "minecraft/senses/note.h"

#include "base/memory.h"
#include "minecraft/wire/writer.h"

#include <stdlib.h>
#include <string.h>
#include <uv.h>

/* A packed value begins with its kind and these flags. */
enum {
    KIND_BITS = 0x0f,
    HAS_NAME = 0x10,
    HAS_MEMBER_NAME = 0x20
};

static void pack_pointer(Buffer *out, const char *text) {
    buffer_append(out, (const void *)&text, sizeof text);
}

static const char *unpack_pointer(Reader *in) {
    const char *text = NULL;
    const uint8_t *bytes = read_bytes(in, sizeof text);
    if (bytes) {
        memcpy((void *)&text, bytes, sizeof text);
    }
    return text;
}

void value_pack(Buffer *out, const Value *value) {
    bool is_member = value->kind == VALUE_INTEGER && value->text;
    write_integer(
        out, value->kind | (value->name ? HAS_NAME : 0) | (is_member ? HAS_MEMBER_NAME : 0), 1);
    if (value->name) {
        pack_pointer(out, value->name);
    }
    if (is_member) {
        pack_pointer(out, value->text);
    }
    switch (value->kind) {
    case VALUE_ABSENT:
        break;
    case VALUE_BOOLEAN:
    case VALUE_INTEGER:
        write_varlong(out, value->integer);
        break;
    case VALUE_REAL:
        write_real(out, value->real, sizeof(double));
        break;
    case VALUE_STRING:
    case VALUE_BYTES:
    case VALUE_NBT:
    case VALUE_NAMED_NBT:
        write_varint(out, (int32_t)value->count);
        buffer_append(out, value->bytes, value->count);
        write_integer(out, 0, 1);
        break;
    case VALUE_LIST:
    case VALUE_RECORD:
        write_varint(out, (int32_t)value->count);
        for (size_t i = 0; i < value->count; i++) {
            value_pack(out, &value->items[i]);
        }
        break;
    }
}

static void unpack_item(Reader *in, Arena *arena, Value *parent) {
    Value item = value_unpack(in, arena);
    Value *place = arena ? value_append(arena, parent) : NULL;
    if (place) {
        *place = item;
    } else if (arena) {
        reader_fail(in, "the value is too large");
    }
}

Value value_unpack(Reader *in, Arena *arena) {
    uint64_t head = read_unsigned(in, 1);
    Value value = {.kind = (ValueKind)(head & KIND_BITS)};
    value.name = head & HAS_NAME ? unpack_pointer(in) : NULL;
    value.text = head & HAS_MEMBER_NAME ? unpack_pointer(in) : NULL;
    switch (value.kind) {
    case VALUE_ABSENT:
        break;
    case VALUE_BOOLEAN:
    case VALUE_INTEGER:
        value.integer = read_varlong(in);
        break;
    case VALUE_REAL:
        value.real = read_real(in, sizeof(double));
        break;
    case VALUE_STRING:
    case VALUE_BYTES:
    case VALUE_NBT:
    case VALUE_NAMED_NBT:
        value.count = (uint32_t)read_count(in);
        value.bytes = read_bytes(in, value.count + 1);
        break;
    case VALUE_LIST:
    case VALUE_RECORD:
        for (size_t left = read_count(in); left > 0 && !in->error; left--) {
            unpack_item(in, arena, &value);
        }
        break;
    }
    return in->error ? value_absent : value;
}

/* Drops the fields that `stale` has, and adds those of `fresh`. */
static void rewrite(Note *note, const Value *stale, const Value *fresh) {
    static Buffer packed;
    packed.length = 0;
    for (Reader old = reader_of(note->bytes, note->length); reader_left(&old) > 0;) {
        const uint8_t *start = old.at;
        if (!value_has(stale, value_unpack(&old, NULL).name)) {
            buffer_append(&packed, start, (size_t)(old.at - start));
        }
    }
    for (size_t i = 0; i < fresh->count; i++) {
        if (fresh->items[i].kind != VALUE_ABSENT) {
            value_pack(&packed, &fresh->items[i]);
        }
    }
    if (packed.length == 0) {
        note_clear(note);
        return;
    }
    note->bytes = memcpy(memory_resize(note->bytes, packed.length), packed.data, packed.length);
    note->length = packed.length;
}

void note_update(Note *note, const Value *fields) {
    rewrite(note, fields, fields);
}

void note_erase(Note *note, const char *name) {
    rewrite(note, RECORD(boolean_field(name, true)), NO_FIELDS);
}

void note_clear(Note *note) {
    free(note->bytes);
    *note = (Note){0};
}

Value note_read(const Note *note, Arena *arena) {
    Value record = {.kind = VALUE_RECORD};
    Reader in = reader_of(note->bytes, note->length);
    while (reader_left(&in) > 0) {
        unpack_item(&in, arena, &record);
    }
    return in.error ? value_absent : record;
}

Value note_get(const Note *note, const char *name) {
    for (Reader in = reader_of(note->bytes, note->length); reader_left(&in) > 0;) {
        Value field = value_unpack(&in, NULL);
        if (field.name && strcmp(field.name, name) == 0) {
            return field;
        }
    }
    return value_absent;
}

Value lasting_text_field(const char *name, const char *text) {
    return (Value){.name = name, .kind = VALUE_INTEGER, .text = text};
}

Value time_field(const char *name) {
    return real_field(name, (double)uv_hrtime() / 1e9);
}
