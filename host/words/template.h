/* A template, or .pot file: every text that a player of a game can see, for translators. */
#ifndef HOST_WORDS_TEMPLATE_H
#define HOST_WORDS_TEMPLATE_H

#include "open_game/game.h"

typedef struct TemplateEntry {
    const char *source;
    const char *plural_source; /* or null */
    const char *place;         /* "FILE:LINE" or "FILE", or null */
    const char *comment;       /* or null */
    bool is_name;              /* of a thing, which a sentence may need in another form */
    bool is_own;               /* it is the game's or a mod's, and not Turnwise's */
} TemplateEntry;

typedef struct Template {
    Arena *arena;
    VEC(TemplateEntry) entries;
    Words remarks; /* on what could not be listed */
} Template;

/* Adds an entry, unless its source is there already, is null or has no word in it. One that shows a
 * number gets a plural, since other languages may need one where English does not. */
void template_add(Template *template, TemplateEntry entry);
/* The game's own entries come first. Names are repeated in each of the `forms`. With `pseudo`, it
 * is a whole catalog of a language that is English in accented letters. */
void template_write(Text *out, const Template *template, const Words *forms, bool pseudo);

/* from_content.c: titles, messages and the other texts of INI files and maps. It restarts the game.
 */
void template_add_content(Template *template, OpenGame *game);
/* from_code.c: what is marked in the C and Lua of the host, the game's plugins and the mods. */
bool template_add_code(Template *template, const OpenGame *game, Report *report);
/* A script refuses with `return false, "the reason"`, or with a condition for `false`. That is no
 * call for xgettext to find, so this appends a copy of the script with a mark before each reason.
 */
void template_mark_refusals(Text *out, Template *template, const char *path, const char *script);

#endif
