/* Values that outlive their packet, packed into few bytes and unpacked only when someone asks.
 *
 * The names of fields and of enum members are kept as pointers, so they must last: those of layouts
 * and literals do, those of an expanded NBT or JSON tree do not. */
#ifndef MCRUN_MINECRAFT_SENSES_NOTE_H
#define MCRUN_MINECRAFT_SENSES_NOTE_H

#include "base/buffer.h"
#include "minecraft/wire/reader.h"
#include "minecraft/wire/value.h"

/* A record that changes field by field. A zeroed Note is empty. */
typedef struct {
    uint8_t *bytes;
    size_t length;
} Note;

/* Adds or replaces the fields that are not absent. */
void note_update(Note *note, const Value *fields);
void note_erase(Note *note, const char *name);
void note_clear(Note *note);
/* A record that points into the note, so it is good until the note changes. */
Value note_read(const Note *note, Arena *arena);
/* One field that is no list or record, in the same way. */
Value note_get(const Note *note, const char *name);

/* Text that lasts, which a note need not copy. It reads as a member of an enum does. */
Value lasting_text_field(const char *name, const char *text);
/* The present moment, in seconds on the monotonic clock. */
Value time_field(const char *name);

void value_pack(Buffer *out, const Value *value);
/* Points into the input, which fails when the arena is full. Without an arena, lists and records
 * come back empty. */
Value value_unpack(Reader *in, Arena *arena);

#endif
