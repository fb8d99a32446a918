/* inih parses each line that is not a header: it skips comments, splits key from value and refuses
 * what is neither. The rest is what the manual promises and inih cannot do:
 * - It returns only a file's first error and takes an indented line for a continuation, so it is
 *   given one trimmed line at a time.
 * - It hides empty sections and cuts their names at 49 bytes, so headers are read here.
 * - It knows no quotes and no `#` after a value, takes `glyph = ;` for empty and cuts long lines,
 *   so such values are read again from the line.
 * Its options are left alone: only Debian's build can set them at run time, and in globals. */
#include "base/ini_syntax.h"

#include "base/decode.h"

#include <ini.h>

enum { INIH_LINE_SIZE = INI_MAX_LINE - 2 }; /* inih needs room for a line end */
enum { LONGEST_KEY = 160, LARGEST_INI = 16 * 1024 * 1024, MOST_LINES = 200000 };

typedef struct Reader {
    Arena *arena;
    Report *report;
    IniBlocks blocks;
    Origin origin;
    const char *line; /* the whole of the one that is being parsed */
    bool past_limit;  /* so the rest of the file is not read */
} Reader;

/* `#note` is a comment. `#1`, `#fade00` and what follows `=` or `,` may be an id or a colour. */
static bool is_tight_comment(const char *value, const char *at) {
    const char *before = at - 1;
    while (before > value && is_space(*before))
        before--;
    size_t hex = strspn(at + 1, "0123456789abcdefABCDEF");
    const char after[] = {at[1 + hex], '\0'};
    bool colour = (hex == 3 || hex == 6 || hex == 8) && !is_identifier(after);
    return !colour && is_identifier((const char[]){at[1], '\0'}) && !strchr("=,", *before);
}

static bool starts_comment(const char *value, const char *at) {
    return at > value && is_space(at[-1]) &&
           (*at == ';' ||
            (*at == '#' && (!at[1] || is_space(at[1]) || is_tight_comment(value, at))));
}

static bool only_comment_follows(const char *rest) {
    rest += strspn(rest, " \t");
    return !*rest || *rest == ';' || *rest == '#';
}

/* Null if the quotes do not enclose the whole value, which then stands as it was written. */
static const char *unquoted(Arena *arena, const char *raw) {
    char quote = *raw;
    char *value = arena_alloc(arena, strlen(raw));
    size_t length = 0;
    const char *c = raw + 1;
    for (; *c && *c != quote; c++) {
        bool escape = quote == '"' && *c == '\\' && c[1] && strchr("\"\\n", c[1]);
        c += escape;
        value[length++] = (char)(escape && *c == 'n' ? '\n' : *c);
    }
    return *c && only_comment_follows(c + 1) ? value : NULL;
}

/* A comment needs a value and a space before it, so `glyph = ;` and `colour = #f00` are values. */
static const char *read_value(Reader *reader, const char *raw) {
    Arena *arena = reader->arena;
    raw += strspn(raw, " \t");
    const char *quoted = *raw == '"' || *raw == '\'' ? unquoted(arena, raw) : NULL;
    if (quoted)
        return quoted;
    size_t length = 0;
    while (raw[length] && !starts_comment(raw, raw + length))
        length++;
    const char *value = trimmed(arena, raw, length);
    if (*raw == '"' && value[1] && raw[length] && !strchr(raw + 1, '"'))
        report_add(reader->report, reader->origin,
                   "this quote is not closed, so where the value ends is unclear; close it");
    return value;
}

static void read_header(Reader *reader, const char *line) {
    const char *close = strchr(line, ']');
    size_t length = close ? (size_t)(close - line) - 1 : strlen(line + 1);
    char *inside = lower_case(arena_slice(reader->arena, line + 1, length));
    IniBlock block = {.header = split(reader->arena, inside, " \t"), .origin = reader->origin};
    if (!close)
        report_add(reader->report, reader->origin, "this section header has no ']'; add one");
    else if (!only_comment_follows(close + 1))
        report_add(reader->report, reader->origin,
                   "text follows the section header; put it on a line of its own");
    else if (!block.header.count)
        report_add(reader->report, reader->origin, "this section has no name; give it one");
    VEC_PUSH_IN(reader->arena, reader->blocks, block);
}

