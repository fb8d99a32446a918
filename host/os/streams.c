#include "os/streams.h"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

enum { BAR_WIDTH = 30 };

void streams_reserve(void) {
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
        if (fcntl(fd, F_GETFD) < 0)
            open("/dev/null", O_RDONLY);
}

FILE *output_claim(void) {
    FILE *out =
        UNLESS_EXHAUSTED(fdopen(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1), "w"));
    if (!out)
        return stdout;
    dup2(STDERR_FILENO, STDOUT_FILENO);
    setvbuf(stdout, NULL, _IOLBF, 0);
    return out;
}

int output_close(FILE *out, int status) {
    const bool lost = fflush(out) != 0 || ferror(out);
    struct pollfd reader = {fileno(out), 0, 0};
    /* A reader that has seen enough, as `head` does, needs no telling. */
    if (lost && poll(&reader, 1, 0) == 0)
        program_error("cannot write the output; check that it is open, and that its disk has room");
    if (out == stdout)
        clearerr(out);
    else
        fclose(out);
    return lost ? GREATER(status, EXIT_UNUSABLE) : status;
}

bool stream_is_terminal(FILE *stream) { return isatty(fileno(stream)); }

size_t input_read(char *bytes, size_t most, bool *ended) {
    const ssize_t got = read(STDIN_FILENO, bytes, most);
    *ended = got == 0 || (got < 0 && errno != EINTR && errno != EAGAIN);
    return got > 0 ? (size_t)got : 0;
}

void print_line(FILE *to, const char *format, ...) {
    Text raw = {0}, safe = {0};
    va_list args;
    va_start(args, format);
    text_vformat(&raw, format, args);
    va_end(args);
    text_printable(&safe, text_string(&raw));
    fprintf(to, "%s\n", text_string(&safe));
    VEC_FREE(raw);
    VEC_FREE(safe);
}

void progress_show(double fraction, const char *format, ...) {
    if (!stream_is_terminal(stderr))
        return;
    char bar[BAR_WIDTH + 1] = "";
    for (int i = 0; i < BAR_WIDTH; i++)
        bar[i] = i + 1 <= fraction * BAR_WIDTH ? '#' : '.';
    va_list args;
    va_start(args, format);
    fprintf(stderr, "\r[%s] ", bar);
    vfprintf(stderr, format, args);
    fputs("\033[K", stderr);
    va_end(args);
}

void progress_clear(void) { fputs(stream_is_terminal(stderr) ? "\r\033[K" : "", stderr); }

int report_print(Report *report, int status) {
    if (report->count)
        print_line(stderr, "%s", report_text(report));
    report_free(report);
    return status;
}

int program_error(const char *format, ...) {
    Report report = {0};
    va_list args;
    va_start(args, format);
    report_vadd(&report, (Origin){"turnwise", 0}, format, args);
    va_end(args);
    return report_print(&report, EXIT_UNUSABLE);
}

void print_notices(Notices *notices) {
    EACH (notice, *notices)
        print_line(stderr, "%s", notice->text);
    notices_clear(notices);
}
