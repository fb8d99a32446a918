/* The bots of a match. They think in slices, between which the world is as it was. */
#ifndef HOST_BOTS_BOT_H
#define HOST_BOTS_BOT_H

#include "bots/search.h"
#include "bots/seating.h"
#include "match/match.h"

typedef enum Thinking { BOT_IDLE, BOT_THINKING, BOT_MOVED } Thinking;

/* Ends a stand-in's move in the save's log, which tells it from one by the seat's own player. */
#define STAND_IN_COMMENT " # stand-in"

/* Set `seating`, and `busy` if there is a supervisor; zero the rest. */
typedef struct Thinker {
    const Seating *seating;
    bool *busy; /* outlives a crash: set while a bot thinks or moves */
    /* On a server: the bot that moves for a seat whose time is up, and such a seat or 0. */
    const Controller *stand_in;
    tw_name late;

    uint64_t moves;    /* made so far */
    uint64_t position; /* a hash of the position that is being decided */
    Decision decision;
    double spent_ms;
    bool stuck;      /* no move is to be made from that position */
    Report troubles; /* each has also been a notice */
    Text command;    /* the move just made: in notation, or else by the true ids */
    tw_name ability; /* that it used, or 0 */
} Thinker;

/* The first seat that a bot has and that may move now, or 0; and that bot, or null. */
tw_name bot_seat_to_move(const Thinker *thinker, const Match *match);
const Controller *bot_to_move(const Thinker *thinker, const Match *match);
/* Whether bot_think has work. */
bool bot_is_due(const Thinker *thinker, const Match *match);
/* Thinks for about `ms`, and makes the move if that ends the decision. A bot that is gone, fails,
 * or was thinking when the last host died has a random move made for it. */
Thinking bot_think(Thinker *thinker, Match *match, double ms);
/* Has a bot begin to decide for the seat to move, and drops the decision. */
bool bot_try(Match *match, const Bot *bot, uint64_t iterations, Report *report);
void thinker_free(Thinker *thinker);

#endif
