/* What a seat sees at this moment. It follows from the state, and is no part of it. */
#ifndef HOST_WORLD_OUTLOOK_H
#define HOST_WORLD_OUTLOOK_H

#include "world/bitset.h"

#include <turnwise/visibility.h>

typedef struct SeenCell {
    tw_value cell;
    uint32_t place; /* in the table */
    tw_fog fog;
} SeenCell;

/* Zeroed is empty. Emptying it costs what it holds. */
typedef struct CellSet {
    VEC(SeenCell) cells;
    VEC(uint32_t) table; /* indexes of `cells`, plus 1 */
} CellSet;

tw_fog cell_set_get(const CellSet *set, tw_value cell);
void cell_set_raise(CellSet *set, tw_value cell, tw_fog fog); /* never lowers it */
void cell_set_clear(CellSet *set);
void cell_set_free(CellSet *set);

typedef struct Outlook {
    tw_name seat;
    CellSet cells, cells_before; /* as of this look and of the last */
    Bitset objects, objects_before;
    Bitset revealed; /* those of `objects` that are seen wherever they are */
    uint64_t looks;  /* while this stays, only objects that were touched come and go */
} Outlook;

void outlook_free(Outlook *outlook);

#endif
