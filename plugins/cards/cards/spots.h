/* The section [spot NAME]: where on the table some piles are drawn, and how. */
#ifndef CARDS_SPOTS_H
#define CARDS_SPOTS_H

#include <turnwise/plugin.h>

typedef struct Spot {
    struct Spot *next;
    tw_filter piles;
    /* From -100 to 100, with 0,0 in the middle. A seat's pile is here as that seat sees it. */
    int32_t x, y;
    bool spread;  /* in a row, and not in a stack */
    bool sorted;  /* as the pack lists its cards, and not by their places */
    bool closed;  /* all its cards show their backs, even those that the seat knows */
    bool titled;  /* its title is written beside it */
    bool counted; /* and its number of cards */
} Spot;

typedef struct Spots {
    Spot *first;
} Spots;

/* For one of all the piles: the last [spot] that takes it, or else the usual one. */
Spot spot_of(tw_ctx *tw, const Spots *spots, tw_objects piles, size_t index);
Spots *spots_declare(tw_ctx *tw);

#endif
