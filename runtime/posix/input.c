#include "io/input.h"

#include <errno.h>
#include <fcntl.h>
#include <stdbool.h>
#include <unistd.h>
#include <uv.h>

enum {
    CHUNK_BYTES = 64 * 1024
};

static uv_poll_t watcher;
static bool is_watchable;
static InputCallback reader;

static void deliver(void) {
    static char bytes[CHUNK_BYTES];
    ssize_t length = 0;
    do {
        length = read(STDIN_FILENO, bytes, sizeof bytes);
    } while (length < 0 && errno == EINTR);
    reader(bytes, length > 0 ? (size_t)length : 0);
}

static void on_readable(uv_poll_t *handle, int status, int events) {
    (void)status;
    (void)events;
    uv_poll_stop(handle);
    deliver();
}

/* libuv makes the descriptor non-blocking, which standard output and the shell would share. */
static bool watch(void) {
    int flags = fcntl(STDIN_FILENO, F_GETFL);
    int error = uv_poll_init(uv_default_loop(), &watcher, STDIN_FILENO);
    fcntl(STDIN_FILENO, F_SETFL, flags);
    return error == 0;
}

void input_read(InputCallback callback) {
    reader = callback;
    is_watchable = is_watchable || watch();
    if (is_watchable) {
        uv_poll_start(&watcher, UV_READABLE, on_readable);
    } else {
        deliver();
    }
}

void input_cancel(void) {
    if (is_watchable) {
        uv_poll_stop(&watcher);
    }
}
