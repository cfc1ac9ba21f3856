#include "windows/console.h"

#include "base/buffer.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum {
    TAB_WIDTH = 8
};

/* What takes two cells: East Asian letters, and emoji. */
static const struct {
    unsigned first;
    unsigned last;
} WIDE[] = {
    {0x1100, 0x115F}, {0x2E80, 0xA4CF}, {0xAC00, 0xD7A3},   {0xF900, 0xFAFF},   {0xFE30, 0xFE6F},
    {0xFF00, 0xFF60}, {0xFFE0, 0xFFE6}, {0x1F300, 0x1FAFF}, {0x20000, 0x3FFFD},
};

static struct {
    HANDLE screen;
    DWORD mode;
    UINT code_page;
} found;

static void restore(void) {
    fflush(NULL);
    uv_tty_reset_mode();
    SetConsoleMode(found.screen, found.mode);
    SetConsoleOutputCP(found.code_page);
}

void console_start(void) {
    found.screen = CreateFileA("CONOUT$", GENERIC_READ | GENERIC_WRITE,
                               FILE_SHARE_READ | FILE_SHARE_WRITE, NULL, OPEN_EXISTING, 0, NULL);
    if (GetConsoleMode(found.screen, &found.mode)) {
        found.code_page = GetConsoleOutputCP();
        SetConsoleOutputCP(CP_UTF8);
        SetConsoleMode(found.screen, found.mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
        atexit(restore);
    }
}

uv_tty_t *console_keyboard(void) {
    static uv_tty_t keyboard;
    static bool is_open;
    is_open = is_open || (uv_guess_handle(fileno(stdin)) == UV_TTY &&
                          uv_tty_init(uv_default_loop(), &keyboard, fileno(stdin), true) == 0);
    return is_open ? &keyboard : NULL;
}

void console_set_raw(bool is_raw) {
    if (console_keyboard()) {
        uv_tty_set_mode(console_keyboard(), is_raw ? UV_TTY_MODE_RAW : UV_TTY_MODE_NORMAL);
    }
}

/* Gives the number of cells of the character at `text`, and its length in bytes. */
static int measure(const char *text, size_t *length) {
    unsigned code = (unsigned char)*text;
    for (*length = 1; (text[*length] & 0xC0) == 0x80; ++*length) {
        code = code << 6 | (text[*length] & 0x3F);
    }
    code &= *length == 3 ? 0xFFFF : *length == 4 ? 0x1FFFFF : 0x7FF;
    for (size_t i = 0; i < COUNT_OF(WIDE); i++) {
        if (code >= WIDE[i].first && code <= WIDE[i].last) {
            return 2;
        }
    }
    return 1;
}

static CONSOLE_SCREEN_BUFFER_INFO look(const Passage *passage) {
    CONSOLE_SCREEN_BUFFER_INFO info = {0};
    fflush(passage->out);
    GetConsoleScreenBufferInfo(found.screen, &info);
    return info;
}

static COORD move_up(const Passage *passage, int rows, int column) {
    int row = look(passage).dwCursorPosition.Y - rows;
    COORD place = {(SHORT)column, (SHORT)(row > 0 ? row : 0)};
    SetConsoleCursorPosition(found.screen, place);
    return place;
}

void passage_erase(Passage *passage) {
    if (passage->rows > 0) {
        DWORD cells = (DWORD)passage->rows * (DWORD)look(passage).dwSize.X;
        COORD start = move_up(passage, passage->cursor_row, 0);
        FillConsoleOutputCharacterW(found.screen, L' ', cells, start, &cells);
        passage->rows = 0;
    }
}

/* Rows are broken short of the edge, since consoles differ in what they do there. */
void passage_show(Passage *passage, const char *text, size_t cursor) {
    passage_erase(passage);
    int room = look(passage).dwSize.X - 1;
    Buffer shown = {0};
    int row = 0;
    int column = 0;
    int cursor_column = 0;
    for (size_t at = 0, length = 0;; at += length) {
        if (at == cursor) {
            passage->cursor_row = row;
            cursor_column = column;
        }
        if (!text[at]) {
            break;
        }
        int cells = measure(text + at, &length);
        cells = text[at] == '\t' ? TAB_WIDTH - column % TAB_WIDTH : cells;
        if (text[at] == '\n' || column + cells > room) {
            buffer_append_text(&shown, "\r\n");
            row++;
            column = 0;
        }
        if (text[at] == '\t') {
            buffer_append(&shown, "        ", (size_t)cells);
        } else if (text[at] != '\n') {
            buffer_append(&shown, text + at, length);
        }
        column += text[at] == '\n' ? 0 : cells;
    }
    fwrite(shown.data, 1, shown.length, passage->out);
    buffer_free(&shown);
    passage->rows = row + 1;
    move_up(passage, row - passage->cursor_row, cursor_column);
}
