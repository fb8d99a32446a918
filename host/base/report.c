#include "base/report.h"

enum { MOST_SHOWN = 100, LONGEST_SHOWN = 4000, SHOWN_AT_EACH_END = 300 };

static const char *character_start(const char *at) {
    for (int back = 0; back < 3 && ((uint8_t)*at & 0xc0) == 0x80; back++)
        at--;
    return at;
}

/* A line that quotes a huge value keeps its place, at the start, and its cure, at the end. */
static void shorten_lines(Text *text) {
    Text brief = {0};
    for (const char *line = text->items, *end; *line; line = end) {
        end = line + strcspn(line, "\n");
        end += *end != '\0';
        if (end - line > LONGEST_SHOWN) {
            text_bytes(&brief, line, (size_t)(character_start(line + SHOWN_AT_EACH_END) - line));
            text_add(&brief, "...");
            line = character_start(end - SHOWN_AT_EACH_END);
        }
        text_bytes(&brief, line, (size_t)(end - line));
    }
    VEC_FREE(*text);
    *text = brief;
}

static bool has_line(const Text *lines, const Text *line) {
    const char *start = text_string(lines);
    for (const char *at = start; (at = strstr(at, text_string(line))) && *at; at++)
        if ((at == start || at[-1] == '\n') && (!at[line->count] || at[line->count] == '\n'))
            return true;
    return false;
}

bool report_vadd(Report *report, Origin origin, const char *format, va_list args) {
    if (!report)
        return false;
    if (++report->count > MOST_SHOWN) {
        if (report->count == MOST_SHOWN + 1)
            text_add(&report->text, "\nand more errors; mend these first");
        return false;
    }
    report->has_place |= origin.file != NULL;
    CLEANUP(vec_free) Text line = {0};
    if (origin.file && origin.line)
        text_format(&line, "%s:%d: ", origin.file, origin.line);
    else if (origin.file)
        text_format(&line, "%s: ", origin.file);
    text_vformat(&line, format, args);
    if (line.count > LONGEST_SHOWN)
        shorten_lines(&line);
    if (!has_line(&report->text, &line))
        text_format(&report->text, "%s%s", report->text.count ? "\n" : "", text_string(&line));
    return false;
}

bool report_add(Report *report, Origin origin, const char *format, ...) {
    va_list args;
    va_start(args, format);
    report_vadd(report, origin, format, args);
    va_end(args);
    return false;
}

bool report_add_all(Report *report, const Report *other) {
    if (report)
        report->has_place |= other->has_place;
    return report_add(report, NO_ORIGIN, "%s", report_text(other));
}

bool report_is_full(const Report *report) { return report->count > MOST_SHOWN; }

void report_clear(Report *report) {
    text_cut(&report->text, 0);
    report->count = 0;
    report->technical = report->has_place = false;
}

void report_free(Report *report) {
    VEC_FREE(report->text);
    *report = (Report){0};
}

const char *origin_text(Arena *arena, Origin origin) {
    if (!origin.file)
        return "the host";
    return origin.line ? arena_format(arena, "%s:%d", origin.file, origin.line) : origin.file;
}
