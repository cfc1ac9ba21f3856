/* Notes by key, in the order in which they were added. A zeroed Ledger is empty. */
#ifndef MCRUN_MINECRAFT_SENSES_LEDGER_H
#define MCRUN_MINECRAFT_SENSES_LEDGER_H

#include "minecraft/senses/note.h"

/* Borrowed bytes. */
typedef struct {
    const void *bytes;
    size_t length;
} Key;

#define KEY_OF(variable) ((Key){&(variable), sizeof(variable)})

/* An entry may be the first member of a larger struct, whose other members own nothing. */
typedef struct Entry {
    Note note;
    struct Entry *newer;
    struct Entry *older;
    struct Entry *same_bucket;
    uint32_t size; /* the key follows that many bytes */
    uint32_t key_length;
} Entry;

typedef struct {
    Entry *oldest;
    Entry *newest;
    Entry **buckets;
    uint32_t bucket_count;
    uint32_t count;
} Ledger;

/* The bytes of a string or of a UUID. */
Key key_of_value(const Value *value);
Key entry_key(const Entry *entry);

/* NULL when there is none. */
Entry *ledger_find(const Ledger *ledger, Key key);
/* Adds a zeroed struct of `size` bytes in place of any entry with that key. */
Entry *ledger_add(Ledger *ledger, Key key, size_t size);
/* Adds an entry that holds these fields, in place of any with that key. */
void ledger_put(Ledger *ledger, Key key, const Value *fields);
/* Both do nothing when there is no such entry. */
void ledger_update(Ledger *ledger, Key key, const Value *fields);
void ledger_remove(Ledger *ledger, Key key);
/* Removes each entry whose field of that name holds that text. */
void ledger_remove_where(Ledger *ledger, const char *name, const char *text);
void ledger_clear(Ledger *ledger);

#endif
