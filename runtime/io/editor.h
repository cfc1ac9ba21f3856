/* A line being edited on the terminal. The caller reads the keys, so nothing here waits. */
#ifndef MCRUN_IO_EDITOR_H
#define MCRUN_IO_EDITOR_H

#include <stddef.h>
#include <stdio.h>

typedef struct Editor Editor;

typedef struct {
    const char *text; /* good until the next call */
    size_t length;
    size_t cursor; /* in bytes */
} EditorLine;

/* NULL if the terminal cannot be used. */
Editor *editor_open(FILE *out, int history_size);
/* Gives the terminal back as it was found. */
void editor_close(Editor *editor);

/* Shows the prompt and an empty line. Until editor_end, Ctrl-C is a key like any other. */
void editor_begin(Editor *editor, const char *prompt);
/* Leaves the line on the screen, with the cursor at its end. Safe to repeat. */
void editor_end(Editor *editor);
/* One whole key in UTF-8: a character or an escape sequence. */
void editor_press(Editor *editor, const char *key);
void editor_insert(Editor *editor, const char *text);
EditorLine editor_line(Editor *editor);
/* Writes whole lines above the one being edited. */
void editor_write(Editor *editor, const char *lines, size_t length);
void editor_remember(Editor *editor, const char *line);

#endif
