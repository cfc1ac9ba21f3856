#include "minecraft/senses/ledger.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum {
    FEWEST_BUCKETS = 4
};

Key key_of_value(const Value *value) {
    bool has_bytes = value->kind == VALUE_STRING || value->kind == VALUE_BYTES;
    return has_bytes ? (Key){value->bytes, value->count} : (Key){"", 0};
}

Key entry_key(const Entry *entry) {
    return (Key){(const char *)entry + entry->size, entry->key_length};
}

/* FNV-1a. */
static Entry **bucket_of(const Ledger *ledger, Key key) {
    uint32_t hash = 2166136261U;
    for (size_t i = 0; i < key.length; i++) {
        hash = (hash ^ ((const uint8_t *)key.bytes)[i]) * 16777619U;
    }
    return &ledger->buckets[(hash ^ hash >> 16) & (ledger->bucket_count - 1)];
}

/* The link that points to the entry, or to NULL when there is none. */
static Entry **link_to(const Ledger *ledger, Key key) {
    Entry **link = bucket_of(ledger, key);
    while (*link && ((*link)->key_length != key.length ||
                     memcmp(entry_key(*link).bytes, key.bytes, key.length) != 0)) {
        link = &(*link)->same_bucket;
    }
    return link;
}

static void put_in_bucket(Ledger *ledger, Entry *entry) {
    Entry **bucket = bucket_of(ledger, entry_key(entry));
    entry->same_bucket = *bucket;
    *bucket = entry;
}

static void grow(Ledger *ledger) {
    free((void *)ledger->buckets);
    ledger->bucket_count = ledger->bucket_count ? 2 * ledger->bucket_count : FEWEST_BUCKETS;
    ledger->buckets = (Entry **)memory_new(ledger->bucket_count * sizeof(Entry *));
    for (Entry *entry = ledger->oldest; entry; entry = entry->newer) {
        put_in_bucket(ledger, entry);
    }
}

Entry *ledger_find(const Ledger *ledger, Key key) {
    return ledger->count > 0 ? *link_to(ledger, key) : NULL;
}

Entry *ledger_add(Ledger *ledger, Key key, size_t size) {
    ledger_remove(ledger, key);
    if (ledger->count == ledger->bucket_count) {
        grow(ledger);
    }
    Entry *entry = memory_new(size + key.length);
    entry->size = (uint32_t)size;
    entry->key_length = (uint32_t)key.length;
    memcpy((char *)entry + size, key.bytes, key.length);

    entry->older = ledger->newest;
    *(entry->older ? &entry->older->newer : &ledger->oldest) = entry;
    ledger->newest = entry;
    ledger->count++;
    put_in_bucket(ledger, entry);
    return entry;
}

void ledger_put(Ledger *ledger, Key key, const Value *fields) {
    note_update(&ledger_add(ledger, key, sizeof(Entry))->note, fields);
}

void ledger_update(Ledger *ledger, Key key, const Value *fields) {
    Entry *entry = ledger_find(ledger, key);
    if (entry) {
        note_update(&entry->note, fields);
    }
}

void ledger_remove(Ledger *ledger, Key key) {
    Entry **link = ledger->count > 0 ? link_to(ledger, key) : NULL;
    Entry *entry = link ? *link : NULL;
    if (!entry) {
        return;
    }
    *link = entry->same_bucket;
    *(entry->older ? &entry->older->newer : &ledger->oldest) = entry->newer;
    *(entry->newer ? &entry->newer->older : &ledger->newest) = entry->older;
    ledger->count--;
    note_clear(&entry->note);
    free(entry);
}

void ledger_remove_where(Ledger *ledger, const char *name, const char *text) {
    for (Entry *entry = ledger->oldest, *next; entry; entry = next) {
        next = entry->newer;
        Arena arena = {0};
        Value fields = note_read(&entry->note, &arena);
        if (strcmp(value_text(&fields, name), text) == 0) {
            ledger_remove(ledger, entry_key(entry));
        }
        arena_free(&arena);
    }
}

void ledger_clear(Ledger *ledger) {
    for (Entry *entry = ledger->oldest, *next; entry; entry = next) {
        next = entry->newer;
        note_clear(&entry->note);
        free(entry);
    }
    free((void *)ledger->buckets);
    *ledger = (Ledger){0};
}
