/* What the system tells about a process that mcrun may not have started. */
#ifndef MCRUN_IO_FOREIGN_H
#define MCRUN_IO_FOREIGN_H

#include "base/buffer.h"

#include <stdint.h>

/* How many TCP sockets listen on a port, over IPv4 and IPv6. */
typedef struct {
    int all;
    int local; /* those on 127.0.0.1 */
    int owned; /* those of the process that was asked about */
} Listeners;

typedef struct {
    double started_at; /* seconds since 1970 */
    int64_t resident;  /* bytes, without its children's */
} ForeignProcess;

/* All give 0 or a libuv error, and none waits for a disk. */
int foreign_listeners(int port, int pid, Listeners *found);
int foreign_describe(int pid, ForeignProcess *process);
/* Appends the words of its command line, each ended by a zero byte. */
int foreign_command(int pid, Buffer *words);

#endif
