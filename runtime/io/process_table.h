#ifndef MCRUN_IO_PROCESS_TABLE_H
#define MCRUN_IO_PROCESS_TABLE_H

#include "base/buffer.h"

#include <stdint.h>

typedef struct {
    int pid;
    int parent;
    int group;        /* 0 on a system without process groups */
    int64_t resident; /* bytes */
} ProcessEntry;

/* Appends a ProcessEntry for each process that we may see. Gives 0 or a libuv error, and never
 * waits for a disk. */
int process_table_read(Buffer *table);

#endif
