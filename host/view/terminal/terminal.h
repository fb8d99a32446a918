/* The terminal as a screen, and putting it back as it was however the game ends. */
#ifndef HOST_VIEW_TERMINAL_TERMINAL_H
#define HOST_VIEW_TERMINAL_TERMINAL_H

#include "view/screen.h"

#include <signal.h>
#include <stdio.h>
#include <termios.h>

/* In memory that a supervisor shares. Zeroed has nothing to put back. */
typedef struct TerminalModes {
    volatile sig_atomic_t changed;
    struct termios modes;
    char reset[256];
} TerminalModes;

/* Whether standard input and `out` are a terminal that can be drawn on. */
bool terminal_usable(FILE *out);
Screen *terminal_open(FILE *out, TerminalModes *modes);

/* terminal_modes.c. Safe in a signal handler, and harmless to repeat. */
void terminal_restore(TerminalModes *modes);
/* From now until terminal_restore, it also runs on exit, on a fatal signal that nothing else
 * handles, and when a supervisor dies. */
void terminal_guard(TerminalModes *modes);

#endif
