/* The tokens of a line, and its errors. */
#include "parser.h"
#include "words.h"

Parser parser_open(tw_ctx *tw, const Book *book, const Rule *rule, Line line) {
    tw_section_entry(tw, line.entry);
    Parser p = {.tw = tw, .book = book, .rule = rule, .at = line.text};
    if (rule->occasion == ON_EVENT &&
        (tw_traits_of(tw, TW_SPACE_EVENT, rule->subject) & TW_IS_QUESTION))
        p.read_only = keep_joined(tw, "a rule on the question '", rule->subject, "'");
    return p;
}

static void give_up(Parser *p) {
    p->failed = true;
    p->at = "";
}

void parser_fail(Parser *p, const char *format, ...) {
    char reason[500];
    va_list args;
    va_start(args, format);
    if (vsnprintf(reason, sizeof reason, format, args) >= (int)sizeof reason)
        memcpy(reason + sizeof reason - 4, "...", 4);
    va_end(args);
    if (!p->failed)
        tw_fail(p->tw, "%s", reason);
    give_up(p);
}

void parser_unknown(Parser *p, tw_space space, const char *name, const char *field) {
    if (!p->failed)
        tw_fail_unknown(p->tw, space, name, field);
    give_up(p);
}

void parser_expected(Parser *p, const char *what) {
    if (peek(p) == ',' && p->at[1] >= '0' && p->at[1] <= '9')
        parser_fail(p, "cannot read '%.40s'; write %s there, or a point if it is a decimal comma",
                    p->at, what);
    else if (peek(p))
        parser_fail(p, "cannot read '%.40s%s'; write %s there", p->at,
                    strlen(p->at) > 40 ? "..." : "", what);
    else
        parser_fail(p, "the line ends too soon; add %s", what);
}

bool parser_declared(Parser *p, tw_space space, const char *name) {
    if (!tw_declared(p->tw, space, name))
        parser_unknown(p, space, name, NULL);
    return !p->failed;
}

void parser_close(Parser *p) {
    if (peek(p))
        parser_expected(p, "nothing");
}

char peek(Parser *p) {
    p->at += strspn(p->at, " \t");
    return *p->at;
}

static bool is_letter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || (uint8_t)c >= 0x80;
}

/* A hyphen joins letters, so `up-right` is a word and `hp-1` is a sum. */
static size_t word_length(const char *text) {
    size_t length = is_letter(*text);
    while (length && (is_letter(text[length]) || (text[length] >= '0' && text[length] <= '9') ||
                      (text[length] == '-' && is_letter(text[length + 1]))))
        length++;
    return length;
}

bool at_token(Parser *p, const char *token) {
    size_t length = strlen(token);
    if (!peek(p) || strncmp(p->at, token, length) != 0)
        return false;
    return !is_letter(*token) || (word_length(p->at) == length && p->at[length] != '.');
}

bool take(Parser *p, const char *token) {
    bool found = at_token(p, token);
    p->at += found ? strlen(token) : 0;
    return found;
}

void require(Parser *p, const char *token) {
    if (!take(p, token))
        parser_expected(p, keep_joined(p->tw, "'", token, "'"));
}

const char *take_quoted(Parser *p) {
    char quote = peek(p);
    if (quote != '"' && quote != '\'')
        return NULL;
    const char *start = p->at + 1;
    const char *end = strchr(start, quote);
    if (!end) {
        parser_fail(p, "a quotation is never closed; add %c", quote);
        return "";
    }
    p->at = end + 1;
    return memcpy(tw_keep(p->tw, (size_t)(end - start) + 1), start, (size_t)(end - start));
}

static const char *scan_marked_word(Parser *p, bool marked, const char *what) {
    size_t length = word_length(p->at + marked);
    if (!length) {
        parser_expected(p, what);
        return "";
    }
    const char *word = keep_lower(p->tw, p->at, length + marked);
    p->at += length + marked;
    return word;
}

const char *scan_word(Parser *p, const char *what) {
    peek(p);
    return scan_marked_word(p, false, what);
}

Path scan_path(Parser *p, size_t least, const char *what) {
    Path path = {{scan_marked_word(p, peek(p) == '@', what)}, 1};
    while (*p->at == '.' && path.count < LONGEST_PATH) {
        p->at++;
        path.words[path.count++] = scan_marked_word(p, false, "a name");
    }
    if (*p->at == '.')
        parser_fail(p, "a path has more than %d words; shorten it", LONGEST_PATH);
    if (path.count < least)
        parser_fail(p, "'%s' is not enough here; write %s", path.words[0], what);
    while (path.count < least)
        path.words[path.count++] = "";
    return path;
}

const char *scan_rest(Parser *p) {
    const char *rest = take_quoted(p);
    if (rest)
        return rest;
    rest = p->at;
    p->at = "";
    return rest;
}

tw_filter scan_filter(Parser *p) {
    size_t length = strcspn(p->at, ")");
    const char *text = keep_slice(p->tw, p->at, length);
    if (!*text)
        parser_expected(p, "a filter");
    else
        p->at += length;
    require(p, ")");
    return p->failed ? (tw_filter){0} : tw_make_filter(p->tw, text);
}
