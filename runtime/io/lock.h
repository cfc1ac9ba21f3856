/* A claim on a folder that only one process can have. It writes nothing, and ends with the process
 * however that ends. A zeroed Lock is not held. */
#ifndef MCRUN_IO_LOCK_H
#define MCRUN_IO_LOCK_H

#include <stdbool.h>
#include <uv.h>

typedef struct {
    uv_os_fd_t descriptor;
    bool is_held;
} Lock;

/* Gives 0 or a libuv error, which is UV_EAGAIN when another has the folder. Never waits. */
int lock_take(Lock *lock, const char *folder);
/* Safe to repeat. */
void lock_release(Lock *lock);

#endif
