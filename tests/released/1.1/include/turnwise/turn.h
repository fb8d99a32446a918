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
     * one that a monster's mind chose, and after each sealed move. Since ABI 1.1. */
    tw_status (*charge)(tw_ctx *tw, const tw_turn *turn);
} tw_turn_order_desc;

typedef struct tw_turns_1 {
    void (*declare)(tw_ctx *tw, const tw_turn_order_desc *desc);
    tw_name (*seat)(tw_ctx *tw, uint32_t index);
    tw_status (*queue_turn_order)(tw_ctx *tw);
    void (*give)(tw_ctx *tw, tw_name seat, tw_object actor);
    void (*set_score)(tw_ctx *tw, tw_name seat, tw_value score);
    void (*end)(tw_ctx *tw, tw_name winner);
    void (*allow_sealed)(tw_ctx *tw);
    void (*give_sealed)(tw_ctx *tw, tw_name seat);
    void (*share_win)(tw_ctx *tw, tw_name seat);
    bool (*has_won)(tw_ctx *tw, tw_name seat);
} tw_turns_1;

/* [setup] Declares a turn order from the members of a tw_turn_order_desc:
 * TW_TURN_ORDER(tw, .name = "alternate", .next = next) */
#define TW_TURN_ORDER(tw, ...) (tw)->turns->declare(tw, TW_DESC(tw_turn_order_desc, __VA_ARGS__))

/* [read] The seats of `[game] seats`, from 0; 0 past the last. */
static inline tw_name tw_seat(tw_ctx *tw, uint32_t index) { return tw->turns->seat(tw, index); }

/* [write] Has the turn order run again when the queue is next empty. */
static inline tw_status tw_queue_turn_order(tw_ctx *tw) { return tw->turns->queue_turn_order(tw); }

/* [write] Says which seat moves next, and with which object; 0 lets it use any of its own. */
static inline void tw_give_turn(tw_ctx *tw, tw_name seat, tw_object actor) {
    tw->turns->give(tw, seat, actor);
}

/* [setup] Says that the game has sealed moves. It then hides something, as one with a secret does.
 * Since ABI 1.1. */
static inline void tw_allow_sealed_moves(tw_ctx *tw) { tw->turns->allow_sealed(tw); }

/* [write] Adds a seat to the sealed round, in which several seats move at once. Call it for each of
 * them, usually from a turn order's `next`. Each gives one use, with any of its own objects, which
 * is checked and kept unseen. Once all are in, they run in the order of the seats, each with
 * turn.seat as its seat and with all that it queues; one that is no longer legal is left out. Then
 * `next` runs once, with the actor and cost of the last. tw_give_turn calls off a round that is
 * still waiting. Since ABI 1.1. */
static inline void tw_give_sealed_turn(tw_ctx *tw, tw_name seat) {
    tw->turns->give_sealed(tw, seat);
}

/* [write] Sets a seat's score, which bots try to raise and which `result` shows. It ignores a
 * seat that this match is played without, for which the other functions here fail. */
static inline void tw_set_score(tw_ctx *tw, tw_name seat, tw_value score) {
    tw->turns->set_score(tw, seat, score);
}

/* [write] Ends the game, won by a seat or by none. What is queued still runs. The first call
 * stands. */
static inline void tw_end_game(tw_ctx *tw, tw_name winner) { tw->turns->end(tw, winner); }

/* [write] Ends the game if it is not over, and makes a seat a winner beside any that there are.
 * turn.winner stays the one that won first. Since ABI 1.1. */
static inline void tw_share_win(tw_ctx *tw, tw_name seat) { tw->turns->share_win(tw, seat); }

/* [read] Whether the game is over, and the seat has won it alone or with others. Since ABI 1.1. */
static inline bool tw_has_won(tw_ctx *tw, tw_name seat) { return tw->turns->has_won(tw, seat); }

#endif
