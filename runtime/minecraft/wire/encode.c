#include "minecraft/wire/codec.h"

#include "minecraft/wire/nbt.h"
#include "minecraft/wire/writer.h"

#include <math.h>
#include <stdlib.h>

/* Each function gives false when the value does not fit the layout. */
typedef struct {
    Buffer *out;
    const char *failed_field;
} Encoder;

static const double LARGEST_VECTOR = 17179869183.0; /* its scale has 34 bits */

static bool encode(Encoder *encoder, const Layout *layout, const Value *value, const Scope *scope);

static bool is_whole_number(const Value *value) {
    return value->kind == VALUE_INTEGER || value->kind == VALUE_BOOLEAN;
}

/* Either reading of the bits is accepted, since versions disagree on the sign of some fields. */
static bool fits(const Value *value, unsigned width) {
    return is_whole_number(value) &&
           (width == 64 || (value->integer >= -(INT64_C(1) << (width - 1)) &&
                            value->integer < INT64_C(1) << width));
}

static bool encode_length(Encoder *encoder, const Layout *layout, size_t length,
                          const Scope *scope) {
    if (layout->size > 0) {
        return length == layout->size;
    }
    if (layout->subject) {
        return (int64_t)length == layout_subject(layout, scope)->integer;
    }
    if (layout->count_size > 0) {
        write_integer(encoder->out, length, layout->count_size);
        return (uint64_t)length >> layout->count_size * 8 == 0;
    }
    write_varint(encoder->out, (int32_t)length);
    return true;
}

static bool encode_bytes(Encoder *encoder, const Layout *layout, const Value *value,
                         const Scope *scope) {
    if (value->kind != VALUE_STRING && value->kind != VALUE_BYTES) {
        return false;
    }
    if (layout->kind != LAYOUT_REST && !encode_length(encoder, layout, value->count, scope)) {
        return false;
    }
    buffer_append(encoder->out, value->bytes, value->count);
    return true;
}

/* Plain bytes will do if they are NBT. */
static bool encode_nbt(Encoder *encoder, const Value *value, ValueKind kind) {
    if (value->kind == VALUE_ABSENT) {
        write_integer(encoder->out, 0, 1);
        return true;
    }
    if (value->kind != kind && value->kind != VALUE_STRING && value->kind != VALUE_BYTES) {
        return false;
    }
    Reader bytes = reader_of(value->bytes, value->count);
    nbt_measure(&bytes, kind);
    buffer_append(encoder->out, value->bytes, value->count);
    return !bytes.error && reader_left(&bytes) == 0;
}

static bool encode_vector(Encoder *encoder, const Value *value) {
    double parts[] = {value_real(value, "x"), value_real(value, "y"), value_real(value, "z")};
    double largest = fmax(fabs(parts[0]), fmax(fabs(parts[1]), fabs(parts[2])));
    if (value->kind != VALUE_RECORD || isnan(parts[0] + parts[1] + parts[2]) ||
        largest > LARGEST_VECTOR) {
        return false;
    }
    if (largest < 1.0 / VECTOR_STEPS) {
        write_integer(encoder->out, 0, 1);
        return true;
    }
    uint64_t scale = (uint64_t)ceil(largest);
    uint64_t bits = scale > 3 ? (scale & 3) | 4 : scale;
    for (unsigned axis = 0; axis < 3; axis++) {
        double steps = round((parts[axis] / (double)scale + 1) / 2 * VECTOR_STEPS);
        bits |= (uint64_t)steps << (3 + 15 * axis);
    }
    write_integer(encoder->out, bits, 1);
    write_integer(encoder->out, bits >> 8, 1);
    write_integer(encoder->out, bits >> 16, 4);
    if (scale > 3) {
        write_varint(encoder->out, (int32_t)(uint32_t)(scale >> 2));
    }
    return true;
}

static bool encode_enum(Encoder *encoder, const Layout *layout, const Value *value) {
    const Member *member = layout_member(layout, value);
    Value number = member ? integer_field(NULL, member->number) : *value;
    return encode(encoder, layout->element, &number, NULL);
}

