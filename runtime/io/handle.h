#ifndef MCRUN_IO_HANDLE_H
#define MCRUN_IO_HANDLE_H

/* Closes a libuv handle that came from memory_new, and frees it once the loop has let go. */
void handle_discard(void *handle);

#endif
