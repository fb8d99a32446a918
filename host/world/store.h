/* Writes to the world that bypass the journal, keeping the indexes right. For this layer only. */
#ifndef HOST_WORLD_STORE_H
#define HOST_WORLD_STORE_H

#include "world/world.h"

void store_life(World *world, uint32_t slot, uint32_t generation);
void store_attribute(World *world, uint32_t slot, Attribute attribute, tw_value value);
void store_membership(World *world, Column *column, uint32_t slot, bool member);
void store_level(World *world, uint32_t number, tw_extent extent);
void store_known(World *world, tw_name seat, tw_cell cell, uint16_t fact, tw_name value);

/* Appends the changes that give an object a part with this row. */
void changes_add_part(Changes *changes, const Part *part, tw_object object, const uint8_t *row);

static inline tw_value extent_value(tw_extent extent) {
    return tw_from_cell((tw_cell){extent.width, extent.height, 0});
}

static inline tw_extent value_extent(tw_value value) {
    return (tw_extent){tw_to_cell(value).x, tw_to_cell(value).y};
}

/* Where a journal entry keeps a row's bytes. */
static inline uint8_t *kept_row(const World *world, Change *entry, uint32_t size) {
    return size == 4 || size == 8 || !size ? (uint8_t *)&entry->before
                                           : world->old_rows.items + entry->before;
}

#endif
