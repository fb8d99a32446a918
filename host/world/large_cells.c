#include "world/large_cells.h"

#include "world/footprint.h"

static Footprint covered(const World *world, uint32_t slot) {
    return footprint_at(world, world_label(world, slot, ATTR_SIZE),
                        tw_to_cell(world->objects.items[slot].at));
}

static LargeCell *large_cell_of(const World *world, uint32_t first) {
    return &world->large_cells.items[first & ~HAS_LARGE];
}

static void cover(World *world, tw_cell at, uint32_t slot) {
    GridCell *cell = world_cell(world, at);
    if (!cell)
        return;
    if (!(cell->first & HAS_LARGE)) {
        VEC_PUSH(world->large_cells, (LargeCell){.cell = tw_from_cell(at), .first = cell->first});
        cell->first = HAS_LARGE | (uint32_t)(world->large_cells.count - 1);
    }
    LargeCell *entry = large_cell_of(world, cell->first);
    size_t place = entry->large.count;
    VEC_PUSH(entry->large, slot);
    for (; place && entry->large.items[place - 1] > slot; place--)
        entry->large.items[place] = entry->large.items[place - 1];
    entry->large.items[place] = slot;
}

/* The last entry takes its place. */
static void drop(World *world, LargeCell *entry) {
    GridCell *cell = world_cell(world, tw_to_cell(entry->cell));
    const LargeCell last = world->large_cells.items[--world->large_cells.count];
    world_cell(world, tw_to_cell(last.cell))->first = cell->first;
    cell->first = entry->first;
    free(entry->large.items);
    *entry = last;
}

void large_cells_add(World *world, uint32_t slot) {
    const Footprint footprint = covered(world, slot);
    EACH (at, footprint)
        cover(world, *at, slot);
}

void large_cells_remove(World *world, uint32_t slot) {
    const Footprint footprint = covered(world, slot);
    EACH (at, footprint) {
        const GridCell *cell = world_cell(world, *at);
        if (!cell || !(cell->first & HAS_LARGE))
            continue;
        LargeCell *entry = large_cell_of(world, cell->first);
        VEC_KEEP(each, entry->large, *each != slot);
        if (!entry->large.count)
            drop(world, entry);
    }
}

void large_cells_clear(World *world) {
    while (world->large_cells.count)
        drop(world, &world->large_cells.items[world->large_cells.count - 1]);
}

void large_cells_fill(World *world) {
    EACH_SLOT (slot, &world->large)
        large_cells_add(world, slot);
}

uint32_t large_cell_next(const World *world, uint32_t first, uint32_t slot) {
    const LargeCell *entry = large_cell_of(world, first);
    uint32_t small = slot && !bitset_has(&world->large, slot) ? slot : entry->first;
    while (small && small <= slot)
        small = ring_next(world, entry->first, small);
    EACH (large, entry->large)
        if (*large > slot)
            return small ? LESSER(small, *large) : *large;
    return small;
}
