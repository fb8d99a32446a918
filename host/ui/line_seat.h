/* Commands that come as lines, and their answers: from a script, a pipe or the prompt. */
#ifndef HOST_UI_LINE_SEAT_H
#define HOST_UI_LINE_SEAT_H

#include "ui/session.h"

/* Runs the commands of a script's text, or with none of standard input. Returns the exit status. */
int seat_script(Session *session, const char *path, const char *text);
/* Lets bots make the first moves. In JSON, their messages wait for the first command's answer. */
void line_seat_begin(Session *session);
/* Waits for a line, swapping plugins meanwhile. False at the end of the input. */
bool line_seat_wait(Session *session, Text *line, const char **problem);
/* Runs a line, unless it comes with a `problem`. Failures are told at `file`, if there is one. */
bool line_seat_take(Session *session, const char *file, const char *line, const char *problem);
/* Prints the notices and messages that no command has brought. */
void line_seat_tell_news(Session *session);

/* prompt_seat.c */
int seat_prompt(Session *session); /* returns the exit status */

#endif
