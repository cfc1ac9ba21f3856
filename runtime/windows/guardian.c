/* The child and all that it starts are in a job, which none of them can leave, and which Windows
 * ends if the guardian is killed too.
 *
 * They get a hidden console of their own. So Ctrl-C reaches mcrun alone, which then stops things in
 * order, and a Ctrl-C on that console stands for SIGINT and SIGTERM: a JVM runs its shutdown hooks.
 * Only a child that writes its errors to mcrun's console shares it, and gets Ctrl-Break instead. */
#include "io/guardian.h"

#include "base/memory.h"
#include "io/files.h"
#include "io/process.h"
#include "windows/command_line.h"

#include <io.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    SWEEP_MS = 10,
    /* Between two looks at what the child has left running. */
    IDLE_MS = 50,
    MOST_MEMBERS = 4096,
};

typedef struct {
    HANDLE job;
    HANDLE child; /* NULL once its exit is reported */
    DWORD group;  /* the child's id if it shares mcrun's console, else 0 */
    HANDLE link;  /* NULL once mcrun is gone */
    OVERLAPPED reading;
    unsigned char order;
    bool lingers;
    int last_signal;
    uint64_t kill_time; /* 0 until an end is ordered */
} Guardian;

typedef struct {
    DWORD assigned;
    DWORD count;
    ULONG_PTR ids[MOST_MEMBERS];
} Members;

LONG NTAPI NtSuspendProcess(HANDLE process);
LONG NTAPI NtResumeProcess(HANDLE process);

static const Members *members_of(const Guardian *guardian) {
    static Members members;
    members.count = 0;
    QueryInformationJobObject(guardian->job, JobObjectBasicProcessIdList, &members, sizeof members,
                              NULL);
    return &members;
}

static void report(const Guardian *guardian, int kind, int value) {
    GuardianReport message = {kind, value};
    OVERLAPPED writing = {.hEvent = CreateEventA(NULL, TRUE, FALSE, NULL)};
    DWORD written = 0;
    if (guardian->link && !WriteFile(guardian->link, &message, sizeof message, NULL, &writing) &&
        GetLastError() == ERROR_IO_PENDING) {
        GetOverlappedResult(guardian->link, &writing, &written, TRUE);
    }
    CloseHandle(writing.hEvent);
}

/* The child's, while it lives: a descendant may have made another. */
static bool join_console(const Guardian *guardian) {
    if (guardian->child) {
        return AttachConsole(GetProcessId(guardian->child));
    }
    /* On mcrun's console a group without its leader would stand for everyone, mcrun included. */
    const Members *members = members_of(guardian);
    for (DWORD i = 0; i < members->count && !guardian->group; i++) {
        if (AttachConsole((DWORD)members->ids[i])) {
            return true;
        }
    }
    return false;
}

static void interrupt(Guardian *guardian, int signal_number) {
    guardian->last_signal = signal_number;
    if (join_console(guardian)) {
        SetConsoleCtrlHandler(NULL, TRUE); /* deaf to its own Ctrl-C */
        GenerateConsoleCtrlEvent(guardian->group ? CTRL_BREAK_EVENT : CTRL_C_EVENT,
                                 guardian->group);
        FreeConsole();
    }
}

static void for_each_member(const Guardian *guardian, LONG(NTAPI *act)(HANDLE process)) {
    const Members *members = members_of(guardian);
    for (DWORD i = 0; i < members->count; i++) {
        DWORD rights = PROCESS_SUSPEND_RESUME | PROCESS_QUERY_INFORMATION;
        HANDLE process = OpenProcess(rights, FALSE, (DWORD)members->ids[i]);
        BOOL is_ours = FALSE; /* its id may have gone to a stranger by now */
        if (process && IsProcessInJob(process, guardian->job, &is_ours) && is_ours) {
            act(process);
        }
        CloseHandle(process);
    }
}

static void obey(Guardian *guardian) {
    switch (guardian->order) {
    case GUARDIAN_LINGER:
        guardian->lingers = true;
        break;
    case SIGNAL_KILL:
        guardian->kill_time = uv_hrtime();
        break;
    case SIGNAL_STOP:
        for_each_member(guardian, NtSuspendProcess);
        report(guardian, GUARDIAN_PAUSED, 0);
        break;
    case SIGNAL_CONT:
        for_each_member(guardian, NtResumeProcess);
        break;
    default:
        interrupt(guardian, guardian->order == SIGNAL_INT ? SIGINT : SIGTERM);
    }
}

static void lose_link(Guardian *guardian) {
    guardian->link = NULL;
    guardian->kill_time = guardian_kill_time(guardian->lingers);
    if (!guardian->lingers) {
        interrupt(guardian, SIGTERM);
    }
}

static void ask_for_order(Guardian *guardian) {
    if (!ReadFile(guardian->link, &guardian->order, 1, NULL, &guardian->reading) &&
        GetLastError() != ERROR_IO_PENDING) {
        lose_link(guardian);
    }
}

static void take_order(Guardian *guardian) {
    DWORD length = 0;
    if (GetOverlappedResult(guardian->link, &guardian->reading, &length, FALSE) && length == 1) {
        obey(guardian);
        ask_for_order(guardian);
    } else {
        lose_link(guardian);
    }
}

