#include "minecraft/wire/nbt.h"
#include "minecraft/wire/writer.h"
#include "support.h"

enum {
    TAG_INT = 3,
    TAG_STRING = 8,
    TAG_LIST = 9,
    TAG_COMPOUND = 10
};

static Value expand(Arena *arena, Reader reader, ValueKind kind) {
    Value nbt = nbt_measure(&reader, kind);
    CHECK(!reader.error && reader_left(&reader) == 0);
    return nbt_expand(arena, &nbt);
}

static void test_every_tag(void) {
    Arena arena = {0};
    Value root = expand(&arena,
                        LITERAL("\x0a\x00\x04root"
                                "\x01\x00\x01g\xff"
                                "\x02\x00\x01h\x01\x00"
                                "\x04\x00\x01i\x80\x00\x00\x00\x00\x00\x00\x00"
                                "\x05\x00\x01j\x3f\xc0\x00\x00"
                                "\x06\x00\x01k\xc0\x04\x00\x00\x00\x00\x00\x00"
                                "\x07\x00\x01l\x00\x00\x00\x02\x05\x06"
                                "\x0b\x00\x01m\x00\x00\x00\x01\x00\x00\x00\x07"
                                "\x0c\x00\x01n\x00\x00\x00\x01\x00\x00\x00\x00\x00\x00\x00\x08"
                                "\x09\x00\x01o\x00\x00\x00\x00\x00"
                                "\x00"),
                        VALUE_NAMED_NBT);
    CHECK(value_integer(&root, "g") == -1 && value_integer(&root, "h") == 256);
    CHECK(value_integer(&root, "i") == INT64_MIN);
    CHECK(value_real(&root, "j") == 1.5 && value_real(&root, "k") == -2.5);
    CHECK(value_get(&root, "l")->items[1].integer == 6);
    CHECK(value_get(&root, "m")->items[0].integer == 7);
    CHECK(value_get(&root, "n")->items[0].integer == 8);
    CHECK(value_has(&root, "o") && value_length(value_get(&root, "o")) == 0);
    CHECK(expand(&arena, LITERAL("\x00"), VALUE_NBT).kind == VALUE_ABSENT);
    arena_free(&arena);
}

static void test_java_text(void) {
    Arena arena = {0};
    Value text =
        expand(&arena, LITERAL("\x08\x00\x0a\xc3\xa9\xed\xa0\xbd\xed\xb8\x80\xc0\x80"), VALUE_NBT);
    CHECK_TEXT(text.text, "é😀");
    CHECK(text.count == 7);
    arena_free(&arena);
}

static unsigned random_tag(int depth) {
    static const unsigned tags[] = {TAG_INT, TAG_STRING, TAG_LIST, TAG_COMPOUND};
    return tags[random_below(depth < 5 ? 4 : 2)];
}

/* Gives the sum of the integers and string lengths that it wrote. */
static int64_t write_random(Buffer *out, unsigned tag, int depth) {
    int size = random_below(5);
    if (tag == TAG_INT || tag == TAG_STRING) {
        write_integer(out, (uint64_t)size, tag == TAG_INT ? 4 : 2);
        buffer_append(out, "wxyz", tag == TAG_INT ? 0 : (size_t)size);
        return size;
    }
    int64_t sum = 0;
    unsigned inner = random_tag(depth);
    if (tag == TAG_LIST) {
        write_integer(out, inner, 1);
        write_integer(out, (uint64_t)size, 4);
    }
    for (int i = 0; i < size; i++) {
        if (tag == TAG_COMPOUND) {
            inner = random_tag(depth);
            buffer_append(out, (uint8_t[]){(uint8_t)inner, 0, 1, (uint8_t)('a' + i)}, 4);
        }
        sum += write_random(out, inner, depth + 1);
    }
    if (tag == TAG_COMPOUND) {
        write_integer(out, 0, 1);
    }
    return sum;
}

static int64_t sum_of(const Value *value) {
    if (value->kind == VALUE_INTEGER || value->kind == VALUE_STRING) {
        return value->integer + value->count;
    }
    int64_t sum = 0;
    for (size_t i = 0; i < value->count; i++) {
        sum += sum_of(&value->items[i]);
    }
    return sum;
}

static void test_random_trees(void) {
    for (int i = 0; i < 2000; i++) {
        Buffer bytes = {0};
        Arena arena = {0};
        write_integer(&bytes, TAG_COMPOUND, 1);
        int64_t sum = write_random(&bytes, TAG_COMPOUND, 0);
        Value root = expand(&arena, reader_of(bytes.data, bytes.length), VALUE_NBT);
        CHECK(root.kind == VALUE_RECORD && sum_of(&root) == sum);

        Reader cut = reader_of(bytes.data, (size_t)random_below((int)bytes.length));
        CHECK(nbt_measure(&cut, VALUE_NBT).kind == VALUE_ABSENT && cut.error);
        arena_free(&arena);
        buffer_free(&bytes);
    }
}

static void check_refused(Reader reader, const char *error) {
    CHECK(nbt_measure(&reader, VALUE_NBT).kind == VALUE_ABSENT);
    CHECK_TEXT(reader.error, error);
}

static void test_hostile_input(void) {
    check_refused(LITERAL("\x09\x01\x7f\xff\xff\xff"), "a length exceeds the data");
    check_refused(LITERAL("\x0c\xff\xff\xff\xff"), "a length exceeds the data");
    check_refused(LITERAL("\x09\x00\x00\x00\x00\x01x"), "the NBT has an unknown tag");
    check_refused(LITERAL("\x0d"), "the NBT has an unknown tag");

    Buffer nested = {0};
    write_integer(&nested, TAG_LIST, 1);
    for (int i = 0; i < 100000; i++) {
        buffer_append(&nested, "\x09\x00\x00\x00\x01", 5);
    }
    check_refused(reader_of(nested.data, nested.length), "the NBT is nested too deeply");
    buffer_free(&nested);
}

int main(void) {
    test_every_tag();
    test_java_text();
    test_random_trees();
    test_hostile_input();
    return 0;
}
