/* The terminal as a screen, through ncurses. */
#ifndef HOST_VIEW_TERMINAL_TERMINAL_H
#define HOST_VIEW_TERMINAL_TERMINAL_H

#include "os/terminal.h"
#include "view/screen.h"

#include <stdio.h>

/* Whether standard input and `out` are a terminal that can be drawn on. */
bool terminal_usable(FILE *out);
Screen *terminal_open(FILE *out, TerminalModes *modes);

/* keys.c */
/* A character, or a control code such as that of Ctrl+A. INPUT_NONE if it is no key. */
Input terminal_character(uint32_t code, unsigned modifiers);
/* What follows ESC in one of xterm's key sequences, such as "[1;5D" for Ctrl+Left or "Ov" for the
 * keypad's 6. INPUT_NONE if it is no key. */
Input terminal_sequence(const char *sequence, unsigned modifiers);

/* renderer.c */
/* These are a Screen's `text_width`, `line_length` and `draw`. */
int terminal_text_width(Screen *screen, Face face, const char *text);
size_t terminal_line_length(Screen *screen, Face face, const char *text, int room, bool by_words);
void terminal_draw(Screen *screen, const Strokes *strokes);

#endif
