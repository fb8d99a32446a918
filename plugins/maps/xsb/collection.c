#include "collection.h"

enum { TAB_STOP = 8, DEEPEST_GROUP = 8 };

/* Floor, and the marks of run-length encoding. */
#define EMPTY " -_\t|()0123456789"
#define SQUARES "#@+$*.pPbB" EMPTY

/* Lays rows out, into `squares` if there are any, and measures them. */
typedef struct Pen {
    int32_t x, y;
    int32_t left, right, bottom;
    int32_t players, walls;
    bool overflow;
    Board *board;
} Pen;

/* A board that is copied from a web page has no-break spaces. */
static const char *with_plain_spaces(tw_ctx *tw, const char *text) {
    char *plain = tw_scratch(tw, strlen(text) + 1);
    for (char *end = plain; *text; end++) {
        bool no_break = strncmp(text, "\u00a0", 2) == 0;
        *end = (char)(no_break ? ' ' : *text);
        text += 1 + no_break;
    }
    return plain;
}

static void split_lines(tw_ctx *tw, const char *text, Collection *collection) {
    for (const char *at = text; *at; at++)
        collection->line_count += *at == '\n';
    collection->lines = tw_scratch(tw, collection->line_count * sizeof(Line));
    for (size_t i = 0; i < collection->line_count; i++, text += strcspn(text, "\n") + 1) {
        size_t length = strcspn(text, "\n");
        while (length && strchr(" \t", text[length - 1]))
            length--;
        collection->lines[i] = (Line){text, length};
    }
}

/* It cannot end in a count, which tells it from a heading such as "#12". */
static bool has_only_squares(Line line) {
    return consists_of(line, SQUARES) && !strchr("0123456789", line.start[line.length - 1]);
}

static bool is_walled_row(Line line) {
    return has_only_squares(line) && memchr(line.start, '#', line.length);
}

/* A row needs no wall if it starts and ends with a crate on a goal; but a lone "B" is a title. */
static bool is_row(Line line) {
    size_t first = strspn(line.start, EMPTY), end = line.length;
    if (is_walled_row(line) || !has_only_squares(line) || first >= end)
        return is_walled_row(line);
    while (strchr(EMPTY, line.start[end - 1]))
        end--;
    return strchr("*B", line.start[first]) && strchr("*B", line.start[end - 1]) &&
           (line.length > 1 || *line.start == '*');
}

static bool is_floor_row(Line line) { return has_only_squares(line) && consists_of(line, EMPTY); }

static size_t count_among(Line line, const char *characters) {
    size_t count = 0;
    for (size_t i = 0; i < line.length; i++)
        count += strchr(characters, line.start[i]) != NULL;
    return count;
}

static bool continues_character(char byte) { return (byte & 0xc0) == 0x80; }

/* The first character that is no square, or else the count that the line ends in. */
static Line first_mistake(Line line) {
    size_t at = strspn(line.start, SQUARES), length = 1;
    at = at < line.length ? at : line.length - 1;
    while (continues_character(line.start[at + length]))
        length++;
    return (Line){line.start + at, length};
}

/* A row but for one character; or but for a few, if it has the player or a crate. */
static bool is_mistyped_row(Line line) {
    if (line.length < 4 || has_only_squares(line) || !count_among(line, "#") || is_comment(line))
        return false;
    size_t wrong = 0;
    for (size_t i = 0; i < line.length; i++)
        wrong += !strchr(SQUARES, line.start[i]) && !continues_character(line.start[i]);
    for (size_t i = line.length; i-- && strchr("0123456789", line.start[i]);)
        wrong++;
    return wrong == 1 || (count_among(line, "@$") && count_among(line, "#@+$*.") > wrong);
}

/* Whether a line belongs to the board whose rows so far end just above it, if `follows_row`. One
 * with no player or crate might be a heading, unless it stands between two rows. */
static bool joins_as_mistyped(const Collection *collection, size_t at, bool follows_row) {
    const Line *line = &collection->lines[at];
    return is_mistyped_row(*line) && (count_among(*line, "@$") ||
                                      (follows_row && is_walled_row(line[-1]) &&
                                       at + 1 < collection->line_count && is_walled_row(line[1])));
}

static size_t first_mistyped(const Collection *collection, Span rows) {
    while (rows.first < rows.end && has_only_squares(collection->lines[rows.first]))
        rows.first++;
    return rows.first;
}

/* A line or two of walls with nobody in them, any number of stars, or a word in a frame of walls,
 * are a heading's decoration. */
