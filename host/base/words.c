/* Comparing, reading and splitting strings. */
#include "base/text.h"

#define NO_BREAK_SPACE "\xc2\xa0"
#define WIDE_SPACE "\xe3\x80\x80"

const char *after_prefix(const char *string, const char *prefix) {
    size_t length = strlen(prefix);
    return strncmp(string, prefix, length) == 0 ? string + length : NULL;
}

const char *after_word(const char *line, const char *word) {
    size_t length = strcspn(line, " \t");
    bool found = length == strlen(word) && strncasecmp(line, word, length) == 0;
    return found ? line + length + strspn(line + length, " \t") : NULL;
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

/* Text pasted from a page often has no-break spaces, and a Chinese or Japanese keyboard types wide
 * ones. Both are treated as ordinary spaces. */
static bool is_one_space(const char *at, size_t length) {
    return length == 1 ? is_space(*at)
                       : memcmp(at, length == 2 ? NO_BREAK_SPACE : WIDE_SPACE, length) == 0;
}

/* The length of the space at the start of a text, or else at its end; 0 if there is none. */
static size_t space_at(const char *start, const char *end, bool at_start) {
    for (size_t length = 1; length <= LESSER((size_t)(end - start), strlen(WIDE_SPACE)); length++)
        if (is_one_space(at_start ? start : end - length, length))
            return length;
    return 0;
}

char *trimmed(Arena *arena, const char *string, size_t length) {
    const char *end = string + length;
    while ((length = space_at(string, end, true)))
        string += length;
    while ((length = space_at(string, end, false)))
        end -= length;
    return arena_slice(arena, string, (size_t)(end - string));
}

char *sentence_case(char *name) {
    for (char *at = name; (at = strchr(at, '_'));)
        *at = ' ';
    return capitalised(name);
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

bool words_add_new(Arena *arena, Words *words, const char *word) {
    const bool is_new = !words_have(words, word);
    if (is_new)
        VEC_PUSH_IN(arena, *words, word);
    return is_new;
}

void words_format(Arena *arena, Words *words, const char *format, ...) {
    Text text = {0};
    va_list args;
    va_start(args, format);
    text_vformat(&text, format, args);
    va_end(args);
    VEC_PUSH_IN(arena, *words, arena_take_text(arena, &text));
}

int compare_words(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

const char *words_joined(Arena *arena, const Words *words) {
    Text text = {0};
    EACH (word, *words)
        text_format(&text, "%s%s", word == words->items ? "" : ", ", *word);
    return arena_take_text(arena, &text);
}
