#include "board.h"

typedef struct {
    uint64_t own, others;
    int32_t ways; /* as tw_block_directions; 0 if the board must be walked instead */
} Bitboards;

static const tw_cell corner = {0, 0, 0};

static bool is_small(tw_extent extent) {
    return extent.width <= TW_BLOCK_SIDE && extent.height <= TW_BLOCK_SIDE;
}

__attribute__((always_inline)) static inline Bitboards read_board(tw_ctx *tw, tw_object mover) {
    const uint64_t own = tw_match_block(tw, corner, OWN_DISCS, mover);
    return (Bitboards){own, tw_match_block(tw, corner, DISCS, 0) & ~own, tw_block_directions(tw)};
}

static uint64_t bit_of(tw_cell cell) { return (uint64_t)1 << tw_block_index(cell); }

static tw_cell lowest_cell(uint64_t cells) { return tw_block_cell(__builtin_ctzll(cells)); }

/* The cells just past the unbroken rows of `over` that start next to `from`, both ways along a
 * line. `over` must have no cell from which a shift would wrap round. */
__attribute__((always_inline)) static inline uint64_t past_rows(uint64_t from, uint64_t over,
                                                                tw_compass way) {
    const uint64_t pairs = over & tw_block_shift(over, way, 1);
    uint64_t on = over & tw_block_shift(from, way, 1);
    uint64_t back = over & tw_block_shift(from, way, -1);
    on |= over & tw_block_shift(on, way, 1);
    back |= over & tw_block_shift(back, way, -1);
#pragma GCC unroll 2
    for (int i = 0; i < 2; i++) {
        on |= pairs & tw_block_shift(on, way, 2);
        back |= tw_block_shift(pairs, way, -1) & tw_block_shift(back, way, -2);
    }
    return (tw_block_shift(on, way, 1) | tw_block_shift(back, way, -1)) & ~over;
}

/* Unless it is upright, a row never has a disc in an outer column between its ends. */
__attribute__((always_inline)) static inline uint64_t past_all_rows(const Bitboards *board,
                                                                    uint64_t from) {
    const uint64_t inner = board->others & tw_block_step(UINT64_MAX, TW_COMPASS_LEFT) &
                           tw_block_step(UINT64_MAX, TW_COMPASS_RIGHT);
    const uint64_t straight =
        past_rows(from, inner, TW_COMPASS_RIGHT) | past_rows(from, board->others, TW_COMPASS_DOWN);
    return board->ways >= TW_COMPASS_DOWN_LEFT
               ? straight | past_rows(from, inner, TW_COMPASS_DOWN_LEFT) |
                     past_rows(from, inner, TW_COMPASS_DOWN_RIGHT)
               : straight;
}

/* The unbroken row of other sides' discs that starts next to a cell. */
typedef struct {
    int32_t length;
    bool closed; /* by a disc of one's own */
    tw_cell end; /* the first cell past it */
} Row;

static Row row_from(tw_ctx *tw, tw_object mover, tw_cell cell, tw_direction way) {
    for (int32_t length = 0;; length++) {
        cell = tw_neighbour(tw, cell, way);
        const bool taken = tw_first_at(tw, cell, DISCS, 0) != 0;
        if (!taken || tw_first_at(tw, cell, OWN_DISCS, mover))
            return (Row){length, taken, cell};
    }
}

/* Walks out from the mover's discs, which are fewer than the free cells for most of a game. */
static void offer_by_walking(tw_ctx *tw, tw_object mover, tw_extent extent) {
    const tw_direction ways = tw_directions(tw);
    const tw_objects own = tw_find(tw, OWN_DISCS, mover);
    bool *offered = tw_scratch(tw, (size_t)extent.width * (size_t)extent.height);
    for (size_t i = 0; i < own.count; i++) {
        const tw_cell from = tw_where(tw, own.items[i]);
        for (tw_direction way = 1; from.level == 0 && way <= ways; way++) {
            const Row row = row_from(tw, mover, from, way);
            if (row.length && !row.closed && tw_terrain(tw, row.end))
                offered[row.end.y * extent.width + row.end.x] = true;
        }
    }
    for (int32_t i = 0; i < extent.width * extent.height; i++)
        if (offered[i])
            tw_candidate(tw, (tw_target){.cell = {i % extent.width, i / extent.width, 0}});
}

