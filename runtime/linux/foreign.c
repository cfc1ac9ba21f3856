/* Reads Linux's /proc. */
#include "io/foreign.h"

#include <arpa/inet.h>
#include <dirent.h>
#include <errno.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>
#include <uv.h>

enum {
    LONGEST_LINE = 1024,
    LONGEST_NAME = 64,
    STATE_LISTEN = 0x0A,
    HEXADECIMAL = 16,
    MOST_FIELDS = 24,
};

/* The fields of a line of /proc/net/tcp, and of /proc/PID/stat after the name. */
enum {
    SOCKET_ADDRESS = 1,
    SOCKET_STATE = 3,
    SOCKET_INODE = 9,
    PROCESS_STATE = 0,
    PROCESS_START = 19,
    PROCESS_RESIDENT = 21,
};

static int split(char *line, char **fields) {
    char *rest = NULL;
    int count = 0;
    for (char *field = strtok_r(line, " ", &rest); field && count < MOST_FIELDS;
         field = strtok_r(NULL, " ", &rest)) {
        fields[count++] = field;
    }
    return count;
}

static FILE *open_part(int pid, const char *part) {
    char path[LONGEST_NAME];
    snprintf(path, sizeof path, "/proc/%d/%s", pid, part);
    return fopen(path, "re");
}

static bool holds_socket(int pid, const char *inode) {
    char wanted[LONGEST_NAME];
    char name[LONGEST_NAME];
    size_t length = (size_t)snprintf(wanted, sizeof wanted, "socket:[%s]", inode);
    snprintf(name, sizeof name, "/proc/%d/fd", pid);
    DIR *folder = opendir(name);
    if (!folder) {
        return false;
    }
    bool is_held = false;
    for (const struct dirent *item = readdir(folder); item && !is_held; item = readdir(folder)) {
        is_held = readlinkat(dirfd(folder), item->d_name, name, sizeof name) == (ssize_t)length &&
                  memcmp(name, wanted, length) == 0;
    }
    closedir(folder);
    return is_held;
}

/* The kernel prints an address as words in the machine's byte order. Java binds 127.0.0.1 on an
 * IPv6 socket, as ::ffff:127.0.0.1. */
static bool is_local(const char *address) {
    char mapped[LONGEST_NAME];
    snprintf(mapped, sizeof mapped, "%016X%08X%08X", 0U, htonl(UINT16_MAX), htonl(INADDR_LOOPBACK));
    return strcmp(address, mapped) == 0 || strcmp(address, mapped + strlen(mapped) - 8) == 0;
}

static int count_in(const char *table, int port, int pid, Listeners *found) {
    FILE *file = fopen(table, "re");
    if (!file) {
        return uv_translate_sys_error(errno);
    }
    char line[LONGEST_LINE];
    char *fields[MOST_FIELDS];
    while (fgets(line, sizeof line, file)) {
        char *colon =
            split(line, fields) > SOCKET_INODE ? strchr(fields[SOCKET_ADDRESS], ':') : NULL;
        if (colon && strtol(colon + 1, NULL, HEXADECIMAL) == port &&
            strtol(fields[SOCKET_STATE], NULL, HEXADECIMAL) == STATE_LISTEN) {
            *colon = '\0';
            found->all++;
            found->local += is_local(fields[SOCKET_ADDRESS]);
            found->owned += holds_socket(pid, fields[SOCKET_INODE]);
        }
    }
    fclose(file);
    return 0;
}

int foreign_listeners(int port, int pid, Listeners *found) {
    *found = (Listeners){0};
    int error = count_in("/proc/net/tcp6", port, pid, found);
    /* A system without IPv6 has no table for it. */
    return error && error != UV_ENOENT ? error : count_in("/proc/net/tcp", port, pid, found);
}

static double seconds_on(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

int foreign_describe(int pid, ForeignProcess *process) {
    FILE *file = open_part(pid, "stat");
    if (!file) {
        return UV_ESRCH;
    }
    char line[LONGEST_LINE];
    line[fread(line, 1, sizeof line - 1, file)] = '\0';
    fclose(file);
    char *fields[MOST_FIELDS];
    char *name_end = strrchr(line, ')');
    if (!name_end || split(name_end + 1, fields) <= PROCESS_RESIDENT ||
        fields[PROCESS_STATE][0] == 'Z') {
        return UV_ESRCH;
    }
    double boot = seconds_on(CLOCK_REALTIME) - seconds_on(CLOCK_BOOTTIME);
    process->started_at = boot + strtod(fields[PROCESS_START], NULL) / (double)sysconf(_SC_CLK_TCK);
    process->resident = strtoll(fields[PROCESS_RESIDENT], NULL, 10) * sysconf(_SC_PAGESIZE);
    return 0;
}

int foreign_command(int pid, Buffer *words) {
    FILE *file = open_part(pid, "cmdline");
    if (!file) {
        return UV_ESRCH;
    }
    while (!feof(file) && !ferror(file)) {
        size_t count = fread(buffer_reserve(words, LONGEST_LINE), 1, LONGEST_LINE, file);
        words->length += count;
    }
    fclose(file);
    return 0;
}