static bool is_board(const Collection *collection, Span rows, const Pen *pen) {
    if (first_mistyped(collection, rows) == rows.end)
        return pen->players || (pen->walls && (pen->bottom >= 3 || pen->overflow));
    for (size_t i = rows.first; i < rows.end; i++)
        if (count_among(collection->lines[i], pen->players ? "@+$*." : "$*"))
            return pen->bottom >= 2 || pen->overflow;
    return false;
}

static void put(Pen *pen, char square) {
    static const char spellings[] = "pPbB-_";
    static const char meanings[] = "@+$*  ";
    const char *other = strchr(spellings, square);
    if (other)
        square = meanings[other - spellings];
    pen->overflow |= pen->x >= LONGEST_BOARD_SIDE || pen->y >= LONGEST_BOARD_SIDE;
    pen->walls += square == '#';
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

static void draw(Pen *pen, const Line *lines, Span rows) {
    for (const Line *line = lines + rows.first; line < lines + rows.end; line++) {
        for (const char *at = line->start; at < line->start + line->length && !pen->overflow; at++)
            at = expand(pen, at, line->start + line->length, 0);
        if (line->start[line->length - 1] != '|')
            put(pen, '|');
    }
}

static Pen measure(const Collection *collection, Span rows) {
    Pen pen = {.left = LONGEST_BOARD_SIDE};
    draw(&pen, collection->lines, rows);
    return pen;
}

/* With `walled`, only a line with a wall is a row. Otherwise a line of floor alone may also join
 * two parts of a board. */
static void find_boards(Collection *collection, Span among, bool walled) {
    const Line *lines = collection->lines;
    for (size_t at = among.first; at < among.end; at++) {
        Span rows = {at, at};
        for (size_t i = at; i < among.end; i++) {
            if ((walled ? is_walled_row(lines[i]) : is_row(lines[i])) ||
                joins_as_mistyped(collection, i, !walled && i > at))
                rows.end = i + 1;
            else if (walled || i == at || !is_floor_row(lines[i]))
                break;
        }
        if (rows.end == at)
            continue;
        const Pen pen = measure(collection, rows);
        /* A line of stars or dashes between two players parts their boards. */
        if (pen.players > 1 && !walled && pen.walls)
            find_boards(collection, rows, true);
        else if (is_board(collection, rows, &pen))
            collection->boards[collection->board_count++] = rows;
        at = rows.end - 1;
    }
}

/* The nearest line above or below a board, from 1, if that looks like a row but is in no board with
 * a player; else 0. */
static int32_t stray_row(const Collection *collection, size_t index, bool below) {
    const Span gap = gap_before(collection, index + below);
    size_t step = below ? 1 : SIZE_MAX, at = below ? gap.first : gap.end - 1;
    while (at < collection->line_count && !collection->lines[at].length)
        at += step;
    if (at >= collection->line_count)
        return 0;
    if (at < gap.first || at >= gap.end)
        return measure(collection, collection->boards[index + step]).players ? 0 : (int32_t)at + 1;
    const Line line = collection->lines[at];
    size_t indent = strspn(line.start, " -_\t");
    bool walled = indent < line.length && line.start[indent] == '#' &&
                  memchr(line.start + indent + 1, '#', line.length - indent - 1);
    return walled || (is_mistyped_row(line) && count_among(line, "#") > 2) ? (int32_t)at + 1 : 0;
}

Board find_board(tw_ctx *tw, const char *text, int32_t number) {
    Collection collection = {0};
    split_lines(tw, with_plain_spaces(tw, text), &collection);
    collection.boards = tw_scratch(tw, collection.line_count * sizeof(Span));
    find_boards(&collection, (Span){0, collection.line_count}, false);
    Board board = {.number = number, .count = (int32_t)collection.board_count};
    for (const Span *each = collection.boards; each < collection.boards + board.count; each++)
        board.well_typed += first_mistyped(&collection, *each) == each->end;
    if (number < 1 || number > board.count)
        return board;
    size_t index = (size_t)number - 1;
    const Span rows = collection.boards[index];
    const Pen pen = measure(&collection, rows);
    board.line = (int32_t)rows.first + 1;
    const size_t mistyped = first_mistyped(&collection, rows);
    if (mistyped < rows.end) {
        board.mistyped_line = (int32_t)mistyped + 1;
        board.mistake = first_mistake(collection.lines[mistyped]);
    }
    if (pen.overflow || board.mistyped_line)
        return board;
    board.width = pen.right - pen.left;
    board.height = pen.bottom;
    size_t size = (size_t)board.width * (size_t)board.height;
    board.squares = memset(tw_scratch(tw, size), ' ', size);
    draw(&(Pen){.left = pen.left, .board = &board}, collection.lines, rows);
    board.title = find_title(tw, &collection, index);
    board.stray_above = stray_row(&collection, index, false);
    board.stray_below = stray_row(&collection, index, true);
    return board;
}
