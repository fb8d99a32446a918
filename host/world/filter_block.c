/* What a filter takes in 8 by 8 cells, as a bitboard. */
#include "world/filter.h"

enum { OUTSIDE = 64 };

static inline void remove_matches(CachedBlock *block, uint32_t word, uint64_t bits) {
    for (; bits; bits &= bits - 1) {
        const uint32_t cell = block->cell_of[word * 64 + lowest_bit(bits)];
        block->cells ^= (uint64_t)(!--block->counts[cell] && cell != OUTSIDE) << cell % 64;
    }
}

static inline void add_matches(CachedBlock *block, const World *world, uint32_t word,
                               uint64_t bits) {
    const uint64_t base = (uint64_t)tw_from_cell(block->corner);
    for (; bits; bits &= bits - 1) {
        const uint32_t slot = word * 64 + lowest_bit(bits);
        /* A cell before the corner borrows, which sets a bit that none in the block has. */
        const uint64_t offset = (uint64_t)world->objects.items[slot].at - base;
        const uint32_t cell =
            offset & ~(uint64_t)0x7000007 ? OUTSIDE : (offset | offset >> 21) % 64;
        block->cell_of[slot] = (uint8_t)cell;
        block->counts[cell]++;
        block->cells |= (uint64_t)(cell != OUTSIDE) << cell % 64;
    }
}

/* A small world's matches are found afresh, 64 at a time, and only those that have come, gone or
 * moved are looked at. So it does not matter what has happened since, or to which filter. */
static void update_block(World *world, CachedBlock *block) {
    for (size_t i = 0; i < COUNT_OF(world->blocks); i++)
        world->blocks[i].moved |= world->moved;
    for (uint32_t word = 0; word < (world->slots.count + 63) / 64; word++) {
        const uint64_t now = filter_word(world, block->filter, word, block->origin);
        const uint64_t stayed = block->matches[word] & now & ~block->moved;
        remove_matches(block, word, block->matches[word] ^ stayed);
        add_matches(block, world, word, now ^ stayed);
        block->matches[word] = now;
    }
    world->moved = block->moved = 0;
}

static uint64_t scan_block(const World *world, const Filter *filter, tw_object origin,
                           tw_cell corner) {
    uint64_t cells = 0;
    for (int32_t i = 0; corner.x < LONGEST_SIDE && corner.y < LONGEST_SIDE && i < 64; i++)
        if (filter_first_at(world, filter, origin,
                            (tw_cell){corner.x + i % 8, corner.y + i / 8, corner.level}))
            cells |= (uint64_t)1 << i;
    return cells;
}

uint64_t filter_block_afresh(World *world, CachedBlock *block, const Filter *filter,
                             tw_object origin, const tw_cell *corner) {
    const bool small =
        world->slots.count <= PAGE_SLOTS && !world->large.count && world_cell(world, *corner);
    if (!block || !small || !block->incremental) {
        block = block ? block : &world->blocks[world->next_block++ % COUNT_OF(world->blocks)];
        *block = (CachedBlock){filter, origin, *corner, .incremental = small};
    }
    block->revision = world->revision;
    if (small)
        update_block(world, block);
    else
        block->cells = scan_block(world, filter, origin, *corner);
    return block->cells;
}
