#include "io/http.h"

#include "base/memory.h"
#include "io/system.h"

#include <curl/curl.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

enum {
    LARGEST_REPLY = 256 * 1024 * 1024,
    LARGEST_KEPT_BUFFER = 1024 * 1024,
    /* Well under the 30 s after which the JDK's server closes an idle connection. */
    IDLE_CONNECTION_SECONDS = 4,
};

struct HttpCall {
    CURL *easy;
    struct curl_slist *headers;
    HttpReply reply;
    bool may_repeat;
    bool sent;
    void (*done)(void *owner, const HttpReply *reply);
    void *owner;
    HttpCall *next_idle;
};

/* Lives as long as its socket. libcurl lets go of a socket after every reply, and polling anew
 * for the next request would cost five system calls. */
typedef struct Watch {
    uv_poll_t poll;
    curl_socket_t socket;
    int events;
    bool is_wanted;
    bool is_connection; /* any other socket, a resolver's say, is closed without a word to us */
    bool is_connected;  /* before that, libcurl 7.88 closes a connection without a word too */
    struct Watch *next;
} Watch;

static struct {
    CURLM *multi;
    Watch *watches;
    uv_timer_t timer;
    HttpCall *idle; /* finished calls, kept for their handles and buffers */
} client;

static void empty_buffer(Buffer *buffer) {
    buffer->length = 0;
    if (buffer->capacity > LARGEST_KEPT_BUFFER) {
        buffer_free(buffer);
    }
}

void http_cancel(HttpCall *call) {
    curl_multi_remove_handle(client.multi, call->easy);
    curl_slist_free_all(call->headers);
    call->headers = NULL;
    empty_buffer(&call->reply.head);
    empty_buffer(&call->reply.body);
    call->next_idle = client.idle;
    client.idle = call;
}

/* Whether its empty line has come. Trailers may follow that. */
static bool is_whole(const Buffer *head) {
    for (size_t end = head->length; end >= 3; end--) {
        if (!memcmp(head->data + end - 3, "\n\r\n", 3) ||
            !memcmp(head->data + end - 2, "\n\n", 2)) {
            return true;
        }
    }
    return false;
}

/* libcurl does not say why it could not open a socket, so this tries to open one too. */
static const char *why_unconnected(void) {
    curl_socket_t trial = socket(AF_INET, SOCK_STREAM, 0);
    if (trial == CURL_SOCKET_BAD) {
        return uv_strerror(UV_EMFILE);
    }
    system_close_socket(trial);
    return "connection refused";
}

static const char *describe(CURLcode code, const Buffer *head) {
    /* libcurl takes a head that is cut short for a reply without a body. */
    if (code == CURLE_OK && !is_whole(head)) {
        code = CURLE_PARTIAL_FILE;
    }
    switch (code) {
    case CURLE_OK:
        return NULL;
    case CURLE_COULDNT_CONNECT:
        return why_unconnected();
    case CURLE_UNSUPPORTED_PROTOCOL:
    case CURLE_WEIRD_SERVER_REPLY:
        return "the reply is not HTTP";
    case CURLE_GOT_NOTHING:
    case CURLE_ABORTED_BY_CALLBACK:
        return "the connection closed without a reply";
    case CURLE_PARTIAL_FILE:
        return "the connection closed in the middle of the reply";
    case CURLE_WRITE_ERROR:
        return "the reply is larger than 256 MB";
    default:
        return curl_easy_strerror(code);
    }
}

static void drive(curl_socket_t socket, int events) {
    int count = 0;
    curl_multi_socket_action(client.multi, socket, events, &count);
    for (CURLMsg *message; (message = curl_multi_info_read(client.multi, &count));) {
        char *private_data = NULL;
        curl_easy_getinfo(message->easy_handle, CURLINFO_PRIVATE, &private_data);
        HttpCall *call = (HttpCall *)private_data;
        curl_easy_getinfo(call->easy, CURLINFO_RESPONSE_CODE, &call->reply.status);
        call->reply.error = describe(message->data.result, &call->reply.head);
        call->done(call->owner, &call->reply);
        http_cancel(call);
    }
}

