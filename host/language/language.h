/* The translations of one language, and putting the game's English into it. It knows no file, and
 * no rule can reach it, so it never changes what a match does. A null language is English. */
#ifndef HOST_LANGUAGE_LANGUAGE_H
#define HOST_LANGUAGE_LANGUAGE_H

#include "base/report.h"

/* One entry of a catalog. */
typedef struct Translation {
    const char *form;          /* of a value, such as "dative", for "{name:dative}"; or null */
    const char *source;        /* the English */
    const char *plural_source; /* or null */
    Words wordings;            /* one, or one for each plural form */
    const char *plural_rule;   /* which chooses among them */
} Translation;

typedef struct Language Language;

/* Gives the capital of a letter beyond ASCII, which takes the system's tables. */
typedef uint32_t (*CapitalOf)(void *data, uint32_t letter);

NEVER_NULL Language *language_new(CapitalOf capital_of, void *data);
void language_free(Language *language);
/* Copies a translation, which replaces any earlier one of its source. False, with a report at the
 * origin, if it asks for a value that its source does not have. */
bool language_add(Language *language, const Translation *translation, Origin origin,
                  Report *report);

/* A player's own text is put between two invisible marks, and no translation changes it. They go
 * wherever the text does, until `unmarked` takes them out for showing. Null stays null. */
const char *as_typed(Arena *arena, const char *text);
const char *unmarked(Arena *arena, const char *text);

/* Translates a text that is a source, or was made from one by filling in its placeholders, or is a
 * list of such. What has no translation stays as it is, as does null. */
const char *translate(const Language *language, Arena *arena, const char *text);
/* Fills in the translation of a wording, with one value for each placeholder of the English. Null
 * if it has none. */
const char *translate_wording(const Language *language, Arena *arena, const char *wording,
                              const Words *values);
/* With a capital first letter. */
const char *with_capital(const Language *language, Arena *arena, const char *text);

#endif
