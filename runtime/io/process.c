#include "io/process.h"

#include "base/buffer.h"
#include "base/memory.h"
#include "io/guardian.h"
#include "io/system.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <uv.h>

enum {
    /* libuv reads 32 times in a row, and a flood must not keep the loop from its other work. */
    READ_SIZE = 16 * 1024,
    /* Together more than a pipe holds, yet an end to what a chatty grandchild adds. */
    DRAIN_READS = 128,
    OWN_ARGUMENTS = 3,
};

struct Process {
    uv_process_t guardian;
    uv_pipe_t link;
    uv_pipe_t input;
    uv_pipe_t output;
    int open_handles;
    int pending_writes;
    bool input_ending;
    bool exit_reported;
    Buffer reports;
    void (*notify)(void *owner, ProcessEvent event, int value, const char *bytes);
    void *owner;
};

typedef struct {
    uv_write_t request;
    char bytes[];
} Write;

static char read_space[READ_SIZE];

static void notify(Process *process, ProcessEvent event, int value) {
    process->notify(process->owner, event, value, read_space);
}

static void on_closed(uv_handle_t *handle) {
    Process *process = handle->data;
    if (--process->open_handles > 0) {
        return;
    }
    if (process->notify) {
        notify(process, PROCESS_GONE, 0);
    }
    buffer_free(&process->reports);
    free(process);
}

static void close_handle(void *handle) {
    if (!uv_is_closing(handle)) {
        uv_close(handle, on_closed);
    }
}

static void lend_read_space(uv_handle_t *handle, size_t suggested, uv_buf_t *space) {
    (void)handle;
    (void)suggested;
    *space = uv_buf_init(read_space, sizeof read_space);
}

static void on_output(uv_stream_t *stream, ssize_t length, const uv_buf_t *space) {
    (void)space;
    if (length > 0) {
        notify(stream->data, PROCESS_OUTPUT, (int)length);
    } else if (length < 0) {
        close_handle(stream);
    }
}

/* Takes what is in the pipe now. Waiting for its end would hang on a grandchild that holds it. */
static void drain_output(Process *process) {
    for (int i = 0; i < DRAIN_READS; i++) {
        size_t length = system_read_waiting(&process->output, read_space, sizeof read_space);
        if (length == 0) {
            return;
        }
        notify(process, PROCESS_OUTPUT, (int)length);
    }
}

static void report_exit(Process *process, ProcessEvent event, int value) {
    if (!process->exit_reported) {
        process->exit_reported = true;
        drain_output(process);
        notify(process, event, value);
    }
}

static void take_report(Process *process, GuardianReport report) {
    switch (report.kind) {
    case GUARDIAN_STARTED:
        notify(process, PROCESS_STARTED, report.value);
        break;
    case GUARDIAN_PAUSED:
        notify(process, PROCESS_PAUSED, 0);
        break;
    case GUARDIAN_FAILED:
        report_exit(process, PROCESS_FAILED, uv_translate_sys_error(report.value));
        break;
    case GUARDIAN_EXITED:
        report_exit(process, PROCESS_EXITED, report.value);
        break;
    case GUARDIAN_SIGNALED:
        report_exit(process, PROCESS_SIGNALED, report.value);
        break;
    }
}

static void close_pipes(Process *process) {
    close_handle(&process->link);
    close_handle(&process->input);
    close_handle(&process->output);
}

static void on_link(uv_stream_t *stream, ssize_t length, const uv_buf_t *space) {
    Process *process = stream->data;
    if (length < 0) {
        drain_output(process);
        /* Has an effect only when someone killed the guardian itself. */
        report_exit(process, PROCESS_SIGNALED, SIGKILL);
        close_pipes(process);
        return;
    }
    buffer_append(&process->reports, space->base, (size_t)length);
    while (process->reports.length >= sizeof(GuardianReport)) {
        GuardianReport report;
        memcpy(&report, process->reports.data, sizeof report);
        buffer_consume(&process->reports, sizeof report);
        take_report(process, report);
    }
}

static void on_guardian_exit(uv_process_t *guardian, int64_t status, int signal_number) {
    (void)status;
    (void)signal_number;
    close_handle(guardian);
}

static char **guardian_command(const ProcessOptions *options) {
    size_t count = 0;
    while (options->command[count]) {
        count++;
    }
    const char **command = memory_new((OWN_ARGUMENTS + count + 1) * sizeof(char *));
    command[0] = "guardian";
    command[1] = GUARDIAN_OPTION;
    command[2] = options->scratch ? options->scratch : "";
    memcpy(command + OWN_ARGUMENTS, options->command, count * sizeof(char *));
    return (char **)command;
}

