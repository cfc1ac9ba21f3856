#include "io/input.h"

#include "windows/console.h"

#include <io.h>

enum {
    CHUNK_BYTES = 64 * 1024
};

static char chunk[CHUNK_BYTES];
static InputCallback reader; /* NULL while nobody asks */

/* Windows cannot wait for a pipe without reading it. So a thread reads, and what it gets after a
 * cancellation waits here for the next reader. */
static struct {
    bool is_started;
    uv_sem_t wanted;
    uv_async_t arrival;
    enum {
        IDLE,
        READING,
        ARRIVED
    } phase;
    size_t length;
} pipe_in;

static void deliver(size_t length) {
    InputCallback callback = reader;
    reader = NULL;
    callback(chunk, length);
}

static size_t read_chunk(void) {
    DWORD length = 0;
    HANDLE handle = uv_get_osfhandle(fileno(stdin));
    /* An empty write to a pipe arrives as such, and is not its end. */
    while (ReadFile(handle, chunk, sizeof chunk, &length, NULL) && length == 0 &&
           GetFileType(handle) == FILE_TYPE_PIPE) {
    }
    return length;
}

static void read_when_wanted(void *unused) {
    (void)unused;
    for (;;) {
        uv_sem_wait(&pipe_in.wanted);
        pipe_in.length = read_chunk();
        uv_async_send(&pipe_in.arrival);
    }
}

static void on_arrival(uv_async_t *arrival) {
    (void)arrival;
    pipe_in.phase = reader ? IDLE : ARRIVED;
    if (reader) {
        deliver(pipe_in.length);
    }
}

static void read_pipe(void) {
    if (!pipe_in.is_started) {
        pipe_in.is_started = true;
        uv_sem_init(&pipe_in.wanted, 0);
        uv_async_init(uv_default_loop(), &pipe_in.arrival, on_arrival);
        uv_thread_t thread;
        uv_thread_create(&thread, read_when_wanted, NULL);
    }
    if (pipe_in.phase == ARRIVED) {
        on_arrival(NULL);
    } else if (pipe_in.phase == IDLE) {
        pipe_in.phase = READING;
        uv_sem_post(&pipe_in.wanted);
    }
}

static void lend_chunk(uv_handle_t *handle, size_t suggested, uv_buf_t *space) {
    (void)handle;
    (void)suggested;
    *space = uv_buf_init(chunk, sizeof chunk);
}

static void on_keys(uv_stream_t *keyboard, ssize_t length, const uv_buf_t *space) {
    (void)space;
    if (length != 0) {
        uv_read_stop(keyboard);
        deliver(length > 0 ? (size_t)length : 0);
    }
}

void input_read(InputCallback callback) {
    reader = callback;
    if (console_keyboard()) {
        uv_read_start((uv_stream_t *)console_keyboard(), lend_chunk, on_keys);
    } else if (uv_guess_handle(fileno(stdin)) == UV_NAMED_PIPE) {
        read_pipe();
    } else {
        deliver(read_chunk());
    }
}

void input_cancel(void) {
    reader = NULL;
    if (console_keyboard()) {
        uv_read_stop((uv_stream_t *)console_keyboard());
    }
}
