/* Seats: whose move it is, the scores and the end of the game, which the host keeps on TW_GAME as
 * turn.seat, turn.actor, turn.scores, turn.over and turn.winner; what a seat may ask; and what
 * it sees. */
#ifndef TURNWISE_TURN_H
#define TURNWISE_TURN_H

#include "core.h"
#include "schema.h"

/* What a turn order receives. */
typedef struct tw_turn {
    uint32_t size;
    int32_t cost; /* of the ability that a seat has just used; 0 at the start and after tw_again */
    void *user;
    tw_object actor; /* who used it, or 0 */
} tw_turn;

typedef struct tw_turn_order_desc {
    uint32_t size;
    uint32_t flags;   /* TW_REPLACES */
    const char *name; /* chosen by `[game] turns` */
    /* Runs when the queue has emptied: at the start, after each use by a seat whose cost is not 0,
     * and after tw_again. It never runs once the game is over. */
    tw_status (*next)(tw_ctx *tw, const tw_turn *turn);
    /* Read-only, and optional: refuses a seat's use that the actor cannot pay for. */
    tw_status (*allows)(tw_ctx *tw, const tw_turn *turn);
    void *user;
} tw_turn_order_desc;

/* What a command receives. */
typedef struct tw_query {
    uint32_t size;
    uint32_t count; /* of the words */
    void *user;
    const char *const *words; /* those after the command's name, without their quotes */
    tw_object actor;          /* the object that is to act, or 0 */
} tw_query;

/* A query in the command language. With `[game] debug = off` it runs on what the seat sees. */
typedef struct tw_command_desc {
    uint32_t size;
    uint32_t flags;      /* TW_REPLACES */
    const char *name;    /* none of the host's own */
    const char *usage;   /* what follows the name, for `help`: "X,Y X,Y" */
    const char *summary; /* "the shortest path between two cells" */
    /* Read-only. Calls tw_answer, or refuses. TW_REFUSED with no reason shows the usage. */
    tw_status (*run)(tw_ctx *tw, const tw_query *query);
    void *user;
} tw_command_desc;

/* How well a seat knows a cell. */
typedef int32_t tw_fog;
enum { TW_UNKNOWN, TW_REMEMBERED, TW_IN_SIGHT };

/* What a visibility's callbacks receive. */
typedef struct tw_gaze {
    uint32_t size;
    tw_name seat;
    void *user;
    const tw_object *own; /* for `look`: the objects under the seat */
    uint32_t own_count;
    tw_part part; /* for `shows`: none when it is asked about the object itself */
    tw_object object;
} tw_gaze;

/* Once one is declared, a seat sees only TW_GAME, its own objects, what some `look` reveals, and
 * whatever stands in a cell in sight or is inside a seen object, unless some `shows` hides it.
 * Both callbacks are read-only and optional, and run on the true world. */
typedef struct tw_visibility_desc {
    uint32_t size;
    uint32_t flags; /* TW_REPLACES */
    const char *name;
    /* Calls tw_reveal_cell and tw_reveal_object. It runs as each command starts, and after each
     * action that changed terrain, an object of the seat, what one holds, or one it `follows`. */
    tw_status (*look)(tw_ctx *tw, const tw_gaze *gaze);
    /* Returns TW_REFUSED to hide an object, or a part of any seen object. It is asked again after
     * each look, and when the object changes. */
    tw_status (*shows)(tw_ctx *tw, const tw_gaze *gaze);
    const char *follows;   /* parts, separated by commas: "opaque, lamp" */
    const char *landmarks; /* a filter: the objects that a seat remembers with their cell */
    void *user;
} tw_visibility_desc;

