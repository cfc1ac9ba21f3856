/* The files of stdlib/, compiled into the binary by tools/embed.c. */
#ifndef MCRUN_EMBEDDED_H
#define MCRUN_EMBEDDED_H

#include <stddef.h>

/* How the chunk name of every embedded Lua file begins. */
#define EMBEDDED_CHUNK_PREFIX "=mcrun/"

typedef struct {
    const char *name; /* relative to stdlib/ */
    const char *bytes;
    size_t length;
} EmbeddedFile;

/* Ends with an entry that has no name. */
extern const EmbeddedFile embedded_files[];

const EmbeddedFile *embedded_find(const char *name);

#endif
