#include "jump.h"

#include "frontier.h"

#include <stdlib.h>

/* A jump that has strayed this far from the best estimate stops, to go on when its turn comes. */
enum { STRAY = 12 * TW_ONE };
/* With more, jumps are so short that plain A* is faster. */
enum { VISITS_A_BLOCK = BLOCK_CELLS / 16 };

/* A bit a cell, so that a row or a column is one word. */
typedef struct Block {
    uint32_t open[2][BLOCK_SIDE]; /* by row, and by column */
    uint32_t reached[BLOCK_SIDE];
} Block;

typedef struct Step {
    int8_t x, y;
} Step;

/* Where a jump ended. It came from `before` along a diagonal and then straight. */
typedef struct Stop {
    tw_value total;
    Spot before;
    Step heading; /* none at the goal */
    bool visited;
} Stop;

/* As every search here, it runs from the goal to the start. */
typedef struct Jumps {
    Ground *ground;
    size_t across; /* in blocks, the border included */
    Block *blocks; /* unset until they are filled */
    bool *filled;
    Stop *stops;           /* unset until they are reached */
    bool unfit;            /* the ground is rough, or too cluttered */
    ptrdiff_t credit;      /* how many more visits are worth making */
    Spot start, origin;    /* `origin` is the stop being visited, */
    tw_value spent, worst; /* with this total, and its jumps stop at this estimate */
    Frontier frontier;
} Jumps;

static void transpose(uint32_t words[BLOCK_SIDE]) {
    uint32_t mask = 0xffff;
    for (unsigned half = BLOCK_SIDE / 2; half; half /= 2, mask ^= mask << half) {
        for (unsigned i = 0; i < BLOCK_SIDE; i = (i + half + 1) & ~half) {
            uint32_t differing = (words[i] >> half ^ words[i + half]) & mask;
            words[i] ^= differing << half;
            words[i + half] ^= differing;
        }
    }
}

__attribute__((noinline)) static void fill(Jumps *jumps, size_t index) {
    tw_fixed costs[BLOCK_CELLS];
    Ground *ground = jumps->ground;
    Block *block = &jumps->blocks[index];
    ground_read(ground,
                (Spot){(uint16_t)(index % jumps->across * BLOCK_SIDE),
                       (uint16_t)(index / jumps->across * BLOCK_SIDE)},
                BLOCK_SIDE, costs);
    uint32_t bits[BLOCK_SIDE], uneven = 0; /* a table, so that the loops are vectorised */
    for (unsigned x = 0; x < BLOCK_SIDE; x++)
        bits[x] = 1U << x;
    for (unsigned y = 0; y < BLOCK_SIDE; y++) {
        const tw_fixed *row = &costs[(size_t)y * BLOCK_SIDE];
        uint32_t open = 0;
        for (unsigned x = 0; x < BLOCK_SIDE; x++) {
            open |= bits[x] & -(uint32_t)(row[x] == TW_ONE);
            uneven |= row[x] > TW_ONE;
        }
        block->open[0][y] = block->open[1][y] = open;
        block->reached[y] = 0;
    }
    transpose(block->open[1]);
    jumps->unfit |= uneven;
    jumps->credit += VISITS_A_BLOCK;
    jumps->filled[index] = true;
}

static inline Block *block_at(Jumps *jumps, unsigned x, unsigned y) {
    size_t index = y / BLOCK_SIDE * jumps->across + x / BLOCK_SIDE;
    if (!jumps->filled[index])
        fill(jumps, index);
    return &jumps->blocks[index];
}

static inline bool is_open(Jumps *jumps, int x, int y) {
    return block_at(jumps, (unsigned)x, (unsigned)y)->open[0][(unsigned)y % BLOCK_SIDE] >>
               (unsigned)x % BLOCK_SIDE &
           1;
}

/* The word of a row, or if `upright` of a column, that holds the cell so far along it. */
static inline uint32_t word_at(Jumps *jumps, bool upright, unsigned line, unsigned along) {
    return (upright ? block_at(jumps, line, along) : block_at(jumps, along, line))
        ->open[upright][line % BLOCK_SIDE];
}

