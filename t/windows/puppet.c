/* puppet ACT [WORD...] plays the parts that a shell has in the tests on other systems. */
#include <fcntl.h>
#include <io.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

enum {
    CLEANED_UP = 5,
    FAILED = 98,
    LONGEST_LINE = 4096,
};

static void require(bool holds, const char *what) {
    if (!holds) {
        fprintf(stderr, "puppet: cannot %s (error %lu)\n", what, GetLastError());
        exit(FAILED);
    }
}

/* Our own command line from the word after "--" on, still quoted as it was. */
static char *rest_of_line(void) {
    return strstr(GetCommandLineA(), " -- ") + strlen(" -- ");
}

static bool start(char *line, DWORD flags, const HANDLE streams[3], PROCESS_INFORMATION *started) {
    STARTUPINFOA startup = {.cb = sizeof startup,
                            .dwFlags = STARTF_USESTDHANDLES,
                            .hStdInput = streams[0],
                            .hStdOutput = streams[1],
                            .hStdError = streams[2]};
    return CreateProcessA(NULL, line, NULL, NULL, TRUE, flags, NULL, NULL, &startup, started);
}

static HANDLE open_file(const char *path, DWORD disposition) {
    SECURITY_ATTRIBUTES inherited = {.nLength = sizeof inherited, .bInheritHandle = TRUE};
    HANDLE file = CreateFileA(path, GENERIC_READ | GENERIC_WRITE,
                              FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, &inherited,
                              disposition, 0, NULL);
    require(file != INVALID_HANDLE_VALUE, "open a file");
    return file;
}

static int exit_code_of(HANDLE process) {
    DWORD code = 0;
    WaitForSingleObject(process, INFINITE);
    GetExitCodeProcess(process, &code);
    return (int)code;
}

static BOOL WINAPI ignore(DWORD event) {
    (void)event;
    return TRUE;
}

static BOOL WINAPI clean_up(DWORD event) {
    (void)event;
    ExitProcess(CLEANED_UP);
}

static int stay(void) {
    printf("id %lu\n", GetCurrentProcessId());
    fflush(stdout);
    Sleep(INFINITE);
    return 0;
}

/* Prints each word as it arrived, in hexadecimal. */
static int words(char **given) {
    for (; *given; given++) {
        for (const char *at = *given; *at; at++) {
            printf("%02x", (unsigned char)*at);
        }
        puts(";");
    }
    return 0;
}

static int count(char **given) {
    for (int number = 1; number <= atoi(given[0]); number++) {
        printf("%d\n", number);
    }
    return 0;
}

static int echo(char **given) {
    (void)given;
    for (char line[LONGEST_LINE]; fgets(line, sizeof line, stdin); fflush(stdout)) {
        fputs(line, stdout);
    }
    return 0;
}

static int plain(char **given) {
    (void)given;
    return stay();
}

static int gentle(char **given) {
    (void)given;
    SetConsoleCtrlHandler(clean_up, TRUE);
    return stay();
}

static int stubborn(char **given) {
    (void)given;
    SetConsoleCtrlHandler(ignore, TRUE);
    return stay();
}

static int tick(char **given) {
    (void)given;
    for (;; Sleep(1)) {
        puts("tick");
        fflush(stdout);
    }
    return 0;
}

/* Starts a command without a console, outside the job if it may, and ends. */
static int leave(char **given) {
    (void)given;
    HANDLE streams[] = {NULL, GetStdHandle(STD_OUTPUT_HANDLE), NULL};
    PROCESS_INFORMATION started;
    require(
        start(rest_of_line(), DETACHED_PROCESS | CREATE_BREAKAWAY_FROM_JOB, streams, &started) ||
            start(rest_of_line(), DETACHED_PROCESS, streams, &started),
        "start it");
    return 0;
}

