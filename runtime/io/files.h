/* Whole folders. These calls block, so the loop hands them to its thread pool.
 * Each gives 0 or a libuv error. */
#ifndef MCRUN_IO_FILES_H
#define MCRUN_IO_FILES_H

/* Copies the content of `from`, an absolute path, into the existing folder `to`. Links are
 * followed, so that nothing in the copy leads back into the original; only files whose names end
 * in one of `linked_endings` (ended by NULL) are linked instead of copied. */
int files_copy_tree(const char *from, const char *to, const char *const *linked_endings);
/* Never follows a link. */
int files_remove_tree(const char *path);

#endif
