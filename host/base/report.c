#include "base/report.h"

enum { MOST_SHOWN = 100 };

static bool has_line(const Text *lines, const Text *line) {
    const char *start = text_string(lines);
    for (const char *at = start; (at = strstr(at, text_string(line))) && *at; at++)
        if ((at == start || at[-1] == '\n') && (!at[line->count] || at[line->count] == '\n'))
            return true;
    return false;
}

bool report_vadd(Report *report, Origin origin, const char *format, va_list args) {
    if (++report->count > MOST_SHOWN) {
        if (report->count == MOST_SHOWN + 1)
            text_add(&report->text, "\nand more errors; mend these first");
        return false;
    }
    Text line = {0};
    if (origin.file && origin.line)
        text_format(&line, "%s:%d: ", origin.file, origin.line);
    else if (origin.file)
        text_format(&line, "%s: ", origin.file);
    text_vformat(&line, format, args);
    if (!has_line(&report->text, &line))
        text_format(&report->text, "%s%s", report->text.count ? "\n" : "", text_string(&line));
    VEC_FREE(line);
    return false;
}

bool report_add(Report *report, Origin origin, const char *format, ...) {
    va_list args;
    va_start(args, format);
    report_vadd(report, origin, format, args);
    va_end(args);
    return false;
}

void report_clear(Report *report) {
    text_cut(&report->text, 0);
    report->count = 0;
}

void report_free(Report *report) {
    VEC_FREE(report->text);
    report->count = 0;
}

const char *origin_text(Arena *arena, Origin origin) {
    if (!origin.file)
        return "the host";
    return origin.line ? arena_format(arena, "%s:%d", origin.file, origin.line) : origin.file;
}