static void on_timer(uv_timer_t *timer) {
    (void)timer;
    drive(CURL_SOCKET_TIMEOUT, 0);
}

static int set_timer(CURLM *multi, long milliseconds, void *unused) {
    (void)multi;
    (void)unused;
    if (milliseconds < 0) {
        uv_timer_stop(&client.timer);
    } else {
        uv_timer_start(&client.timer, on_timer, (uint64_t)milliseconds, 0);
    }
    return 0;
}

static void on_socket_ready(uv_poll_t *poll, int status, int events) {
    Watch *watch = (Watch *)poll;
    if (!watch->is_wanted) {
        uv_poll_stop(poll);
        watch->events = 0;
        return;
    }
    if (status < 0) {
        watch->events = 0; /* libuv has stopped polling; libcurl finds the error itself */
        events = UV_READABLE | UV_WRITABLE;
    }
    drive(watch->socket, (events & UV_READABLE ? CURL_CSELECT_IN : 0) |
                             (events & UV_WRITABLE ? CURL_CSELECT_OUT : 0));
}

static Watch **find_watch(curl_socket_t socket) {
    Watch **link = &client.watches;
    while (*link && (*link)->socket != socket) {
        link = &(*link)->next;
    }
    return link;
}

static void free_watch(uv_handle_t *handle) {
    free(handle);
}

static Watch *add_watch(curl_socket_t socket) {
    Watch *watch = memory_new(sizeof *watch);
    watch->socket = socket;
    watch->next = client.watches;
    uv_poll_init_socket(uv_default_loop(), &watch->poll, socket);
    return client.watches = watch;
}

static void drop_watch(Watch **link) {
    Watch *watch = *link;
    if (watch) {
        *link = watch->next;
        uv_close((uv_handle_t *)&watch->poll, free_watch);
    }
}

static int on_connection_opened(void *unused, curl_socket_t socket, curlsocktype purpose) {
    (void)unused;
    (void)purpose;
    system_keep_socket(socket);
    drop_watch(find_watch(socket));
    add_watch(socket)->is_connection = true;
    return CURL_SOCKOPT_OK;
}

static int close_connection(void *unused, curl_socket_t socket) {
    (void)unused;
    drop_watch(find_watch(socket));
    return system_close_socket(socket);
}

static int watch_socket(CURL *easy, curl_socket_t socket, int what, void *unused, void *assigned) {
    (void)easy;
    (void)unused;
    (void)assigned;
    Watch **link = find_watch(socket);
    if (what == CURL_POLL_REMOVE) {
        if (*link && (*link)->is_connected) {
            (*link)->is_wanted = false;
        } else {
            drop_watch(link);
        }
        return 0;
    }
    Watch *watch = *link ? *link : add_watch(socket);
    int events = (what & CURL_POLL_IN ? UV_READABLE : 0) | (what & CURL_POLL_OUT ? UV_WRITABLE : 0);
    if (events & UV_READABLE) {
        /* The JDK's server writes head and body apart and holds the body until the head is
         * acknowledged, which a delayed ACK stretches to 44 ms. */
        system_acknowledge_at_once(socket);
        watch->is_connected = watch->is_connection;
    }
    if (events != watch->events) {
        uv_poll_start(&watch->poll, events, on_socket_ready);
    }
    watch->events = events;
    watch->is_wanted = true;
    return 0;
}

static void start_client(void) {
    curl_global_init(CURL_GLOBAL_DEFAULT);
    uv_timer_init(uv_default_loop(), &client.timer);
    client.multi = curl_multi_init();
    curl_multi_setopt(client.multi, CURLMOPT_SOCKETFUNCTION, watch_socket);
    curl_multi_setopt(client.multi, CURLMOPT_TIMERFUNCTION, set_timer);
}

static size_t collect(char *bytes, size_t size, size_t count, void *target) {
    Buffer *buffer = target;
    if (buffer->length + size * count > LARGEST_REPLY) {
        return 0;
    }
    buffer_append(buffer, bytes, size * count);
    return size * count;
}

/* libcurl sends a request again when a reused connection closes without a reply. The game may
 * have run it by then, and a command must not run twice. */