/* Whoever is ended by a Ctrl-C, or with the job, has the code for Ctrl-C. */
static void report_exit(Guardian *guardian) {
    DWORD code = 0;
    GetExitCodeProcess(guardian->child, &code);
    CloseHandle(guardian->child);
    guardian->child = NULL;
    if (code == STATUS_CONTROL_C_EXIT && guardian->last_signal) {
        report(guardian, GUARDIAN_SIGNALED, guardian->last_signal);
    } else {
        report(guardian, GUARDIAN_EXITED, (int)code);
    }
}

static void wait_for_news(Guardian *guardian, DWORD milliseconds) {
    HANDLE awaited[2];
    DWORD count = 0;
    if (guardian->link) {
        awaited[count++] = guardian->reading.hEvent;
    }
    if (guardian->child) {
        awaited[count++] = guardian->child;
    }
    if (count == 0) {
        Sleep(milliseconds);
        return;
    }
    DWORD index = WaitForMultipleObjects(count, awaited, FALSE, milliseconds) - WAIT_OBJECT_0;
    if (index < count && awaited[index] == guardian->child) {
        report_exit(guardian);
    } else if (index < count) {
        take_order(guardian);
    }
}

static void guard(Guardian *guardian) {
    ask_for_order(guardian);
    while (guardian->child || members_of(guardian)->count > 0) {
        if (guardian->kill_time && uv_hrtime() >= guardian->kill_time) {
            guardian->last_signal = SIGKILL;
            TerminateJobObject(guardian->job, STATUS_CONTROL_C_EXIT);
        }
        wait_for_news(guardian, guardian->kill_time ? SWEEP_MS
                                : guardian->child   ? INFINITE
                                                    : IDLE_MS);
    }
    /* The child may have ended because mcrun has. */
    wait_for_news(guardian, 0);
}

/* Gives whether the stream is mcrun's console, which the guardian has then joined. */
static bool join_console_of(HANDLE stream) {
    DWORD mode = 0;
    if (GetFileType(stream) == FILE_TYPE_PIPE || !AttachConsole(ATTACH_PARENT_PROCESS)) {
        return false;
    }
    return GetConsoleMode(stream, &mode) || !FreeConsole();
}

/* The child gets its three streams and no other handle, and is in the job before it runs. */
static DWORD start_child(Guardian *guardian, const CommandLine *line) {
    HANDLE streams[GUARDIAN_LINK];
    for (int i = 0; i < GUARDIAN_LINK; i++) {
        streams[i] = uv_get_osfhandle(i);
    }
    STARTUPINFOEXA startup = {
        .StartupInfo = {.cb = sizeof startup,
                        .dwFlags = STARTF_USESTDHANDLES,
                        .hStdInput = streams[0],
                        .hStdOutput = streams[1],
                        .hStdError = streams[2]},
    };
    SIZE_T size = 0;
    InitializeProcThreadAttributeList(NULL, 2, 0, &size);
    startup.lpAttributeList = memory_new(size);
    InitializeProcThreadAttributeList(startup.lpAttributeList, 2, 0, &size);
    UpdateProcThreadAttribute(startup.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                              streams, sizeof streams, NULL, NULL);
    UpdateProcThreadAttribute(startup.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_JOB_LIST,
                              (void *)&guardian->job, sizeof guardian->job, NULL, NULL);

    bool shares_console = join_console_of(streams[2]);
    DWORD flags = shares_console ? CREATE_NEW_PROCESS_GROUP : CREATE_NO_WINDOW;
    /* The guardian was started deaf to Ctrl-C, which the child would inherit. */
    SetConsoleCtrlHandler(NULL, shares_console);
    PROCESS_INFORMATION started;
    if (!CreateProcessA(line->program, line->text.data, NULL, NULL, TRUE,
                        flags | EXTENDED_STARTUPINFO_PRESENT, NULL, NULL, &startup.StartupInfo,
                        &started)) {
        return GetLastError();
    }
    FreeConsole();
    CloseHandle(started.hThread);
    guardian->child = started.hProcess;
    guardian->group = shares_console ? started.dwProcessId : 0;
    report(guardian, GUARDIAN_STARTED, (int)started.dwProcessId);
    return 0;
}

static HANDLE new_job(void) {
    HANDLE job = CreateJobObjectA(NULL, NULL);
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags =
                                                       JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE};
    SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    return job;
}

/* The pipes are the child's now, and a folder that a process stands in cannot be removed. */
static void let_go(void) {
    for (int descriptor = 0; descriptor < GUARDIAN_LINK; descriptor++) {
        close(descriptor);
    }
    char folder[MAX_PATH];
    GetSystemDirectoryA(folder, sizeof folder);
    SetCurrentDirectoryA(folder);
}

void guardian_main(char **arguments) {
    HANDLE link = uv_get_osfhandle(GUARDIAN_LINK);
    if (!arguments[0] || !arguments[1] || link == INVALID_HANDLE_VALUE) {
        fputs("mcrun: " GUARDIAN_OPTION " is for mcrun's own use\n", stderr);
        exit(2);
    }
    Guardian guardian = {
        .job = new_job(), .link = link, .reading.hEvent = CreateEventA(NULL, TRUE, FALSE, NULL)};
    CommandLine line;
    DWORD error = command_line_make(&line, (const char *const *)arguments + 1);
    error = error ? error : start_child(&guardian, &line);
    if (error) {
        report(&guardian, GUARDIAN_FAILED, (int)error);
        _exit(0);
    }
    let_go();
    guard(&guardian);
    if (!guardian.link && arguments[0][0]) {
        files_remove_tree(arguments[0]);
    }
    _exit(0);
}