typedef struct tw_turns_1 {
    void (*declare)(tw_ctx *tw, const tw_turn_order_desc *desc);
    tw_name (*seat)(tw_ctx *tw, uint32_t index);
    tw_status (*again)(tw_ctx *tw);
    void (*give)(tw_ctx *tw, tw_name seat, tw_object actor);
    void (*set_score)(tw_ctx *tw, tw_name seat, tw_value score);
    void (*end)(tw_ctx *tw, tw_name winner);
    void (*declare_command)(tw_ctx *tw, const tw_command_desc *desc);
    tw_status (*parse)(tw_ctx *tw, const char *word, tw_type type, tw_value *value);
    tw_status (*answer)(tw_ctx *tw, const char *text, const char *json);
    void (*declare_visibility)(tw_ctx *tw, const tw_visibility_desc *desc);
    void (*reveal_cell)(tw_ctx *tw, tw_cell cell, tw_fog fog);
    void (*reveal_object)(tw_ctx *tw, tw_object object);
    void (*remember)(tw_ctx *tw, tw_name seat, tw_cell cell);
    tw_name (*recall)(tw_ctx *tw, tw_name seat, tw_cell cell);
} tw_turns_1;

/* [setup] TW_TURN_ORDER(tw, .name = "alternate", .next = next) */
#define TW_TURN_ORDER(tw, ...) (tw)->turns->declare(tw, TW_DESC(tw_turn_order_desc, __VA_ARGS__))

/* [read] The seats of `[game] seats`, from 0; 0 past the last. */
static inline tw_name tw_seat(tw_ctx *tw, uint32_t index) { return tw->turns->seat(tw, index); }

/* [write] Has the turn order run again when the queue is next empty. */
static inline tw_status tw_again(tw_ctx *tw) { return tw->turns->again(tw); }

/* [write] Says which seat moves next, and with which object; 0 lets it use any of its own. */
static inline void tw_give_turn(tw_ctx *tw, tw_name seat, tw_object actor) {
    tw->turns->give(tw, seat, actor);
}

/* [write] */
static inline void tw_set_score(tw_ctx *tw, tw_name seat, tw_value score) {
    tw->turns->set_score(tw, seat, score);
}

/* [write] Ends the game, won by a seat or by none. What is queued still runs. The first call
 * stands. */
static inline void tw_end_game(tw_ctx *tw, tw_name winner) { tw->turns->end(tw, winner); }

/* [setup] TW_COMMAND(tw, .name = "path", .usage = "X,Y X,Y", .summary = "...", .run = path) */
#define TW_COMMAND(tw, ...) (tw)->turns->declare_command(tw, TW_DESC(tw_command_desc, __VA_ARGS__))

/* [read] Reads a word as the command language spells a TW_CELL, TW_OBJECT, TW_INT32 or any other
 * type but a list. Refuses one that is no such value, with the reason. */
static inline tw_status tw_parse(tw_ctx *tw, const char *word, tw_type type, tw_value *value) {
    return tw->turns->parse(tw, word, type, value);
}

/* In a command: gives its value, as text for a person (an item a line, and what `expect` compares)
 * and as JSON on one line. Null JSON stands for the text as a string; bad JSON fails the command.
 * The last call stands. */
static inline tw_status tw_answer(tw_ctx *tw, const char *text, const char *json) {
    return tw->turns->answer(tw, text, json);
}

/* [setup] TW_VISIBILITY(tw, .name = "sight", .look = look, .follows = "opaque") */
#define TW_VISIBILITY(tw, ...)                                                                     \
    (tw)->turns->declare_visibility(tw, TW_DESC(tw_visibility_desc, __VA_ARGS__))

/* In `look`: puts a cell in sight, or with TW_REMEMBERED shows only its terrain. The most that any
 * call gives stands. A cell off the grid is ignored. */
static inline void tw_reveal_cell(tw_ctx *tw, tw_cell cell, tw_fog fog) {
    tw->turns->reveal_cell(tw, cell, fog);
}

/* In `look`: shows an object, wherever it is and whatever `shows` says of it. */
static inline void tw_reveal_object(tw_ctx *tw, tw_object object) {
    tw->turns->reveal_object(tw, object);
}

/* [write] Has a seat remember a cell's terrain and landmarks as they are now, as a map would. */
static inline void tw_remember(tw_ctx *tw, tw_name seat, tw_cell cell) {
    tw->turns->remember(tw, seat, cell);
}

/* [read] A cell's terrain as a seat last saw it, as of the last action; 0 if it never has. With no
 * seat, with no visibility, and on a seat's view, this is tw_terrain. */
static inline tw_name tw_recall(tw_ctx *tw, tw_name seat, tw_cell cell) {
    return tw->turns->recall(tw, seat, cell);
}

#endif
