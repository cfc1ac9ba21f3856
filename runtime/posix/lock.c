#include "io/lock.h"

#include "io/files.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>
#include <uv.h>

int lock_take(Lock *lock, const char *folder) {
    lock->descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    lock->is_held = lock->descriptor >= 0;
    if (lock->is_held && flock(lock->descriptor, LOCK_EX | LOCK_NB) == 0) {
        return 0;
    }
    int error = uv_translate_sys_error(errno);
    lock_release(lock);
    return error;
}

void lock_release(Lock *lock) {
    if (lock->is_held) {
        close(lock->descriptor);
        lock->is_held = false;
    }
}

bool files_is_locked(const char *path) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0) {
        return false;
    }
    struct flock lock = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
    bool is_locked = fcntl(descriptor, F_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
    close(descriptor);
    return is_locked;
}
