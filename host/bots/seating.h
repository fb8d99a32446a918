/* Who gives each seat's commands, as --seats says: "local,mcts:500", "blue=greedy". */
#ifndef HOST_BOTS_SEATING_H
#define HOST_BOTS_SEATING_H

#include "world/catalog.h"

typedef enum SitterSort { SITTER_LOCAL, SITTER_REMOTE, SITTER_BOT } SitterSort;

typedef struct Sitter {
    SitterSort sort;
    const char *seat;       /* null if it goes by its place in the list */
    const char *label;      /* as it was written, without the seat */
    const char *name;       /* and without the budget */
    int64_t iterations, ms; /* the budget: at most one is not 0 */
} Sitter;

/* Zeroed, every seat is local. */
typedef struct Seating {
    const char *text;
    VEC(Sitter) sitters;
    SitterSort others; /* of the seats that the list leaves out */
    size_t rotation;   /* the first sitter that names no seat has the seat of this index */
} Seating;

/* Returns what the text should have been, or null. */
const char *seating_parse(Seating *seating, Arena *arena, const char *text);
Words seating_bots(const Seating *seating, Arena *arena); /* their names */
/* Reports the seats and bots that a game lacks. */
bool seating_check(const Seating *seating, const Catalog *catalog, Report *report);
const Sitter *seating_find(const Seating *seating, const Catalog *catalog,
                           tw_name seat); /* or null */
SitterSort seating_sort(const Seating *seating, const Catalog *catalog, tw_name seat);

#endif