/* From one number that holds all the bits, or from a record of the parts. */
static bool encode_bits(Encoder *encoder, const Layout *layout, const Value *value) {
    if (value->kind != VALUE_RECORD) {
        write_integer(encoder->out, (uint64_t)value->integer, layout->size);
        return fits(value, layout->size * 8);
    }
    uint64_t bits = 0;
    unsigned shift = layout->size * 8;
    for (size_t i = 0; i < layout->member_count; i++) {
        const Value *part = value_get(value, layout->members[i].name);
        unsigned width = (unsigned)abs(layout->members[i].number);
        if (part->kind != VALUE_ABSENT && !fits(part, width)) {
            return false;
        }
        shift -= width;
        bits |= ((uint64_t)part->integer & UINT64_MAX >> (64 - width)) << shift;
    }
    write_integer(encoder->out, bits, layout->size);
    return true;
}

static bool encode_record(Encoder *encoder, const Layout *layout, const Value *record,
                          const Scope *outer) {
    Scope scope = {record, outer};
    for (size_t i = 0; i < layout->member_count; i++) {
        const Member *member = &layout->members[i];
        const Value *field = member->name ? value_get(record, member->name) : record;
        if (!encode(encoder, member->layout, field, &scope)) {
            if (!encoder->failed_field) {
                encoder->failed_field = member->name;
            }
            return false;
        }
    }
    return record->kind == VALUE_RECORD;
}

static bool encode_items(Encoder *encoder, const Layout *element, const Value *list,
                         const Scope *scope) {
    for (size_t i = 0; i < value_length(list); i++) {
        if (!encode(encoder, element, &list->items[i], scope)) {
            return false;
        }
    }
    /* Where values come from Lua, an empty list looks like an empty record. */
    return list->kind == VALUE_LIST || (list->kind == VALUE_RECORD && list->count == 0);
}

static bool encode_list_while_top_bit(Encoder *encoder, const Layout *layout, const Value *list,
                                      const Scope *scope) {
    size_t count = value_length(list);
    for (size_t i = 0; i < count; i++) {
        size_t start = encoder->out->length;
        if (!encode(encoder, layout->element, &list->items[i], scope)) {
            return false;
        }
        if (i + 1 < count) {
            ((uint8_t *)encoder->out->data)[start] |= 0x80;
        }
    }
    return count > 0;
}

static bool encode_steps(Encoder *encoder, const Value *move) {
    static const char *const axes[] = {"dX", "dY", "dZ"};
    int64_t left[3];
    int64_t longest = 0;
    for (int axis = 0; axis < 3; axis++) {
        if (!fits(value_get(move, axes[axis]), 40)) {
            return false;
        }
        left[axis] = value_integer(move, axes[axis]);
        longest = llabs(left[axis]) > longest ? llabs(left[axis]) : longest;
    }
    int64_t steps = longest / INT16_MAX + 1;
    write_varint(encoder->out, (int32_t)(steps << 1 | (value_integer(move, "onGround") != 0)));
    for (; steps > 0; steps--) {
        write_varint(encoder->out, 1); /* tick */
        for (int axis = 0; axis < 3; axis++) {
            int64_t step = left[axis] / steps;
            left[axis] -= step;
            write_integer(encoder->out, (uint64_t)step, sizeof(int16_t));
        }
    }
    return true;
}

static bool encode_renumbered(Encoder *encoder, const Layout *layout, const Value *value) {
    if (!is_whole_number(value) || (uint64_t)value->integer >= layout->member_count) {
        return false;
    }
    Value number = integer_field(NULL, layout->members[value->integer].number);
    return encode(encoder, layout->element, &number, NULL);
}

static bool encode_holder(Encoder *encoder, const Layout *layout, const Value *value,
                          const Scope *scope) {
    const Value *id = value_get(value, layout->members[0].name);
    if (is_whole_number(id)) {
        write_varint(encoder->out, (int32_t)((uint64_t)id->integer + 1));
        return true;
    }
    const Member *in_place = &layout->members[1];
    write_varint(encoder->out, 0);
    return encode(encoder, in_place->layout, value_get(value, in_place->name), scope);
}

