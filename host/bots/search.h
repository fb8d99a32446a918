/* A bot's search: its iterations, and the table through which it tries moves. */
#ifndef HOST_BOTS_SEARCH_H
#define HOST_BOTS_SEARCH_H

#include "content/spaces.h"
#include "turn/run.h"
#include "turn/seat.h"

typedef struct Bot {
    Decl decl;
    tw_bot_desc desc; /* but its name */
} Bot;

/* What lasts from one iteration to the next. It holds nothing of the world or the catalog. */
typedef struct Decision {
    uint64_t dice, rolls;
    uint64_t iterations;
    Arena arena;
    size_t reserved;
    void *memory;
    VEC(tw_ply) barred; /* moves that the true world has refused */
    tw_ply preferred;
    bool decided;
} Decision;

/* A position on the line that is being tried. */
typedef struct Position {
    Transaction way_back;
    size_t first;   /* of its moves */
    tw_plies plies; /* with null items until they are asked for */
} Position;

/* Some iterations in a row, during which nothing else may use the engine. */
typedef struct Search {
    Engine *engine;
    Decision *decision;
    tw_name seat;       /* for which it decides */
    Moves moves;        /* of every position on the line, one after the other */
    VEC(Position) line; /* from the one to decide */
    int32_t plays;      /* in this iteration */
    Arena arena;
} Search;

/* Lists the moves to decide between. False if a rule failed, and the engine has the reason. */
bool search_begin(Search *search, Engine *engine, Decision *decision);
/* Leaves the world as it was. False, with a report, if the bot failed. */
bool search_iterate(Search *search, const Bot *bot, Report *report);
/* One of the moves to decide between, or null. */
const Move *search_move(const Search *search, tw_ply ply);
void search_end(Search *search);

uint32_t decision_random(Decision *decision, uint32_t count);
void decision_free(Decision *decision);

extern const tw_bots_1 bots_table;

#endif
