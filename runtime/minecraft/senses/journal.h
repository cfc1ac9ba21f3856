/* What a player has heard of one kind, as packed records that are numbered from one. The oldest are
 * let go when there are too many. A zeroed Journal is empty. */
#ifndef MCRUN_MINECRAFT_SENSES_JOURNAL_H
#define MCRUN_MINECRAFT_SENSES_JOURNAL_H

#include "minecraft/senses/note.h"

typedef struct {
    Buffer records;
    int64_t dropped; /* the first record that is held comes after this number */
    int64_t last;
} Journal;

void journal_add(Journal *journal, const Value *record);
/* Lets go of every record. The numbers go on. */
void journal_clear(Journal *journal);
/* Where value_unpack finds the records that are held after that number. */
Reader journal_after(const Journal *journal, int64_t number);

#endif
