/* A wording is a text with placeholders for values: in braces, as in "{victim} takes {amount}", or
 * as printf writes them. It is only ever read here, so no wording reaches printf. */
#ifndef HOST_LANGUAGE_WORDING_H
#define HOST_LANGUAGE_WORDING_H

#include "base/text.h"

typedef struct Slice {
    const char *bytes;
    size_t length;
} Slice;

/* Some plain text, and the placeholder that follows it if there is one. */
typedef struct WordingPiece {
    Slice plain;
    bool has_value;
    bool is_number;  /* as "%d" is */
    Slice name;      /* of "{name}" or "{name: form}" */
    Slice form;      /* in a message's declaration, this is the type */
    size_t position; /* from 1, of "%2$s" or "{2}"; else 0 */
} WordingPiece;

/* Whether it has a placeholder of printf's, and no brace. Only then is its '%' special. */
bool wording_is_printf(const char *wording);
/* Reads a piece and moves past it; false at the end. What is no placeholder is plain text. */
bool wording_next(const char **at, bool is_printf, WordingPiece *piece);
/* Adds an English wording in braces, with one value for each placeholder in turn. */
void wording_fill(Text *out, const char *wording, const Words *values);

static inline bool slice_is(Slice slice, const char *text) {
    return slice.length == strlen(text) &&
           (!slice.length || !memcmp(slice.bytes, text, slice.length));
}

#endif