static int start_guardian(Process *process, const ProcessOptions *options, int input, int output) {
    uv_stdio_container_t stdio[] = {
        {.flags = UV_INHERIT_FD, .data.fd = input},
        {.flags = UV_INHERIT_FD, .data.fd = output},
        {.flags = UV_INHERIT_FD, .data.fd = options->inherit_stderr ? STDERR_FILENO : output},
        [GUARDIAN_LINK] = {.flags = UV_CREATE_PIPE | UV_READABLE_PIPE | UV_WRITABLE_PIPE |
                                    UV_NONBLOCK_PIPE,
                           .data.stream = (uv_stream_t *)&process->link},
    };
    uv_process_options_t spawn = {
        .file = system_own_binary(),
        .args = guardian_command(options),
        .env = (char **)options->environment,
        .cwd = options->folder,
        /* A session of its own: Ctrl-C reaches mcrun alone, which then stops things in order. */
        .flags = UV_PROCESS_DETACHED,
        .stdio = stdio,
        .stdio_count = COUNT_OF(stdio),
        .exit_cb = on_guardian_exit,
    };
    process->open_handles++;
    int error = uv_spawn(uv_default_loop(), &process->guardian, &spawn);
    process->guardian.data = process;
    free(spawn.args);
    if (error) {
        close_handle(&process->guardian);
    }
    return error;
}

static void init_pipe(Process *process, uv_pipe_t *pipe) {
    uv_pipe_init(uv_default_loop(), pipe, 0);
    pipe->data = process;
    process->open_handles++;
}

/* A true pipe, not libuv's socket pair, on which `> /dev/stdout` fails. Gives the child's end. */
static int open_pipe(uv_pipe_t *ours, int our_end) {
    uv_file ends[2];
    int error = uv_pipe(ends, our_end ? 0 : UV_NONBLOCK_PIPE, our_end ? UV_NONBLOCK_PIPE : 0);
    if (error) {
        return error;
    }
    uv_pipe_open(ours, ends[our_end]);
    return ends[1 - our_end];
}

int process_start(const ProcessOptions *options, Process **started) {
    Process *process = memory_new(sizeof *process);
    init_pipe(process, &process->link);
    init_pipe(process, &process->input);
    init_pipe(process, &process->output);

    int input = open_pipe(&process->input, 1);
    int output = input < 0 ? input : open_pipe(&process->output, 0);
    int error = output < 0 ? output : start_guardian(process, options, input, output);
    if (input >= 0) {
        close(input);
    }
    if (output >= 0) {
        close(output);
    }
    if (error) {
        close_pipes(process);
        return error;
    }
    process->notify = options->notify;
    process->owner = options->owner;
    uv_read_start((uv_stream_t *)&process->link, lend_read_space, on_link);
    uv_read_start((uv_stream_t *)&process->output, lend_read_space, on_output);
    *started = process;
    return 0;
}

static void end_input_if_written(Process *process) {
    if (process->input_ending && process->pending_writes == 0) {
        close_handle(&process->input);
    }
}

static void on_written(uv_write_t *request, int status) {
    (void)status; /* a child that closed its input is no error of ours */
    Process *process = request->handle->data;
    process->pending_writes--;
    end_input_if_written(process);
    free(request);
}

static void send_copy(Process *process, uv_pipe_t *pipe, const void *bytes, size_t length) {
    if (uv_is_closing((uv_handle_t *)pipe)) {
        return;
    }
    Write *write = memory_new(sizeof *write + length);
    uv_buf_t content = uv_buf_init(memcpy(write->bytes, bytes, length), (unsigned)length);
    if (uv_write(&write->request, (uv_stream_t *)pipe, &content, 1, on_written) == 0) {
        process->pending_writes++;
    } else {
        free(write);
    }
}

void process_write(Process *process, const char *bytes, size_t length) {
    send_copy(process, &process->input, bytes, length);
}

void process_end_input(Process *process) {
    process->input_ending = true;
    end_input_if_written(process);
}

static void send_order(Process *process, unsigned char order) {
    send_copy(process, &process->link, &order, 1);
}

void process_signal(Process *process, ProcessSignal signal) {
    send_order(process, (unsigned char)signal);
}

void process_linger(Process *process) {
    send_order(process, GUARDIAN_LINGER);
}
