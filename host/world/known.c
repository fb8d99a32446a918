#include "world/known.h"

#include "world/store.h"

int32_t change_value_space(const Change *change) {
    const bool known = change->op == CHANGE_KNOWN;
    if (change->op == CHANGE_TERRAIN || (known && change->index == KNOWN_TERRAIN))
        return TW_SPACE_TERRAIN;
    const bool landmark =
        known && change->index >= KNOWN_LANDMARKS && (change->index - KNOWN_LANDMARKS) % 2 == 0;
    return landmark || (change->op == CHANGE_FIELD && change->id == ATTR_KIND) ? TW_SPACE_KIND : -1;
}

static Known *find(const World *world, tw_name seat, tw_cell cell) {
    const GridCell *found = world_cell(world, cell);
    if (!found)
        return NULL;
    const Level *level = &world->levels.items[cell.level];
    EACH (memory, level->memories)
        if (memory->seat == seat)
            return memory->cells + (found - level->cells);
    return NULL;
}

const Known *world_known(const World *world, tw_name seat, tw_cell cell) {
    static const Known nothing;
    const Known *known = find(world, seat, cell);
    return known ? known : &nothing;
}

void store_known(World *world, tw_name seat, tw_cell cell, uint16_t fact, tw_name value) {
    Level *level = &world->levels.items[cell.level];
    size_t cells = (size_t)level->extent.width * (size_t)level->extent.height;
    Known *known = find(world, seat, cell);
    if (!known) {
        known = mem_zeroed(cells, sizeof *known);
        VEC_PUSH(level->memories, (SeatMemory){seat, known});
        known += world_cell(world, cell) - level->cells;
    }
    known->facts[fact] = value;
}

static Change known_change(tw_name seat, tw_cell cell, uint16_t fact, tw_name old, tw_name now) {
    return (Change){CHANGE_KNOWN, FIELD_STAYS, fact, seat, tw_from_cell(cell), old, now};
}

void world_set_known(World *world, tw_name seat, tw_cell cell, uint16_t fact, tw_name value) {
    tw_name before = world_known(world, seat, cell)->facts[fact];
    if (before == value)
        return;
    VEC_PUSH(world->journal, known_change(seat, cell, fact, before, value));
    store_known(world, seat, cell, fact, value);
}

void world_describe_known(const World *world, tw_cell cell, Changes *changes) {
    EACH (memory, world->levels.items[cell.level].memories) {
        const Known *known = world_known(world, memory->seat, cell);
        for (int fact = 0; fact < KNOWN_FACTS; fact++)
            if (known->facts[fact])
                VEC_PUSH(*changes,
                         known_change(memory->seat, cell, (uint16_t)fact, 0, known->facts[fact]));
    }
}
