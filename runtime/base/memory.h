/* Allocation that ends the process when memory runs out, so that callers need no failure path.
 * A size that comes from outside must be checked against a limit before it gets here. */
#ifndef MCRUN_BASE_MEMORY_H
#define MCRUN_BASE_MEMORY_H

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Zeroed. */
void *memory_new(size_t size) __attribute__((returns_nonnull));
void *memory_resize(void *block, size_t size) __attribute__((returns_nonnull));
char *memory_copy_text(const char *text) __attribute__((returns_nonnull));

#endif
