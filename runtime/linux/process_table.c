#include "io/process_table.h"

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

/* False for a name that is no process, or no longer one. */
static bool read_entry(const char *name, ProcessEntry *entry) {
    char text[LONGEST_STAT];
    entry->pid = (int)strtol(name, NULL, 10);
    snprintf(text, sizeof text, "/proc/%d/stat", entry->pid);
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
    entry->parent = (int)fields[FIELD_PARENT];
    entry->group = (int)fields[FIELD_GROUP];
    entry->resident = fields[FIELD_RESIDENT] * sysconf(_SC_PAGESIZE);
    return cursor != NULL;
}

int process_table_read(Buffer *table) {
    DIR *folder = opendir("/proc");
    if (!folder) {
        return uv_translate_sys_error(errno);
    }
    for (const struct dirent *item = readdir(folder); item; item = readdir(folder)) {
        ProcessEntry entry;
        if (read_entry(item->d_name, &entry)) {
            buffer_append(table, &entry, sizeof entry);
        }
    }
    closedir(folder);
    return 0;
}