void offer_placements(tw_ctx *tw, tw_object mover) {
    const tw_extent extent = tw_level_extent(tw, 0);
    const Bitboards board = is_small(extent) ? read_board(tw, mover) : (Bitboards){0};
    if (!board.ways) {
        offer_by_walking(tw, mover, extent);
        return;
    }
    for (uint64_t cells = past_all_rows(&board, board.own) & ~(board.own | board.others); cells;
         cells &= cells - 1)
        if (tw_terrain(tw, lowest_cell(cells)) &&
            !tw_candidate(tw, (tw_target){.cell = lowest_cell(cells)}))
            return;
}

Verdict try_cell(tw_ctx *tw, tw_object mover, tw_cell cell) {
    if (cell.level != 0 || !tw_terrain(tw, cell))
        return OFF_THE_BOARD;
    if (tw_block_has(cell)) {
        const Bitboards board = read_board(tw, mover);
        if (board.ways && ~(board.own | board.others) & bit_of(cell) &&
            past_all_rows(&board, bit_of(cell)) & board.own)
            return TURNS_SOME;
    }
    if (tw_first_at(tw, cell, DISCS, 0))
        return TAKEN;
    for (tw_direction way = 1, ways = tw_directions(tw); way <= ways; way++) {
        const Row row = row_from(tw, mover, cell, way);
        if (row.length && row.closed)
            return TURNS_SOME;
    }
    return TURNS_NONE;
}

void count_trapped(tw_ctx *tw, tw_object mover, tw_cell cell, int32_t lengths[MOST_WAYS + 1]) {
    memset(lengths, 0, (MOST_WAYS + 1) * sizeof *lengths);
    const Bitboards board =
        is_small(tw_level_extent(tw, 0)) ? read_board(tw, mover) : (Bitboards){0};
    if (board.ways) {
        for (uint64_t ends = past_all_rows(&board, bit_of(cell)) & board.own; ends;
             ends &= ends - 1)
            lengths[tw_toward(tw, cell, lowest_cell(ends))] =
                tw_distance(tw, cell, lowest_cell(ends)) - 1;
        return;
    }
    for (tw_direction way = 1, ways = tw_directions(tw); way <= ways; way++) {
        const Row row = row_from(tw, mover, cell, way);
        lengths[way] = row.closed ? row.length : 0;
    }
}

int32_t count_own(tw_ctx *tw, tw_object owner) {
    const tw_extent extent = tw_level_extent(tw, 0);
    int32_t count = 0;
    for (int32_t y = 0; y < extent.height; y += TW_BLOCK_SIDE)
        for (int32_t x = 0; x < extent.width; x += TW_BLOCK_SIDE)
            count += __builtin_popcountll(tw_match_block(tw, (tw_cell){x, y, 0}, OWN_DISCS, owner));
    return count;
}

bool board_is_full(tw_ctx *tw) {
    const tw_extent extent = tw_level_extent(tw, 0);
    for (int32_t y = 0; y < extent.height; y += TW_BLOCK_SIDE) {
        for (int32_t x = 0; x < extent.width; x += TW_BLOCK_SIDE) {
            for (uint64_t bare = ~tw_match_block(tw, (tw_cell){x, y, 0}, DISCS, 0); bare;
                 bare &= bare - 1) {
                const tw_cell cell = lowest_cell(bare);
                if (tw_terrain(tw, (tw_cell){x + cell.x, y + cell.y, 0}))
                    return false;
            }
        }
    }
    return true;
}
