/* The console that mcrun was started in, if there is one. */
#ifndef MCRUN_WINDOWS_CONSOLE_H
#define MCRUN_WINDOWS_CONSOLE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>
#include <uv.h>

/* Makes it show UTF-8 and colours, until the exit. */
void console_start(void);
/* Standard input as a stream of UTF-8, or NULL if it is no console. */
uv_tty_t *console_keyboard(void);
/* While it is raw, each key arrives at once, unseen, and as a terminal would send it. */
void console_set_raw(bool is_raw);

/* Text that is shown from the start of a row, and can be taken away again. */
typedef struct {
    FILE *out;
    int cursor_row; /* counted from its first */
    int rows;       /* 0 while nothing is shown */
} Passage;

/* Shows it in place of what was shown, with the cursor before the byte `cursor`. */
void passage_show(Passage *passage, const char *text, size_t cursor);
void passage_erase(Passage *passage);

#endif