static inline Stop *stop_at(const Jumps *jumps, Spot spot) {
    return &jumps->stops[spot.y * jumps->across * BLOCK_SIDE + spot.x];
}

static inline tw_value estimate(const Jumps *jumps, Spot spot) {
    return jumps->spent + ground_span(jumps->ground, jumps->origin, spot) +
           ground_span(jumps->ground, spot, jumps->start);
}

static inline void reach(Jumps *jumps, Spot spot, Step heading) {
    uint32_t *reached = &block_at(jumps, spot.x, spot.y)->reached[spot.y % BLOCK_SIDE];
    uint32_t bit = 1U << spot.x % BLOCK_SIDE;
    tw_value total = jumps->spent + ground_span(jumps->ground, jumps->origin, spot);
    Stop *stop = stop_at(jumps, spot);
    // NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): a reached stop is set
    if (*reached & bit && stop->total <= total)
        return;
    *reached |= bit;
    *stop = (Stop){total, jumps->origin, heading, false};
    frontier_push(&jumps->frontier, spot, total + ground_span(jumps->ground, spot, jumps->start));
}

/* Goes straight, to the start or to the first cell that has an open side just past a walled one. */
__attribute__((always_inline)) static inline void jump_along(Jumps *jumps, Spot from, bool upright,
                                                             bool onward) {
    const unsigned line = upright ? from.x : from.y, last = onward ? BLOCK_SIDE - 1 : 0;
    const unsigned start = upright ? jumps->start.y : jumps->start.x;
    const bool meets_start = line == (upright ? jumps->start.x : jumps->start.y);
    const int8_t sign = onward ? 1 : -1;
    unsigned along = upright ? from.y : from.x;
    uint32_t ahead = onward ? ~1U << along % BLOCK_SIDE : (1U << along % BLOCK_SIDE) - 1;
    for (uint32_t side = 0, other = 0;; ahead = UINT32_MAX, along += (unsigned)sign) {
        uint32_t behind = onward ? side >> 31 : side << 31;
        uint32_t other_behind = onward ? other >> 31 : other << 31;
        side = word_at(jumps, upright, line - 1, along);
        other = word_at(jumps, upright, line + 1, along);
        uint32_t walls = ~word_at(jumps, upright, line, along);
        uint32_t ends = walls | (side & ~(behind | (onward ? side << 1 : side >> 1))) |
                        (other & ~(other_behind | (onward ? other << 1 : other >> 1)));
        ends |= (uint32_t)(meets_start && start / BLOCK_SIDE == along / BLOCK_SIDE)
                << start % BLOCK_SIDE;
        ends &= ahead;
        unsigned bit =
            !ends ? last : (unsigned)(onward ? __builtin_ctz(ends) : 31 - __builtin_clz(ends));
        if (walls >> bit & 1)
            return;
        along += bit - along % BLOCK_SIDE;
        Spot spot = {(uint16_t)(upright ? line : along), (uint16_t)(upright ? along : line)};
        if (ends || (ahead == UINT32_MAX && estimate(jumps, spot) > jumps->worst)) {
            reach(jumps, spot, upright ? (Step){0, sign} : (Step){sign, 0});
            return;
        }
    }
}

static void jump_straight(Jumps *jumps, Spot from, int x, int y) {
    if (x > 0)
        jump_along(jumps, from, false, true);
    else if (x < 0)
        jump_along(jumps, from, false, false);
    if (y > 0)
        jump_along(jumps, from, true, true);
    else if (y < 0)
        jump_along(jumps, from, true, false);
}

/* Goes along a diagonal, and from each of its cells straight on in both its directions. */
static void jump_slanting(Jumps *jumps, int x, int y) {
    Spot at = jumps->origin;
    while (is_open(jumps, at.x + x, at.y) && is_open(jumps, at.x, at.y + y) &&
           is_open(jumps, at.x + x, at.y + y)) {
        at = (Spot){(uint16_t)(at.x + x), (uint16_t)(at.y + y)};
        if ((at.x == jumps->start.x && at.y == jumps->start.y) ||
            estimate(jumps, at) > jumps->worst) {
            reach(jumps, at, (Step){(int8_t)x, (int8_t)y});
            return;
        }
        jump_straight(jumps, at, x, y);
    }
}

