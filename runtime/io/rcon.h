/* An RCON client that keeps to what Minecraft's server can take: one write for each packet, and
 * one packet at a time, since the server hangs up on a read that holds anything else. */
#ifndef MCRUN_IO_RCON_H
#define MCRUN_IO_RCON_H

#include "base/buffer.h"

#include <stdbool.h>

enum {
    /* Of a command or a password. The server reads 1460 bytes, framing included. */
    RCON_LONGEST_REQUEST = 1446
};

typedef struct Rcon Rcon;

typedef enum {
    RCON_READY,   /* the password was accepted */
    RCON_REPLIED, /* with the whole reply */
    RCON_ENDED,   /* with what had come of a reply, and why; the owner must still close it */
} RconEvent;

/* Called from the loop. It may send or close, after which `reply` is no longer valid. */
typedef void (*RconNotify)(void *owner, RconEvent event, const Buffer *reply, const char *why);

/* NULL when the host is not even a possible name. The password must not be too long. */
Rcon *rcon_open(const char *host, int port, const char *password, RconNotify notify, void *owner);
/* False unless the command fits, and the last event was RCON_READY or RCON_REPLIED. */
bool rcon_send(Rcon *rcon, const char *command);
void rcon_close(Rcon *rcon);

#endif
