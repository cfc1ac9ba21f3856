#include "io/system.h"

#include <limits.h>

const char *system_own_binary(void) {
    static char path[PATH_MAX];
    size_t size = sizeof path;
    uv_exepath(path, &size);
    return path;
}
