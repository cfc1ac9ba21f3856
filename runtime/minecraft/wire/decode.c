#include "minecraft/wire/codec.h"

#include "base/endian.h"
#include "minecraft/wire/nbt.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Reader *reader;
    Arena *arena;
    const char *last_field;
    int depth;
    bool has_met_dispute;
    bool takes_other_side; /* of each dispute */
} Decoder;

static const char TOO_LARGE[] = "the packet is too large to decode";
static const char UNKNOWN_KIND[] = "a field holds a kind that this version does not have";

static Value decode(Decoder *decoder, const Layout *layout, const Scope *scope);

static void append(Decoder *decoder, Value *parent, const char *name, Value value) {
    Value *item = value_append(decoder->arena, parent);
    if (item) {
        *item = renamed_field(name, &value);
    } else {
        reader_fail(decoder->reader, TOO_LARGE);
    }
}

static size_t decode_length(Decoder *decoder, const Layout *layout, const Scope *scope) {
    if (layout->size > 0) {
        return reader_check_count(decoder->reader, layout->size);
    }
    if (layout->subject) {
        return reader_check_count(decoder->reader, layout_subject(layout, scope)->integer);
    }
    if (layout->count_size > 0) {
        int64_t count = (int64_t)read_unsigned(decoder->reader, layout->count_size);
        return reader_check_count(decoder->reader, count);
    }
    return read_count(decoder->reader);
}

/* Most fields are numbers, and writing one in place costs less than copying it there.
 * False, with nothing read, for any other kind. */
static bool decode_number(Reader *reader, const Layout *layout, Value *place) {
    switch (layout->kind) {
    case LAYOUT_BOOLEAN:
        *place = boolean_field(NULL, read_unsigned(reader, 1) != 0);
        return true;
    case LAYOUT_SIGNED:
        *place = integer_field(NULL, read_signed(reader, layout->size));
        return true;
    case LAYOUT_UNSIGNED:
        *place = integer_field(NULL, (int64_t)read_unsigned(reader, layout->size));
        return true;
    case LAYOUT_VARINT:
        *place = integer_field(NULL, read_varint(reader));
        return true;
    case LAYOUT_VARLONG:
        *place = integer_field(NULL, read_varlong(reader));
        return true;
    case LAYOUT_REAL:
        *place = real_field(NULL, read_real(reader, layout->size));
        return true;
    default:
        return false;
    }
}

static Value decode_bytes(Decoder *decoder, size_t length) {
    return bytes_field(NULL, read_bytes(decoder->reader, length), length);
}

static Value decode_string(Decoder *decoder) {
    Value bytes = decode_bytes(decoder, read_count(decoder->reader));
    Value string = value_absent;
    if (!value_set_string(decoder->arena, &string, bytes.bytes, bytes.count)) {
        reader_fail(decoder->reader, TOO_LARGE);
    }
    return string;
}

/* Two bits of scale, one that says more scale follows, then the parts. Zero is a single byte. */
static Value decode_vector(Decoder *decoder) {
    static const char *const axes[] = {"x", "y", "z"};
    Reader *reader = decoder->reader;
    uint64_t bits = read_unsigned(reader, 1);
    if (bits != 0) {
        bits |= read_unsigned(reader, 1) << 8;
        bits |= read_unsigned(reader, 4) << 16;
    }
    uint64_t scale = bits & 3;
    if (bits & 4) {
        scale |= (uint64_t)(uint32_t)read_varint(reader) << 2;
    }
    Value vector = {.kind = VALUE_RECORD};
    for (unsigned axis = 0; axis < 3; axis++) {
        uint64_t steps = bits >> (3 + 15 * axis) & 0x7fff;
        double unit = steps < VECTOR_STEPS ? (double)steps * 2 / VECTOR_STEPS - 1 : 1;
        append(decoder, &vector, axes[axis], real_field(NULL, scale ? unit * (double)scale : 0));
    }
    return vector;
}

static Value decode_enum(Decoder *decoder, const Layout *layout) {
    Value value = decode(decoder, layout->element, NULL);
    const Member *member = layout_member(layout, &value);
    value.text = member ? member->name : "";
    return value;
}

static Value decode_bits(Decoder *decoder, const Layout *layout) {
    uint64_t bits = read_unsigned(decoder->reader, layout->size);
    Value record = {.kind = VALUE_RECORD, .integer = (int64_t)bits};
    unsigned shift = layout->size * 8;
    for (size_t i = 0; i < layout->member_count; i++) {
        const Member *member = &layout->members[i];
        unsigned width = (unsigned)abs(member->number);
        shift -= width;
        uint64_t part = bits >> shift & UINT64_MAX >> (64 - width);
        int64_t number = member->number < 0 ? sign_extend(part, width) : (int64_t)part;
        append(decoder, &record, member->name, integer_field(NULL, number));
    }
    return record;
}

