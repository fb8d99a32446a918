/* Building, splitting and comparing strings. All text in the host is UTF-8. */
#ifndef HOST_BASE_TEXT_H
#define HOST_BASE_TEXT_H

#include "base/memory.h"

#include <stdarg.h>
#include <strings.h>

/* A growing string on the heap; zeroed is empty. */
typedef VEC(char) Text;
typedef VEC(const char *) Words;

void text_bytes(Text *text, const char *bytes, size_t length);
void text_add(Text *text, const char *more);
PRINTF(2, 3) void text_format(Text *text, const char *format, ...);
PRINTF(2, 0) void text_vformat(Text *text, const char *format, va_list args);
void text_code_point(Text *text, uint32_t code);
void text_printable(Text *text, const char *string); /* with no control codes but new lines */
void text_cut(Text *text, size_t length);
NEVER_NULL const char *text_string(const Text *text);
NEVER_NULL char *arena_take_text(Arena *arena, Text *text); /* copies it, and frees it */

/* Reads one code point and returns its length in bytes, or 0 if the bytes are not UTF-8. */
size_t utf8_read(const char *bytes, uint32_t *code);
/* Reads one code point and moves past it. A byte that is not UTF-8 reads as U+FFFD. */
uint32_t utf8_take(const char **string);
bool is_utf8(const char *string);

static inline bool same(const char *a, const char *b) { return *a == *b && strcmp(a, b) == 0; }
static inline bool is_none(const char *word) { return strcasecmp(word, "none") == 0; }
static inline bool is_space(char c) { return c == ' ' || c == '\t'; }
static inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
static inline bool is_control(uint32_t code) {
    return code < 0x20 || (code >= 0x7f && code < 0xa0);
}

const char *after_prefix(const char *string, const char *prefix); /* null if it has none */
/* What follows a line's first word and its spaces, if that is this word in any case; else null. */
const char *after_word(const char *line, const char *word);
bool ends_with(const char *string, const char *suffix);
bool is_identifier(const char *string); /* letters of any script, digits, _ and -; no digit first */
bool parse_integer(const char *string, int64_t *value);
char *trimmed(Arena *arena, const char *string, size_t length);
char *lower_case(char *string);
char *capitalised(char *string); /* these two change it in place, and only its ASCII letters */
char *sentence_case(char *name); /* in place: "chain_lightning" is "Chain lightning" */

/* Trimmed pieces between any of the separators, with the empty ones left out. Null has none. */
Words split(Arena *arena, const char *string, const char *separators);
/* As split at commas, except one between two digits, which belongs to a cell. */
Words split_list(Arena *arena, const char *string);
/* Whether a word is in a list that has a space before and after each: " get set ". */
bool is_among(const char *word, const char *spaced);
bool words_have(const Words *words, const char *word);
bool words_add_new(Arena *arena, Words *words, const char *word); /* false if it was there */
PRINTF(3, 4) void words_format(Arena *arena, Words *words, const char *format, ...); /* adds one */
int compare_words(const void *a, const void *b); /* by their bytes, for qsort and bsearch */
const char *words_joined(Arena *arena, const Words *words); /* with ", " between them */

/* Finds the known spelling nearest to a wrong one: offer each, then ask for the hint. */
typedef struct Nearest {
    const char *wrong;
    const char *best;
    size_t distance;
} Nearest;

void nearest_offer(Nearest *nearest, const char *known);
/* "did you mean 'x'?", or `otherwise` if nothing was near. */
const char *nearest_hint(const Nearest *nearest, Arena *arena, const char *otherwise);

#endif
