#include "world/visible_set.h"

static void grow(CellSet *set) {
    size_t size = GREATER(set->table.count * 2, 1024);
    set->table.count = 0;
    VEC_REACH(set->table, size - 1);
    EACH (each, set->cells) {
        each->place = cell_set_place(set, each->cell);
        set->table.items[each->place] = (uint32_t)(each - set->cells.items) + 1;
    }
}

void cell_set_raise(CellSet *set, tw_value cell, tw_fog fog) {
    if (set->cells.count * 2 >= set->table.count)
        grow(set);
    uint32_t place = cell_set_place(set, cell);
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

static void cell_set_free(CellSet *set) {
    VEC_FREE(set->cells);
    VEC_FREE(set->table);
}

void visible_set_free(VisibleSet *visible_set) {
    cell_set_free(&visible_set->cells);
    cell_set_free(&visible_set->cells_before);
    bitset_free(&visible_set->objects);
    bitset_free(&visible_set->objects_before);
    bitset_free(&visible_set->revealed);
    VEC_FREE(visible_set->concerns);
}
