#include "io/system.h"

/* Still names this very program after a rebuild has replaced the file. */
const char *system_own_binary(void) {
    return "/proc/self/exe";
}
