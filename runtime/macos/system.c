#include "io/system.h"

#include <limits.h>

const char *system_own_binary(void) {
    static char path[PATH_MAX];
    size_t size = sizeof path;
    uv_exepath(path, &size);
    return path;
}

const bool SYSTEM_CAN_ACKNOWLEDGE_AT_ONCE = false;

void system_acknowledge_at_once(uv_os_sock_t socket) {
    (void)socket;
}
