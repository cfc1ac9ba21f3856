#include "io/archive.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unzip.h>

#define DAMAGED "it is damaged"

enum {
    MOST_NAME_BYTES = 64 * 1024 * 1024,
    MOST_CONTENT_BYTES = 256 * 1024 * 1024,
    ENCRYPTED_FLAG = 1,
};

/* An archive in memory, as minizip's file functions see it. */
typedef struct {
    const char *bytes;
    size_t length;
    size_t position;
} Cursor;

static voidpf cursor_open(voidpf cursor, const void *name, int mode) {
    (void)name, (void)mode;
    return cursor;
}

static uLong cursor_read(voidpf opaque, voidpf stream, void *into, uLong size) {
    (void)opaque;
    Cursor *cursor = stream;
    size_t left = cursor->length - cursor->position;
    size_t count = size < left ? size : left;
    memcpy(into, cursor->bytes + cursor->position, count);
    cursor->position += count;
    return count;
}

static ZPOS64_T cursor_tell(voidpf opaque, voidpf stream) {
    (void)opaque;
    return ((Cursor *)stream)->position;
}

static long cursor_seek(voidpf opaque, voidpf stream, ZPOS64_T offset, int origin) {
    (void)opaque;
    Cursor *cursor = stream;
    size_t base = origin == ZLIB_FILEFUNC_SEEK_CUR   ? cursor->position
                  : origin == ZLIB_FILEFUNC_SEEK_END ? cursor->length
                                                     : 0;
    if (offset > cursor->length - base) {
        return -1;
    }
    cursor->position = base + offset;
    return 0;
}

static int cursor_succeed(voidpf opaque, voidpf stream) {
    (void)opaque, (void)stream;
    return 0;
}

static unzFile open_cursor(Cursor *cursor) {
    zlib_filefunc64_def functions = {
        .zopen64_file = cursor_open,
        .zread_file = cursor_read,
        .ztell64_file = cursor_tell,
        .zseek64_file = cursor_seek,
        .zclose_file = cursor_succeed,
        .zerror_file = cursor_succeed,
        .opaque = cursor,
    };
    return unzOpen2_64("", &functions);
}

/* Unpacks the current entry. `room` is what is left of the limit. */
static const char *unpack(unzFile zip, const unz_file_info64 *info, Buffer *into, size_t *room) {
    if (info->flag & ENCRYPTED_FLAG) {
        return "it is encrypted";
    }
    if (info->uncompressed_size > *room) {
        return "what is needed of it unpacks to more than 256 MB";
    }
    if (unzOpenCurrentFile(zip) != UNZ_OK) {
        return DAMAGED;
    }
    size_t size = info->uncompressed_size;
    int count = unzReadCurrentFile(zip, buffer_reserve(into, size + 1), (unsigned)size);
    /* Closing compares the checksum. */
    if (unzCloseCurrentFile(zip) != UNZ_OK || count != (int)size) {
        return DAMAGED;
    }
    into->length = size;
    *room -= size;
    return NULL;
}

static int by_name(const void *one, const void *other) {
    return strcmp(((const ArchiveEntry *)one)->name, ((const ArchiveEntry *)other)->name);
}

static const char *visit_entry(unzFile zip, Archive *archive, size_t *room) {
    unz_file_info64 info;
    char *name = buffer_reserve(&archive->names, UINT16_MAX + 1);
    if (unzGetCurrentFileInfo64(zip, &info, name, UINT16_MAX + 1, NULL, 0, NULL, 0) != UNZ_OK) {
        return DAMAGED;
    }
    archive->names.length += strlen(name) + 1;
    if (archive->names.length > MOST_NAME_BYTES) {
        return "the names in it take more than 64 MB";
    }
    ArchiveEntry *entry = bsearch(&(ArchiveEntry){.name = name}, archive->wanted,
                                  archive->wanted_count, sizeof *entry, by_name);
    if (!entry) {
        return NULL;
    }
    /* Of two entries with one name the last counts, as in Java. */
    entry->is_found = true;
    entry->content.length = 0;
    return unpack(zip, &info, &entry->content, room);
}

static const char *visit_all(unzFile zip, Archive *archive) {
    qsort(archive->wanted, archive->wanted_count, sizeof(ArchiveEntry), by_name);
    unz_global_info64 totals;
    unzGetGlobalInfo64(zip, &totals);
    size_t room = MOST_CONTENT_BYTES;
    const char *problem = NULL;
    for (ZPOS64_T i = 0; i < totals.number_entry && !problem; i++) {
        int result = i == 0 ? unzGoToFirstFile(zip) : unzGoToNextFile(zip);
        problem = result == UNZ_OK ? visit_entry(zip, archive, &room) : DAMAGED;
    }
    return problem;
}

const char *archive_read(Archive *archive) {
    struct stat status;
    if (archive->path && (stat(archive->path, &status) != 0 || !S_ISREG(status.st_mode))) {
        return "there is no such file";
    }
    Cursor cursor = {.bytes = archive->bytes, .length = archive->length};
    unzFile zip = archive->path ? unzOpen64(archive->path) : open_cursor(&cursor);
    if (!zip) {
        return "it is not a zip file, or it is cut short or unreadable";
    }
    const char *problem = visit_all(zip, archive);
    unzClose(zip);
    return problem;
}

void archive_free(Archive *archive) {
    for (size_t i = 0; i < archive->wanted_count; i++) {
        buffer_free(&archive->wanted[i].content);
    }
    buffer_free(&archive->names);
}
