/* Windows hands a program one line of text, which that program splits into words again. */
#ifndef MCRUN_WINDOWS_COMMAND_LINE_H
#define MCRUN_WINDOWS_COMMAND_LINE_H

#include "base/buffer.h"

#include <uv.h>

typedef struct {
    char *program; /* the file to start */
    Buffer text;   /* with its terminator */
} CommandLine;

/* Finds the program, and writes the line from which it gets exactly these words (ended by NULL).
 * A .bat or .cmd file is run by cmd.exe, with its words kept from cmd's syntax. The command
 * `cmd.exe /d /s /c LINE` is the one way to hand cmd a line of that syntax.
 * Gives 0 or an error of Windows; free the line either way. */
DWORD command_line_make(CommandLine *line, const char *const *words);
void command_line_free(CommandLine *line);

#endif
