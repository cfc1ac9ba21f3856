/* Standard input, read without blocking the loop and only when asked. */
#ifndef MCRUN_IO_INPUT_H
#define MCRUN_IO_INPUT_H

#include <stddef.h>

/* A length of zero is the end of the input. */
typedef void (*InputCallback)(const char *bytes, size_t length);

/* Calls back once, with what has arrived; for a file, before it returns. */
void input_read(InputCallback callback);
/* Leaves what has not been read for the next reader. Safe to repeat. */
void input_cancel(void);

#endif
