#include "world/known.h"

#include "world/footprint.h"
#include "world/store.h"

int32_t change_value_space(const Change *change) {
    const bool known = change->op == CHANGE_KNOWN;
    if (change->op == CHANGE_TERRAIN || (known && change->index == KNOWN_TERRAIN))
        return TW_SPACE_TERRAIN;
    const bool landmark = known && change->index >= KNOWN_LANDMARKS &&
                          change->index <= KNOWN_LARGE_KIND &&
                          (change->index - KNOWN_LANDMARKS) % 2 == 0;
    return landmark || (change->op == CHANGE_FIELD && change->id == ATTR_KIND) ? TW_SPACE_KIND : -1;
}

static SeatMemory *memory_of(const Level *level, tw_name seat) {
    SeatMemory *memory = level->memories.items;
    for (size_t left = level->memories.count; left; left--, memory++)
        if (memory->seat == seat)
            return memory;
    return NULL;
}

static const Known nothing;

const Known *world_known(const World *world, tw_name seat, tw_cell cell) {
    const GridCell *found = world_cell(world, cell);
    const Level *level = found ? &world->levels.items[cell.level] : NULL;
    const SeatMemory *memory = level ? memory_of(level, seat) : NULL;
    return memory ? memory->cells + (found - level->cells) : &nothing;
}

void world_list_known(const World *world, tw_name seat, int32_t level, Cells *cells) {
    const SeatMemory *memory = memory_of(&world->levels.items[level], seat);
    const uint32_t width = (uint32_t)world->levels.items[level].extent.width;
    if (memory)
        EACH_SLOT (index, &memory->known)
            VEC_PUSH(*cells, tw_from_cell((tw_cell){(int32_t)(index % width),
                                                    (int32_t)(index / width), level}));
}

void world_list_known_over(const World *world, tw_name seat, tw_cell cell, Cells *cells) {
    /* On hexes a footprint slants, and so spans more rows or columns than it has. */
    enum { REACH = 2 * LONGEST_FOOTPRINT_SIDE };
    const Level *level = world_cell(world, cell) ? &world->levels.items[cell.level] : NULL;
    const SeatMemory *memory = level ? memory_of(level, seat) : NULL;
    if (!memory)
        return;
    const int32_t width = level->extent.width;
    uint32_t index = (uint32_t)(GREATER(cell.y - REACH, 0) * width);
    for (; (index = bitset_next(&memory->large, index)) < (uint32_t)((cell.y + 1) * width);
         index++) {
        const tw_cell at = {(int32_t)index % width, (int32_t)index / width, cell.level};
        if (at.x > cell.x || at.x < cell.x - REACH)
            continue;
        const Footprint footprint =
            footprint_at(world, memory->cells[index].facts[KNOWN_LARGE_SIZE], at);
        if (footprint_has(&footprint, cell))
            VEC_PUSH(*cells, tw_from_cell(at));
    }
}

void store_known(World *world, tw_name seat, tw_cell cell, uint16_t fact, tw_name value) {
    Level *level = &world->levels.items[cell.level];
    const size_t cells = (size_t)level->extent.width * (size_t)level->extent.height;
    if (!memory_of(level, seat))
        VEC_PUSH(level->memories,
                 (SeatMemory){.seat = seat, .cells = mem_zeroed(cells, sizeof(Known))});
    SeatMemory *memory = memory_of(level, seat);
    const uint32_t index = (uint32_t)(world_cell(world, cell) - level->cells);
    Known *known = &memory->cells[index];
    known->facts[fact] = value;
    bitset_put(&memory->known, index, value || memcmp(known, &nothing, sizeof nothing) != 0);
    if (fact == KNOWN_LARGE_KIND) {
        bitset_put(&memory->large, index, value != 0);
        world->recalls_large = true;
    }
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
