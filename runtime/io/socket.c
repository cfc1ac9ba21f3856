#include "io/socket.h"

#include "base/memory.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

enum {
    READ_SIZE = 256 << 10,
    BACKLOG = 128
};

struct Socket {
    const SocketHandlers *handlers;
    void *owner;
    enum {
        RESOLVING,
        CONNECTING,
        RETRYING, /* the handle of a failed attempt is closing */
        OPEN,
        FINISHED,
        FAILED /* without a handle */
    } phase;
    bool is_closed;
    union {
        uv_getaddrinfo_t resolve;
        uv_connect_t connect;
        uv_shutdown_t shutdown;
    } request;
    struct addrinfo *addresses;
    const struct addrinfo *next_address;
    int connect_error;
    uv_tcp_t handle;
};

struct SocketListener {
    uv_tcp_t handle;
    void (*accepted)(void *owner, Socket *socket);
    void *owner;
};

typedef struct {
    uv_write_t request;
    char bytes[];
} Write;

static void connect_to_next_address(Socket *socket);

static uv_stream_t *stream_of(Socket *socket) {
    return (uv_stream_t *)&socket->handle;
}

static void destroy(Socket *socket) {
    uv_freeaddrinfo(socket->addresses);
    free(socket);
}

static void on_handle_closed(uv_handle_t *handle) {
    Socket *socket = handle->data;
    if (socket->is_closed) {
        destroy(socket);
    } else {
        connect_to_next_address(socket);
    }
}

void socket_close(Socket *socket) {
    socket->is_closed = true;
    if (socket->phase == RESOLVING) {
        uv_cancel((uv_req_t *)&socket->request.resolve);
    } else if (socket->phase == FAILED) {
        destroy(socket);
    } else if (socket->phase != RETRYING) {
        uv_close((uv_handle_t *)&socket->handle, on_handle_closed);
    }
}

static void on_written(uv_write_t *request, int status) {
    (void)status; /* a broken connection shows on the reading side, after the peer's last words */
    free(request);
}

void socket_write(Socket *socket, const void *bytes, size_t length) {
    if (socket->phase != OPEN || length == 0) {
        return;
    }
    uv_buf_t buffer = {.base = (char *)bytes, .len = length};
    int outcome = uv_try_write(stream_of(socket), &buffer, 1);
    size_t written = outcome < 0 ? 0 : (size_t)outcome;
    if (written == length || (outcome < 0 && outcome != UV_EAGAIN)) {
        return;
    }
    Write *write = memory_new(sizeof *write + length - written);
    buffer.len = length - written;
    buffer.base = memcpy(write->bytes, buffer.base + written, buffer.len);
    if (uv_write(&write->request, stream_of(socket), &buffer, 1, on_written) < 0) {
        free(write);
    }
}

size_t socket_unsent(const Socket *socket) {
    return uv_stream_get_write_queue_size((const uv_stream_t *)&socket->handle);
}

void socket_finish(Socket *socket) {
    if (socket->phase == OPEN) {
        socket->phase = FINISHED;
        uv_shutdown(&socket->request.shutdown, stream_of(socket), NULL);
    }
}

/* One buffer serves every socket. */
static void lend_buffer(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer) {
    static char shared[READ_SIZE];
    (void)handle;
    (void)suggested;
    *buffer = uv_buf_init(shared, sizeof shared);
}

static void on_read(uv_stream_t *stream, ssize_t length, const uv_buf_t *buffer) {
    Socket *socket = stream->data;
    if (length > 0) {
        socket->handlers->received(socket->owner, buffer->base, (size_t)length);
    } else if (length < 0) {
        uv_read_stop(stream);
        socket->handlers->ended(socket->owner, (int)length);
    }
}

static void open_handle(Socket *socket) {
    uv_tcp_init(uv_default_loop(), &socket->handle);
    socket->handle.data = socket;
}

