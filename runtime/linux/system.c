#include "io/system.h"

/* Still names this very program after a rebuild has replaced the file. */
const char *system_own_binary(void) {
    return "/proc/self/exe";
}

const bool SYSTEM_CAN_ACKNOWLEDGE_AT_ONCE = true;

void system_acknowledge_at_once(uv_os_sock_t socket) {
    int on = 1;
    setsockopt(socket, IPPROTO_TCP, TCP_QUICKACK, &on, sizeof on);
}
