#include "io/editor.h"

#include "base/memory.h"

#include <histedit.h>
#include <locale.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

enum {
    LONGEST_KEY = 16,
    TAB_WIDTH = 8,
};

struct Editor {
    EditLine *line;
    History *history;
    FILE *out;
    char *prompt;
    bool is_editing;
    wchar_t key[LONGEST_KEY + 1];
    const wchar_t *unread;
};

static const char *const BINDINGS[][2] = {
    {"^D", "ed-delete-next-char"},
    {"^U", "vi-kill-line-prev"},
    {"^W", "ed-delete-prev-word"},
    {"\033[A", "ed-prev-history"},
    {"\033OA", "ed-prev-history"},
    {"\033[B", "ed-next-history"},
    {"\033OB", "ed-next-history"},
    {"\033[C", "ed-next-char"},
    {"\033OC", "ed-next-char"},
    {"\033[D", "ed-prev-char"},
    {"\033OD", "ed-prev-char"},
    {"\033[H", "ed-move-to-beg"},
    {"\033OH", "ed-move-to-beg"},
    {"\033[1~", "ed-move-to-beg"},
    {"\033[F", "ed-move-to-end"},
    {"\033OF", "ed-move-to-end"},
    {"\033[4~", "ed-move-to-end"},
    {"\033[3~", "ed-delete-next-char"},
    {"\033[1;5C", "em-next-word"},
    {"\033[1;3C", "em-next-word"},
    {"\033[1;5D", "ed-prev-word"},
    {"\033[1;3D", "ed-prev-word"},
    /* libedit's own commands for these keys would wait for further keys. */
    {"^R", "ed-search-prev-history"},
    {"^S", "ed-search-next-history"},
    {"^V", "ed-unassigned"},
    {"\\ex", "ed-unassigned"},
    {"\\eX", "ed-unassigned"},
};

static Editor *editor_of(EditLine *line) {
    Editor *editor = NULL;
    el_get(line, EL_CLIENTDATA, &editor);
    return editor;
}

static char *prompt_of(EditLine *line) {
    return editor_of(line)->prompt;
}

static int next_character(EditLine *line, wchar_t *character) {
    Editor *editor = editor_of(line);
    *character = *editor->unread;
    if (!*character) {
        return 0;
    }
    editor->unread++;
    return 1;
}

Editor *editor_open(FILE *out, int history_size) {
    /* Scenarios and the game speak UTF-8, whatever the user's locale is. */
    setlocale(LC_CTYPE, "C.UTF-8");
    EditLine *line = el_init("mcrun", stdin, out, stderr);
    if (!line) {
        return NULL;
    }
    Editor *editor = memory_new(sizeof(Editor));
    *editor = (Editor){.line = line, .history = history_init(), .out = out};
    HistEvent event;
    history(editor->history, &event, H_SETSIZE, history_size);
    history(editor->history, &event, H_SETUNIQUE, 1);

    el_set(line, EL_CLIENTDATA, editor);
    el_set(line, EL_EDITOR, "emacs");
    el_set(line, EL_PROMPT, prompt_of);
    el_set(line, EL_HIST, history, editor->history);
    el_wset(line, EL_GETCFN, next_character);
    /* A signal from the keyboard would stop or end us with the terminal still raw. */
    el_set(line, EL_SETTY, "-d", "-isig", NULL);
    for (size_t i = 0; i < sizeof BINDINGS / sizeof *BINDINGS; i++) {
        el_set(line, EL_BIND, BINDINGS[i][0], BINDINGS[i][1], NULL);
    }
    return editor;
}

void editor_close(Editor *editor) {
    editor_end(editor);
    el_end(editor->line);
    history_end(editor->history);
    free(editor->prompt);
    free(editor);
}

void editor_begin(Editor *editor, const char *prompt) {
    editor_end(editor);
    free(editor->prompt);
    editor->prompt = memory_copy_text(prompt);
    editor->is_editing = true;
    el_set(editor->line, EL_UNBUFFERED, 1);
}

void editor_end(Editor *editor) {
    if (editor->is_editing) {
        const LineInfoW *line = el_wline(editor->line);
        if (line->cursor != line->lastchar) {
            editor_press(editor, "\005"); /* Ctrl-E */
        }
        editor->is_editing = false;
        el_set(editor->line, EL_UNBUFFERED, 0);
    }
}

/* Of a longer escape sequence that it does not know, libedit would type the rest. */
static bool is_known(const char *key) {
    bool known = key[0] != '\033' || strlen(key) <= 2;
    for (size_t i = 0; i < sizeof BINDINGS / sizeof *BINDINGS; i++) {
        known = known || strcmp(key, BINDINGS[i][0]) == 0;
    }
    return known;
}

void editor_press(Editor *editor, const char *key) {
    size_t length = mbstowcs(editor->key, key, LONGEST_KEY);
    if (editor->is_editing && is_known(key) && length > 0 && length < LONGEST_KEY) {
        int count = 0;
        editor->unread = editor->key;
        el_wgets(editor->line, &count);
        fflush(editor->out);
    }
}

static int cursor_row(Editor *editor) {
    int columns = 0;
    el_get(editor->line, EL_GETTC, "co", &columns, NULL);
    const LineInfoW *line = el_wline(editor->line);
    int row = 0;
    int column = (int)strlen(editor->prompt);
    for (const wchar_t *at = line->buffer; at < line->cursor; at++) {
        int width = *at == L'\t' ? TAB_WIDTH - column % TAB_WIDTH : abs(wcwidth(*at));
        column += width;
        if (*at == L'\n' || column >= columns) {
            /* A wide character that does not fit moves to the next row whole. */
            column = *at != L'\n' && column > columns ? width : 0;
            row++;
        }
    }
    return row;
}

static void erase(Editor *editor) {
    int row = cursor_row(editor);
    if (row > 0) {
        fprintf(editor->out, "\033[%dA", row);
    }
    fputs("\r\033[J", editor->out);
}

static void redraw(Editor *editor) {
    el_resize(editor->line);
    el_set(editor->line, EL_REFRESH);
}

void editor_insert(Editor *editor, const char *text) {
    if (editor->is_editing) {
        erase(editor);
        el_insertstr(editor->line, text);
        redraw(editor);
    }
}

EditorLine editor_line(Editor *editor) {
    const LineInfoW *wide = el_wline(editor->line);
    /* libedit converts up to a terminator, which editing does not keep in place. */
    *(wchar_t *)wide->lastchar = L'\0';
    const LineInfo *line = el_line(editor->line);
    return (EditorLine){.text = line->buffer,
                        .length = (size_t)(line->lastchar - line->buffer),
                        .cursor = (size_t)(line->cursor - line->buffer)};
}

void editor_write(Editor *editor, const char *lines, size_t length) {
    if (editor->is_editing) {
        erase(editor);
    }
    fwrite(lines, 1, length, editor->out);
    if (editor->is_editing) {
        redraw(editor);
    }
    fflush(editor->out);
}

void editor_remember(Editor *editor, const char *line) {
    HistEvent event;
    history(editor->history, &event, H_ENTER, line);
}
