#include "minecraft/senses/journal.h"

/* One player may keep a lot. In a crowd, each keeps little. */
enum {
    MOST_BYTES = 4 << 20,
    MOST_BYTES_IN_ALL = 16 << 20,
    MOST_BYTES_IN_CROWD = 8 << 10
};

static size_t bytes_in_all;

Reader journal_after(const Journal *journal, int64_t number) {
    Reader records = reader_of(journal->records.data, journal->records.length);
    for (int64_t passed = journal->dropped; passed < number && passed < journal->last; passed++) {
        value_unpack(&records, NULL);
    }
    return records;
}

static void drop_through(Journal *journal, int64_t number) {
    Reader rest = journal_after(journal, number);
    Buffer kept = {0};
    if (reader_left(&rest) > 0) {
        buffer_append(&kept, rest.at, reader_left(&rest));
    }
    bytes_in_all -= journal->records.length - kept.length;
    buffer_free(&journal->records);
    journal->records = kept;
    journal->dropped = number;
}

void journal_add(Journal *journal, const Value *record) {
    size_t limit = bytes_in_all > MOST_BYTES_IN_ALL ? MOST_BYTES_IN_CROWD : MOST_BYTES;
    if (journal->records.length > limit) {
        drop_through(journal, (journal->dropped + journal->last + 1) / 2);
    }
    size_t before = journal->records.length;
    value_pack(&journal->records, record);
    bytes_in_all += journal->records.length - before;
    journal->last++;
}

void journal_clear(Journal *journal) {
    drop_through(journal, journal->last);
}
