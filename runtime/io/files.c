#include "io/files.h"

#include "base/memory.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <uv.h>

enum {
    /* Deeper than any game folder: what goes further is a loop of links. */
    DEEPEST_FOLDER = 32,
    OWNER_ONLY = 0700,
};

typedef struct {
    const char *to;
    const char *const *linked_endings;
    int depth;
} Copy;

typedef int Visitor(const char *path, const char *name, void *context);

static int finish(uv_fs_t *request, int result) {
    uv_fs_req_cleanup(request);
    return result < 0 ? result : 0;
}

static char *join(const char *folder, const char *name) {
    size_t size = strlen(folder) + strlen(name) + sizeof "/";
    char *path = memory_new(size);
    snprintf(path, size, "%s/%s", folder, name);
    return path;
}

static int visit_entries(const char *folder, Visitor *visit, void *context) {
    uv_fs_t listing;
    uv_dirent_t entry;
    int result = uv_fs_scandir(NULL, &listing, folder, 0, NULL);
    while (result >= 0 && uv_fs_scandir_next(&listing, &entry) == 0) {
        char *path = join(folder, entry.name);
        result = visit(path, entry.name, context);
        free(path);
    }
    return finish(&listing, result);
}

static bool has_ending(const char *name, const char *const *endings) {
    size_t length = strlen(name);
    for (; *endings; endings++) {
        size_t size = strlen(*endings);
        if (length >= size && strcmp(name + length - size, *endings) == 0) {
            return true;
        }
    }
    return false;
}

static int copy_entry(const char *from, const char *name, void *context);

static int copy_folder(const char *from, const char *to, const Copy *parent) {
    if (parent->depth >= DEEPEST_FOLDER) {
        return UV_ELOOP;
    }
    uv_fs_t request;
    Copy inner = {to, parent->linked_endings, parent->depth + 1};
    int error = finish(&request, uv_fs_mkdir(NULL, &request, to, OWNER_ONLY, NULL));
    return error ? error : visit_entries(from, copy_entry, &inner);
}

/* The copy is the game's to change, even when the original is read-only. */
static int copy_file(const char *from, const char *to, int mode) {
    uv_fs_t request;
    int result = uv_fs_copyfile(NULL, &request, from, to, UV_FS_COPYFILE_FICLONE, NULL);
    int error = finish(&request, result);
    if (error || (mode & S_IWUSR)) {
        return error;
    }
    return finish(&request, uv_fs_chmod(NULL, &request, to, mode | S_IWUSR, NULL));
}

static int copy_entry(const char *from, const char *name, void *context) {
    const Copy *copy = context;
    uv_fs_t request;
    int error = finish(&request, uv_fs_stat(NULL, &request, from, NULL));
    if (error) {
        return error == UV_ENOENT ? 0 : error; /* a dangling link holds nothing */
    }
    int mode = (int)request.statbuf.st_mode;
    char *to = join(copy->to, name);
    if (S_ISDIR(mode)) {
        error = copy_folder(from, to, copy);
    } else if (S_ISREG(mode) && has_ending(name, copy->linked_endings)) {
        error = finish(&request, uv_fs_symlink(NULL, &request, from, to, 0, NULL));
    } else if (S_ISREG(mode)) {
        error = copy_file(from, to, mode);
    }
    free(to);
    return error;
}

int files_copy_tree(const char *from, const char *to, const char *const *linked_endings) {
    Copy copy = {to, linked_endings, 0};
    return visit_entries(from, copy_entry, &copy);
}

static int remove_entry(const char *path, const char *name, void *context) {
    (void)name;
    (void)context;
    return files_remove_tree(path);
}

int files_remove_tree(const char *path) {
    uv_fs_t request;
    int error = finish(&request, uv_fs_lstat(NULL, &request, path, NULL));
    if (error) {
        return error == UV_ENOENT ? 0 : error;
    }
    if (!S_ISDIR(request.statbuf.st_mode)) {
        return finish(&request, uv_fs_unlink(NULL, &request, path, NULL));
    }
    error = visit_entries(path, remove_entry, NULL);
    return error ? error : finish(&request, uv_fs_rmdir(NULL, &request, path, NULL));
}
