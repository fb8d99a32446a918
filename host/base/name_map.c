#include "base/name_map.h"

enum { LEAST_SIZE = 16 };

/* Leaves room for as many again, and drops the names that have no value or have been freed. */
static void rebuild(NameMap *map, const Names *names) {
    NameMap next = {.size = LEAST_SIZE};
    for (size_t i = 0; i < map->size; i++) {
        NameMapItem *item = &map->items[i];
        item->value = names_has(names, item->name) ? item->value : 0;
        next.used += item->value != 0;
    }
    while (next.size < next.used * 4)
        next.size *= 2;
    next.items = mem_zeroed(next.size, sizeof *next.items);
    for (size_t i = 0; i < map->size; i++)
        if (map->items[i].value)
            *name_map_item(&next, map->items[i].name) = map->items[i];
    free(map->items);
    *map = next;
}

void name_map_set(NameMap *map, const Names *names, tw_name name, uint32_t value) {
    if (!name)
        return;
    if (map->used * 2 >= map->size)
        rebuild(map, names);
    NameMapItem *item = name_map_item(map, name);
    map->used += !item->name;
    *item = (NameMapItem){name, value};
}
