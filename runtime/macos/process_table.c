#include "io/process_table.h"

#include "base/memory.h"

#include <errno.h>
#include <libproc.h>
#include <stdlib.h>
#include <uv.h>

int process_table_read(Buffer *table) {
    /* With room for those that start between the two calls. */
    int room = 2 * proc_listallpids(NULL, 0);
    if (room <= 0) {
        return uv_translate_sys_error(errno);
    }
    pid_t *pids = memory_new((size_t)room * sizeof *pids);
    int count = proc_listallpids(pids, room * (int)sizeof *pids);
    for (int i = 0; i < count; i++) {
        struct proc_taskallinfo info;
        if (proc_pidinfo(pids[i], PROC_PIDTASKALLINFO, 0, &info, sizeof info) == (int)sizeof info) {
            ProcessEntry entry = {
                .pid = pids[i],
                .parent = (int)info.pbsd.pbi_ppid,
                .group = (int)info.pbsd.pbi_pgid,
                .resident = (int64_t)info.ptinfo.pti_resident_size,
            };
            buffer_append(table, &entry, sizeof entry);
        }
    }
    free(pids);
    return 0;
}
