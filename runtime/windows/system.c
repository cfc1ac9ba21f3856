/* mcrun.manifest makes UTF-8 the code page of the process, so the "A" functions of Windows take
 * our strings as they are, here and in the other files of this folder. */
#include "io/system.h"

#include "base/exit.h"
#include "windows/command_line.h"
#include "windows/console.h"

#include <fcntl.h>
#include <io.h>
#include <mmsystem.h>
#include <mstcpip.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_PATH = 32 * 1024,
    /* With pauses that double, a second in all. */
    MOST_ATTEMPTS = 10,
};

static void prepare_stream(FILE *stream, const char *mode) {
    if (uv_guess_handle(fileno(stream)) == UV_UNKNOWN_HANDLE && !freopen("NUL", mode, stream)) {
        return;
    }
    setmode(fileno(stream), O_BINARY);
}

void system_start(void) {
    if (GetACP() != CP_UTF8) {
        fputs("mcrun: this needs Windows 10 of 2019 (version 1903) or later\n", stderr);
        exit(EXIT_ERROR);
    }
    _fmode = O_BINARY;
    prepare_stream(stdin, "r");
    prepare_stream(stdout, "w");
    prepare_stream(stderr, "w");
    /* Or whoever reads our output would wait for the end of everything that we start. */
    uv_disable_stdio_inheritance();
    console_start();
    /* Or every wait would be rounded up to 16 ms, a third of a tick. */
    timeBeginPeriod(1);
}

const char *system_own_binary(void) {
    static char path[LONGEST_PATH];
    size_t size = sizeof path;
    uv_exepath(path, &size);
    return path;
}

void system_tidy_path(char *path) {
    for (char *at = strchr(path, '\\'); at; at = strchr(at, '\\')) {
        *at = '/';
    }
}

/* Not libuv's call, which hands down handles and stays in the job of whoever started mcrun. */
int system_detach(const char **command) {
    CommandLine line;
    DWORD error = command_line_make(&line, command);
    char folder[MAX_PATH];
    GetSystemDirectoryA(folder, sizeof folder);
    STARTUPINFOA startup = {.cb = sizeof startup};
    PROCESS_INFORMATION started;
    DWORD flags = DETACHED_PROCESS | CREATE_NEW_PROCESS_GROUP | CREATE_BREAKAWAY_FROM_JOB;
    while (!error && !CreateProcessA(line.program, line.text.data, NULL, NULL, FALSE, flags, NULL,
                                     folder, &startup, &started)) {
        /* A job may forbid leaving it, as a guardian's does. */
        error = flags & CREATE_BREAKAWAY_FROM_JOB ? 0 : GetLastError();
        flags &= ~(DWORD)CREATE_BREAKAWAY_FROM_JOB;
    }
    command_line_free(&line);
    if (error) {
        return uv_translate_sys_error((int)error);
    }
    CloseHandle(started.hThread);
    CloseHandle(started.hProcess);
    return 0;
}

/* A symbolic link takes a privilege. And through any link a running game would lock the user's jar
 * against the next build. */
int system_link_file(const char *original, const char *link) {
    (void)original;
    (void)link;
    return UV_ENOTSUP;
}

/* A file stays in use for a moment after its process has ended, or while a virus scanner reads it.
 */
bool system_retries(int result, int attempts) {
    bool is_in_use = result == UV_EBUSY || result == UV_EPERM || result == UV_ENOTEMPTY;
    if (!is_in_use || attempts >= MOST_ATTEMPTS) {
        return false;
    }
    Sleep(1U << attempts);
    return true;
}

size_t system_read_waiting(uv_pipe_t *pipe, char *bytes, size_t size) {
    HANDLE handle = NULL;
    DWORD length = 0;
    if (uv_fileno((uv_handle_t *)pipe, &handle) != 0 ||
        !PeekNamedPipe(handle, NULL, 0, NULL, &length, NULL) || length == 0) {
        return 0;
    }
    return ReadFile(handle, bytes, length < size ? length : (DWORD)size, &length, NULL) ? length
                                                                                        : 0;
}

void system_keep_socket(uv_os_sock_t socket) {
    SetHandleInformation((HANDLE)socket, HANDLE_FLAG_INHERIT, 0);
}

int system_close_socket(uv_os_sock_t socket) {
    return closesocket(socket);
}

const bool SYSTEM_CAN_ACKNOWLEDGE_AT_ONCE = true;

void system_acknowledge_at_once(uv_os_sock_t socket) {
    TCP_ACK_FREQUENCY_PARAMETERS every_packet = {1};
    DWORD unused = 0;
    WSAIoctl(socket, SIO_TCP_SET_ACK_FREQUENCY, &every_packet, sizeof every_packet, NULL, 0,
             &unused, NULL, NULL);
}
