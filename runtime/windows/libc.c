/* What the C library of Windows lacks, or does otherwise than mcrun and its scenarios expect. The
 * linker takes these in place of msvcrt.dll's, for Lua's io and os too. */
#include "io/system.h"

#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <io.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <uv.h>

void *memmem(const void *bytes, size_t length, const void *wanted, size_t wanted_length) {
    if (wanted_length == 0 || wanted_length > length) {
        return wanted_length ? NULL : (void *)bytes;
    }
    const char *end = (const char *)bytes + length - wanted_length + 1;
    for (const char *at = bytes; (at = memchr(at, *(const char *)wanted, (size_t)(end - at)));
         at++) {
        if (memcmp(at, wanted, wanted_length) == 0) {
            return (void *)at;
        }
    }
    return NULL;
}

int fnmatch(const char *pattern, const char *text, int flags) {
    if (*pattern == '*') {
        return fnmatch(pattern + 1, text, flags) && (!*text || fnmatch(pattern, text + 1, flags));
    }
    if (!*pattern || !*text) {
        return *pattern != *text;
    }
    const char *bracket = *pattern == '[' ? strchr(pattern, ']') : NULL;
    bool fits = bracket ? memchr(pattern + 1, *text, (size_t)(bracket - pattern - 1)) != NULL
                        : *pattern == '?' || *pattern == *text;
    return !fits || fnmatch((bracket ? bracket : pattern) + 1, text + 1, flags);
}

static int errno_of(int error) {
    switch (error) {
    case UV_ENOENT:
        return ENOENT;
    case UV_EEXIST:
        return EEXIST;
    case UV_EISDIR:
        return EISDIR;
    case UV_ENOTEMPTY:
        return ENOTEMPTY;
    case UV_ENOSPC:
        return ENOSPC;
    case UV_EMFILE:
        return EMFILE;
    case UV_EBUSY:
        return EBUSY;
    case UV_EXDEV:
        return EXDEV;
    case UV_ENAMETOOLONG:
        return ENAMETOOLONG;
    case UV_EINVAL:
        return EINVAL;
    default:
        return EACCES;
    }
}

static int finish(uv_fs_t *request, int result) {
    uv_fs_req_cleanup(request);
    if (result < 0) {
        errno = errno_of(result);
        return -1;
    }
    return result;
}

static bool is_folder(const char *path) {
    uv_fs_t request;
    return finish(&request, uv_fs_stat(NULL, &request, path, NULL)) == 0 &&
           S_ISDIR(request.statbuf.st_mode);
}

/* A file that libuv opens can be renamed or removed meanwhile, and no child inherits it. */
FILE *fopen(const char *path, const char *mode) {
    int flags = strchr(mode, '+') ? O_RDWR : *mode == 'r' ? O_RDONLY : O_WRONLY;
    flags |= *mode == 'w' ? O_CREAT | O_TRUNC : *mode == 'a' ? O_CREAT | O_APPEND : 0;
    if (is_folder(path)) {
        errno = EISDIR;
        return NULL;
    }
    uv_fs_t request;
    int descriptor = finish(&request, uv_fs_open(NULL, &request, path, flags, 0666, NULL));
    FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, mode);
    if (descriptor >= 0 && !file) {
        close(descriptor);
    }
    return file;
}

/* Replaces a file that is in the way. */
int rename(const char *from, const char *to) {
    uv_fs_t request;
    int result = uv_fs_rename(NULL, &request, from, to, NULL);
    for (int attempts = 1; system_retries(result, attempts); attempts++) {
        uv_fs_req_cleanup(&request);
        result = uv_fs_rename(NULL, &request, from, to, NULL);
    }
    return finish(&request, result);
}

/* Takes an empty folder too. */
int remove(const char *path) {
    uv_fs_t request;
    return finish(&request, is_folder(path) ? uv_fs_rmdir(NULL, &request, path, NULL)
                                            : uv_fs_unlink(NULL, &request, path, NULL));
}

size_t __real_fwrite(const void *items, size_t size, size_t count, FILE *file);

/* A console has no buffer, and msvcrt.dll would hand it the text byte by byte: slowly, and with its
 * characters torn apart. The linker sends every call of fwrite here. */
size_t __wrap_fwrite(const void *items, size_t size, size_t count, FILE *file) {
    if ((file != stdout && file != stderr) || !isatty(fileno(file)) || size * count == 0) {
        return __real_fwrite(items, size, count, file);
    }
    int written = write(fileno(file), items, (unsigned)(size * count));
    return written < 0 ? 0 : count;
}
