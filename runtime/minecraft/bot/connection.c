#include "minecraft/bot/connection.h"

#include "base/memory.h"
#include "io/socket.h"
#include "minecraft/wire/frame.h"

#include <stdlib.h>
#include <uv.h>

enum {
    MOST_UNSENT = 16 << 20
};

struct Connection {
    const ConnectionHandlers *handlers;
    void *owner;
    Socket *socket; /* NULL once closed */
    bool is_open;   /* for sending */
    bool has_ended;
    bool is_held;
    bool is_in_handler; /* so that closing must leave the freeing for later */
    int threshold;
    Cipher *cipher;
    Buffer partial_frame;
    Buffer outgoing;
};

static void destroy(Connection *connection) {
    cipher_free(connection->cipher);
    buffer_free(&connection->partial_frame);
    buffer_free(&connection->outgoing);
    free(connection);
}

void connection_close(Connection *connection) {
    connection_flush(connection);
    socket_close(connection->socket);
    connection->socket = NULL;
    connection->is_open = false;
    if (!connection->is_in_handler) {
        destroy(connection);
    }
}

void connection_flush(Connection *connection) {
    if (connection->is_open && !connection->is_held) {
        socket_write(connection->socket, connection->outgoing.data, connection->outgoing.length);
        connection->outgoing.length = 0;
    }
}

void connection_send(Connection *connection, const void *packet, size_t length) {
    if (!connection->is_open) {
        return;
    }
    Buffer *outgoing = &connection->outgoing;
    size_t start = outgoing->length;
    frame_write(outgoing, connection->threshold, packet, length);
    if (connection->cipher) {
        cipher_encrypt(connection->cipher, outgoing->data + start, outgoing->length - start);
    }
}

void connection_hold(Connection *connection, bool is_held) {
    connection->is_held = is_held;
    connection_flush(connection);
}

void connection_finish(Connection *connection) {
    if (connection->is_open) {
        connection_hold(connection, false);
        connection->is_open = false;
        socket_finish(connection->socket);
    }
}

void connection_compress(Connection *connection, int threshold) {
    connection->threshold = threshold;
}

void connection_encrypt(Connection *connection, Cipher *cipher) {
    cipher_free(connection->cipher);
    connection->cipher = cipher;
}

static void leave_handler(Connection *connection) {
    connection->is_in_handler = false;
    if (connection->socket) {
        connection_flush(connection);
    } else {
        destroy(connection);
    }
}

static void end(Connection *connection, const char *why) {
    if (!connection->has_ended) {
        connection->has_ended = true;
        connection->handlers->ended(connection->owner, why);
    }
}

/* Keeps only the frame that a read cut short. Gives the reason if the stream cannot go on. */
static const char *receive(Connection *connection, const char *bytes, size_t length) {
    Buffer *partial = &connection->partial_frame;
    bool is_continued = partial->length > 0;
    if (is_continued) {
        buffer_append(partial, bytes, length);
    }
    Reader stream =
        is_continued ? reader_of(partial->data, partial->length) : reader_of(bytes, length);
    Reader packet;
    while (connection->socket && frame_read(&stream, connection->threshold, &packet)) {
        connection->handlers->received(connection->owner, &packet);
    }
    if (reader_left(&stream) == 0) {
        buffer_free(partial);
    } else if (is_continued) {
        buffer_consume(partial, partial->length - reader_left(&stream));
    } else {
        buffer_append(partial, stream.at, reader_left(&stream));
    }
    if (connection->socket && socket_unsent(connection->socket) > MOST_UNSENT) {
        return "the server has stopped reading";
    }
    return stream.error;
}

static void on_received(void *owner, char *bytes, size_t length) {
    Connection *connection = owner;
    if (connection->has_ended) {
        return;
    }
    if (connection->cipher) {
        cipher_decrypt(connection->cipher, bytes, length);
    }
    connection->is_in_handler = true;
    const char *error = receive(connection, bytes, length);
    if (connection->socket && error) {
        end(connection, error);
    } else if (connection->socket) {
        connection->handlers->drained(connection->owner);
    }
    leave_handler(connection);
}

static void on_opened(void *owner) {
    Connection *connection = owner;
    connection->is_open = true;
    connection->is_in_handler = true;
    connection->handlers->opened(connection->owner);
    leave_handler(connection);
}

static void on_ended(void *owner, int error) {
    Connection *connection = owner;
    connection->is_in_handler = true;
    end(connection, error == UV_EOF ? "the server closed the connection" : uv_strerror(error));
    leave_handler(connection);
}

Connection *connection_open(const char *host, int port, const ConnectionHandlers *handlers,
                            void *owner) {
    static const SocketHandlers socket_handlers = {on_opened, on_received, on_ended};
    Connection *connection = memory_new(sizeof *connection);
    connection->handlers = handlers;
    connection->owner = owner;
    connection->threshold = FRAME_UNCOMPRESSED;
    connection->socket = socket_connect(host, port, &socket_handlers, connection);
    if (!connection->socket) {
        destroy(connection);
        return NULL;
    }
    return connection;
}
