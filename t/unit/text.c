#include "minecraft/text.h"
#include "support.h"

static Arena arena;

static const char *plain(Value field) {
    arena_free(&arena);
    Value component = text_component(&arena, &field);
    return text_plain(&arena, &component);
}

static const char *from_json(const char *json) {
    return plain(string_field(NULL, json));
}

static const char *from_nbt(Reader nbt) {
    return plain((Value){.kind = VALUE_NBT, .bytes = nbt.at, .count = (uint32_t)reader_left(&nbt)});
}

static void test_structure(void) {
    CHECK_TEXT(from_json("\"plain\""), "plain");
    CHECK_TEXT(from_json("not JSON at all"), "not JSON at all");
    CHECK_TEXT(from_json("404 is not a number"), "404 is not a number");
    CHECK_TEXT(from_json("[\"a\",{\"text\":\"b\",\"extra\":[\"c\",{\"text\":\"d\"}]}]"), "abcd");
    CHECK_TEXT(from_json("{\"keybind\":\"key.jump\"}"), "key.jump");
    CHECK_TEXT(from_json("\"§aGreen§r and §ébold§\""), "Green and bold");
}

static void test_translations(void) {
    CHECK_TEXT(from_json("{\"translate\":\"chat.type.text\",\"with\":[\"Ann\",{\"text\":\"hi\"}]}"),
               "<Ann> hi");
    CHECK_TEXT(from_json("{\"translate\":\"multiplayer.disconnect.not_whitelisted\"}"),
               "You are not white-listed on this server!");
    CHECK_TEXT(from_json("{\"translate\":\"mod.key\"}"), "mod.key");
    CHECK_TEXT(from_json("{\"translate\":\"mod.key\",\"fallback\":\"%2$s%% of %1$s, %3$s\","
                         "\"with\":[0.1,7,2.0]}"),
               "7% of 0.1, 2.0");
    CHECK_TEXT(from_json("{\"translate\":\"%s and %s\",\"with\":[1]}"), "%s and %s");
    CHECK_TEXT(from_json("{\"translate\":\"%0$s %n 100%\",\"with\":[1]}"), "%0$s %n 100%");
}

static void test_nbt(void) {
    CHECK_TEXT(from_nbt(LITERAL("\x08\x00\x02hi")), "hi");
    CHECK_TEXT(from_nbt(LITERAL("\x0a\x08\x00\x09translate\x00\x05%s/%s"
                                "\x09\x00\x04with\x0a\x00\x00\x00\x02"
                                "\x03\x00\x00\x00\x00\x00\x05\x00"
                                "\x08\x00\x04text\x00\x01x\x00"
                                "\x00")),
               "5/x");
}

/* Writes a random component, and the text that it stands for. */
static void write_random(Buffer *json, Buffer *text, int depth) {
    const char *word = (const char *[]){"a", "bc", " ", "é", ""}[random_below(5)];
    bool is_translated = depth < 5 && random_below(3) == 0;
    buffer_append_text(json, is_translated ? "{\"translate\":\"" : "{\"text\":\"");
    buffer_append_text(json, word);
    buffer_append_text(text, word);
    if (is_translated) {
        buffer_append_text(json, "%s\",\"with\":[");
        write_random(json, text, depth + 1);
        buffer_append_text(json, "],\"extra\":[\"\"");
    } else {
        buffer_append_text(json, "\",\"color\":\"red\",\"extra\":[\"\"");
    }
    for (int extra = depth < 5 ? random_below(3) : 0; extra > 0; extra--) {
        buffer_append_text(json, ",");
        write_random(json, text, depth + 1);
    }
    buffer_append_text(json, "]}");
}

static void test_random_components(void) {
    for (int i = 0; i < 1000; i++) {
        Buffer json = {0};
        Buffer text = {0};
        write_random(&json, &text, 0);
        buffer_append(&json, "", 1);
        buffer_append(&text, "", 1);
        CHECK_TEXT(from_json(json.data), text.data);
        buffer_free(&json);
        buffer_free(&text);
    }
}

static void test_endless_text_is_refused(const char *innermost) {
    Buffer json = {0};
    for (int i = 0; i < 40; i++) {
        buffer_append_text(&json, "{\"translate\":\"%1$s%1$s%1$s%1$s\",\"with\":[");
    }
    buffer_append_text(&json, innermost);
    for (int i = 0; i < 40; i++) {
        buffer_append_text(&json, "]}");
    }
    buffer_append(&json, "", 1);
    CHECK(from_json(json.data) == NULL);
    buffer_free(&json);
}

int main(void) {
    use_committed_pack();
    test_structure();
    test_translations();
    test_nbt();
    test_random_components();
    test_endless_text_is_refused("\"ha\"");
    test_endless_text_is_refused("\"\"");
    arena_free(&arena);
    return 0;
}
