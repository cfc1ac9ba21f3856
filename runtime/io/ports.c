#include "io/ports.h"

#include "base/memory.h"

#include <stdlib.h>
#include <uv.h>

static void free_handle(uv_handle_t *handle) {
    free(handle);
}

int ports_find_free(void) {
    struct sockaddr_in address;
    int size = sizeof address;
    uv_tcp_t *socket = memory_new(sizeof *socket);
    uv_tcp_init(uv_default_loop(), socket);
    uv_ip4_addr("127.0.0.1", 0, &address);

    int error = uv_tcp_bind(socket, (struct sockaddr *)&address, 0);
    if (!error) {
        error = uv_tcp_getsockname(socket, (struct sockaddr *)&address, &size);
    }
    uv_close((uv_handle_t *)socket, free_handle);
    return error ? error : ntohs(address.sin_port);
}
