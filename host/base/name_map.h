/* A number for each of some names. Unlike an array by name, it does not grow with the names that
 * have been freed. */
#ifndef HOST_BASE_NAME_MAP_H
#define HOST_BASE_NAME_MAP_H

#include "base/names.h"

typedef struct NameMapItem {
    tw_name name; /* 0 in a vacant one */
    uint32_t value;
} NameMapItem;

/* Zeroed is empty, and freeing `items` frees it. */
typedef struct NameMap {
    NameMapItem *items;
    size_t used, size; /* the size is a power of two */
} NameMap;

/* Where a name is, or would go. The map must have a size. */
static inline NameMapItem *name_map_item(const NameMap *map, tw_name name) {
    for (size_t i = name * UINT64_C(0x9e3779b97f4a7c15) >> 32;; i++) {
        NameMapItem *item = &map->items[i & (map->size - 1)];
        if (item->name == name || !item->name)
            return item;
    }
}

/* 0 if it has none. */
static inline uint32_t name_map_get(const NameMap *map, tw_name name) {
    return map->size ? name_map_item(map, name)->value : 0;
}

/* The empty name cannot be given a value. */
void name_map_set(NameMap *map, const Names *names, tw_name name, uint32_t value);

#endif
