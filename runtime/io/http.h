/* An HTTP client for probes and models: libcurl's multi interface on the libuv loop. */
#ifndef MCRUN_IO_HTTP_H
#define MCRUN_IO_HTTP_H

#include "base/buffer.h"

#include <stdbool.h>

typedef struct HttpCall HttpCall;

typedef struct {
    const char *error; /* NULL unless the transport failed */
    long status;
    Buffer head; /* the status line and headers, as received */
    Buffer body;
} HttpReply;

typedef struct {
    const char *method;
    const char *url;
    const char **headers; /* "Name: value", ended by NULL */
    const char *body;     /* NULL for none */
    size_t body_length;
    bool is_proxied; /* it heeds the environment's proxy variables, as no other request does */
    /* Called once, perhaps before http_send returns. The reply and the call end with it. */
    void (*done)(void *owner, const HttpReply *reply);
    void *owner;
} HttpRequest;

HttpCall *http_prepare(const HttpRequest *request);
void http_send(HttpCall *call);
/* Drops a call that is not done. It has no deadline of its own. */
void http_cancel(HttpCall *call);

#endif