static bool encode_holder_set(Encoder *encoder, const Layout *layout, const Value *value,
                              const Scope *scope) {
    const Value *ids = value_get(value, layout->members[1].name);
    if (ids->kind == VALUE_LIST) {
        write_varint(encoder->out, (int32_t)ids->count + 1);
        return encode_items(encoder, layout->members[1].layout, ids, scope);
    }
    const Member *tag = &layout->members[0];
    write_varint(encoder->out, 0);
    return encode(encoder, tag->layout, value_get(value, tag->name), scope);
}

static bool encode(Encoder *encoder, const Layout *layout, const Value *value, const Scope *scope) {
    Buffer *out = encoder->out;
    switch (layout->kind) {
    case LAYOUT_VOID:
        return true;
    case LAYOUT_BOOLEAN:
        write_integer(out, value->integer != 0, 1);
        return is_whole_number(value);
    case LAYOUT_SIGNED:
    case LAYOUT_UNSIGNED:
        write_integer(out, (uint64_t)value->integer, layout->size);
        return fits(value, layout->size * 8);
    case LAYOUT_VARINT:
        write_varint(out, (int32_t)value->integer);
        return fits(value, 32);
    case LAYOUT_VARLONG:
        write_varlong(out, value->integer);
        return fits(value, 64);
    case LAYOUT_REAL:
        write_real(out, value->kind == VALUE_REAL ? value->real : (double)value->integer,
                   layout->size);
        return value->kind == VALUE_REAL || value->kind == VALUE_INTEGER;
    case LAYOUT_STRING:
    case LAYOUT_BYTES:
    case LAYOUT_REST:
        return encode_bytes(encoder, layout, value, scope);
    case LAYOUT_NBT:
        return encode_nbt(encoder, value, VALUE_NBT);
    case LAYOUT_NAMED_NBT:
        return encode_nbt(encoder, value, VALUE_NAMED_NBT);
    case LAYOUT_VECTOR:
        return encode_vector(encoder, value);
    case LAYOUT_ENUM:
        return encode_enum(encoder, layout, value);
    case LAYOUT_BITS:
        return encode_bits(encoder, layout, value);
    case LAYOUT_RECORD:
        return encode_record(encoder, layout, value, scope);
    case LAYOUT_OPTION:
        write_integer(out, value->kind != VALUE_ABSENT, 1);
        return value->kind == VALUE_ABSENT || encode(encoder, layout->element, value, scope);
    case LAYOUT_SWITCH: {
        const Member *member = layout_member(layout, layout_subject(layout, scope));
        return encode(encoder, member ? member->layout : layout->element, value, scope);
    }
    case LAYOUT_LIST:
        return encode_length(encoder, layout, value_length(value), scope) &&
               encode_items(encoder, layout->element, value, scope);
    case LAYOUT_LIST_UNTIL_BYTE: {
        bool is_encoded = encode_items(encoder, layout->element, value, scope);
        write_integer(out, layout->size, 1);
        return is_encoded;
    }
    case LAYOUT_LIST_WHILE_TOP_BIT:
        return encode_list_while_top_bit(encoder, layout, value, scope);
    case LAYOUT_LAST:
        write_varint(out, 1);
        return encode(encoder, layout->element, value, scope);
    case LAYOUT_STEPS:
        return encode_steps(encoder, value);
    case LAYOUT_RENUMBERED:
        return encode_renumbered(encoder, layout, value);
    case LAYOUT_DISPUTED:
        return encode(encoder, layout->element, value, scope);
    case LAYOUT_HOLDER:
        return encode_holder(encoder, layout, value, scope);
    case LAYOUT_HOLDER_SET:
        return encode_holder_set(encoder, layout, value, scope);
    }
    return false;
}

const char *codec_encode(const Layout *layout, const Value *value, Buffer *out) {
    Encoder encoder = {.out = out};
    size_t start = out->length;
    if (encode(&encoder, layout, value, NULL)) {
        return NULL;
    }
    out->length = start;
    return encoder.failed_field ? encoder.failed_field : "(the whole value)";
}
