#include "io/resident.h"

#include "io/process_table.h"

#include <uv.h>

/* Moves the entries that belong to `pid` to the front, and gives their number. */
static size_t gather_family(ProcessEntry *entries, size_t count, int pid) {
    size_t gathered = 0;
    for (size_t visited = 0; visited <= gathered; visited++) {
        int parent = visited ? entries[visited - 1].pid : pid;
        for (size_t i = gathered; i < count; i++) {
            ProcessEntry entry = entries[i];
            if (entry.pid == pid || entry.group == pid || entry.parent == parent) {
                entries[i] = entries[gathered];
                entries[gathered++] = entry;
            }
        }
    }
    return gathered;
}

int64_t resident_bytes(int pid) {
    Buffer table = {0};
    int error = process_table_read(&table);
    if (error) {
        return error;
    }
    ProcessEntry *entries = (ProcessEntry *)table.data;
    size_t count = gather_family(entries, table.length / sizeof *entries, pid);
    int64_t bytes = 0;
    for (size_t i = 0; i < count; i++) {
        bytes += entries[i].resident;
    }
    buffer_free(&table);
    return count ? bytes : UV_ESRCH;
}
