/* The terminal as a screen, through ncurses. */
#ifndef HOST_VIEW_TERMINAL_TERMINAL_H
#define HOST_VIEW_TERMINAL_TERMINAL_H

#include "os/terminal.h"
#include "view/screen.h"

#include <stdio.h>

/* Whether standard input and `out` are a terminal that can be drawn on. */
bool terminal_usable(FILE *out);
Screen *terminal_open(FILE *out, TerminalModes *modes);

#endif
