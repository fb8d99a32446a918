#include "language/wording.h"

enum { MOST_DIGITS = 3 };

/* The number that `digits` bytes spell, or 0 if they are too many. */
static size_t position_of(const char *text, size_t digits) {
    size_t position = 0;
    for (size_t i = 0; digits <= MOST_DIGITS && i < digits; i++)
        position = position * 10 + (size_t)(text[i] - '0');
    return position;
}

/* Each of these two returns the end of the placeholder at `start`, or null if it is none. */
static const char *read_conversion(const char *start, WordingPiece *piece) {
    const char *at = start + 1;
    const size_t digits = strspn(at, "0123456789");
    const size_t position = at[digits] == '$' ? position_of(at, digits) : 0;
    at += position ? digits + 1 : 0;
    at += strspn(at, "+-0123456789.*");
    at += strspn(at, "hlzj");
    if (!*at || !strchr("sdiucfgx", *at))
        return NULL;
    piece->position = position;
    piece->is_number = strchr("diu", *at);
    return at + 1;
}

static Slice without_spaces(const char *from, const char *to) {
    while (from < to && is_space(*from))
        from++;
    while (from < to && is_space(to[-1]))
        to--;
    return (Slice){from, (size_t)(to - from)};
}

static const char *read_braces(const char *start, WordingPiece *piece) {
    const char *close = start + 1 + strcspn(start + 1, "{}");
    if (*start != '{' || *close != '}')
        return NULL;
    const char *colon = start + strcspn(start, ":}");
    piece->name = without_spaces(start + 1, colon);
    piece->form = without_spaces(colon + (colon < close), close);
    if (piece->name.length && strspn(piece->name.bytes, "0123456789") == piece->name.length)
        piece->position = position_of(piece->name.bytes, piece->name.length);
    return close + 1;
}

bool wording_is_printf(const char *wording) {
    WordingPiece piece;
    if (strpbrk(wording, "{}"))
        return false;
    while (wording_next(&wording, true, &piece))
        if (piece.has_value)
            return true;
    return false;
}

bool wording_next(const char **at, bool is_printf, WordingPiece *piece) {
    const char *start = *at;
    const char *mark = start + strcspn(start, is_printf ? "{}%" : "{}");
    *piece = (WordingPiece){.plain = {start, (size_t)(mark - start)}};
    if (!*mark) {
        *at = mark;
        return *start;
    }
    const bool doubled = mark[1] == *mark;
    const char *end = doubled        ? NULL
                      : *mark == '%' ? read_conversion(mark, piece)
                                     : read_braces(mark, piece);
    piece->has_value = end;
    piece->plain.length += !end;
    *at = end ? end : mark + 1 + doubled;
    return true;
}

/* "Something" takes no article, so it replaces one that ends the text, and keeps its capital. */
static void add_something(Text *out) {
    size_t start = out->count - (out->count > 0);
    while (start && out->items[start - 1] != ' ' && out->items[start - 1] != '(')
        start--;
    const char *last = text_string(out) + start;
    const bool is_article =
        !strcasecmp(last, "the ") || !strcasecmp(last, "a ") || !strcasecmp(last, "an ");
    const bool capital = is_article && *last < 'a';
    if (is_article)
        text_cut(out, start);
    text_add(out, capital ? "Something" : "something");
}

void wording_fill(Text *out, const char *wording, const Words *values) {
    WordingPiece piece;
    for (size_t next = 0; wording_next(&wording, false, &piece);) {
        text_bytes(out, piece.plain.bytes, piece.plain.length);
        const char *value = piece.has_value && next < values->count ? values->items[next++] : "";
        if (same(value, "something"))
            add_something(out);
        else
            text_add(out, value);
    }
}