/* Runs a command with its errors in the file .stderr, and its id in .pid. */
static int apart(char **given) {
    (void)given;
    HANDLE streams[] = {GetStdHandle(STD_INPUT_HANDLE), GetStdHandle(STD_OUTPUT_HANDLE),
                        open_file(".stderr", CREATE_ALWAYS)};
    SetConsoleCtrlHandler(ignore, TRUE);
    PROCESS_INFORMATION started;
    require(start(rest_of_line(), CREATE_SUSPENDED, streams, &started), "start it");
    FILE *file = fopen(".pid", "w");
    require(file && fprintf(file, "%lu", started.dwProcessId) && !fclose(file), "write .pid");
    ResumeThread(started.hThread);
    return exit_code_of(started.hProcess);
}

/* With the exit code that a shell reports after SIGKILL. */
static int kill(char **given) {
    HANDLE process = OpenProcess(PROCESS_TERMINATE, FALSE, (DWORD)atoi(given[0]));
    require(TerminateProcess(process, 128 + 9), "kill it");
    return 0;
}

/* As Java locks a world's session.lock. */
static int hold(char **given) {
    OVERLAPPED from = {0};
    DWORD flags = LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY;
    require(LockFileEx(open_file(given[0], OPEN_ALWAYS), flags, 0, MAXDWORD, MAXLONG, &from),
            "lock");
    return stay();
}

static void print_screen(HANDLE screen) {
    CONSOLE_SCREEN_BUFFER_INFO info;
    DWORD mode = 0;
    GetConsoleScreenBufferInfo(screen, &info);
    GetConsoleMode(screen, &mode);
    printf("screen %d %lu %u ", info.dwCursorPosition.X, mode, GetConsoleOutputCP());
    for (COORD row = {0}; row.Y < info.dwSize.Y && row.Y <= info.dwCursorPosition.Y + 3; row.Y++) {
        wchar_t cells[LONGEST_LINE] = {0};
        char text[3 * LONGEST_LINE];
        DWORD length = 0;
        ReadConsoleOutputCharacterW(screen, cells, (DWORD)info.dwSize.X, row, &length);
        WideCharToMultiByte(CP_UTF8, 0, cells, -1, text, sizeof text, NULL, NULL);
        printf("%s¶", text);
    }
    puts("");
}

/* Runs a command on our console. A line of input "KEY CHARACTER MODIFIERS", in numbers, presses a
 * key; an empty one prints the screen. */
static int console(char **given) {
    (void)given;
    HANDLE keyboard = open_file("CONIN$", OPEN_EXISTING);
    HANDLE screen = open_file("CONOUT$", OPEN_EXISTING);
    SetConsoleCtrlHandler(ignore, TRUE);
    PROCESS_INFORMATION started;
    require(start(rest_of_line(), 0, (HANDLE[]){keyboard, screen, screen}, &started), "start it");
    for (char line[LONGEST_LINE]; fgets(line, sizeof line, stdin); fflush(stdout)) {
        INPUT_RECORD press = {KEY_EVENT, .Event.KeyEvent = {.bKeyDown = TRUE, .wRepeatCount = 1}};
        KEY_EVENT_RECORD *key = &press.Event.KeyEvent;
        DWORD written = 0;
        if (sscanf(line, "%hu %hu %lu", &key->wVirtualKeyCode, &key->uChar.UnicodeChar,
                   &key->dwControlKeyState) == 3) {
            WriteConsoleInputW(keyboard, &press, 1, &written);
        } else {
            print_screen(screen);
        }
    }
    int code = exit_code_of(started.hProcess);
    print_screen(screen);
    return code;
}

static const struct {
    const char *name;
    int (*play)(char **given);
} ACTS[] = {
    {"apart", apart},   {"console", console},   {"count", count}, {"echo", echo},
    {"gentle", gentle}, {"hold", hold},         {"kill", kill},   {"leave", leave},
    {"plain", plain},   {"stubborn", stubborn}, {"tick", tick},   {"words", words},
};

int main(int argc, char **argv) {
    setmode(fileno(stdin), O_BINARY);
    setmode(fileno(stdout), O_BINARY);
    for (size_t i = 0; argc > 1 && i < ARRAYSIZE(ACTS); i++) {
        if (strcmp(argv[1], ACTS[i].name) == 0) {
            return ACTS[i].play(argv + 2);
        }
    }
    return FAILED;
}
