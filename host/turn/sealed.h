/* Sealed rounds: several seats are to move at once. Each one's move is checked and kept unseen, and
 * the moves run in the order of the seats once all are in. */
#ifndef HOST_TURN_SEALED_H
#define HOST_TURN_SEALED_H

#include "turn/ability.h"

/* The part `sealed_round`, on the game while a round waits for a move. Both lists are in the order
 * of the seats, and turn.seat is the first that waits. */
typedef struct SealedRound {
    tw_list seats;
    tw_list waiting; /* those that have yet to move */
} SealedRound;

/* Null unless a round is waiting. */
static inline const SealedRound *sealed_round(const Engine *engine) {
    const tw_name part = engine_rules(engine)->sealed_round;
    return UNLIKELY(part) ? world_get(&engine->world, TW_GAME, part) : NULL;
}

/* Whether a round waits for this seat's move. */
bool sealed_awaits(const Engine *engine, tw_name seat);
/* Within a transaction: checks the use of a seat that is awaited, and keeps it. After the last,
 * it queues the running of them all. */
tw_status sealed_submit(Engine *engine, const Use *use);
/* For a search: makes a seat that is awaited the one to move, or counts it as having no move. */
void sealed_call_on(Engine *engine, tw_name seat);
tw_status sealed_pass_over(Engine *engine, tw_name seat);
/* Drops a round that is waiting, with the moves that are in. */
void sealed_call_off(Engine *engine);
/* The body of the command `reopen_round`: drops the moves that are in, so that all move again. */
tw_status sealed_reopen(Engine *engine, void *unused);

/* Takes the place of the turn order's action while a round's moves are running: it queues the next
 * once the last has settled. False if it is the turn order's time. */
bool sealed_run_on(Engine *engine, const Action *turn);
/* Runs such a move, or tells its seat that it is no longer legal. It never refuses. */
tw_status sealed_run_use(Engine *engine, Use *use);

/* Turns a copy of one of the game's parts into what a seat sees. To a seat that is awaited it is
 * the one to move and nobody has moved yet, so that the order of arrival tells it nothing. */
void sealed_mask(const Engine *engine, tw_name seat, tw_name part, void *row);

/* Its share of the `turns` table. */
void sealed_allow(tw_ctx *tw);
void sealed_give_turn(tw_ctx *tw, tw_name seat);

#endif
