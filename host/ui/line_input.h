/* Lines of standard input, buffered so that a restart of the host loses none. */
#ifndef HOST_UI_LINE_INPUT_H
#define HOST_UI_LINE_INPUT_H

#include "os/watch.h"

enum { LONGEST_LINE = 1 << 20 };

/* In memory that outlives the host. Zeroed is a fresh start. */
typedef struct LineInput {
    int32_t line;     /* how many have been finished */
    int32_t line_run; /* the last, from 1, whose command has been run */
    bool any_failed;
    bool ended, after_cr, overlong;
    size_t start, end; /* of what is unread in `input` */
    char input[LONGEST_LINE + 1];
} LineInput;

typedef enum LineStatus {
    LINE_READY,
    LINE_BAD,  /* `line` says what is wrong with it */
    LINE_WAIT, /* the watch may be due, or a signal has come */
    LINE_END
} LineStatus;

/* Gives the next line, and the same one again until line_finish. With no watch, it waits only
 * briefly. */
LineStatus line_peek(LineInput *lines, const Watch *watch, Text *line);
void line_finish(LineInput *lines);

#endif
