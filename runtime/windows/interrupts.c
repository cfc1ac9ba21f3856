#include "io/interrupts.h"

#include <signal.h>
#include <uv.h>

static HANDLE main_thread;
static void (*nudge_hook)(void);
static void (*stop_hook)(int signal_number);

/* Runs on a thread of its own. */
static BOOL WINAPI on_console_event(DWORD event) {
    if (event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT) {
        stop_hook(event == CTRL_C_EVENT ? SIGINT : SIGTERM);
    } else {
        /* The console is closing. Windows ends us when this returns, or after five seconds. */
        stop_hook(SIGHUP);
        Sleep(INFINITE);
    }
    return TRUE;
}

void interrupts_start(void (*nudge)(void), void (*stop)(int signal_number)) {
    main_thread = OpenThread(THREAD_ALL_ACCESS, FALSE, GetCurrentThreadId());
    nudge_hook = nudge;
    stop_hook = stop;
    SetConsoleCtrlHandler(on_console_event, TRUE);
}

void interrupts_nudge(bool breaks_call) {
    if (SuspendThread(main_thread) == (DWORD)-1) {
        return;
    }
    /* Suspension is only asked for. Reading the registers waits until it has happened. */
    CONTEXT registers = {.ContextFlags = CONTEXT_INTEGER};
    if (GetThreadContext(main_thread, &registers)) {
        nudge_hook();
    }
    ResumeThread(main_thread);
    if (breaks_call) {
        CancelSynchronousIo(main_thread);
    }
}
