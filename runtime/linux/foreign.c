/* Asks sock_diag(7) about sockets, and /proc about processes. */
#include "io/foreign.h"

#include <arpa/inet.h>
#include <dirent.h>
#include <errno.h>
#include <linux/inet_diag.h>
#include <linux/netlink.h>
#include <linux/sock_diag.h>
#include <netinet/tcp.h>
#include <stdalign.h>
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
    LONGEST_REPLY = 32768,
    MOST_FIELDS = 24,
};

/* The fields of /proc/PID/stat after the name. */
enum {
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

static bool holds_socket(int pid, uint32_t inode) {
    char wanted[LONGEST_NAME];
    char name[LONGEST_NAME];
    size_t length = (size_t)snprintf(wanted, sizeof wanted, "socket:[%u]", inode);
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

/* Java binds 127.0.0.1 on an IPv6 socket, as ::ffff:127.0.0.1. */
static bool is_local(const struct inet_diag_msg *listener) {
    const uint32_t mapped[] = {0, 0, htonl(UINT16_MAX), htonl(INADDR_LOOPBACK)};
    return listener->idiag_family == AF_INET
               ? listener->id.idiag_src[0] == htonl(INADDR_LOOPBACK)
               : memcmp(listener->id.idiag_src, mapped, sizeof mapped) == 0;
}

static int count_replies(int kernel, int port, int pid, Listeners *found) {
    alignas(struct nlmsghdr) char replies[LONGEST_REPLY];
    while (true) {
        ssize_t left = recv(kernel, replies, sizeof replies, 0);
        if (left <= 0) {
            return left ? uv_translate_sys_error(errno) : UV_EOF;
        }
        for (struct nlmsghdr *reply = (struct nlmsghdr *)replies; NLMSG_OK(reply, left);
             reply = NLMSG_NEXT(reply, left)) {
            if (reply->nlmsg_type == NLMSG_DONE || reply->nlmsg_type == NLMSG_ERROR) {
                return *(const int *)NLMSG_DATA(reply); /* 0, or an errno as libuv has it */
            }
            const struct inet_diag_msg *listener = NLMSG_DATA(reply);
            if (ntohs(listener->id.idiag_sport) == port) {
                found->all++;
                found->local += is_local(listener);
                found->owned += holds_socket(pid, listener->idiag_inode);
            }
        }
    }
}

static int count_family(int kernel, uint8_t family, int port, int pid, Listeners *found) {
    struct {
        struct nlmsghdr header;
        struct inet_diag_req_v2 query;
    } request = {
        {sizeof request, SOCK_DIAG_BY_FAMILY, NLM_F_REQUEST | NLM_F_DUMP, 0, 0},
        {.sdiag_family = family, .sdiag_protocol = IPPROTO_TCP, .idiag_states = 1U << TCP_LISTEN},
    };
    return send(kernel, &request, sizeof request, 0) < 0 ? uv_translate_sys_error(errno)
                                                         : count_replies(kernel, port, pid, found);
}

/* This comes before every request, and /proc/net/tcp would go through all connections for it. */
int foreign_listeners(int port, int pid, Listeners *found) {
    *found = (Listeners){0};
    int kernel = socket(AF_NETLINK, SOCK_DGRAM | SOCK_CLOEXEC, NETLINK_SOCK_DIAG);
    if (kernel < 0) {
        return uv_translate_sys_error(errno);
    }
    int error = count_family(kernel, AF_INET, port, pid, found);
    error = error ? error : count_family(kernel, AF_INET6, port, pid, found);
    close(kernel);
    return error;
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
