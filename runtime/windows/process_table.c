#include "io/process_table.h"

#include <stdbool.h>
#include <uv.h>

/* These need windows.h, which uv.h brings. */
#include <psapi.h>
#include <tlhelp32.h>

/* Gives when it started, or 0 if we may not see it. */
static uint64_t examine(DWORD pid, int64_t *resident) {
    HANDLE process = OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, FALSE, pid);
    if (!process) {
        return 0;
    }
    FILETIME start = {0};
    FILETIME unused;
    PROCESS_MEMORY_COUNTERS memory = {0};
    GetProcessTimes(process, &start, &unused, &unused, &unused);
    if (resident && GetProcessMemoryInfo(process, &memory, sizeof memory)) {
        *resident = (int64_t)memory.WorkingSetSize;
    }
    CloseHandle(process);
    return (uint64_t)start.dwHighDateTime << 32 | start.dwLowDateTime;
}

int process_table_read(Buffer *table) {
    HANDLE snapshot = CreateToolhelp32Snapshot(TH32CS_SNAPPROCESS, 0);
    if (snapshot == INVALID_HANDLE_VALUE) {
        return uv_translate_sys_error((int)GetLastError());
    }
    PROCESSENTRY32 item = {.dwSize = sizeof item};
    for (BOOL has = Process32First(snapshot, &item); has; has = Process32Next(snapshot, &item)) {
        ProcessEntry entry = {.pid = (int)item.th32ProcessID};
        uint64_t start = examine(item.th32ProcessID, &entry.resident);
        /* A process keeps the id of a parent that has ended, which a younger one may have now. */
        bool is_its_child = start && examine(item.th32ParentProcessID, NULL) <= start;
        entry.parent = is_its_child ? (int)item.th32ParentProcessID : 0;
        if (start) {
            buffer_append(table, &entry, sizeof entry);
        }
    }
    CloseHandle(snapshot);
    return 0;
}
