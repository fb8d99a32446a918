#include "world/outlook.h"

/* Where the cell is, or else where it belongs. The table is never more than half full. */
static uint32_t place_of(const CellSet *set, tw_value cell) {
    uint32_t mask = (uint32_t)set->table.count - 1;
    uint32_t place = (uint32_t)((uint64_t)cell * 0x9e3779b97f4a7c15U >> 37) & mask;
    while (set->table.items[place] && set->cells.items[set->table.items[place] - 1].cell != cell)
        place = (place + 1) & mask;
    return place;
}

tw_fog cell_set_get(const CellSet *set, tw_value cell) {
    uint32_t number = set->cells.count ? set->table.items[place_of(set, cell)] : 0;
    return number ? set->cells.items[number - 1].fog : TW_UNSEEN;
}

static void grow(CellSet *set) {
    size_t size = GREATER(set->table.count * 2, 1024);
    set->table.count = 0;
    VEC_REACH(set->table, size - 1);
    EACH (each, set->cells) {
        each->place = place_of(set, each->cell);
        set->table.items[each->place] = (uint32_t)(each - set->cells.items) + 1;
    }
}

void cell_set_raise(CellSet *set, tw_value cell, tw_fog fog) {
    if (set->cells.count * 2 >= set->table.count)
        grow(set);
    uint32_t place = place_of(set, cell);
    if (!set->table.items[place]) {
        VEC_PUSH(set->cells, (SeenCell){cell, place, fog});
        set->table.items[place] = (uint32_t)set->cells.count;
    }
    SeenCell *seen = &set->cells.items[set->table.items[place] - 1];
    seen->fog = GREATER(seen->fog, fog);
}

void cell_set_clear(CellSet *set) {
    EACH (each, set->cells)
        set->table.items[each->place] = 0;
    set->cells.count = 0;
}

void cell_set_free(CellSet *set) {
    VEC_FREE(set->cells);
    VEC_FREE(set->table);
}

void outlook_free(Outlook *outlook) {
    cell_set_free(&outlook->cells);
    cell_set_free(&outlook->cells_before);
    bitset_free(&outlook->objects);
    bitset_free(&outlook->objects_before);
    bitset_free(&outlook->revealed);
}
