/* The standard streams, and the status with which the program exits. */
#ifndef HOST_OS_STREAMS_H
#define HOST_OS_STREAMS_H

#include "base/notices.h"
#include "base/report.h"

#include <stdio.h>

enum { EXIT_FINE = 0, EXIT_REFUSED = 1, EXIT_UNUSABLE = 2 };

/* Fills each closed standard stream with one that cannot be written, so that no file that is opened
 * later, such as a save, takes its number and receives what is printed. */
void streams_reserve(void);
/* Returns a stream to standard output. What plugins print goes to standard error from now on. */
FILE *output_claim(void);
/* Ends the use of that stream, or of stdout. Returns `status`, or a failure if output was lost. */
int output_close(FILE *out, int status);
bool stream_is_terminal(FILE *stream);
/* Reads standard input once wait_for_any has found it ready. Returns how many bytes came. */
size_t input_read(char *bytes, size_t most, bool *ended);

/* Writes a line with nothing in it that a terminal would obey. */
PRINTF(2, 3) void print_line(FILE *to, const char *format, ...);
/* Prints notices on standard error, and forgets them. */
void print_notices(Notices *notices);
/* A bar and a text on standard error, over the last. Both do nothing unless that is a terminal. */
PRINTF(2, 3) void progress_show(double fraction, const char *format, ...);
void progress_clear(void);
/* Prints a report on standard error unless it is empty, frees it, and returns `status`. */
int report_print(Report *report, int status);
/* Prints an error that has no place but the program itself, and returns EXIT_UNUSABLE. */
PRINTF(1, 2) int program_error(const char *format, ...);

#endif
