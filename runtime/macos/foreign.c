#include "io/foreign.h"

#include "base/memory.h"
#include "io/process_table.h"

#include <arpa/inet.h>
#include <libproc.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/sysctl.h>
#include <uv.h>

static void count_socket(int pid, int descriptor, int port, Listeners *found) {
    struct socket_fdinfo info;
    const struct tcp_sockinfo *tcp = &info.psi.soi_proto.pri_tcp;
    if (proc_pidfdinfo(pid, descriptor, PROC_PIDFDSOCKETINFO, &info, sizeof info) ==
            (int)sizeof info &&
        info.psi.soi_kind == SOCKINFO_TCP && tcp->tcpsi_state == TSI_S_LISTEN &&
        ntohs((uint16_t)tcp->tcpsi_ini.insi_lport) == port) {
        in_addr_t address = tcp->tcpsi_ini.insi_laddr.ina_46.i46a_addr4.s_addr;
        found->all++;
        found->local += (tcp->tcpsi_ini.insi_vflag & INI_IPV4) && ntohl(address) == INADDR_LOOPBACK;
    }
}

static void count_in(int pid, int port, Listeners *found) {
    int size = proc_pidinfo(pid, PROC_PIDLISTFDS, 0, NULL, 0);
    if (size <= 0) {
        return;
    }
    struct proc_fdinfo *files = memory_new((size_t)size);
    int count = proc_pidinfo(pid, PROC_PIDLISTFDS, 0, files, size) / (int)sizeof *files;
    for (int i = 0; i < count; i++) {
        if (files[i].proc_fdtype == PROX_FDTYPE_SOCKET) {
            count_socket(pid, files[i].proc_fd, port, found);
        }
    }
    free(files);
}

/* macOS lists sockets by process, and shows only those of our own user. */
int foreign_listeners(int port, int pid, Listeners *found) {
    *found = (Listeners){0};
    Buffer table = {0};
    int error = process_table_read(&table);
    const ProcessEntry *entries = (const ProcessEntry *)table.data;
    for (size_t i = 0; i < table.length / sizeof *entries; i++) {
        int before = found->all;
        count_in(entries[i].pid, port, found);
        found->owned += entries[i].pid == pid ? found->all - before : 0;
    }
    buffer_free(&table);
    return error;
}

int foreign_describe(int pid, ForeignProcess *process) {
    struct proc_taskallinfo info;
    if (proc_pidinfo(pid, PROC_PIDTASKALLINFO, 0, &info, sizeof info) != (int)sizeof info) {
        return UV_ESRCH;
    }
    process->started_at =
        (double)info.pbsd.pbi_start_tvsec + (double)info.pbsd.pbi_start_tvusec / 1e6;
    process->resident = (int64_t)info.ptinfo.pti_resident_size;
    return 0;
}

/* The kernel gives the number of words, the program's path, zero bytes, and then the words. */
int foreign_command(int pid, Buffer *words) {
    int name[] = {CTL_KERN, KERN_PROCARGS2, pid};
    size_t size = 0;
    if (sysctl(name, COUNT_OF(name), NULL, &size, NULL, 0) != 0) {
        return UV_ESRCH;
    }
    char *block = memory_new(size + sizeof(int) + 1);
    int count = 0;
    if (sysctl(name, COUNT_OF(name), block, &size, NULL, 0) == 0) {
        memcpy(&count, block, sizeof count);
    }
    size_t at = sizeof count + strlen(block + sizeof count);
    while (at < size && !block[at]) {
        at++;
    }
    for (int i = 0; i < count && at < size; i++) {
        size_t length = strlen(block + at) + 1;
        buffer_append(words, block + at, length);
        at += length;
    }
    free(block);
    return count > 0 ? 0 : UV_ESRCH;
}
