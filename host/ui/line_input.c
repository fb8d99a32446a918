#include "ui/line_input.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

/* The place of the first line's end, or `carry->end` if it has not come. */
static size_t line_end(const RestartState *restart_state) {
    size_t at = restart_state->start;
    while (at < restart_state->end && restart_state->input[at] != '\n' &&
           restart_state->input[at] != '\r')
        at++;
    return at;
}

static bool read_more(RestartState *restart_state, const Watch *watch) {
    memmove(restart_state->input, restart_state->input + restart_state->start,
            restart_state->end - restart_state->start);
    restart_state->end -= restart_state->start;
    restart_state->start = 0;
    if (restart_state->end == sizeof restart_state->input) {
        restart_state->overlong = true;
        restart_state->end = 0;
    }
    /* A signal may come just before the wait begins, so no wait is endless. */
    struct pollfd sources[] = {{STDIN_FILENO, POLLIN, 0}, {watch ? watch->fd : -1, POLLIN, 0}};
    int timeout = watch ? watch_timeout(watch) : 100;
    if (poll(sources, COUNT_OF(sources), timeout < 0 ? 250 : timeout) <= 0 || !sources[0].revents)
        return false;
    ssize_t got = read(STDIN_FILENO, restart_state->input + restart_state->end,
                       sizeof restart_state->input - restart_state->end);
    restart_state->end += got > 0 ? (size_t)got : 0;
    restart_state->ended = got == 0 || (got < 0 && errno != EINTR && errno != EAGAIN);
    return true;
}

LineStatus line_peek(RestartState *restart_state, const Watch *watch, Text *line) {
    for (;;) {
        if (restart_state->after_cr && restart_state->start < restart_state->end) {
            restart_state->start += restart_state->input[restart_state->start] == '\n';
            restart_state->after_cr = false;
        }
        if (line_end(restart_state) < restart_state->end || restart_state->ended)
            break;
        if (!read_more(restart_state, watch))
            return LINE_WAIT;
    }
    if (restart_state->start == restart_state->end && !restart_state->overlong)
        return LINE_END;
    const char *bytes = restart_state->input + restart_state->start;
    size_t length = line_end(restart_state) - restart_state->start;
    size_t mark = length >= 3 && memcmp(bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    text_cut(line, 0);
    if (restart_state->overlong)
        text_add(line, "this line is over the limit of 1 MiB");
    else if (memchr(bytes, 0, length))
        text_add(line, "this line holds a zero byte; send UTF-8, or name the script as a file");
    else
        text_bytes(line, bytes + mark, length - mark);
    return restart_state->overlong || memchr(bytes, 0, length) ? LINE_BAD : LINE_READY;
}

void line_finish(RestartState *restart_state) {
    size_t end = line_end(restart_state);
    restart_state->after_cr = end < restart_state->end && restart_state->input[end] == '\r';
    restart_state->start = LESSER(end + 1, restart_state->end);
    restart_state->overlong = false;
    restart_state->line++;
}
