#include "job.h"

#include "base/memory.h"
#include "binding.h"

#include <stdlib.h>
#include <uv.h>

typedef struct {
    uv_work_t work;
    const JobKind *kind;
    void *data;
    int anchor;
    Callback done;
} Job;

static void run_job(uv_work_t *work) {
    Job *job = work->data;
    job->kind->run(job->data);
}

static void on_job_done(uv_work_t *work, int status) {
    (void)status;
    Job *job = work->data;
    lua_State *L = callback_begin(job->done);
    int count = job->kind->finish(L, job->data);
    luaL_unref(L, LUA_REGISTRYINDEX, job->anchor);
    callback_release(&job->done);
    free(job);
    callback_call(L, count);
}

static int anchor_stack(lua_State *L) {
    int count = lua_gettop(L);
    lua_createtable(L, count, 0);
    for (int i = 1; i <= count; i++) {
        lua_pushvalue(L, i);
        lua_rawseti(L, -2, i);
    }
    return luaL_ref(L, LUA_REGISTRYINDEX);
}

void job_queue(lua_State *L, const JobKind *kind, void *data, int callback) {
    Callback done = callback_keep(L, callback);
    int anchor = anchor_stack(L);
    Job *job = memory_new(sizeof *job);
    *job = (Job){.work.data = job, .kind = kind, .data = data, .anchor = anchor, .done = done};
    uv_queue_work(uv_default_loop(), &job->work, run_job, on_job_done);
}
