/* What a seat sees at this moment. It follows from the state, and is no part of it. */
#ifndef HOST_WORLD_VISIBLE_SET_H
#define HOST_WORLD_VISIBLE_SET_H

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

/* Where the cell is, or else where it belongs. The table is never more than half full. */
static inline uint32_t cell_set_place(const CellSet *set, tw_value cell) {
    uint32_t mask = (uint32_t)set->table.count - 1;
    uint32_t place = (uint32_t)((uint64_t)cell * 0x9e3779b97f4a7c15U >> 37) & mask;
    while (set->table.items[place] && set->cells.items[set->table.items[place] - 1].cell != cell)
        place = (place + 1) & mask;
    return place;
}

static inline tw_fog cell_set_get(const CellSet *set, tw_value cell) {
    uint32_t number = set->cells.count ? set->table.items[cell_set_place(set, cell)] : 0;
    return number ? set->cells.items[number - 1].fog : TW_UNSEEN;
}

void cell_set_raise(CellSet *set, tw_value cell, tw_fog fog); /* never lowers it */
void cell_set_clear(CellSet *set);

typedef struct VisibleSet {
    tw_name seat;
    CellSet cells, cells_before; /* as of this scan and of the last */
    Bitset objects, objects_before;
    Bitset revealed;      /* those of `objects` that are seen wherever they are */
    uint64_t scans;       /* counts full scans; between them, only touched objects come and go */
    VEC(size_t) concerns; /* the last action's entries of the journal that could matter to it */
} VisibleSet;

void visible_set_free(VisibleSet *visible_set);

#endif
