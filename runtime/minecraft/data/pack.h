/* The game data pack: named entries, each deflated by itself. tools/gamedata writes it.
 *
 * The pack is part of the program, so its readers trust it. Everything loaded from it is loaded on
 * first use, on the loop's thread, and then stays unchanged for the life of the process. */
#ifndef MCRUN_MINECRAFT_DATA_PACK_H
#define MCRUN_MINECRAFT_DATA_PACK_H

#include "minecraft/wire/reader.h"

/* Must come before any other use of game data. The bytes must stay in place. */
void pack_use(const void *bytes, size_t length);

/* Inflates an entry into new memory, with a zero byte after it. */
Reader pack_load(const char *name);
/* Ends the process unless the entry was read exactly to its end. */
void pack_finish(const Reader *entry);

#endif
