/* Reads Linux's /proc, which is in memory: no read waits for a disk. */
#include "io/resident.h"

#include "base/buffer.h"

#include <dirent.h>
#include <errno.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <uv.h>

/* The fields of /proc/PID/stat, as proc(5) numbers them. */
enum {
    FIELD_NAME = 2,
    FIELD_PARENT = 4,
    FIELD_GROUP = 5,
    FIELD_RESIDENT = 24,
};

enum {
    LONGEST_STAT = 1024
};

typedef struct {
    long pid;
    long parent;
    long group;
    long pages;
} Entry;

/* False for a name that is no process, or no longer one. */
static bool read_entry(const char *name, Entry *entry) {
    char text[LONGEST_STAT];
    entry->pid = strtol(name, NULL, 10);
    snprintf(text, sizeof text, "/proc/%ld/stat", entry->pid);
    FILE *file = entry->pid > 0 ? fopen(text, "re") : NULL;
    if (!file) {
        return false;
    }
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    fclose(file);

    long fields[FIELD_RESIDENT + 1] = {0};
    /* The name may hold spaces and brackets of its own. */
    const char *cursor = strrchr(text, ')');
    for (int field = FIELD_NAME + 1; cursor && field <= FIELD_RESIDENT; field++) {
        cursor = strchr(cursor + 1, ' ');
        fields[field] = cursor ? strtol(cursor, NULL, 10) : 0;
    }
    entry->parent = fields[FIELD_PARENT];
    entry->group = fields[FIELD_GROUP];
    entry->pages = fields[FIELD_RESIDENT];
    return cursor != NULL;
}

/* Moves the entries that belong to `pid` to the front, and gives their number. */
static size_t gather_family(Entry *entries, size_t count, long pid) {
    size_t gathered = 0;
    for (size_t visited = 0; visited <= gathered; visited++) {
        long parent = visited ? entries[visited - 1].pid : pid;
        for (size_t i = gathered; i < count; i++) {
            Entry entry = entries[i];
            if (entry.pid == pid || entry.group == pid || entry.parent == parent) {
                entries[i] = entries[gathered];
                entries[gathered++] = entry;
            }
        }
    }
    return gathered;
}

int64_t resident_bytes(int pid) {
    DIR *folder = opendir("/proc");
    if (!folder) {
        return uv_translate_sys_error(errno);
    }
    Buffer all = {0};
    for (const struct dirent *item = readdir(folder); item; item = readdir(folder)) {
        Entry entry;
        if (read_entry(item->d_name, &entry)) {
            buffer_append(&all, &entry, sizeof entry);
        }
    }
    closedir(folder);

    Entry *entries = (Entry *)all.data;
    size_t count = gather_family(entries, all.length / sizeof(Entry), pid);
    int64_t pages = 0;
    for (size_t i = 0; i < count; i++) {
        pages += entries[i].pages;
    }
    buffer_free(&all);
    return count ? pages * sysconf(_SC_PAGESIZE) : UV_ESRCH;
}
