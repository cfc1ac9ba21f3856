/* A WebSocket client, without TLS. */
#ifndef MCRUN_IO_WEBSOCKET_H
#define MCRUN_IO_WEBSOCKET_H

#include "io/websocket_codec.h"

typedef struct WebSocket WebSocket;

/* `notify` is called from the loop, and may send or close. After WEBSOCKET_ENDED the owner must
 * still close it. NULL when the host is not even a possible name. */
WebSocket *websocket_open(const WebSocketTarget *target, WebSocketNotify notify, void *owner);
/* False unless it is open and the text is within the limit. */
bool websocket_send(WebSocket *websocket, const char *text, size_t length);
/* Nothing is notified afterwards. */
void websocket_close(WebSocket *websocket);

#endif
