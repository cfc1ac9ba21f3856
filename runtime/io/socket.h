/* TCP: connections to any host, and a listener on the loopback address. */
#ifndef MCRUN_IO_SOCKET_H
#define MCRUN_IO_SOCKET_H

#include <stddef.h>

typedef struct Socket Socket;
typedef struct SocketListener SocketListener;

/* Called from the loop, never from inside one of the functions below. Any of them may close the
 * socket. */
typedef struct {
    void (*opened)(void *owner);
    /* The bytes are lent until it returns, and may be changed in place. */
    void (*received)(void *owner, char *bytes, size_t length);
    /* `error` is UV_EOF when the peer hung up. The owner must still close the socket. */
    void (*ended)(void *owner, int error);
} SocketHandlers;

/* Tries each address of the host in turn. NULL when the host is not even a possible name. */
Socket *socket_connect(const char *host, int port, const SocketHandlers *handlers, void *owner);
/* Hands the bytes to the system in one piece if it has room, and queues them otherwise. Before
 * `opened` and after socket_finish it does nothing. A failure shows on the reading side. */
void socket_write(Socket *socket, const void *bytes, size_t length);
size_t socket_unsent(const Socket *socket);
/* Says that nothing more will be written, once all that is queued has left. */
void socket_finish(Socket *socket);
/* Drops what is still queued. No handler is called afterwards. */
void socket_close(Socket *socket);

/* Listens on a free port, and gives it or a libuv error. `accepted` must adopt the socket. */
int socket_listen(void (*accepted)(void *owner, Socket *socket), void *owner,
                  SocketListener **listener);
/* An accepted socket is open already, so `opened` is not called. */
void socket_adopt(Socket *socket, const SocketHandlers *handlers, void *owner);
void socket_stop_listening(SocketListener *listener);

#endif
