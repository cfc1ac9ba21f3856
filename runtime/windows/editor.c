/* libedit has no port to the console of Windows. This has its common keys. */
#include "io/editor.h"

#include "base/buffer.h"
#include "base/memory.h"
#include "windows/console.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

struct Editor {
    Passage passage;
    bool is_editing;
    Buffer line;  /* the prompt and what is typed, and a terminator that its length leaves out */
    size_t start; /* of what is typed */
    size_t cursor;
    char **history; /* the oldest first; one past the last is the line that was being typed */
    int history_size;
    int remembered;
    int recalled;
    char *cut; /* what was last deleted by more than a character */
};

typedef size_t Motion(const Editor *editor);

static bool is_continuation(char byte) {
    return (byte & 0xC0) == 0x80;
}

static bool is_in_word(char byte) {
    return byte & 0x80 || byte == '_' || isalnum(byte);
}

static size_t line_start(const Editor *editor) {
    return editor->start;
}

static size_t line_end(const Editor *editor) {
    return editor->line.length;
}

static size_t character_before(const Editor *editor) {
    size_t at = editor->cursor;
    while (at > editor->start && is_continuation(editor->line.data[--at])) {
    }
    return at;
}

static size_t character_after(const Editor *editor) {
    size_t at = editor->cursor;
    while (at < editor->line.length && is_continuation(editor->line.data[++at])) {
    }
    return at;
}

static size_t word_before(const Editor *editor) {
    size_t at = editor->cursor;
    for (int in_word = 0; in_word <= 1; in_word++) {
        while (at > editor->start && is_in_word(editor->line.data[at - 1]) == in_word) {
            at--;
        }
    }
    return at;
}

static size_t word_after(const Editor *editor) {
    size_t at = editor->cursor;
    for (int in_word = 0; in_word <= 1; in_word++) {
        while (at < editor->line.length && is_in_word(editor->line.data[at]) == in_word) {
            at++;
        }
    }
    return at;
}

/* Puts `text` in place of the bytes from `from` up to `to`, and the cursor behind it. */
static void replace(Editor *editor, size_t from, size_t to, const char *text) {
    size_t length = strlen(text);
    buffer_reserve(&editor->line, length + 1);
    char *line = editor->line.data;
    memmove(line + from + length, line + to, editor->line.length - to);
    memcpy(line + from, text, length); // NOLINT(bugprone-not-null-terminated-result)
    editor->line.length += length - (to - from);
    line[editor->line.length] = '\0';
    editor->cursor = from + length;
}

static void keep(char **place, const char *text) {
    free(*place);
    *place = memory_copy_text(text);
}

static void move(Editor *editor, size_t target) {
    editor->cursor = target;
}

static void delete (Editor *editor, size_t target) {
    size_t from = target < editor->cursor ? target : editor->cursor;
    replace(editor, from, target + editor->cursor - from, "");
}

static void cut(Editor *editor, size_t target) {
    size_t from = target < editor->cursor ? target : editor->cursor;
    keep(&editor->cut, editor->line.data + from);
    editor->cut[target + editor->cursor - 2 * from] = '\0';
    delete (editor, target);
}

/* Goes to the next entry in that direction; in a search, the next that holds what was typed. */
static void recall(Editor *editor, int direction, bool searches) {
    char **typed = &editor->history[editor->remembered];
    if (editor->recalled == editor->remembered) {
        keep(typed, editor->line.data + editor->start);
    }
    for (int i = editor->recalled + direction; i >= 0 && i <= editor->remembered; i += direction) {
        if (!searches || strstr(editor->history[i], *typed)) {
            editor->recalled = i;
            replace(editor, editor->start, editor->line.length, editor->history[i]);
            return;
        }
    }
}

