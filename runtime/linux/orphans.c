#include "posix/orphans.h"

#include "io/guardian.h"
#include "io/process_table.h"

#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <unistd.h>

void orphans_adopt(void) {
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    /* So that `pkill -9 mcrun` spares the one who cleans up after it. */
    prctl(PR_SET_NAME, "guardian");
}

static bool is_guardian(int pid) {
    char path[64];
    char line[PATH_MAX + sizeof GUARDIAN_OPTION];
    snprintf(path, sizeof path, "/proc/%d/cmdline", pid);
    FILE *file = fopen(path, "r");
    if (!file) {
        return false;
    }
    size_t size = fread(line, 1, sizeof line - 1, file);
    fclose(file);
    line[size] = '\0';
    size_t option = strlen(line) + 1;
    return option < size && !strcmp(line + option, GUARDIAN_OPTION);
}

void orphans_signal(int number, int spared_group, bool spares_guardians) {
    Buffer table = {0};
    process_table_read(&table);
    const ProcessEntry *entries = (const ProcessEntry *)table.data;
    int self = getpid();
    for (size_t i = 0; i < table.length / sizeof *entries; i++) {
        ProcessEntry entry = entries[i];
        if (entry.parent == self && entry.group != spared_group &&
            !(spares_guardians && is_guardian(entry.pid))) {
            kill(entry.pid, number);
        }
    }
    buffer_free(&table);
}
