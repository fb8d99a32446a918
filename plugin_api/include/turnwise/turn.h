/* Seats: whose move it is, the scores and the end of the game, which the host keeps on TW_GAME as
 * turn.seat, turn.actor, turn.scores, turn.over and turn.winner. */
#ifndef TURNWISE_TURN_H
#define TURNWISE_TURN_H

#include "core.h"
#include "schema.h"

/* What a turn order receives. */
typedef struct tw_turn {
    uint32_t size;
    int32_t cost; /* of the ability that has just been used; 0 at the start and after
                     tw_queue_turn_order */
    void *user;
    tw_object actor; /* who used it, or 0 */
} tw_turn;

typedef struct tw_turn_order_desc {
    uint32_t size;
    uint32_t flags;   /* TW_REPLACES */
    const char *name; /* chosen by `[game] turns` */
    /* Runs when the queue has emptied: at the start, after each use by a seat whose cost is not 0,
     * and after tw_queue_turn_order. It never runs once the game is over. */
    tw_status (*next)(tw_ctx *tw, const tw_turn *turn);
    /* Read-only, and optional: refuses a seat's use that the actor cannot pay for. */
    tw_status (*allows)(tw_ctx *tw, const tw_turn *turn);
    void *user;
    /* Optional: runs straight after a use that no seat gave and no other use set off, such as the
     * one that a monster's mind chose. */
    tw_status (*charge)(tw_ctx *tw, const tw_turn *turn);
} tw_turn_order_desc;

typedef struct tw_turns_1 {
    void (*declare)(tw_ctx *tw, const tw_turn_order_desc *desc);
    tw_name (*seat)(tw_ctx *tw, uint32_t index);
    tw_status (*queue_turn_order)(tw_ctx *tw);
    void (*give)(tw_ctx *tw, tw_name seat, tw_object actor);
    void (*set_score)(tw_ctx *tw, tw_name seat, tw_value score);
    void (*end)(tw_ctx *tw, tw_name winner);
} tw_turns_1;

/* [setup] TW_TURN_ORDER(tw, .name = "alternate", .next = next) */
#define TW_TURN_ORDER(tw, ...) (tw)->turns->declare(tw, TW_DESC(tw_turn_order_desc, __VA_ARGS__))

/* [read] The seats of `[game] seats`, from 0; 0 past the last. */
static inline tw_name tw_seat(tw_ctx *tw, uint32_t index) { return tw->turns->seat(tw, index); }

/* [write] Has the turn order run again when the queue is next empty. */
static inline tw_status tw_queue_turn_order(tw_ctx *tw) { return tw->turns->queue_turn_order(tw); }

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

#endif