static Value decode_record(Decoder *decoder, const Layout *layout, const Scope *outer) {
    Value record = {.kind = VALUE_RECORD};
    record.items = arena_take(decoder->arena, layout->member_count * sizeof(Value));
    if (!record.items) {
        reader_fail(decoder->reader, TOO_LARGE);
        return value_absent;
    }
    Scope scope = {&record, outer};
    const char *last_field = outer ? NULL : decoder->last_field;
    for (size_t i = 0; i < layout->member_count && !decoder->reader->error; i++) {
        const Member *member = &layout->members[i];
        Value *field = &record.items[i];
        if (!decode_number(decoder->reader, member->layout, field)) {
            *field = decode(decoder, member->layout, &scope);
        }
        field->name = member->name;
        record.count++;
        if (last_field && member->name && strcmp(member->name, last_field) == 0) {
            break;
        }
    }
    return record;
}

static Value decode_switch(Decoder *decoder, const Layout *layout, const Scope *scope) {
    const Value *subject = layout_subject(layout, scope);
    const Member *member = layout_member(layout, subject);
    /* What follows an unknown kind of item component or particle has no known length. */
    bool is_unknown = subject->kind == VALUE_INTEGER && subject->text && !*subject->text;
    if (!member && is_unknown) {
        reader_fail(decoder->reader, UNKNOWN_KIND);
    }
    return decode(decoder, member ? member->layout : layout->element, scope);
}

/* Every chunk has a hundred of these in its height maps, too many to take the general way. */
static Value decode_longs(Decoder *decoder, size_t count) {
    const uint8_t *bytes = read_bytes(decoder->reader, count * sizeof(uint64_t));
    Value *items = bytes ? arena_take(decoder->arena, count * sizeof(Value)) : NULL;
    if (!items) {
        reader_fail(decoder->reader, TOO_LARGE);
        return value_absent;
    }
    for (size_t i = 0; i < count; i++) {
        uint64_t word;
        memcpy(&word, bytes + i * sizeof word, sizeof word);
        items[i] = (Value){.kind = VALUE_INTEGER, .integer = (int64_t)big_endian_64(word)};
    }
    return list_field(NULL, items, count);
}

static Value decode_list(Decoder *decoder, const Layout *element, size_t count,
                         const Scope *scope) {
    if (count > 0 && element->kind == LAYOUT_SIGNED && element->size == sizeof(uint64_t)) {
        return decode_longs(decoder, count);
    }
    Value list = {.kind = VALUE_LIST};
    while (list.count < count && !decoder->reader->error) {
        append(decoder, &list, NULL, decode(decoder, element, scope));
    }
    return list;
}

static unsigned peek(const Reader *reader) {
    return reader_left(reader) > 0 ? *reader->at : 0;
}

static Value decode_list_until_byte(Decoder *decoder, const Layout *layout, const Scope *scope) {
    Value list = {.kind = VALUE_LIST};
    while (reader_left(decoder->reader) > 0 && peek(decoder->reader) != layout->size) {
        append(decoder, &list, NULL, decode(decoder, layout->element, scope));
    }
    read_bytes(decoder->reader, 1);
    return list;
}

static Value decode_list_while_top_bit(Decoder *decoder, const Layout *layout, const Scope *scope) {
    Value list = {.kind = VALUE_LIST};
    for (bool more = true; more;) {
        more = peek(decoder->reader) & 0x80;
        Value item = decode(decoder, layout->element, scope);
        if (decoder->reader->error) {
            break;
        }
        item.items[0].integer &= 0x7f;
        append(decoder, &list, NULL, item);
    }
    return list;
}

static Value decode_last(Decoder *decoder, const Layout *layout, const Scope *scope) {
    Value list = decode_list(decoder, layout->element, read_count(decoder->reader), scope);
    if (list.count == 0) {
        reader_fail(decoder->reader, "a list is empty");
        return value_absent;
    }
    return list.items[list.count - 1];
}

/* The lowest bit says whether it is on the ground, and the rest count the steps. Each step begins
 * with its ticks. With no steps, one move follows without them. */
static Value decode_steps(Decoder *decoder) {
    static const char *const axes[] = {"dX", "dY", "dZ"};
    Reader *reader = decoder->reader;
    int32_t header = read_varint(reader);
    size_t steps = reader_check_count(reader, header >> 1);
    int64_t sums[3] = {0};
    for (size_t step = 0; step < steps || step == 0; step++) {
        if (steps > 0) {
            read_varint(reader);
        }
        for (int axis = 0; axis < 3; axis++) {
            sums[axis] += read_signed(reader, sizeof(int16_t));
        }
    }
    Value move = {.kind = VALUE_RECORD};
    for (int axis = 0; axis < 3; axis++) {
        append(decoder, &move, axes[axis], integer_field(NULL, sums[axis]));
    }
    append(decoder, &move, "onGround", boolean_field(NULL, header & 1));
    return move;
}

static Value decode_renumbered(Decoder *decoder, const Layout *layout) {
    Value number = decode(decoder, layout->element, NULL);
    const Member *member = layout_member(layout, &number);
    if (!member) {
        reader_fail(decoder->reader, UNKNOWN_KIND);
        return value_absent;
    }
    return integer_field(NULL, member - layout->members);
}

