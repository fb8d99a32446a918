#include "collection.h"

#include <strings.h>

enum { TAB_STOP = 8, DEEPEST_GROUP = 8 };

typedef struct Line {
    const char *start;
    size_t length; /* without the spaces at its end */
} Line;

typedef struct Lines {
    Line *items;
    size_t count;
} Lines;

/* Lays rows out, into `squares` if there are any, and measures them. */
typedef struct Pen {
    int32_t x, y;
    int32_t left, right, bottom;
    int32_t players;
    bool overflow;
    Board *board;
} Pen;

static Lines split_lines(tw_ctx *tw, const char *text) {
    Lines lines = {0};
    for (const char *at = text; *at; at++)
        lines.count += *at == '\n';
    lines.items = tw_scratch(tw, lines.count * sizeof(Line));
    for (size_t i = 0; i < lines.count; i++, text += strcspn(text, "\n") + 1) {
        size_t length = strcspn(text, "\n");
        while (length && strchr(" \t", text[length - 1]))
            length--;
        lines.items[i] = (Line){text, length};
    }
    return lines;
}

static bool consists_of(Line line, const char *characters) {
    return line.length && strspn(line.start, characters) >= line.length;
}

/* A row has a wall, and cannot end in a count, which tells it from a heading such as "#12". */
static bool is_row(Line line) {
    return consists_of(line, "#@+$*.pPbB -_\t|()0123456789") &&
           memchr(line.start, '#', line.length) &&
           !strchr("0123456789", line.start[line.length - 1]);
}

static void put(Pen *pen, char square) {
    static const char spellings[] = "pPbB-_";
    static const char meanings[] = "@+$*  ";
    const char *other = strchr(spellings, square);
    if (other)
        square = meanings[other - spellings];
    pen->overflow |= pen->x >= LONGEST_BOARD_SIDE || pen->y >= LONGEST_BOARD_SIDE;
    if (square == '|') {
        pen->x = 0;
        pen->y++;
        return;
    }
    if (square != ' ' && square != '\t' && !pen->overflow) {
        if (pen->board)
            pen->board->squares[pen->y * pen->board->width + pen->x - pen->left] = square;
        pen->left = pen->x < pen->left ? pen->x : pen->left;
        pen->right = pen->x >= pen->right ? pen->x + 1 : pen->right;
        pen->bottom = pen->y + 1;
        pen->players += square == '@' || square == '+';
    }
    pen->x += square == '\t' ? TAB_STOP - pen->x % TAB_STOP : 1;
}

/* Expands counts and bracketed groups, as in "3#2($.)", up to the end or a closing bracket. */
static const char *expand(Pen *pen, const char *at, const char *end, int depth) {
    while (at < end && *at != ')' && !(pen->overflow |= depth > DEEPEST_GROUP)) {
        int32_t count = 0;
        for (; *at >= '0' && *at <= '9'; at++)
            count = count > LONGEST_BOARD_SIDE ? count : count * 10 + (*at - '0');
        const char *next = at + 1;
        for (int32_t i = 0; i < (count ? count : 1) && !pen->overflow; i++) {
            const Pen before = *pen;
            if (*at == '(')
                next = expand(pen, at + 1, end, depth + 1) + 1;
            else if (*at != ')')
                put(pen, *at);
            if (pen->x == before.x && pen->y == before.y)
                break;
        }
        at = next;
    }
    return at;
}

static void draw(Pen *pen, const Line *first, const Line *last) {
    for (const Line *line = first; line <= last; line++) {
        for (const char *at = line->start; at < line->start + line->length && !pen->overflow; at++)
            at = expand(pen, at, line->start + line->length, 0);
        if (line->start[line->length - 1] != '|')
            put(pen, '|');
    }
}

/* The last line of the rows that begin here. A line of floor alone may join two parts of a board.
 */
static size_t last_row(const Lines *lines, size_t first) {
    size_t last = first;
    for (size_t i = first;
         i < lines->count && (is_row(lines->items[i]) || consists_of(lines->items[i], "-_ \t"));
         i++)
        last = is_row(lines->items[i]) ? i : last;
    return last;
}

static const char *as_title(tw_ctx *tw, Line line, size_t skip) {
    for (; skip < line.length && strchr("; \t", line.start[skip]); skip++)
        continue;
    return memcpy(tw_scratch(tw, line.length - skip + 1), line.start + skip, line.length - skip);
}

static const char *stated_title(tw_ctx *tw, const Lines *lines, size_t from, size_t to) {
    for (size_t i = from; i < to; i++) {
        size_t indent = strspn(lines->items[i].start, "; \t");
        if (strncasecmp(lines->items[i].start + indent, "title:", 6) == 0)
            return as_title(tw, lines->items[i], indent + 6);
    }
    return NULL;
}

/* Where the lines that sit right on top of line `at` begin; at it, if they hang from `floor`. */
static size_t heading_start(const Lines *lines, size_t floor, size_t at) {
    size_t start = at;
    while (start > floor && lines->items[start - 1].length)
        start--;
    return start == floor && floor ? at : start;
}

/* The board is lines `first` to `last`; the one before it ends, and the next starts, at the bounds.
 * A "Title:" line on top of it or after it wins; else the last line before it, if that is a comment
 * or stands alone. */
static const char *find_title(tw_ctx *tw, const Lines *lines, const size_t bounds[2], size_t first,
                              size_t last) {
    size_t notes_end =
        bounds[1] < lines->count ? heading_start(lines, last + 1, bounds[1]) : lines->count;
    const char *title = stated_title(tw, lines, heading_start(lines, bounds[0], first), first);
    title = title ? title : stated_title(tw, lines, last + 1, notes_end);
    size_t above = first;
    while (above > bounds[0] && !lines->items[above - 1].length)
        above--;
    if (title || above == bounds[0])
        return title ? title : "";
    bool alone = above == 1 || !lines->items[above - 2].length;
    return alone || *lines->items[above - 1].start == ';' ? as_title(tw, lines->items[above - 1], 0)
                                                          : "";
}

Board find_board(tw_ctx *tw, const char *text, int32_t number) {
    const Lines lines = split_lines(tw, text);
    Board board = {.number = number};
    size_t bounds[2] = {0, lines.count};
    size_t first = 0;
    size_t last = 0;
    for (size_t i = 0; i < lines.count; i++) {
        if (!is_row(lines.items[i]))
            continue;
        size_t end = last_row(&lines, i);
        Pen pen = {.left = LONGEST_BOARD_SIDE};
        draw(&pen, &lines.items[i], &lines.items[end]);
        /* A line or two of walls with nobody in them are a heading's decoration. */
        board.count += pen.bottom >= 3 || pen.players || pen.overflow;
        if (board.count < number && (pen.bottom >= 3 || pen.players))
            bounds[0] = end + 1;
        if (board.count > number && bounds[1] == lines.count)
            bounds[1] = i;
        if (board.count == number && !board.line) {
            first = i;
            last = end;
            board =
                (Board){number, number, (int32_t)i + 1, pen.right - pen.left, pen.bottom, NULL, ""};
            size_t size = pen.overflow ? 0 : (size_t)board.width * (size_t)board.height;
            board.squares = size ? memset(tw_scratch(tw, size), ' ', size) : NULL;
            if (size)
                draw(&(Pen){.left = pen.left, .board = &board}, &lines.items[i], &lines.items[end]);
        }
        i = end;
    }
    if (board.line)
        board.title = find_title(tw, &lines, bounds, first, last);
    return board;
}
