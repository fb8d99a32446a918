/* Lines of standard input, buffered in the restart state so that a restart loses none. */
#ifndef HOST_UI_LINE_INPUT_H
#define HOST_UI_LINE_INPUT_H

#include "ui/session.h"

typedef enum LineStatus {
    LINE_READY,
    LINE_BAD,  /* `line` says what is wrong with it */
    LINE_WAIT, /* the watch may be due, or a signal has come */
    LINE_END
} LineStatus;

/* Gives the next line, and the same one again until line_finish. With no watch, it waits only
 * briefly. */
LineStatus line_peek(RestartState *restart_state, const Watch *watch, Text *line);
void line_finish(RestartState *restart_state);

#endif