static void visit(Jumps *jumps, int x, int y) {
    const Spot at = jumps->origin;
    jump_straight(jumps, at, x, y);
    if (x && y) {
        jump_slanting(jumps, x, y);
        return;
    }
    for (int side = -1; side <= 1; side += 2) {
        if (!x && !y) {
            jump_straight(jumps, at, side, side);
            jump_slanting(jumps, side, side);
            jump_slanting(jumps, side, -side);
        } else if (is_open(jumps, at.x + side * y, at.y + side * x) &&
                   !is_open(jumps, at.x + side * y - x, at.y + side * x - y)) {
            jump_straight(jumps, at, side * y, side * x);
            jump_slanting(jumps, x + side * y, y + side * x);
        }
    }
}

/* The start's total, or more than the limit. */
static tw_value run(Jumps *jumps, Spot goal) {
    const Spot start = jumps->start;
    const uint32_t *reached = &block_at(jumps, start.x, start.y)->reached[start.y % BLOCK_SIDE];
    tw_value best = jumps->ground->query.limit + 1;
    jumps->origin = goal;
    if (is_open(jumps, start.x, start.y) && is_open(jumps, goal.x, goal.y))
        reach(jumps, goal, (Step){0, 0});
    for (Waiting next; !jumps->unfit && frontier_pop(&jumps->frontier, best, &next);) {
        Stop *stop = stop_at(jumps, next.spot);
        if (stop->visited || next.key >= best)
            continue;
        stop->visited = true;
        jumps->unfit |= --jumps->credit < 0;
        jumps->origin = next.spot;
        jumps->spent = stop->total;
        jumps->worst = next.key + STRAY;
        visit(jumps, stop->heading.x, stop->heading.y);
        if (*reached >> start.x % BLOCK_SIDE & 1 && stop_at(jumps, start)->total < best)
            best = stop_at(jumps, start)->total;
    }
    return best;
}

static paths_route trace(const Jumps *jumps, tw_value cost) {
    tw_ctx *tw = jumps->ground->tw;
    tw_cell *cells = tw_scratch(tw, (size_t)(cost / TW_ONE + 1) * sizeof *cells);
    tw_cell at = cells[0] = cell_of(jumps->ground, jumps->start);
    uint32_t count = 1;
    for (const Stop *stop; (stop = stop_at(jumps, spot_of(at)))->total;) {
        for (tw_cell to = cell_of(jumps->ground, stop->before); !tw_same_cell(at, to);) {
            int32_t across = abs(to.x - at.x), down = abs(to.y - at.y);
            at.x += across >= down ? (to.x - at.x) / across : 0;
            at.y += down >= across ? (to.y - at.y) / down : 0;
            cells[count++] = at;
        }
    }
    return (paths_route){cost, cells, count,
                         count > 1 ? direction_of(jumps->ground, cells[0], cells[1]) : 0};
}

bool jump_find(Ground *ground, tw_cell from, tw_cell to, paths_route *route) {
    const paths_query *query = &ground->query;
    if (query->blockers.id || query->cost || query->diagonal == TW_ONE ||
        query->diagonal == 2 * TW_ONE)
        return false;
    size_t across = (size_t)(ground->extent.width + 1) / BLOCK_SIDE + 1;
    size_t blocks = across * ((size_t)(ground->extent.height + 1) / BLOCK_SIDE + 1);
    Jumps jumps = {.ground = ground,
                   .across = across,
                   .blocks = malloc(blocks * sizeof(Block)),
                   .filled = calloc(blocks, sizeof(bool)),
                   .stops = malloc(blocks * BLOCK_CELLS * sizeof(Stop)),
                   .start = spot_of(from)};
    bool ready = jumps.blocks && jumps.filled && jumps.stops;
    tw_value cost = ready ? run(&jumps, spot_of(to)) : PATHS_NO_WAY;
    bool sure = ready && !jumps.unfit && !jumps.frontier.out_of_memory;
    if (sure && cost <= query->limit)
        *route = trace(&jumps, cost);
    free(jumps.blocks);
    free(jumps.filled);
    free(jumps.stops);
    frontier_free(&jumps.frontier);
    return sure;
}