static const struct {
    const char *key;
    void (*act)(Editor *editor, size_t target);
    Motion *target;
} EDITS[] = {
    {"\033[D", move, character_before},
    {"\002", move, character_before}, /* Ctrl-B */
    {"\033[C", move, character_after},
    {"\006", move, character_after}, /* Ctrl-F */
    {"\033[1;5D", move, word_before},
    {"\033b", move, word_before},
    {"\033[1;5C", move, word_after},
    {"\033f", move, word_after},
    {"\033[1~", move, line_start},
    {"\001", move, line_start}, /* Ctrl-A */
    {"\033[4~", move, line_end},
    {"\005", move, line_end}, /* Ctrl-E */
    {"\b", delete, character_before},
    {"\033[3~", delete, character_after},
    {"\004", delete, character_after}, /* Ctrl-D */
    {"\177", cut, word_before},        /* Ctrl-Backspace */
    {"\027", cut, word_before},        /* Ctrl-W */
    {"\033d", cut, word_after},
    {"\025", cut, line_start}, /* Ctrl-U */
    {"\013", cut, line_end},   /* Ctrl-K */
};

static const struct {
    const char *key;
    int direction;
    bool searches;
} RECALLS[] = {
    {"\033[A", -1, false}, {"\020", -1, false}, /* Ctrl-P */
    {"\033[B", 1, false},  {"\016", 1, false},  /* Ctrl-N */
    {"\022", -1, true},                         /* Ctrl-R */
    {"\023", 1, true},                          /* Ctrl-S */
};

static const char PASTE_KEY[] = "\031"; /* Ctrl-Y */

static void show(Editor *editor) {
    if (editor->is_editing) {
        passage_show(&editor->passage, editor->line.data, editor->cursor);
    }
}

Editor *editor_open(FILE *out, int history_size) {
    if (!console_keyboard()) {
        return NULL;
    }
    Editor *editor = memory_new(sizeof *editor);
    editor->passage.out = out;
    editor->history_size = history_size;
    editor->history = (char **)memory_new(((size_t)history_size + 1) * sizeof(char *));
    replace(editor, 0, 0, "");
    return editor;
}

void editor_close(Editor *editor) {
    editor_end(editor);
    for (int i = 0; i <= editor->history_size; i++) {
        free(editor->history[i]);
    }
    free((void *)editor->history);
    free(editor->cut);
    buffer_free(&editor->line);
    free(editor);
}

void editor_begin(Editor *editor, const char *prompt) {
    editor_end(editor);
    replace(editor, 0, editor->line.length, prompt);
    editor->start = editor->cursor;
    editor->recalled = editor->remembered;
    editor->is_editing = true;
    console_set_raw(true);
    show(editor);
}

void editor_end(Editor *editor) {
    if (editor->is_editing) {
        editor->cursor = editor->line.length;
        show(editor);
        editor->passage.rows = 0;
        editor->is_editing = false;
        console_set_raw(false);
    }
}

void editor_press(Editor *editor, const char *key) {
    for (size_t i = 0; i < COUNT_OF(EDITS); i++) {
        if (strcmp(key, EDITS[i].key) == 0) {
            EDITS[i].act(editor, EDITS[i].target(editor));
        }
    }
    for (size_t i = 0; i < COUNT_OF(RECALLS); i++) {
        if (strcmp(key, RECALLS[i].key) == 0) {
            recall(editor, RECALLS[i].direction, RECALLS[i].searches);
        }
    }
    bool is_paste = editor->cut && strcmp(key, PASTE_KEY) == 0;
    editor_insert(editor, is_paste ? editor->cut : iscntrl((unsigned char)*key) ? "" : key);
}

void editor_insert(Editor *editor, const char *text) {
    replace(editor, editor->cursor, editor->cursor, text);
    show(editor);
}

EditorLine editor_line(Editor *editor) {
    return (EditorLine){.text = editor->line.data + editor->start,
                        .length = editor->line.length - editor->start,
                        .cursor = editor->cursor - editor->start};
}

void editor_write(Editor *editor, const char *lines, size_t length) {
    passage_erase(&editor->passage);
    fwrite(lines, 1, length, editor->passage.out);
    fflush(editor->passage.out);
    show(editor);
}

void editor_remember(Editor *editor, const char *line) {
    if (editor->remembered > 0 && strcmp(editor->history[editor->remembered - 1], line) == 0) {
        return;
    }
    keep(&editor->history[editor->remembered], line);
    if (editor->remembered < editor->history_size) {
        editor->remembered++;
    } else {
        free(editor->history[0]);
        memmove((void *)editor->history, (void *)(editor->history + 1),
                (size_t)editor->history_size * sizeof(char *));
        editor->history[editor->history_size] = NULL;
    }
    editor->recalled = editor->remembered;
}
