#include "binding.h"
#include "io/files.h"
#include "io/system.h"
#include "job.h"
#include "modules.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <uv.h>

enum {
    FOLDER_MODE = 0777,
    OWN_FILE_MODE = 0600,
};

/* Work on a whole tree, for the thread pool. */
typedef struct {
    Tree tree;
    const char *to;
    const char **linked_endings;
    Buffer stamps;
    int error;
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

static int files_modified_at(lua_State *L) {
    uv_fs_t request;
    int result = uv_fs_stat(NULL, &request, luaL_checkstring(L, 1), NULL);
    if (result == 0) {
        uv_timespec_t time = request.statbuf.st_mtim;
        lua_pushnumber(L, (double)time.tv_sec + (double)time.tv_nsec / 1e9);
    }
    return finish(L, &request, result);
}

static int files_create(lua_State *L) {
    uv_fs_t request;
    int flags = UV_FS_O_WRONLY | UV_FS_O_CREAT | UV_FS_O_EXCL;
    int result = uv_fs_open(NULL, &request, luaL_checkstring(L, 1), flags, OWN_FILE_MODE, NULL);
    if (result >= 0) {
        uv_fs_req_cleanup(&request);
        result = uv_fs_close(NULL, &request, result, NULL);
    }
    lua_pushboolean(L, true);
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
        system_tidy_path(request.ptr);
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

static int files_link(lua_State *L) {
    uv_fs_t request;
    int result = uv_fs_symlink(NULL, &request, luaL_checkstring(L, 1), luaL_checkstring(L, 2),
                               UV_FS_SYMLINK_JUNCTION, NULL);
    lua_pushboolean(L, true);
    return finish(L, &request, result);
}

static int is_locked(lua_State *L) {
    lua_pushboolean(L, files_is_locked(luaL_checkstring(L, 1)));
    return 1;
}

static int finish_job(lua_State *L, void *data) {
    TreeJob *job = data;
    if (job->tree.culprit) {
        lua_pushfstring(L, "%s: %s", job->tree.culprit, uv_strerror(job->error));
    } else {
        lua_pushstring(L, job->error ? uv_strerror(job->error) : NULL);
    }
    lua_pushlstring(L, job->stamps.data, job->stamps.length);
    buffer_free(&job->stamps);
    free(job->tree.culprit);
    return 2;
}

static TreeJob *push_job(lua_State *L, const char *path) {
    TreeJob *job = lua_newuserdatauv(L, sizeof *job, 0);
    *job = (TreeJob){.tree.path = path};
    return job;
}

static TreeJob *push_walk(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    TreeJob *job = push_job(L, binding_string_field(L, 1, "from", NULL));
    luaL_argcheck(L, job->tree.path, 1, "from is required");
    job->tree.skipped = binding_strings_field(L, 1, "skip");
    return job;
}

static void run_copy(void *data) {
    TreeJob *job = data;
    job->error = files_copy_tree(&job->tree, job->to, job->linked_endings);
}

static int copy_tree(lua_State *L) {
    static const JobKind kind = {run_copy, finish_job};
    TreeJob *job = push_walk(L);
    job->to = binding_string_field(L, 1, "to", NULL);
    luaL_argcheck(L, job->to, 1, "to is required");
    job->linked_endings = binding_strings_field(L, 1, "link");
    job_queue(L, &kind, job, 2);
    return 0;
}

static void run_stamping(void *data) {
    TreeJob *job = data;
    job->error = files_stamp_tree(&job->tree, &job->stamps);
}

static int stamp_tree(lua_State *L) {
    static const JobKind kind = {run_stamping, finish_job};
    job_queue(L, &kind, push_walk(L), 2);
    return 0;
}

static void run_removal(void *data) {
    TreeJob *job = data;
    job->error = files_remove_tree(job->tree.path);
}

static int remove_tree(lua_State *L) {
    static const JobKind kind = {run_removal, finish_job};
    job_queue(L, &kind, push_job(L, luaL_checkstring(L, 1)), 2);
    return 0;
}

int open_files(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"kind", files_kind},
        {"modified_at", files_modified_at},
        {"create", files_create},
        {"list", files_list},
        {"real_path", files_real_path},
        {"make_folder", files_make_folder},
        {"make_unique_folder", files_make_unique_folder},
        {"link", files_link},
        {"is_locked", is_locked},
        {"copy_tree", copy_tree},
        {"stamp_tree", stamp_tree},
        {"remove_tree", remove_tree},
        {NULL, NULL},
    };
    luaL_newlib(L, functions);
    return 1;
}
