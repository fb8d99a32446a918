#include "ui/line_input.h"

#include "os/streams.h"
#include "os/wait.h"

/* The place of the first line's end, or `lines->end` if it has not come. */
static size_t line_end(const LineInput *lines) {
    size_t at = lines->start;
    while (at < lines->end && lines->input[at] != '\n' && lines->input[at] != '\r')
        at++;
    return at;
}

static bool read_more(LineInput *lines, const Watch *watch) {
    memmove(lines->input, lines->input + lines->start, lines->end - lines->start);
    lines->end -= lines->start;
    lines->start = 0;
    if (lines->end == sizeof lines->input) {
        lines->overlong = true;
        lines->end = 0;
    }
    /* A signal may come just before the wait begins, so no wait is endless. */
    Awaited sources[] = {{fileno(stdin), .read = true}, {watch ? watch->fd : -1, .read = true}};
    int timeout = watch ? watch_timeout(watch) : 100;
    if (!wait_for_any(sources, COUNT_OF(sources), timeout < 0 ? 250 : timeout) || !sources[0].ready)
        return false;
    lines->end +=
        input_read(lines->input + lines->end, sizeof lines->input - lines->end, &lines->ended);
    return true;
}

LineStatus line_peek(LineInput *lines, const Watch *watch, Text *line) {
    for (;;) {
        if (lines->after_cr && lines->start < lines->end) {
            lines->start += lines->input[lines->start] == '\n';
            lines->after_cr = false;
        }
        if (line_end(lines) < lines->end || lines->ended)
            break;
        if (!read_more(lines, watch))
            return LINE_WAIT;
    }
    if (lines->start == lines->end && !lines->overlong)
        return LINE_END;
    const char *bytes = lines->input + lines->start;
    size_t length = line_end(lines) - lines->start;
    size_t mark = length >= 3 && memcmp(bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    text_cut(line, 0);
    if (lines->overlong)
        text_add(line, "this line is over the limit of 1 MiB");
    else if (memchr(bytes, 0, length))
        text_add(line, "this line holds a zero byte; send UTF-8, or name the script as a file");
    else
        text_bytes(line, bytes + mark, length - mark);
    return lines->overlong || memchr(bytes, 0, length) ? LINE_BAD : LINE_READY;
}

void line_finish(LineInput *lines) {
    size_t end = line_end(lines);
    lines->after_cr = end < lines->end && lines->input[end] == '\r';
    lines->start = LESSER(end + 1, lines->end);
    lines->overlong = false;
    lines->line++;
}