static void begin_reading(Socket *socket) {
    socket->phase = OPEN;
    uv_tcp_nodelay(&socket->handle, true);
    uv_read_start(stream_of(socket), lend_buffer, on_read);
}

static void retry(Socket *socket, int error) {
    socket->connect_error = error;
    socket->phase = RETRYING;
    uv_close((uv_handle_t *)&socket->handle, on_handle_closed);
}

static void on_connected(uv_connect_t *request, int status) {
    Socket *socket = request->handle->data;
    if (socket->is_closed) {
        return;
    }
    if (status < 0) {
        retry(socket, status);
    } else {
        begin_reading(socket);
        socket->handlers->opened(socket->owner);
    }
}

static void connect_to_next_address(Socket *socket) {
    const struct addrinfo *address = socket->next_address;
    if (!address) {
        socket->phase = FAILED;
        socket->handlers->ended(socket->owner, socket->connect_error);
        return;
    }
    socket->next_address = address->ai_next;
    socket->phase = CONNECTING;
    open_handle(socket);
    int status =
        uv_tcp_connect(&socket->request.connect, &socket->handle, address->ai_addr, on_connected);
    if (status < 0) {
        retry(socket, status);
    }
}

static void on_resolved(uv_getaddrinfo_t *request, int status, struct addrinfo *addresses) {
    Socket *socket = request->data;
    socket->addresses = addresses;
    socket->next_address = addresses;
    socket->connect_error = status;
    if (socket->is_closed) {
        destroy(socket);
    } else {
        connect_to_next_address(socket);
    }
}

Socket *socket_connect(const char *host, int port, const SocketHandlers *handlers, void *owner) {
    Socket *socket = memory_new(sizeof *socket);
    socket->handlers = handlers;
    socket->owner = owner;
    uv_getaddrinfo_t *request = &socket->request.resolve;
    request->data = socket;
    char service[12];
    snprintf(service, sizeof service, "%d", port);
    struct addrinfo hints = {.ai_socktype = SOCK_STREAM};
    if (uv_getaddrinfo(uv_default_loop(), request, on_resolved, host, service, &hints) < 0) {
        destroy(socket);
        return NULL;
    }
    return socket;
}

void socket_adopt(Socket *socket, const SocketHandlers *handlers, void *owner) {
    socket->handlers = handlers;
    socket->owner = owner;
    begin_reading(socket);
}

static void on_connection(uv_stream_t *stream, int status) {
    if (status < 0) {
        return;
    }
    Socket *socket = memory_new(sizeof *socket);
    socket->phase = CONNECTING;
    open_handle(socket);
    if (uv_accept(stream, stream_of(socket)) < 0) {
        socket_close(socket);
    } else {
        SocketListener *listener = (SocketListener *)stream;
        listener->accepted(listener->owner, socket);
    }
}

static void free_listener(uv_handle_t *handle) {
    free(handle);
}

void socket_stop_listening(SocketListener *listener) {
    uv_close((uv_handle_t *)&listener->handle, free_listener);
}

int socket_listen(void (*accepted)(void *owner, Socket *socket), void *owner,
                  SocketListener **listener) {
    SocketListener *made = memory_new(sizeof *made);
    made->accepted = accepted;
    made->owner = owner;
    uv_tcp_init(uv_default_loop(), &made->handle);

    struct sockaddr_in address;
    int size = sizeof address;
    uv_ip4_addr("127.0.0.1", 0, &address);
    int error = uv_tcp_bind(&made->handle, (struct sockaddr *)&address, 0);
    if (!error) {
        error = uv_listen((uv_stream_t *)&made->handle, BACKLOG, on_connection);
    }
    if (!error) {
        error = uv_tcp_getsockname(&made->handle, (struct sockaddr *)&address, &size);
    }
    if (error) {
        socket_stop_listening(made);
        return error;
    }
    *listener = made;
    return ntohs(address.sin_port);
}
