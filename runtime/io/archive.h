/* Reads zip files, such as jars. */
#ifndef MCRUN_IO_ARCHIVE_H
#define MCRUN_IO_ARCHIVE_H

#include "base/buffer.h"

#include <stdbool.h>

typedef struct {
    const char *name;
    bool is_found;
    Buffer content;
} ArchiveEntry;

typedef struct {
    const char *path; /* or NULL, for the archive in `bytes` */
    const char *bytes;
    size_t length;
    ArchiveEntry *wanted;
    size_t wanted_count;
    Buffer names; /* of all entries, each ended by a zero */
} Archive;

/* Blocks. Fills in `names` and the wanted entries, which it sorts, and gives NULL or what is wrong.
 * The names may take 64 MB together, and the wanted entries 256 MB once unpacked. */
const char *archive_read(Archive *archive);
void archive_free(Archive *archive);

#endif
