/* Who gives each seat's commands, as --seats says: "local,mcts:500", "blue=greedy". */
#ifndef HOST_BOTS_SEATING_H
#define HOST_BOTS_SEATING_H

#include "world/catalog.h"

typedef enum ControllerSort { CONTROLLER_LOCAL, CONTROLLER_REMOTE, CONTROLLER_BOT } ControllerSort;

typedef struct Controller {
    ControllerSort sort;
    const char *seat;       /* null if it goes by its place in the list */
    const char *label;      /* as it was written, without the seat */
    const char *name;       /* and without the budget */
    int64_t iterations, ms; /* the budget: at most one is not 0 */
} Controller;

/* Zeroed, every seat is local. */
typedef struct Seating {
    const char *source; /* where `text` was given, for errors; null for --seats */
    const char *text;
    VEC(Controller) controllers;
    ControllerSort others; /* of the seats that the list leaves out */
    size_t rotation;       /* the first controller that names no seat has the seat of this index */
} Seating;

/* Returns what the text should have been, or null. */
const char *seating_parse(Seating *seating, Arena *arena, const char *text);
Words seating_bots(const Seating *seating, Arena *arena); /* their names */
/* Reports the seats and bots that a game lacks. */
bool seating_check(const Seating *seating, const Catalog *catalog, Report *report);
/* False, with a report, if it is a bot that the game lacks. */
bool controller_check_bot(const Controller *controller, const Catalog *catalog, Origin origin,
                          Report *report);
const Controller *seating_find(const Seating *seating, const Catalog *catalog,
                               tw_name seat); /* or null */
ControllerSort seating_sort(const Seating *seating, const Catalog *catalog, tw_name seat);

#endif
