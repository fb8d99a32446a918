/* What a filter takes in 8 by 8 cells, as a bitboard. */
#include "world/filter.h"

/* A small world is quicker to go through than a block's cells. */
static uint64_t block_by_objects(const World *world, const Filter *filter, tw_object origin,
                                 tw_cell corner) {
    const tw_value base = tw_from_cell(corner);
    uint64_t cells = 0;
    for (uint32_t word = 0; word < world->alive.layers[0].count; word++) {
        const Object *objects = world->objects.items + (size_t)word * 64;
        for (uint64_t bits = filter_word(world, filter, word, origin); bits; bits &= bits - 1) {
            /* A cell before the corner borrows, which sets a bit that none in the block has. */
            const uint64_t offset = (uint64_t)objects[lowest_bit(bits)].at - (uint64_t)base;
            if (!(offset & ~(uint64_t)0x7000007))
                cells |= (uint64_t)1 << (offset | offset >> 21) % 64;
        }
    }
    return cells;
}

static uint64_t find_block(const World *world, const Filter *filter, tw_object origin,
                           tw_cell corner) {
    if (world->slots.count <= PAGE_SLOTS && world_cell(world, corner))
        return block_by_objects(world, filter, origin, corner);
    uint64_t cells = 0;
    for (int32_t i = 0; corner.x < LONGEST_SIDE && corner.y < LONGEST_SIDE && i < 64; i++)
        if (filter_first_at(world, filter, origin,
                            (tw_cell){corner.x + i % 8, corner.y + i / 8, corner.level}))
            cells |= (uint64_t)1 << i;
    return cells;
}

uint64_t filter_block_uncached(World *world, const Filter *filter, tw_object origin,
                               tw_cell corner) {
    const uint64_t cells = find_block(world, filter, origin, corner);
    const size_t place = world->next_block++ % COUNT_OF(world->blocks);
    world->blocks[place] = (CachedBlock){filter, origin, corner, world->revision, cells};
    return cells;
}
