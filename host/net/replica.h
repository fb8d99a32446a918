/* A client's copy of its seat view, built from the server's messages without running any rule.
 * They are not trusted: what does not fit the client's own copy of the game is left out. */
#ifndef HOST_NET_REPLICA_H
#define HOST_NET_REPLICA_H

#include "net/protocol.h"

#include <cJSON.h>

typedef struct Unable {
    tw_object actor;
    const char *reason;
} Unable;

/* An ability of the seat, as the server has it. */
typedef struct Offered {
    const Ability *ability;
    const char *reason; /* why it has no moves */
    Moves moves;
    Words commands;     /* one for each move */
    VEC(Unable) unable; /* the actors that have it and no move of it, where units are selected */
} Offered;

typedef struct Replica {
    Match *match;
    tw_name seat;
    const char *problem;  /* what the server asked for that is past a limit, or null */
    Arena arena;          /* of `offered` */
    VEC(Offered) offered; /* as of the seat's last move */
} Replica;

/* replica.c. Both tell the match's spectator. */
void replica_take_view(Replica *replica, const cJSON *message); /* null for an empty one */
void replica_follow(Replica *replica, const cJSON *changes);

/* replica_turn.c */
void replica_take_turn(Replica *replica, const cJSON *turn);
const Offered *replica_offered(const Replica *replica, const Ability *ability); /* or null */
/* Whether one of the moves is an actor's. `offered` may be null. */
bool offered_to(const Offered *offered, tw_object actor);
/* The server's command for a move that it offered, or null. */
const char *replica_command(const Replica *replica, const Use *use);

/* replica_values.c */

/* Each item of an array, which may be null. */
#define EACH_JSON(item, array)                                                                     \
    for (const cJSON *(item) = cJSON_GetArrayItem(array, 0); (item); (item) = (item)->next)

static inline const cJSON *json_get(const cJSON *object, const char *key) {
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

/* A member as UTF-8 with no control codes; "" if it is no string. */
const char *json_get_text(Arena *arena, const cJSON *object, const char *key);
const char *json_as_text(Arena *arena, const cJSON *item);
int64_t json_as_integer(const cJSON *item); /* 0 if it is no number */
/* From a welcome or a `level` change. None if it does not say, as the levels of 1.0 do not. */
Geometry replica_geometry(const cJSON *message);
/* False if the field cannot hold it. */
bool replica_value(Replica *replica, const Field *field, const cJSON *item, tw_value *value);
/* Makes a `splice`'s edits to a list. False if they do not fit it. */
bool replica_splice(Replica *replica, const Field *field, const cJSON *edits, tw_value *list);
/* The values of a change's `legend` and `letters`, and how many they are. */
uint32_t replica_unpack(Replica *replica, tw_type type, const cJSON *change,
                        tw_value values[MOST_LETTERS]);
/* Adds the items of an `append` to a list. False if they do not fit it. */
bool replica_append(Replica *replica, const Field *field, const cJSON *change, tw_value *list);
/* As replica_value, but a failure gives the type's none or zero. The last two read a member. */
tw_value replica_as(Replica *replica, tw_type type, const cJSON *item);
tw_value replica_get(Replica *replica, const cJSON *object, const char *key, tw_type type);
tw_name replica_name(Replica *replica, const cJSON *object, const char *key);
/* What the client's catalog has of that name, or else a new one that is zeroed. Null for none. */
void *replica_declare(Replica *replica, tw_space space, tw_name name, size_t size);

#endif