// NOLINTNEXTLINE(readability-non-const-parameter): the signature is libcurl's
static int refuse_repeat(void *context, char *remote, char *local, int remote_port,
                         int local_port) {
    (void)remote;
    (void)local;
    (void)remote_port;
    (void)local_port;
    HttpCall *call = context;
    bool allowed = call->may_repeat || !call->sent;
    call->sent = true;
    return allowed ? CURL_PREREQFUNC_OK : CURL_PREREQFUNC_ABORT;
}

static HttpCall *new_call(void) {
    HttpCall *call = memory_new(sizeof *call);
    CURL *easy = call->easy = curl_easy_init();
    curl_easy_setopt(easy, CURLOPT_PRIVATE, call);
    const char *authorities = getenv("SSL_CERT_FILE");
    if (authorities && *authorities) {
        curl_easy_setopt(easy, CURLOPT_CAINFO, authorities);
    }
    curl_easy_setopt(easy, CURLOPT_PROTOCOLS_STR, "http,https");
    curl_easy_setopt(easy, CURLOPT_HTTP_VERSION, (long)CURL_HTTP_VERSION_1_1);
    curl_easy_setopt(easy, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(easy, CURLOPT_MAXAGE_CONN, (long)IDLE_CONNECTION_SECONDS);
    curl_easy_setopt(easy, CURLOPT_HEADERFUNCTION, collect);
    curl_easy_setopt(easy, CURLOPT_HEADERDATA, &call->reply.head);
    curl_easy_setopt(easy, CURLOPT_WRITEFUNCTION, collect);
    curl_easy_setopt(easy, CURLOPT_WRITEDATA, &call->reply.body);
    curl_easy_setopt(easy, CURLOPT_SOCKOPTFUNCTION, on_connection_opened);
    curl_easy_setopt(easy, CURLOPT_CLOSESOCKETFUNCTION, close_connection);
    curl_easy_setopt(easy, CURLOPT_PREREQFUNCTION, refuse_repeat);
    curl_easy_setopt(easy, CURLOPT_PREREQDATA, call);
    /* Otherwise only a fresh connection escapes the stall that watch_socket describes. */
    curl_easy_setopt(easy, CURLOPT_FORBID_REUSE, (long)!SYSTEM_CAN_ACKNOWLEDGE_AT_ONCE);
    return call;
}

static HttpCall *take_call(void) {
    if (!client.multi) {
        start_client();
    }
    HttpCall *call = client.idle ? client.idle : new_call();
    client.idle = call->next_idle;
    return call;
}

HttpCall *http_prepare(const HttpRequest *request) {
    HttpCall *call = take_call();
    call->done = request->done;
    call->owner = request->owner;
    call->sent = false;
    call->may_repeat = strcmp(request->method, "GET") == 0;

    CURL *easy = call->easy;
    curl_easy_setopt(easy, CURLOPT_PROXY, request->is_proxied ? NULL : "");
    curl_easy_setopt(easy, CURLOPT_HTTPGET, 1L);
    if (request->body) {
        curl_easy_setopt(easy, CURLOPT_POSTFIELDSIZE_LARGE, (curl_off_t)request->body_length);
        curl_easy_setopt(easy, CURLOPT_COPYPOSTFIELDS, request->body);
        /* libcurl would wait a second for leave to send a large body. */
        call->headers = curl_slist_append(call->headers, "Expect:");
    }
    if (strcmp(request->method, "HEAD") == 0) {
        curl_easy_setopt(easy, CURLOPT_NOBODY, 1L);
    }
    for (const char **header = request->headers; *header; header++) {
        call->headers = curl_slist_append(call->headers, *header);
    }
    curl_easy_setopt(easy, CURLOPT_HTTPHEADER, call->headers);
    curl_easy_setopt(easy, CURLOPT_CUSTOMREQUEST, request->method);
    curl_easy_setopt(easy, CURLOPT_URL, request->url);
    return call;
}

void http_send(HttpCall *call) {
    curl_multi_add_handle(client.multi, call->easy);
    drive(CURL_SOCKET_TIMEOUT, 0);
}
