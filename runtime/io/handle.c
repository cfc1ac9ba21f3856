#include "io/handle.h"

#include <stdlib.h>
#include <uv.h>

static void free_handle(uv_handle_t *handle) {
    free(handle);
}

void handle_discard(void *handle) {
    uv_close(handle, free_handle);
}
