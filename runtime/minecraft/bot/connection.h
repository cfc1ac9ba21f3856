/* A TCP connection that carries whole packets. */
#ifndef MCRUN_MINECRAFT_BOT_CONNECTION_H
#define MCRUN_MINECRAFT_BOT_CONNECTION_H

#include "minecraft/wire/cipher.h"
#include "minecraft/wire/reader.h"

typedef struct Connection Connection;

/* Called from the loop, never from inside one of the functions below. Any of them may close the
 * connection. */
typedef struct {
    void (*opened)(void *owner);
    void (*received)(void *owner, Reader *packet);
    /* After the last packet of each read. */
    void (*drained)(void *owner);
    /* The owner must still close the connection. */
    void (*ended)(void *owner, const char *why);
} ConnectionHandlers;

/* Tries each address of the host in turn. NULL when the host is not even a possible name. */
Connection *connection_open(const char *host, int port, const ConnectionHandlers *handlers,
                            void *owner);
/* No handler is called afterwards. */
void connection_close(Connection *connection);

void connection_compress(Connection *connection, int threshold);
/* Takes over the cipher. It applies to what is queued from now on, and from the next read. */
void connection_encrypt(Connection *connection, Cipher *cipher);
/* Queues a packet. What a handler queues is flushed when it returns. */
void connection_send(Connection *connection, const void *packet, size_t length);
void connection_flush(Connection *connection);
/* While it is held nothing is flushed, and afterwards all leaves in one write. */
void connection_hold(Connection *connection, bool is_held);
/* Flushes and says that nothing more will come, to which a server replies by hanging up. */
void connection_finish(Connection *connection);

#endif
