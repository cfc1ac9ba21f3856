/* The game's English wording of what a server can say. */
#ifndef MCRUN_MINECRAFT_DATA_LANGUAGE_H
#define MCRUN_MINECRAFT_DATA_LANGUAGE_H

#include <stddef.h>

/* The pattern for a translation key, such as "<%s> %s"; NULL when the pack lacks it. Where
 * versions word a key differently, the number of arguments tells them apart. */
const char *language_find(const char *key, size_t argument_count);

#endif
