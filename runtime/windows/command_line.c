#include "windows/command_line.h"

#include "base/memory.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_PATH = 32 * 1024
};

static const char *const ENDINGS[] = {".com", ".exe", ".bat", ".cmd"};
static const char *const SHELL_WORDS[] = {"cmd.exe", "/d", "/s", "/c"};

static bool ends_with(const char *name, const char *ending) {
    const char *dot = strrchr(name, '.');
    return dot && strcasecmp(dot, ending) == 0;
}

static bool is_runnable(const char *name) {
    bool runs = false;
    for (size_t i = 0; i < COUNT_OF(ENDINGS); i++) {
        runs = runs || ends_with(name, ENDINGS[i]);
    }
    return runs;
}

/* `gradlew` is gradlew.bat, though a file of the very name, for other systems, lies beside it. */
static char *find_in(const char *folder, size_t length, const char *name) {
    static char full[LONGEST_PATH];
    bool is_found = false;
    for (size_t i = 0; i < COUNT_OF(ENDINGS) && !is_found; i++) {
        Buffer path = {0};
        buffer_append(&path, folder, length);
        buffer_append_text(&path, length ? "\\" : "");
        buffer_append_text(&path, name);
        buffer_append_text(&path, is_runnable(name) ? "" : ENDINGS[i]);
        buffer_append_byte(&path, '\0');
        /* That bit is set too when there is no such file. */
        is_found = !(GetFileAttributesA(path.data) & FILE_ATTRIBUTE_DIRECTORY) &&
                   GetFullPathNameA(path.data, sizeof full, full, NULL);
        buffer_free(&path);
    }
    return is_found ? memory_copy_text(full) : NULL;
}

/* The current folder comes last, so that a file in a game's folder never stands in for `java`. */
static char *find_program(const char *name) {
    char *found = NULL;
    const char *folders = strpbrk(name, "/\\:") ? NULL : getenv("PATH");
    while (!found && folders && *folders) {
        folders += strspn(folders, ";\"");
        size_t length = strcspn(folders, ";\"");
        found = length ? find_in(folders, length, name) : NULL;
        folders += length;
    }
    return found ? found : find_in("", 0, name);
}

static char *find_shell(void) {
    char folder[MAX_PATH];
    return find_in(folder, GetSystemDirectoryA(folder, sizeof folder), SHELL_WORDS[0]);
}

/* By the rules of the C library, which Java follows too. */
static void append_word(Buffer *text, const char *word, bool is_for_script) {
    const char *special = is_for_script ? " \t&|<>^()[]{}=;,!'+`~" : " \t\n\v\"*?";
    const char *quote = !*word || strpbrk(word, special) ? "\"" : "";
    buffer_append_text(text, quote);
    for (const char *at = word; *at; at++) {
        if (*at == '\\' && *quote) {
            char after = at[strspn(at, "\\")];
            buffer_append_text(text, after == '"' || !after ? "\\\\" : "\\");
        } else if (*at == '"') {
            buffer_append_text(text, "\\\"");
        } else {
            buffer_append_byte(text, *at);
        }
    }
    buffer_append_text(text, quote);
}

static void append_words(CommandLine *line, const char *const *words, bool is_for_script) {
    append_word(&line->text, line->program, is_for_script);
    for (words++; *words; words++) {
        buffer_append_text(&line->text, " ");
        append_word(&line->text, *words, is_for_script);
    }
}

static bool is_shell_line(const char *const *words) {
    for (size_t i = 0; i < COUNT_OF(SHELL_WORDS); i++) {
        if (!words[i] || strcmp(words[i], SHELL_WORDS[i]) != 0) {
            return false;
        }
    }
    return words[COUNT_OF(SHELL_WORDS)] && !words[COUNT_OF(SHELL_WORDS) + 1];
}

static bool holds_any(const char *const *words, const char *characters) {
    return *words && (strpbrk(*words, characters) || holds_any(words + 1, characters));
}

DWORD command_line_make(CommandLine *line, const char *const *words) {
    bool is_shell = is_shell_line(words);
    *line = (CommandLine){.program = is_shell ? find_shell() : find_program(words[0])};
    if (!line->program) {
        return ERROR_FILE_NOT_FOUND;
    }
    if (!is_shell && !ends_with(line->program, ".bat") && !ends_with(line->program, ".cmd")) {
        append_words(line, words, false);
        buffer_append_byte(&line->text, '\0');
        return 0;
    }
    /* cmd.exe silently drops all that follows a line break, and has no escape for "%" in quotes.
     * After a quote, the rest of a word could run as a command, as the batch file uses it. */
    const char *refused = is_shell ? "\r\n" : "\r\n\"%";
    if (holds_any(words, refused) || strpbrk(line->program, refused)) {
        return ERROR_INVALID_PARAMETER;
    }
    /* With /s, cmd.exe takes away the outer quotes and nothing else. */
    buffer_append_text(&line->text, "cmd.exe /d /v:off /s /c \"");
    if (is_shell) {
        buffer_append_text(&line->text, words[COUNT_OF(SHELL_WORDS)]);
    } else {
        append_words(line, words, true);
        free(line->program);
        line->program = find_shell();
    }
    buffer_append(&line->text, "\"", sizeof "\"");
    return 0;
}

void command_line_free(CommandLine *line) {
    free(line->program);
    buffer_free(&line->text);
}
