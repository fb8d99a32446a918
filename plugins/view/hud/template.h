/* A readout's text, with placeholders such as {hero.life.hp}. */
#ifndef HUD_TEMPLATE_H
#define HUD_TEMPLATE_H

#include "hud.h"
#include "panels.h"

/* Plain text, and then what a pair of braces stood for. */
typedef struct hud_template {
    const char *plain;
    tw_name subject; /* `it`, `actor` or an object's name; none for plain text alone */
    tw_field field;  /* none for the object's title, or in a command its id */
    tw_type type;    /* of the field */
    bool as_typed;   /* the value is a player's own, and is not translated */
    const struct hud_template *next;
} Piece;

void templates_declare(tw_ctx *tw);
/* Null for an empty text. Fails the load if it does not parse. */
const Piece *template_read(tw_ctx *tw, const char *text);
bool template_is_number(const Piece *piece);
/* Fails the load unless what was read from an entry is a condition. Either may be null. */
void template_check_condition(tw_ctx *tw, const tw_entry *entry, const Piece *piece);
bool template_holds(const char *value); /* of a filled condition, or null */
/* `object` is `it`. Null if something that it names is missing. */
const char *template_fill(tw_ctx *tw, const Piece *piece, tw_object acting, tw_object object,
                          bool by_id);

#endif
