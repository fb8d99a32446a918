/* A client's copy of its seat's view, made from what the server sends and by no rule. None of that
 * is trusted: what does not fit the client's own copy of the game is left out. */
#ifndef HOST_NET_MIRROR_H
#define HOST_NET_MIRROR_H

#include "match/match.h"

#include <cJSON.h>

/* An ability of the seat, as the server has it. */
typedef struct Offered {
    const Ability *ability;
    const char *reason; /* why it has no moves */
    Moves moves;
    Words commands; /* one for each move */
} Offered;

typedef struct Mirror {
    Match *match;
    tw_name seat;
    const char *problem;  /* what the server asked for that is past a limit, or null */
    Arena arena;          /* of `offered` */
    VEC(Offered) offered; /* as of the seat's last move */
} Mirror;

/* mirror.c. Both tell the match's spectator. */
void mirror_reset(Mirror *mirror, const cJSON *changes);
void mirror_follow(Mirror *mirror, const cJSON *changes);

/* mirror_turn.c */
void mirror_take_turn(Mirror *mirror, const cJSON *turn);
const Offered *mirror_offered(const Mirror *mirror, const Ability *ability); /* or null */
/* The server's command for a move that it offered, or null. */
const char *mirror_command(const Mirror *mirror, const Use *use);

/* mirror_values.c */

static inline const cJSON *json_at(const cJSON *object, const char *key) {
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

/* A member as UTF-8 with no control codes; "" if it is no string. */
const char *json_text(Arena *arena, const cJSON *object, const char *key);
int64_t wire_integer(const cJSON *item); /* 0 if it is no number */
/* False if the field cannot hold it. */
bool mirror_value(Mirror *mirror, const Field *field, const cJSON *item, tw_value *value);
/* Makes a `splice`'s edits to a list. False if they do not fit it. */
bool mirror_splice(Mirror *mirror, const Field *field, const cJSON *edits, tw_value *list);
/* As mirror_value, but with the type's none or zero in place of a failure. */
tw_value mirror_as(Mirror *mirror, tw_type type, const cJSON *item);
/* What the client's catalog has of that name, or else a new one that is zeroed. Null for none. */
void *mirror_declare(Mirror *mirror, tw_space space, tw_name name, size_t size);

#endif
