#include "base/memory.h"
#include "binding.h"
#include "io/files.h"
#include "modules.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <uv.h>

enum {
    FOLDER_MODE = 0777
};

/* Work on a whole tree, for the thread pool. */
typedef struct {
    uv_work_t work;
    const char *from;
    const char *to; /* NULL to remove `from` */
    const char **linked_endings;
    int anchor; /* the Lua values that hold the strings above */
    int error;
    Callback done;
} TreeJob;

/* Ends a request whose result, if it went well, is on the stack. */
static int finish(lua_State *L, uv_fs_t *request, int result) {
    uv_fs_req_cleanup(request);
    return result < 0 ? binding_fail(L, result) : 1;
}

static int files_kind(lua_State *L) {
    uv_fs_t request;
    int result = uv_fs_stat(NULL, &request, luaL_checkstring(L, 1), NULL);
    if (result == 0) {
        lua_pushstring(L, S_ISDIR(request.statbuf.st_mode) ? "folder" : "file");
    }
    return finish(L, &request, result);
}

static int files_list(lua_State *L) {
    uv_fs_t request;
    uv_dirent_t entry;
    int result = uv_fs_scandir(NULL, &request, luaL_checkstring(L, 1), 0, NULL);
    lua_newtable(L);
    for (int i = 1; result >= 0 && uv_fs_scandir_next(&request, &entry) == 0; i++) {
        lua_pushstring(L, entry.name);
        lua_rawseti(L, -2, i);
    }
    return finish(L, &request, result);
}

static int files_real_path(lua_State *L) {
    uv_fs_t request;
    int result = uv_fs_realpath(NULL, &request, luaL_checkstring(L, 1), NULL);
    if (result == 0) {
        lua_pushstring(L, request.ptr);
    }
    return finish(L, &request, result);
}

static int files_make_folder(lua_State *L) {
    uv_fs_t request;
    int result = uv_fs_mkdir(NULL, &request, luaL_checkstring(L, 1), FOLDER_MODE, NULL);
    lua_pushboolean(L, true);
    return finish(L, &request, result);
}

static int files_make_unique_folder(lua_State *L) {
    uv_fs_t request;
    const char *pattern = lua_pushfstring(L, "%sXXXXXX", luaL_checkstring(L, 1));
    int result = uv_fs_mkdtemp(NULL, &request, pattern, NULL);
    if (result == 0) {
        lua_pushstring(L, request.path);
    }
    return finish(L, &request, result);
}

static void run_job(uv_work_t *work) {
    TreeJob *job = work->data;
    job->error = job->to ? files_copy_tree(job->from, job->to, job->linked_endings)
                         : files_remove_tree(job->from);
}

static void on_job_done(uv_work_t *work, int status) {
    (void)status;
    TreeJob *job = work->data;
    lua_State *L = callback_begin(job->done);
    lua_pushstring(L, job->error ? uv_strerror(job->error) : NULL);
    luaL_unref(L, LUA_REGISTRYINDEX, job->anchor);
    callback_release(&job->done);
    free(job);
    callback_call(L, 1);
}

/* Keeps the whole stack alive until the job is done. */
static int queue_job(lua_State *L, TreeJob plan) {
    int count = lua_gettop(L);
    lua_createtable(L, count, 0);
    for (int i = 1; i <= count; i++) {
        lua_pushvalue(L, i);
        lua_rawseti(L, -2, i);
    }
    TreeJob *job = memory_new(sizeof *job);
    *job = plan;
    job->anchor = luaL_ref(L, LUA_REGISTRYINDEX);
    job->work.data = job;
    uv_queue_work(uv_default_loop(), &job->work, run_job, on_job_done);
    return 0;
}

static int copy_tree(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    TreeJob plan = {
        .from = binding_string_field(L, 1, "from", NULL),
        .to = binding_string_field(L, 1, "to", NULL),
    };
    luaL_argcheck(L, plan.from && plan.to, 1, "from and to are required");
    plan.linked_endings = binding_strings_field(L, 1, "link");
    plan.done = callback_keep(L, 2);
    return queue_job(L, plan);
}

static int remove_tree(lua_State *L) {
    TreeJob plan = {.from = luaL_checkstring(L, 1)};
    plan.done = callback_keep(L, 2);
    return queue_job(L, plan);
}

int open_files(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"kind", files_kind},
        {"list", files_list},
        {"real_path", files_real_path},
        {"make_folder", files_make_folder},
        {"make_unique_folder", files_make_unique_folder},
        {"copy_tree", copy_tree},
        {"remove_tree", remove_tree},
        {NULL, NULL},
    };
    luaL_newlib(L, functions);
    return 1;
}
