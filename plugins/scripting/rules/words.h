/* Keeping strings, and suggesting spellings for the words that the host does not know of. */
#ifndef RULES_WORDS_H
#define RULES_WORDS_H

#include "compiled.h"

/* These return tw_keep memory. */
char *keep_slice(tw_ctx *tw, const char *text, size_t length); /* without spaces at its ends */
char *keep_lower(tw_ctx *tw, const char *text, size_t length);
const char *keep_joined(tw_ctx *tw, const char *first, const char *between, const char *second);

/* The known word that is near enough to have been meant, or null. */
const char *nearest_word(const char *wrong, const char *const *known, size_t count);
/* The cure for a wrong word: "did you mean 'x'?", or else a list of what is known. */
const char *spelling_hint(tw_ctx *tw, const char *wrong, const char *const *known, size_t count);
/* A word's index, or `count`. */
size_t word_index(const char *word, const char *const *known, size_t count);

/* The names of a target that is "one of NAME NAME ..."; null for any other. */
static inline const char *names_of_target(const char *text) {
    return strncmp(text, "one of ", strlen("one of ")) == 0 ? text + strlen("one of ") : NULL;
}

#endif
