/* A collection as lines, and where its boards are among them. */
#ifndef XSB_LINES_H
#define XSB_LINES_H

#include <turnwise/plugin.h>

typedef struct Line {
    const char *start;
    size_t length; /* without the spaces at its end */
} Line;

/* The lines from `first` up to but not including `end`. */
typedef struct Span {
    size_t first, end;
} Span;

typedef struct Collection {
    Line *lines;
    size_t line_count;
    Span *boards;
    size_t board_count;
} Collection;

static inline bool consists_of(Line line, const char *characters) {
    return line.length && strspn(line.start, characters) >= line.length;
}

static inline bool is_comment(Line line) { return line.start[strspn(line.start, " \t")] == ';'; }

/* The text between two boards: that before the board with this index, or after the last. */
static inline Span gap_before(const Collection *collection, size_t index) {
    return (Span){index ? collection->boards[index - 1].end : 0,
                  index < collection->board_count ? collection->boards[index].first
                                                  : collection->line_count};
}

/* titles.c: the title of the board with this index, in scratch memory; "" if it has none. */
const char *find_title(tw_ctx *tw, const Collection *collection, size_t index);

#endif
