/* Taking over the terminal on standard input, and putting it back however the program ends. */
#ifndef HOST_OS_TERMINAL_H
#define HOST_OS_TERMINAL_H

#include "base/notices.h"

#include <signal.h>
#include <termios.h>

/* In memory that a supervisor shares. Zeroed has nothing to put back. */
typedef struct TerminalModes {
    volatile sig_atomic_t changed;
    struct termios modes;
    char reset[256]; /* what to send to the terminal, to undo what drawing has switched on */
} TerminalModes;

/* Notes the modes as they are, and chooses the encoding. False if there is no terminal. */
bool terminal_prepare(TerminalModes *modes);
/* Has Ctrl+S, Ctrl+Q and Ctrl+Z read as keys. From now on, terminal_restore runs on exit, on a
 * fatal signal that nothing else handles, and when a supervisor dies. */
void terminal_take(TerminalModes *modes);
/* Safe in a signal handler, and harmless to repeat. */
void terminal_restore(TerminalModes *modes);
/* Stops the program, with its supervisor, until the shell resumes them. */
void terminal_suspend(void);

/* Keeps what is printed on standard output and error off the terminal. Zeroed is not capturing. */
typedef struct Capture {
    int file, real_out, real_error;
    int64_t taken; /* how many of the file's bytes */
} Capture;

bool capture_begin(Capture *capture);
/* Adds what has been printed since the last call, if anything, as a notice. */
void capture_take(Capture *capture, Notices *notices);
void capture_end(Capture *capture);

#endif
