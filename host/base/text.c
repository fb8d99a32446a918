#include "base/text.h"

#include <errno.h>
#include <stdio.h>

#define NO_BREAK_SPACE "\xc2\xa0"

enum { LEAST_ROOM = 56 };

void text_bytes(Text *text, const char *bytes, size_t length) {
    VEC_RESERVE(*text, GREATER(text->count + length + 1, (size_t)LEAST_ROOM));
    memcpy(text->items + text->count, bytes, length);
    text->count += length;
    text->items[text->count] = '\0';
}

void text_add(Text *text, const char *more) { text_bytes(text, more, strlen(more)); }

/* Whether it has no conversion but %s, %d and %u. */
static bool is_plain(const char *format) {
    while ((format = strchr(format, '%')))
        if (*++format != 's' && *format != 'd' && *format != 'u')
            return false;
    return true;
}

static void add_decimal(Text *text, int64_t number) {
    char digits[sizeof "-4294967295"];
    char *first = digits + sizeof digits;
    for (int64_t rest = llabs(number); rest || first == digits + sizeof digits; rest /= 10)
        *--first = (char)('0' + rest % 10);
    if (number < 0)
        *--first = '-';
    text_bytes(text, first, (size_t)(digits + sizeof digits - first));
}

/* Every refusal is put into words, and vsnprintf would take most of its time. */
static void format_plain(Text *text, const char *format, va_list args) {
    for (const char *mark; (mark = strchr(format, '%')); format = mark + 2) {
        text_bytes(text, format, (size_t)(mark - format));
        if (mark[1] == 's') {
            const char *string = va_arg(args, const char *);
            text_add(text, string ? string : "(null)");
        } else {
            add_decimal(text, mark[1] == 'd' ? (int64_t)va_arg(args, int) : va_arg(args, unsigned));
        }
    }
    text_add(text, format);
}

void text_vformat(Text *text, const char *format, va_list args) {
    if (is_plain(format)) {
        format_plain(text, format, args);
        return;
    }
    va_list again;
    va_copy(again, args);
    size_t length = (size_t)vsnprintf(NULL, 0, format, again);
    va_end(again);
    VEC_RESERVE(*text, text->count + length + 1);
    vsnprintf(text->items + text->count, length + 1, format, args);
    text->count += length;
}

void text_format(Text *text, const char *format, ...) {
    va_list args;
    va_start(args, format);
    text_vformat(text, format, args);
    va_end(args);
}

void text_code_point(Text *text, uint32_t code) {
    static const uint8_t leads[] = {0, 0, 0xc0, 0xe0, 0xf0};
    size_t length = code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
    char bytes[4];
    for (size_t i = length - 1; i > 0; i--, code >>= 6)
        bytes[i] = (char)(0x80 | (code & 0x3f));
    bytes[0] = (char)(leads[length] | code);
    text_bytes(text, bytes, length);
}

size_t utf8_read(const char *bytes, uint32_t *code) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    uint8_t lead = (uint8_t)bytes[0];
    *code = lead;
    if (lead < 0x80)
        return 1;
    if (lead < 0xc0 || lead >= 0xf8)
        return 0;
    size_t length = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
    *code &= 0xffU >> (length + 1);
    for (size_t i = 1; i < length; i++) {
        if (((uint8_t)bytes[i] & 0xc0) != 0x80)
            return 0;
        *code = *code << 6 | ((uint8_t)bytes[i] & 0x3fU);
    }
    bool surrogate = *code >= 0xd800 && *code < 0xe000;
    return *code < least[length] || *code > 0x10ffff || surrogate ? 0 : length;
}

bool is_utf8(const char *string) {
    uint32_t code;
    size_t length = 1;
    for (; *string && length; string += length)
        length = utf8_read(string, &code);
    return length;
}

static bool is_control(uint32_t code) { return code < 0x20 || (code >= 0x7f && code < 0xa0); }

/* The next code point, with a replacement character for each byte that is not UTF-8. */
static uint32_t take_code_point(const char **string) {
    uint32_t code;
    size_t length = utf8_read(*string, &code);
    *string += GREATER(length, 1);
    return length ? code : 0xfffd;
}

void text_json(Text *text, const char *string) {
    text_add(text, "\"");
    while (*string) {
        uint32_t code = take_code_point(&string);
        if (code == '"' || code == '\\')
            text_format(text, "\\%c", (char)code);
        else if (code == '\n')
            text_add(text, "\\n");
        else if (is_control(code))
            text_format(text, "\\u%04x", code);
        else
            text_code_point(text, code);
    }
    text_add(text, "\"");
}

