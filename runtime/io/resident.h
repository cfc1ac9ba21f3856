#ifndef MCRUN_IO_RESIDENT_H
#define MCRUN_IO_RESIDENT_H

#include <stdint.h>

/* The resident bytes of a process, its descendants and the group that it leads, or a libuv error.
 * A page that several of them share counts for each. */
int64_t resident_bytes(int pid);

#endif
