/* Notes, ledgers and journals. */
#include "minecraft/senses/journal.h"
#include "minecraft/senses/ledger.h"
#include "support.h"

enum {
    KEYS = 300,
    ROUNDS = 20000
};

static void test_note_keeps_trees_and_merges(void) {
    Note note = {0};
    Value items[] = {integer_field(NULL, INT64_MIN), value_absent, real_field(NULL, 0.1)};
    char text[] = "copied";
    note_update(&note, RECORD(string_field("text", text), list_field("list", items, 3),
                              lasting_text_field("member", "lasting"), boolean_field("a", true)));
    text[0] = 'X';
    note_update(&note, RECORD(string_field("text", NULL), bytes_field("a", "\0b", 2)));

    Arena arena = {0};
    Value fields = note_read(&note, &arena);
    CHECK(fields.count == 4);
    CHECK_TEXT(value_text(&fields, "text"), "copied");
    CHECK_TEXT(value_text(&fields, "member"), "lasting");
    const Value *list = value_get(&fields, "list");
    CHECK(value_length(list) == 3 && list->items[0].integer == INT64_MIN);
    CHECK(list->items[1].kind == VALUE_ABSENT && list->items[2].real == 0.1);
    CHECK(note_get(&note, "a").count == 2 && note_get(&note, "a").bytes[1] == 'b');
    arena_free(&arena);

    note_erase(&note, "list");
    CHECK(note_get(&note, "list").kind == VALUE_ABSENT && note_get(&note, "a").count == 2);
    note_clear(&note);
}

/* The model holds for each key the round in which it was added, or zero. */
static void test_ledger_agrees_with_a_model(void) {
    Ledger ledger = {0};
    int added_in[KEYS] = {0};
    for (int round = 1; round <= ROUNDS; round++) {
        int key = random_below(KEYS);
        const Entry *entry = ledger_find(&ledger, KEY_OF(key));
        CHECK((entry ? note_get(&entry->note, "round").integer : 0) == added_in[key]);
        added_in[key] = random_below(3) ? round : 0;
        if (added_in[key]) {
            ledger_put(&ledger, KEY_OF(key),
                       RECORD(integer_field("round", round),
                              string_field("parity", key % 2 ? "odd" : "even")));
        } else {
            ledger_remove(&ledger, KEY_OF(key));
        }
    }
    ledger_remove_where(&ledger, "parity", "odd");
    size_t expected = 0;
    for (int key = 0; key < KEYS; key += 2) {
        expected += added_in[key] > 0;
    }
    CHECK(expected > 0 && ledger.count == expected);
    int64_t previous = 0;
    for (const Entry *entry = ledger.oldest; entry; entry = entry->newer, expected--) {
        CHECK(note_get(&entry->note, "round").integer > previous);
        previous = note_get(&entry->note, "round").integer;
    }
    CHECK(expected == 0);
    ledger_clear(&ledger);
}

static void test_journals_of_a_crowd_stay_small(void) {
    static Journal journals[100];
    static const uint8_t filler[1000];
    size_t held = 0;
    for (int64_t number = 1; number <= 1000; number++) {
        for (size_t i = 0; i < COUNT_OF(journals); i++) {
            journal_add(&journals[i], RECORD(integer_field("number", number),
                                             bytes_field("filler", filler, sizeof filler)));
        }
    }
    for (size_t i = 0; i < COUNT_OF(journals); i++) {
        Arena arena = {0};
        Reader records = journal_after(&journals[i], 0);
        held += reader_left(&records);
        Value first = value_unpack(&records, &arena);
        CHECK(value_integer(&first, "number") == journals[i].dropped + 1);
        arena_free(&arena);
        journal_clear(&journals[i]);
        CHECK(journals[i].dropped == 1000 && journals[i].last == 1000);
    }
    CHECK(held < 17 << 20);
}

int main(void) {
    test_note_keeps_trees_and_merges();
    test_ledger_agrees_with_a_model();
    test_journals_of_a_crowd_stay_small();
    return 0;
}
