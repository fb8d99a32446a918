/* Which line is a board's title. The format has a title above its board, or as "Title:" in the
 * notes below it, but people write both either way; so a collection's two ends tell which way it
 * goes. */
#include "lines.h"

#include <strings.h>

/* A line of moves that is shorter might be a word, such as "Dull". */
enum { LEAST_MOVES = 8 };

static Line after(Line line, size_t skipped) {
    while (skipped < line.length && strchr("; \t", line.start[skipped]))
        skipped++;
    return (Line){line.start + skipped, line.length - skipped};
}

static bool starts_with(Line line, const char *word) {
    return strncasecmp(after(line, 0).start, word, strlen(word)) == 0;
}

/* Lines that start with "::" describe the format itself, and count for nothing. */
static bool is_blank(Line line) { return !line.length || starts_with(line, "::"); }

static bool heads_moves(Line line) {
    return starts_with(line, "solution") || starts_with(line, "best solution") ||
           starts_with(line, "snapshot") || starts_with(line, "savegame");
}

/* Whether it is none of: a property, a rule across the page, a solution or its heading. */
static bool may_be_title(const Collection *collection, Span gap, size_t at) {
    static const char *const keys[] = {"title:",
                                       "author:",
                                       "collection:",
                                       "comment:",
                                       "comment-end:",
                                       "copyright:",
                                       "date:",
                                       "id:",
                                       "email:",
                                       "description:",
                                       "date created:",
                                       "solver:",
                                       "difficulty:",
                                       "e-mail:",
                                       "website:",
                                       "homepage:",
                                       "date of last change:"};
    const Line line = after(collection->lines[at], 0);
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++)
        if (starts_with(line, keys[i]))
            return false;
    if (is_blank(line) || consists_of(line, "-_=*#~ ") || heads_moves(line))
        return false;
    if (!consists_of(line, "lurdLURD0123456789()[]{}* ") || consists_of(line, "0123456789()[] "))
        return true;
    while (at > gap.first && is_blank(collection->lines[at - 1]))
        at--;
    return line.length < LEAST_MOVES && !(at > gap.first && heads_moves(collection->lines[at - 1]));
}

/* The last run of lines in a gap that are not blank; empty if there is none. */
static Span last_paragraph(const Collection *collection, Span gap) {
    while (gap.end > gap.first && is_blank(collection->lines[gap.end - 1]))
        gap.end--;
    size_t first = gap.end;
    while (first > gap.first && !is_blank(collection->lines[first - 1]))
        first--;
    return (Span){first, gap.end};
}

/* The line above a board, if that stands alone; else the last comment among those lines. */
static const Line *line_above(const Collection *collection, size_t index) {
    const Span gap = gap_before(collection, index), above = last_paragraph(collection, gap);
    for (size_t at = above.end; at-- > above.first;)
        if ((above.end - above.first == 1 || is_comment(collection->lines[at])) &&
            may_be_title(collection, gap, at))
            return &collection->lines[at];
    return NULL;
}

static bool numbers_level(Line line) {
    if (!starts_with(line, "level "))
        return false;
    const Line number = after(after(line, 0), strlen("level"));
    return number.length && strchr("0123456789", *number.start);
}

/* The first of several lines above a board, if the rest only add to it: they are properties or in
 * quotes, or it is such as "Level 1". */
static const Line *heading_above(const Collection *collection, size_t index) {
    const Span gap = gap_before(collection, index), above = last_paragraph(collection, gap);
    if (above.first == above.end || !may_be_title(collection, gap, above.first))
        return NULL;
    const Line *first = &collection->lines[above.first];
    for (size_t at = above.first + 1; at < above.end && !numbers_level(*first); at++)
        if (may_be_title(collection, gap, at) &&
            !strchr("'\"", *after(collection->lines[at], 0).start))
            return NULL;
    return first;
}

static const Line *line_below(const Collection *collection, size_t index) {
    const Span gap = gap_before(collection, index + 1);
    size_t at = gap.first;
    while (at < gap.end && is_blank(collection->lines[at]))
        at++;
    return at < gap.end && may_be_title(collection, gap, at) ? &collection->lines[at] : NULL;
}

/* -1 if the last paragraph of a gap touches only the board above, 1 if only the one below. */
static int leaning(const Collection *collection, size_t index) {
    const Span gap = gap_before(collection, index), text = last_paragraph(collection, gap);
    return text.first == text.end ? 0 : (text.end == gap.end) - (index && text.first == gap.first);
}

static bool has_lines_below(const Collection *collection) {
    size_t count = collection->board_count;
    if (!line_below(collection, count - 1))
        return false;
    if (!line_above(collection, 0))
        return count == 1 || leaning(collection, 1) <= 0;
    return count > 1 && leaning(collection, 0) == 0 && leaning(collection, 1) < 0;
}

static const Line *stated_in(const Collection *collection, Span span) {
    for (size_t at = span.first; at < span.end; at++)
        if (starts_with(collection->lines[at], "title:"))
            return &collection->lines[at];
    return NULL;
}

static const Line *stated_above(const Collection *collection, size_t index) {
    return stated_in(collection, last_paragraph(collection, gap_before(collection, index)));
}

static bool has_statements_above(const Collection *collection) {
    size_t count = collection->board_count;
    return !stated_in(collection, gap_before(collection, count)) && stated_above(collection, 0) &&
           (count == 1 || stated_above(collection, 1));
}

/* Whether a "Title:" in the paragraph before a board is that board's. */
static bool heads_board(const Collection *collection, size_t index) {
    int lean = leaning(collection, index);
    return lean ? lean > 0 : has_statements_above(collection);
}

static const Line *stated_title(const Collection *collection, size_t index) {
    Span notes = gap_before(collection, index + 1);
    if (index + 1 < collection->board_count && heads_board(collection, index + 1))
        notes.end = last_paragraph(collection, notes).first;
    const Line *below = stated_in(collection, notes);
    const Line *above = heads_board(collection, index) ? stated_above(collection, index) : NULL;
    /* Where the first board has both, the one above is the collection's. */
    return above && (index || !below) ? above : below;
}

static const Line *unstated_title(const Collection *collection, size_t index) {
    if (has_lines_below(collection))
        return line_below(collection, index);
    const Line *line = line_above(collection, index);
    return line || leaning(collection, index) < 0 ? line : heading_above(collection, index);
}

const char *find_title(tw_ctx *tw, const Collection *collection, size_t index) {
    const Line *stated = stated_title(collection, index);
    const Line *line = stated ? stated : unstated_title(collection, index);
    if (!line)
        return "";
    const Line title = after(after(*line, 0), stated ? strlen("title:") : 0);
    return memcpy(tw_scratch(tw, title.length + 1), title.start, title.length);
}
