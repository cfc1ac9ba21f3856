#include "minecraft/bot/connection.h"

#include "base/memory.h"
#include "minecraft/wire/frame.h"

#include <stdio.h>
#include <stdlib.h>
#include <uv.h>

enum {
    READ_SIZE = 256 << 10,
    MOST_UNSENT = 16 << 20
};

struct Connection {
    const ConnectionHandlers *handlers;
    void *owner;
    enum {
        RESOLVING,
        CONNECTING,
        RETRYING, /* the socket of a failed attempt is closing */
        OPEN,
        FINISHED,
        FAILED /* without a socket */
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
    uv_tcp_t socket;
    int threshold;
    Cipher *cipher;
    Buffer partial_frame;
    Buffer outgoing;
};

typedef struct {
    uv_write_t request;
    Buffer bytes;
} Write;

static void connect_to_next_address(Connection *connection);

static uv_stream_t *stream_of(Connection *connection) {
    return (uv_stream_t *)&connection->socket;
}

static void destroy(Connection *connection) {
    uv_freeaddrinfo(connection->addresses);
    cipher_free(connection->cipher);
    buffer_free(&connection->partial_frame);
    buffer_free(&connection->outgoing);
    free(connection);
}

static void on_socket_closed(uv_handle_t *socket) {
    Connection *connection = socket->data;
    if (connection->is_closed) {
        destroy(connection);
    } else {
        connect_to_next_address(connection);
    }
}

void connection_close(Connection *connection) {
    connection_flush(connection);
    connection->is_closed = true;
    if (connection->phase == RESOLVING) {
        uv_cancel((uv_req_t *)&connection->request.resolve);
    } else if (connection->phase == FAILED) {
        destroy(connection);
    } else if (connection->phase != RETRYING) {
        uv_close((uv_handle_t *)&connection->socket, on_socket_closed);
    }
}

static void on_written(uv_write_t *request, int status) {
    (void)status; /* a broken connection shows on the reading side, after the server's last words */
    Write *write = (Write *)request;
    buffer_free(&write->bytes);
    free(write);
}

void connection_flush(Connection *connection) {
    Buffer *outgoing = &connection->outgoing;
    if (connection->phase != OPEN || connection->is_closed || outgoing->length == 0) {
        return;
    }
    uv_buf_t bytes = uv_buf_init(outgoing->data, (unsigned)outgoing->length);
    int written = uv_try_write(stream_of(connection), &bytes, 1);
    if (written != UV_EAGAIN) {
        buffer_consume(outgoing, written < 0 ? outgoing->length : (size_t)written);
    }
    if (outgoing->length > 0) {
        Write *write = memory_new(sizeof *write);
        write->bytes = *outgoing;
        *outgoing = (Buffer){0};
        bytes = uv_buf_init(write->bytes.data, (unsigned)write->bytes.length);
        int status = uv_write(&write->request, stream_of(connection), &bytes, 1, on_written);
        if (status < 0) {
            on_written(&write->request, status);
        }
    }
}

void connection_send(Connection *connection, const void *packet, size_t length) {
    if (connection->phase != OPEN) {
        return;
    }
    Buffer *outgoing = &connection->outgoing;
    size_t start = outgoing->length;
    frame_write(outgoing, connection->threshold, packet, length);
    if (connection->cipher) {
        cipher_encrypt(connection->cipher, outgoing->data + start, outgoing->length - start);
    }
}

void connection_finish(Connection *connection) {
    if (connection->phase == OPEN) {
        connection_flush(connection);
        connection->phase = FINISHED;
        uv_shutdown(&connection->request.shutdown, stream_of(connection), NULL);
    }
}

void connection_compress(Connection *connection, int threshold) {
    connection->threshold = threshold;
}

void connection_encrypt(Connection *connection, Cipher *cipher) {
    cipher_free(connection->cipher);
    connection->cipher = cipher;
}

static void end(Connection *connection, const char *why) {
    uv_read_stop(stream_of(connection));
    connection->handlers->ended(connection->owner, why);
}

/* One buffer serves every connection, and each keeps only the frame that a read cut short. */
static void lend_buffer(uv_handle_t *socket, size_t suggested, uv_buf_t *buffer) {
    static char shared[READ_SIZE];
    (void)socket;
    (void)suggested;
    *buffer = uv_buf_init(shared, sizeof shared);
}

/* Gives the reason if the stream cannot go on. */
static const char *receive(Connection *connection, const char *bytes, size_t length) {
    Buffer *partial = &connection->partial_frame;
    bool is_continued = partial->length > 0;
    if (is_continued) {
        buffer_append(partial, bytes, length);
    }
    Reader stream =
        is_continued ? reader_of(partial->data, partial->length) : reader_of(bytes, length);
    Reader packet;
    while (!connection->is_closed && frame_read(&stream, connection->threshold, &packet)) {
        connection->handlers->received(connection->owner, &packet);
    }
    if (reader_left(&stream) == 0) {
        buffer_free(partial);
    } else if (is_continued) {
        buffer_consume(partial, partial->length - reader_left(&stream));
    } else {
        buffer_append(partial, stream.at, reader_left(&stream));
    }
    if (uv_stream_get_write_queue_size(stream_of(connection)) > MOST_UNSENT) {
        return "the server has stopped reading";
    }
    return stream.error;
}

static void on_read(uv_stream_t *stream, ssize_t length, const uv_buf_t *buffer) {
    Connection *connection = stream->data;
    if (length < 0) {
        end(connection,
            length == UV_EOF ? "the server closed the connection" : uv_strerror((int)length));
        return;
    }
    if (connection->cipher) {
        cipher_decrypt(connection->cipher, buffer->base, (size_t)length);
    }
    const char *error = receive(connection, buffer->base, (size_t)length);
    if (connection->is_closed) {
        return;
    }
    if (error) {
        end(connection, error);
    } else {
        connection->handlers->drained(connection->owner);
        connection_flush(connection);
    }
}

static void retry(Connection *connection, int error) {
    connection->connect_error = error;
    connection->phase = RETRYING;
    uv_close((uv_handle_t *)&connection->socket, on_socket_closed);
}

static void on_connected(uv_connect_t *request, int status) {
    Connection *connection = request->handle->data;
    if (connection->is_closed) {
        return;
    }
    if (status < 0) {
        retry(connection, status);
        return;
    }
    connection->phase = OPEN;
    uv_tcp_nodelay(&connection->socket, true);
    uv_read_start(stream_of(connection), lend_buffer, on_read);
    connection->handlers->opened(connection->owner);
    connection_flush(connection);
}

static void connect_to_next_address(Connection *connection) {
    const struct addrinfo *address = connection->next_address;
    if (!address) {
        connection->phase = FAILED;
        connection->handlers->ended(connection->owner, uv_strerror(connection->connect_error));
        return;
    }
    connection->next_address = address->ai_next;
    connection->phase = CONNECTING;
    uv_tcp_init(uv_default_loop(), &connection->socket);
    connection->socket.data = connection;
    int status = uv_tcp_connect(&connection->request.connect, &connection->socket, address->ai_addr,
                                on_connected);
    if (status < 0) {
        retry(connection, status);
    }
}

static void on_resolved(uv_getaddrinfo_t *request, int status, struct addrinfo *addresses) {
    Connection *connection = request->data;
    connection->addresses = addresses;
    connection->next_address = addresses;
    connection->connect_error = status;
    if (connection->is_closed) {
        destroy(connection);
    } else {
        connect_to_next_address(connection);
    }
}

Connection *connection_open(const char *host, int port, const ConnectionHandlers *handlers,
                            void *owner) {
    Connection *connection = memory_new(sizeof *connection);
    connection->handlers = handlers;
    connection->owner = owner;
    connection->threshold = FRAME_UNCOMPRESSED;
    connection->request.resolve.data = connection;
    char service[12];
    snprintf(service, sizeof service, "%d", port);
    struct addrinfo hints = {.ai_socktype = SOCK_STREAM};
    if (uv_getaddrinfo(uv_default_loop(), &connection->request.resolve, on_resolved, host, service,
                       &hints) < 0) {
        destroy(connection);
        return NULL;
    }
    return connection;
}
