#include "io/files.h"

#include "base/memory.h"
#include "io/system.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <uv.h>

enum {
    /* Deeper than any game folder: what goes further is a loop of links. */
    DEEPEST_FOLDER = 32,
    OWNER_ONLY = 0700,
    LONGEST_STAMP = 128,
};

typedef int EntryVisitor(const char *path, void *context);

typedef struct Walk {
    Tree *tree;
    /* `inner` is "" for the tree itself, and otherwise begins with a slash. */
    int (*visit)(const struct Walk *walk, const char *path, const char *inner, const uv_stat_t *);
    int depth;
    const char *to;
    const char *const *linked_endings;
    Buffer *stamps;
} Walk;

static int finish(uv_fs_t *request, int result) {
    uv_fs_req_cleanup(request);
    return result < 0 ? result : 0;
}

static char *join(const char *first, const char *separator, const char *second) {
    Buffer path = {0};
    buffer_append_text(&path, first);
    buffer_append_text(&path, separator);
    buffer_append(&path, second, strlen(second) + 1);
    return path.data;
}

static int visit_entries(const char *folder, EntryVisitor *visit, void *context) {
    uv_fs_t listing;
    uv_dirent_t entry;
    int result = uv_fs_scandir(NULL, &listing, folder, 0, NULL);
    /* To the end even after an error: libuv 1.44 leaks a listing that is left at its last entry. */
    while (uv_fs_scandir_next(&listing, &entry) == 0) {
        char *path = join(folder, "/", entry.name);
        result = result < 0 ? result : visit(path, context);
        free(path);
    }
    return finish(&listing, result);
}

static bool is_skipped(const Tree *tree, const char *inner) {
    for (const char *const *skipped = tree->skipped; *inner && *skipped; skipped++) {
        if (strcmp(inner + 1, *skipped) == 0) {
            return true;
        }
    }
    return false;
}

static int walk_path(const char *path, void *context) {
    Walk walk = *(const Walk *)context;
    const char *inner = path + strlen(walk.tree->path);
    if (is_skipped(walk.tree, inner)) {
        return 0;
    }
    uv_fs_t request;
    int error = finish(&request, uv_fs_stat(NULL, &request, path, NULL));
    if (error == UV_ENOENT) {
        return 0; /* a dangling link holds nothing */
    }
    if (!error) {
        error = walk.visit(&walk, path, inner, &request.statbuf);
    }
    if (!error && S_ISDIR(request.statbuf.st_mode)) {
        error = ++walk.depth > DEEPEST_FOLDER ? UV_ELOOP : visit_entries(path, walk_path, &walk);
    }
    if (error && !walk.tree->culprit) {
        walk.tree->culprit = memory_copy_text(path);
    }
    return error;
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

static int copy_entry(const Walk *walk, const char *from, const char *inner,
                      const uv_stat_t *status) {
    uv_fs_t request;
    int error = 0;
    char *to = join(walk->to, "", inner);
    if (S_ISDIR(status->st_mode)) {
        error = finish(&request, uv_fs_mkdir(NULL, &request, to, OWNER_ONLY, NULL));
        error = error == UV_EEXIST ? 0 : error;
    } else if (S_ISREG(status->st_mode)) {
        /* What is there may be a link, and writing to that would change its original. */
        finish(&request, uv_fs_unlink(NULL, &request, to, NULL));
        error = has_ending(from, walk->linked_endings) ? system_link_file(from, to) : UV_ENOTSUP;
        error = error == UV_ENOTSUP ? copy_file(from, to, (int)status->st_mode) : error;
    }
    free(to);
    return error;
}

int files_copy_tree(Tree *from, const char *to, const char *const *linked_endings) {
    Walk walk = {.tree = from, .visit = copy_entry, .to = to, .linked_endings = linked_endings};
    return walk_path(from->path, &walk);
}

/* The time of the last change of status is in it, since no program can set that back. */
static int stamp_entry(const Walk *walk, const char *path, const char *inner,
                       const uv_stat_t *status) {
    (void)inner;
    if (S_ISREG(status->st_mode)) {
        char stamp[LONGEST_STAMP];
        snprintf(stamp, sizeof stamp, "%" PRIx64 " %" PRIx64 " %lx.%lx", status->st_size,
                 status->st_ino, status->st_ctim.tv_sec, status->st_ctim.tv_nsec);
        buffer_append(walk->stamps, path, strlen(path) + 1);
        buffer_append(walk->stamps, stamp, strlen(stamp) + 1);
    }
    return 0;
}

int files_stamp_tree(Tree *tree, Buffer *stamps) {
    Walk walk = {.tree = tree, .visit = stamp_entry, .stamps = stamps};
    return walk_path(tree->path, &walk);
}

static int remove_entry(const char *path, void *context) {
    (void)context;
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

int files_remove_tree(const char *path) {
    int error = remove_entry(path, NULL);
    for (int attempts = 1; system_retries(error, attempts); attempts++) {
        error = remove_entry(path, NULL);
    }
    return error;
}