void text_json_member(Text *text, const char *key, const char *value) {
    bool first = text->count && text->items[text->count - 1] == '{';
    text_format(text, "%s\"%s\":", first ? "" : ",", key);
    text_json(text, value);
}

void text_printable(Text *text, const char *string) {
    while (*string) {
        uint32_t code = take_code_point(&string);
        text_code_point(text, is_control(code) && code != '\n' && code != '\t' ? 0xfffd : code);
    }
}

void text_cut(Text *text, size_t length) {
    if (length < text->count) {
        text->count = length;
        text->items[length] = '\0';
    }
}

const char *text_string(const Text *text) { return text->items ? text->items : ""; }

const char *after_prefix(const char *string, const char *prefix) {
    size_t length = strlen(prefix);
    return strncmp(string, prefix, length) == 0 ? string + length : NULL;
}

bool ends_with(const char *string, const char *suffix) {
    size_t length = strlen(string);
    size_t tail = strlen(suffix);
    return length >= tail && same(string + length - tail, suffix);
}

bool is_identifier(const char *string) {
    if (!*string || is_digit(*string) || *string == '-' || strstr(string, NO_BREAK_SPACE))
        return false;
    for (const char *c = string; *c; c++) {
        bool letter = ((*c | 0x20) >= 'a' && (*c | 0x20) <= 'z') || (uint8_t)*c >= 0x80;
        if (!letter && !is_digit(*c) && *c != '_' && *c != '-')
            return false;
    }
    return true;
}

bool parse_integer(const char *string, int64_t *value) {
    if (!is_digit(string[*string == '-' || *string == '+']))
        return false;
    char *end;
    errno = 0;
    *value = strtoll(string, &end, 10);
    return errno == 0 && !*end;
}

/* Text pasted from a page often has no-break spaces, which look like any other. */
char *trimmed(Arena *arena, const char *string, size_t length) {
    const char *end = string + length;
    while (string < end &&
           (is_space(*string) || (end - string > 1 && after_prefix(string, NO_BREAK_SPACE))))
        string += is_space(*string) ? 1 : 2;
    while (string < end &&
           (is_space(end[-1]) || (end - string > 1 && after_prefix(end - 2, NO_BREAK_SPACE))))
        end -= is_space(end[-1]) ? 1 : 2;
    return arena_slice(arena, string, (size_t)(end - string));
}

char *capitalised(char *string) {
    if (*string >= 'a' && *string <= 'z')
        *string = (char)(*string - 'a' + 'A');
    return string;
}

char *lower_case(char *string) {
    for (char *c = string; *c; c++)
        if (*c >= 'A' && *c <= 'Z')
            *c = (char)(*c | 0x20);
    return string;
}

static void add_piece(Arena *arena, Words *words, const char *start, size_t length) {
    const char *piece = trimmed(arena, start, length);
    if (*piece)
        VEC_PUSH_IN(arena, *words, piece);
}

Words split(Arena *arena, const char *string, const char *separators) {
    Words words = {0};
    while (string && *string) {
        size_t length = strcspn(string, separators);
        add_piece(arena, &words, string, length);
        string += length + (string[length] != '\0');
    }
    return words;
}

Words split_list(Arena *arena, const char *string) {
    Words words = {0};
    const char *start = string;
    bool numeric = false; /* the characters since the last word began are a number's */
    for (const char *c = string; c; c++) {
        bool in_cell = *c == ',' && numeric && is_digit(c[1 + (c[1] == '-')]);
        if (!*c || (*c == ',' && !in_cell)) {
            add_piece(arena, &words, start, (size_t)(c - start));
            start = c + 1;
        }
        if (!*c)
            break;
        numeric = is_digit(*c) && (numeric || c == string || strchr(" \t,=@-", c[-1]));
    }
    return words;
}

bool is_among(const char *word, const char *spaced) {
    size_t length = strchr(word, ' ') ? 0 : strlen(word);
    for (const char *at = spaced; length && (at = strstr(at + 1, word));)
        if (at[-1] == ' ' && at[length] == ' ')
            return true;
    return false;
}

bool words_have(const Words *words, const char *word) {
    EACH (each, *words)
        if (same(*each, word))
            return true;
    return false;
}

const char *words_joined(Arena *arena, const Words *words) {
    Text text = {0};
    EACH (word, *words)
        text_format(&text, "%s%s", word == words->items ? "" : ", ", *word);
    const char *joined = arena_string(arena, text_string(&text));
    VEC_FREE(text);
    return joined;
}
