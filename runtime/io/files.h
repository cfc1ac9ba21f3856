/* Whole folders. These calls block, so the loop hands them to its thread pool.
 * Each gives 0 or a libuv error. */
#ifndef MCRUN_IO_FILES_H
#define MCRUN_IO_FILES_H

#include "base/buffer.h"

#include <stdbool.h>

/* A file, or a folder and what is in it. Links are followed. */
typedef struct {
    const char *path;           /* absolute */
    const char *const *skipped; /* paths relative to it, ended by NULL */
    char *culprit;              /* after an error, the path that caused it; the caller frees it */
} Tree;

/* Copies over whatever is at `to`. Nothing in the copy leads back into the original, but for files
 * whose names end in one of `linked_endings` (ended by NULL), which are linked where the
 * system can. */
int files_copy_tree(Tree *from, const char *to, const char *const *linked_endings);
/* Appends two strings for each file, each with its NUL: its path, and a text that changes whenever
 * the file does. A tree that does not exist has no files. */
int files_stamp_tree(Tree *tree, Buffer *stamps);
/* Never follows a link. */
int files_remove_tree(const char *path);
/* Whether another process holds a lock on the file. It takes none itself. */
bool files_is_locked(const char *path);

#endif
