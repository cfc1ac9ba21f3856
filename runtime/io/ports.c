#include "io/ports.h"

#include "base/memory.h"
#include "io/handle.h"

#include <stdbool.h>
#include <stdlib.h>
#include <uv.h>

/* Below the ports that systems give to whoever asks for any: one of those could be given away
 * again before the program that it is meant for has started. */
enum {
    FIRST_PORT = 10000,
    PORT_COUNT = 15000,
    ATTEMPTS = 100
};

/* libuv reports a port in use only when the bound socket is next used. */
static int try_port(int port) {
    struct sockaddr_in address;
    int size = sizeof address;
    uv_tcp_t *socket = memory_new(sizeof *socket);
    uv_tcp_init(uv_default_loop(), socket);
    uv_ip4_addr("127.0.0.1", port, &address);

    int error = uv_tcp_bind(socket, (struct sockaddr *)&address, 0);
    if (!error) {
        error = uv_tcp_getsockname(socket, (struct sockaddr *)&address, &size);
    }
    handle_discard(socket);
    return error;
}

/* Windows reserves whole ranges for its virtual machines, and denies access to those. */
static bool is_taken(int error) {
    return error == UV_EADDRINUSE || error == UV_EACCES;
}

int ports_find_free(void) {
    int error = UV_EADDRINUSE;
    for (int attempt = 0; attempt < ATTEMPTS && is_taken(error); attempt++) {
        uint32_t chance = 0;
        error = uv_random(NULL, NULL, &chance, sizeof chance, 0, NULL);
        int port = FIRST_PORT + (int)(chance % PORT_COUNT);
        error = error ? error : try_port(port);
        if (!error) {
            return port;
        }
    }
    return error;
}
