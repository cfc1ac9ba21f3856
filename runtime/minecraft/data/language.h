/* The game's English wording of what a server can say. */
#ifndef MCRUN_MINECRAFT_DATA_LANGUAGE_H
#define MCRUN_MINECRAFT_DATA_LANGUAGE_H

/* The pattern for a translation key, such as "<%s> %s"; NULL when the pack lacks it. */
const char *language_find(const char *key);

#endif
