#include "io/lock.h"

#include "io/files.h"

#include <stdio.h>

enum {
    SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE
};

/* Windows locks no folders. The claim is an object that is named after the folder's identity, and
 * that exists for as long as a process has it open. */
int lock_take(Lock *lock, const char *folder) {
    uv_fs_t request;
    int error = uv_fs_stat(NULL, &request, folder, NULL);
    uv_fs_req_cleanup(&request);
    if (error || !S_ISDIR(request.statbuf.st_mode)) {
        return error ? error : UV_ENOTDIR;
    }
    char name[MAX_PATH];
    snprintf(name, sizeof name, "Global\\mcrun-%llx-%llx", request.statbuf.st_dev,
             request.statbuf.st_ino);
    lock->descriptor = CreateMutexA(NULL, FALSE, name);
    DWORD outcome = GetLastError();
    lock->is_held = lock->descriptor != NULL;
    /* Another user's cannot even be opened. */
    if (outcome == ERROR_ALREADY_EXISTS || outcome == ERROR_ACCESS_DENIED) {
        lock_release(lock);
        return UV_EAGAIN;
    }
    return lock->is_held ? 0 : uv_translate_sys_error((int)outcome);
}

void lock_release(Lock *lock) {
    if (lock->is_held) {
        CloseHandle(lock->descriptor);
        lock->is_held = false;
    }
}

/* The only way to ask is to try. */
bool files_is_locked(const char *path) {
    HANDLE file = CreateFileA(path, GENERIC_READ, SHARE_ALL, NULL, OPEN_EXISTING, 0, NULL);
    if (file == INVALID_HANDLE_VALUE) {
        return GetLastError() == ERROR_SHARING_VIOLATION;
    }
    OVERLAPPED start = {0};
    bool is_free = LockFileEx(file, LOCKFILE_FAIL_IMMEDIATELY, 0, 1, 0, &start);
    bool is_locked = !is_free && GetLastError() == ERROR_LOCK_VIOLATION;
    if (is_free) {
        UnlockFileEx(file, 0, 1, 0, &start);
    }
    CloseHandle(file);
    return is_locked;
}
