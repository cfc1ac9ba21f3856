#include "io/foreign.h"

#include "base/memory.h"

#include <stdbool.h>
#include <stdlib.h>
#include <uv.h>

/* These need windows.h, which uv.h brings. */
#include <iphlpapi.h>
#include <psapi.h>
#include <shellapi.h>
#include <winternl.h>

/* Windows counts tenths of microseconds since 1601. */
static const double TICKS_PER_SECOND = 1e7;
static const double SECONDS_BEFORE_1970 = 11644473600;

/* The table may grow between asking for its size and reading it. */
static DWORD read_listeners(ULONG family, Buffer *table) {
    DWORD error = ERROR_INSUFFICIENT_BUFFER;
    for (DWORD size = sizeof(MIB_TCP6TABLE_OWNER_PID); error == ERROR_INSUFFICIENT_BUFFER;) {
        error = GetExtendedTcpTable(buffer_reserve(table, size), &size, FALSE, family,
                                    TCP_TABLE_OWNER_PID_LISTENER, 0);
    }
    return error;
}

static void count(Listeners *found, bool is_local, bool is_owned) {
    found->all++;
    found->local += is_local;
    found->owned += is_owned;
}

/* Java binds 127.0.0.1 on an IPv6 socket, as ::ffff:127.0.0.1. */
int foreign_listeners(int port, int pid, Listeners *found) {
    static const UCHAR mapped[16] = {[10] = 0xFF, 0xFF, 127, 0, 0, 1};
    *found = (Listeners){0};
    Buffer table = {0};
    DWORD error = read_listeners(AF_INET, &table);
    const MIB_TCPTABLE_OWNER_PID *old = (void *)table.data;
    for (DWORD i = 0; !error && i < old->dwNumEntries; i++) {
        const MIB_TCPROW_OWNER_PID *row = old->table + i;
        if (ntohs((u_short)row->dwLocalPort) == port) {
            count(found, ntohl(row->dwLocalAddr) == INADDR_LOOPBACK, (int)row->dwOwningPid == pid);
        }
    }
    /* A system without IPv6 has no table for it. */
    bool has_new = !error && read_listeners(AF_INET6, &table) == 0;
    const MIB_TCP6TABLE_OWNER_PID *new = (void *)table.data;
    for (DWORD i = 0; has_new && i < new->dwNumEntries; i++) {
        const MIB_TCP6ROW_OWNER_PID *row = new->table + i;
        if (ntohs((u_short)row->dwLocalPort) == port) {
            count(found, !memcmp(row->ucLocalAddr, mapped, sizeof mapped),
                  (int)row->dwOwningPid == pid);
        }
    }
    buffer_free(&table);
    return error ? uv_translate_sys_error((int)error) : 0;
}

int foreign_describe(int pid, ForeignProcess *process) {
    HANDLE handle = OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION | SYNCHRONIZE, FALSE, (DWORD)pid);
    FILETIME start;
    FILETIME unused;
    PROCESS_MEMORY_COUNTERS memory;
    bool is_known = handle && WaitForSingleObject(handle, 0) == WAIT_TIMEOUT &&
                    GetProcessTimes(handle, &start, &unused, &unused, &unused) &&
                    GetProcessMemoryInfo(handle, &memory, sizeof memory);
    CloseHandle(handle);
    if (!is_known) {
        return UV_ESRCH;
    }
    uint64_t ticks = (uint64_t)start.dwHighDateTime << 32 | start.dwLowDateTime;
    process->started_at = (double)ticks / TICKS_PER_SECOND - SECONDS_BEFORE_1970;
    process->resident = (int64_t)memory.WorkingSetSize;
    return 0;
}

/* It is kept in the process's own memory. The caller frees it. */
static wchar_t *read_command_line(HANDLE process) {
    PROCESS_BASIC_INFORMATION basics;
    PEB block;
    RTL_USER_PROCESS_PARAMETERS parameters;
    if (NtQueryInformationProcess(process, ProcessBasicInformation, &basics, sizeof basics, NULL) ||
        !ReadProcessMemory(process, basics.PebBaseAddress, &block, sizeof block, NULL) ||
        !ReadProcessMemory(process, block.ProcessParameters, &parameters, sizeof parameters,
                           NULL)) {
        return NULL;
    }
    UNICODE_STRING there = parameters.CommandLine;
    wchar_t *line = memory_new(there.Length + 2 * sizeof(wchar_t));
    if (!ReadProcessMemory(process, there.Buffer, line, there.Length, NULL) || !*line) {
        free(line);
        return NULL;
    }
    return line;
}

int foreign_command(int pid, Buffer *words) {
    HANDLE process =
        OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION | PROCESS_VM_READ, FALSE, (DWORD)pid);
    wchar_t *line = process ? read_command_line(process) : NULL;
    CloseHandle(process);
    if (!line) {
        return UV_ESRCH;
    }
    int word_count = 0;
    wchar_t **wide = CommandLineToArgvW(line, &word_count);
    for (int i = 0; wide && i < word_count; i++) {
        int size = WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, NULL, 0, NULL, NULL);
        char *word = buffer_reserve(words, (size_t)size);
        words->length +=
            (size_t)WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, word, size, NULL, NULL);
    }
    LocalFree((void *)wide);
    free(line);
    return 0;
}
