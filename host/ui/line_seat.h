/* Commands that come as lines, and their answers: from a script, a pipe or the prompt. */
#ifndef HOST_UI_LINE_SEAT_H
#define HOST_UI_LINE_SEAT_H

#include "ui/session.h"

/* What is said before the first command comes with its answer, in JSON. */
void line_seat_begin(Session *session);
/* Waits for a line, swapping plugins meanwhile. False at the end of the input. */
bool line_seat_wait(Session *session, Text *line, const char **problem);
/* Runs a line, unless it comes with a `problem`. Failures are told at `file`, if there is one. */
bool line_seat_take(Session *session, const char *file, const char *line, const char *problem);
/* Prints the notices and messages that no command has brought. */
void line_seat_tell_news(Session *session);

#endif
