#ifndef MCRUN_WINDOWS_FNMATCH_H
#define MCRUN_WINDOWS_FNMATCH_H

/* Knows `*`, `?` and lists of characters in brackets, and no flags. Gives 0 for a match. */
int fnmatch(const char *pattern, const char *text, int flags);

#endif
