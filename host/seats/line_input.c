#include "seats/line_input.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

/* The place of the first line's end, or `carry->end` if it has not come. */
static size_t line_end(const Carry *carry) {
    size_t at = carry->start;
    while (at < carry->end && carry->input[at] != '\n' && carry->input[at] != '\r')
        at++;
    return at;
}

static bool read_more(Carry *carry, const Watch *watch) {
    memmove(carry->input, carry->input + carry->start, carry->end - carry->start);
    carry->end -= carry->start;
    carry->start = 0;
    if (carry->end == sizeof carry->input) {
        carry->overlong = true;
        carry->end = 0;
    }
    /* A signal may come just before the wait begins, so no wait is endless. */
    struct pollfd sources[] = {{STDIN_FILENO, POLLIN, 0}, {watch ? watch->fd : -1, POLLIN, 0}};
    int timeout = watch ? watch_timeout(watch) : 100;
    if (poll(sources, COUNT_OF(sources), timeout < 0 ? 250 : timeout) <= 0 || !sources[0].revents)
        return false;
    ssize_t got = read(STDIN_FILENO, carry->input + carry->end, sizeof carry->input - carry->end);
    carry->end += got > 0 ? (size_t)got : 0;
    carry->ended = got == 0 || (got < 0 && errno != EINTR && errno != EAGAIN);
    return true;
}

LineStatus line_peek(Carry *carry, const Watch *watch, Text *line) {
    for (;;) {
        if (carry->after_cr && carry->start < carry->end) {
            carry->start += carry->input[carry->start] == '\n';
            carry->after_cr = false;
        }
        if (line_end(carry) < carry->end || carry->ended)
            break;
        if (!read_more(carry, watch))
            return LINE_WAIT;
    }
    if (carry->start == carry->end && !carry->overlong)
        return LINE_END;
    const char *bytes = carry->input + carry->start;
    size_t length = line_end(carry) - carry->start;
    size_t mark = length >= 3 && memcmp(bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    text_cut(line, 0);
    if (carry->overlong)
        text_add(line, "this line is over the limit of 1 MiB");
    else if (memchr(bytes, 0, length))
        text_add(line, "this line holds a zero byte; send UTF-8, or name the script as a file");
    else
        text_bytes(line, bytes + mark, length - mark);
    return carry->overlong || memchr(bytes, 0, length) ? LINE_BAD : LINE_READY;
}

void line_finish(Carry *carry) {
    size_t end = line_end(carry);
    carry->after_cr = end < carry->end && carry->input[end] == '\r';
    carry->start = LESSER(end + 1, carry->end);
    carry->overlong = false;
    carry->line++;
}