static Value decode_holder(Decoder *decoder, const Layout *layout, const Scope *scope) {
    const Member *by_id = &layout->members[0];
    const Member *in_place = &layout->members[1];
    int64_t id = (int64_t)read_varint(decoder->reader) - 1;
    Value record = {.kind = VALUE_RECORD};
    if (id == -1) {
        append(decoder, &record, in_place->name, decode(decoder, in_place->layout, scope));
    } else {
        append(decoder, &record, by_id->name, integer_field(NULL, id));
    }
    return record;
}

static Value decode_holder_set(Decoder *decoder, const Layout *layout, const Scope *scope) {
    const Member *tag = &layout->members[0];
    const Member *ids = &layout->members[1];
    int64_t count = (int64_t)read_varint(decoder->reader) - 1;
    Value record = {.kind = VALUE_RECORD};
    if (count == -1) {
        append(decoder, &record, tag->name, decode(decoder, tag->layout, scope));
    } else {
        size_t checked = reader_check_count(decoder->reader, count);
        append(decoder, &record, ids->name, decode_list(decoder, ids->layout, checked, scope));
    }
    return record;
}

static Value decode_kind(Decoder *decoder, const Layout *layout, const Scope *scope) {
    Reader *reader = decoder->reader;
    switch (layout->kind) {
    case LAYOUT_VOID:
        break;
    case LAYOUT_BOOLEAN:
    case LAYOUT_SIGNED:
    case LAYOUT_UNSIGNED:
    case LAYOUT_VARINT:
    case LAYOUT_VARLONG:
    case LAYOUT_REAL: {
        Value number = value_absent;
        decode_number(reader, layout, &number);
        return number;
    }
    case LAYOUT_STRING:
        return decode_string(decoder);
    case LAYOUT_BYTES:
        return decode_bytes(decoder, decode_length(decoder, layout, scope));
    case LAYOUT_REST:
        return decode_bytes(decoder, reader_left(reader));
    case LAYOUT_NBT:
        return nbt_measure(reader, VALUE_NBT);
    case LAYOUT_NAMED_NBT:
        return nbt_measure(reader, VALUE_NAMED_NBT);
    case LAYOUT_VECTOR:
        return decode_vector(decoder);
    case LAYOUT_ENUM:
        return decode_enum(decoder, layout);
    case LAYOUT_BITS:
        return decode_bits(decoder, layout);
    case LAYOUT_RECORD:
        return decode_record(decoder, layout, scope);
    case LAYOUT_OPTION:
        return read_unsigned(reader, 1) ? decode(decoder, layout->element, scope) : value_absent;
    case LAYOUT_SWITCH:
        return decode_switch(decoder, layout, scope);
    case LAYOUT_LIST:
        return decode_list(decoder, layout->element, decode_length(decoder, layout, scope), scope);
    case LAYOUT_LIST_UNTIL_BYTE:
        return decode_list_until_byte(decoder, layout, scope);
    case LAYOUT_LIST_WHILE_TOP_BIT:
        return decode_list_while_top_bit(decoder, layout, scope);
    case LAYOUT_LAST:
        return decode_last(decoder, layout, scope);
    case LAYOUT_STEPS:
        return decode_steps(decoder);
    case LAYOUT_RENUMBERED:
        return decode_renumbered(decoder, layout);
    case LAYOUT_DISPUTED:
        decoder->has_met_dispute = true;
        return decode(decoder,
                      decoder->takes_other_side ? layout->members[0].layout : layout->element,
                      scope);
    case LAYOUT_HOLDER:
        return decode_holder(decoder, layout, scope);
    case LAYOUT_HOLDER_SET:
        return decode_holder_set(decoder, layout, scope);
    }
    return value_absent;
}

static Value decode(Decoder *decoder, const Layout *layout, const Scope *scope) {
    if (decoder->depth == CODEC_DEEPEST) {
        reader_fail(decoder->reader, "the packet is nested too deeply");
        return value_absent;
    }
    decoder->depth++;
    Value value = decode_kind(decoder, layout, scope);
    decoder->depth--;
    return value;
}

Value codec_decode(const Layout *layout, Reader *reader, Arena *arena, const char *last_field) {
    Decoder decoder = {.reader = reader, .arena = arena, .last_field = last_field};
    Value value = decode(&decoder, layout, NULL);
    return reader->error ? value_absent : value;
}

static Value decode_whole(Decoder *decoder, const Layout *layout) {
    Value value = decode(decoder, layout, NULL);
    if (reader_left(decoder->reader) > 0) {
        reader_fail(decoder->reader, "bytes are left over");
    }
    return decoder->reader->error ? value_absent : value;
}

Value codec_decode_whole(const Layout *layout, Reader *reader, Arena *arena) {
    Reader start = *reader;
    Decoder decoder = {.reader = reader, .arena = arena};
    Value value = decode_whole(&decoder, layout);
    if (reader->error && decoder.has_met_dispute) {
        *reader = start;
        decoder.takes_other_side = true;
        value = decode_whole(&decoder, layout);
    }
    return value;
}