/* Member by member, so that the padding stays zero: the collector scans a catalog's arena. */
static void push_entry(Arena *arena, IniEntries *entries, const IniEntry *entry) {
    VEC_RESERVE_IN(arena, *entries, entries->count + 1);
    IniEntry *added = &entries->items[entries->count++];
    added->key = entry->key;
    added->value = entry->value;
    added->op = entry->op;
    added->origin.file = entry->origin.file;
    added->origin.line = entry->origin.line;
}

/* inih's handler. It would also take `key: value`, which leaves `core:orc = 5` ambiguous. */
static int take_entry(void *user, const char *section, const char *key, const char *value) {
    (void)section;
    Reader *reader = user;
    const char *separator = strpbrk(reader->line, "=:");
    if (*separator != '=' || strlen(key) > LONGEST_KEY)
        return 0;
    if (!*value || *value == '"' || *value == '\'' || strlen(reader->line) >= INIH_LINE_SIZE)
        value = separator + 1;
    key = trimmed(reader->arena, key, strlen(key)); /* of the spaces that are not ASCII */
    IniEntry entry = ini_entry(reader->arena, key, read_value(reader, value), reader->origin);
    if (!*entry.key)
        return 0;
    if (!reader->blocks.count)
        VEC_PUSH_IN(reader->arena, reader->blocks, (IniBlock){.origin = reader->origin});
    IniEntries *entries = &reader->blocks.items[reader->blocks.count - 1].entries;
    if (entries->count == MOST_KEYS) {
        report_add(reader->report, reader->origin,
                   "this section is over the limit of %d keys; split it", MOST_KEYS);
        reader->past_limit = true;
        return 1;
    }
    EACH (earlier, *entries)
        if (entry.op == INI_SET && earlier->op == INI_SET && same(earlier->key, entry.key))
            ini_report_repeat(reader->report, &entry, earlier);
    push_entry(reader->arena, entries, &entry);
    return 1;
}

static void parse_line(Reader *reader, const char *line) {
    char start[INIH_LINE_SIZE] = {0};
    memcpy(start, line, strnlen(line, sizeof start - 1));
    reader->line = line;
    if (ini_parse_string(start, take_entry, reader) == 0)
        return;
    if (strchr(line, '=') && strcspn(line, "=") > LONGEST_KEY)
        report_add(reader->report, reader->origin, "this key is over the limit of %d bytes",
                   LONGEST_KEY);
    else
        report_add(reader->report, reader->origin,
                   "cannot read '%.60s%s'; write 'key = value', '[section]' or '; comment'", line,
                   strlen(line) > 60 ? "..." : "");
}

static void read_lines(Reader *reader, const char *text) {
    for (; *text && !reader->past_limit; text += strcspn(text, "\n") + 1) {
        const char *line = trimmed(reader->arena, text, strcspn(text, "\n"));
        line += strspn(line, " \t\f\v"); /* all that inih would skip before a '[' */
        if (++reader->origin.line > MOST_LINES) {
            report_add(reader->report, reader->origin,
                       "the file is over the limit of %d lines; split it", MOST_LINES);
            reader->past_limit = true;
        } else if (*line == '[') {
            read_header(reader, line);
        } else {
            parse_line(reader, line);
        }
    }
}

IniBlocks ini_read(Arena *arena, const char *bytes, size_t size, const char *file, Report *report) {
    Reader reader = {.arena = arena, .report = report, .origin = {file, 0}};
    CLEANUP(vec_free) Text text = {0};
    if (size > LARGEST_INI)
        report_add(report, reader.origin, "is over the limit of 16 MiB for an INI file; split it");
    else if (text_decode(&text, bytes, size, file, report))
        read_lines(&reader, text_string(&text));
    return reader.blocks;
}

IniEntry ini_entry(Arena *arena, const char *key, const char *value, Origin origin) {
    IniOp op = ends_with(key, "+") ? INI_ADD : ends_with(key, "-") ? INI_REMOVE : INI_SET;
    return (IniEntry){lower_case(trimmed(arena, key, strlen(key) - (op != INI_SET))), value, op,
                      origin};
}

void ini_report_repeat(Report *report, const IniEntry *entry, const IniEntry *earlier) {
    report_add(report, entry->origin,
               "'%s' was already given on line %d; keep one, or add to a list with '+='",
               entry->key, earlier->origin.line);
}

const char *ini_op_text(IniOp op) { return op == INI_ADD ? "+=" : op == INI_REMOVE ? "-=" : "="; }
