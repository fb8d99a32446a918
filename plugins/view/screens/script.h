/* A game's script: its screens, their options and their speakers, as its INI files give them. */
#ifndef SCREENS_SCRIPT_H
#define SCREENS_SCRIPT_H

#include <hud/hud.h>

enum { MOST_LISTED = 256 }; /* of a screen's lines or options, or what an option comes after */

typedef enum { TITLE, DIALOGUE, SHOP, MAP, RESULTS } ScreenSort;

typedef struct Speaker {
    struct Speaker *earlier;
    tw_name name, visual;
    const hud_template *title;
    uint32_t colour;
    bool on_right;
} Speaker;

typedef struct Option {
    struct Option *earlier;
    tw_name name, visual, next, kind;
    const hud_template *text, *about, *condition, *exception;
    const char *key;
    const char *command; /* with one, it is a plain button and no move */
    int32_t price, level;
    tw_cell at; /* on a map, in per cent */
    bool once;
    const struct Option **after;
    uint32_t after_count;
} Option;

typedef struct Line {
    const Speaker *speaker;            /* or null */
    const hud_template *text, *detail; /* in results, either side of a bar */
} Line;

typedef struct Screen {
    struct Screen *earlier;
    const struct Script *script;
    tw_name name, backdrop, picture, next, holder, purse_owner;
    tw_name music;
    bool has_music; /* or else the level's plays on */
    tw_field purse;
    ScreenSort sort;
    const hud_template *title, *leave;
    const char *currency;
    Line *lines, row;
    tw_filter each;
    const Option **options;
    uint32_t line_count, option_count;
} Screen;

/* Each is a list, from the last that was declared. */
typedef struct Script {
    Screen *screens;
    Option *options;
    Speaker *speakers;
} Script;

/* sections.c */
Script *script_declare(tw_ctx *tw);
const Screen *screen_named(const Script *script, tw_name name); /* or null */
/* Empty for no template, or if something that it names is missing. */
const char *script_fill(tw_ctx *tw, const hud_template *pattern, tw_object it);
bool script_holds(tw_ctx *tw, const hud_template *condition); /* false for none */

/* drawing.c: a screen's panel. */
tw_status screen_draw(tw_ctx *tw, const tw_panel *panel);

#endif
