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

/* A place in the lattice's ring, or at the goal none. */
typedef int32_t Heading;
enum { NO_HEADING = -1 };

/* Where a jump ended. It came from `before` over corners and then across sides. */
typedef struct Stop {
    tw_value total;
    Spot before;
    int16_t heading;
    bool visited;
} Stop;

/* As every search here, it runs from the goal to the start. */
typedef struct Jumps {
    Ground *ground;
    const tw_step *ring;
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

static inline bool is_open(Jumps *jumps, Spot spot) {
    const Block *block = block_at(jumps, spot.x, spot.y);
    return block->open[0][spot.y % BLOCK_SIDE] >> spot.x % BLOCK_SIDE & 1;
}

/* Clockwise, by less than a whole turn either way. */
static inline Heading turned(const Jumps *jumps, Heading heading, int places) {
    const int count = jumps->ground->lattice->touching, sum = heading + places;
    return sum < 0 ? sum + count : sum < count ? sum : sum - count;
}

/* The word of a row, or if `upright` of a column, that holds the cell so far along it. */
static inline uint32_t word_at(Jumps *jumps, bool upright, unsigned line, unsigned along) {
    return (upright ? block_at(jumps, line, along) : block_at(jumps, along, line))
        ->open[upright][line % BLOCK_SIDE];
}

static inline Stop *stop_at(const Jumps *jumps, Spot spot) {
    return &jumps->stops[spot.y * jumps->across * BLOCK_SIDE + spot.x];
}

__attribute__((always_inline)) static inline tw_value to_start(const Jumps *jumps, Spot spot) {
    return open_distance(jumps->ground, cell_of(jumps->ground, spot),
                         cell_of(jumps->ground, jumps->start));
}

static inline void reach(Jumps *jumps, Spot spot, Heading heading, tw_value total) {
    uint32_t *reached = &block_at(jumps, spot.x, spot.y)->reached[spot.y % BLOCK_SIDE];
    uint32_t bit = 1U << spot.x % BLOCK_SIDE;
    Stop *stop = stop_at(jumps, spot);
    // NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): a reached stop is set
    if (*reached & bit && stop->total <= total)
        return;
    *reached |= bit;
    *stop = (Stop){total, jumps->origin, (int16_t)heading, false};
    frontier_push(&jumps->frontier, spot, total + to_start(jumps, spot));
}

/* Goes along a row or a column, to the start or to the first cell that has an open side just past a
 * walled one. `spent` is the total at `from`. */
__attribute__((always_inline)) static inline void
jump_along(Jumps *jumps, Spot from, tw_value spent, Heading heading, bool upright, bool onward) {
    const unsigned line = upright ? from.x : from.y, last = onward ? BLOCK_SIDE - 1 : 0;
    const unsigned start = upright ? jumps->start.y : jumps->start.x;
    const bool meets_start = line == (upright ? jumps->start.x : jumps->start.y);
    const int8_t sign = onward ? 1 : -1;
    const unsigned first = upright ? from.y : from.x;
    unsigned along = first;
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
        const tw_value total = spent + (tw_value)(onward ? along - first : first - along) * TW_ONE;
        if (ends || (ahead == UINT32_MAX && total + to_start(jumps, spot) > jumps->worst)) {
            reach(jumps, spot, heading, total);
            return;
        }
    }
}

/* Headings across sides, of which either may be none. */
typedef struct Sides {
    Heading along_row, along_column;
} Sides;

static void jump_across(Jumps *jumps, Spot from, tw_value spent, Sides sides) {
    if (sides.along_row != NO_HEADING) {
        if (jumps->ring[sides.along_row].x > 0)
            jump_along(jumps, from, spent, sides.along_row, false, true);
        else
            jump_along(jumps, from, spent, sides.along_row, false, false);
    }
    if (sides.along_column != NO_HEADING) {
        if (jumps->ring[sides.along_column].y > 0)
            jump_along(jumps, from, spent, sides.along_column, true, true);
        else
            jump_along(jumps, from, spent, sides.along_column, true, false);
    }
}

static inline Sides only(const Jumps *jumps, Heading side) {
    return jumps->ring[side].x ? (Sides){side, NO_HEADING} : (Sides){NO_HEADING, side};
}

/* The two headings that one over a corner lies between. */
static inline Sides flanks_of(const Jumps *jumps, Heading corner) {
    const Heading before = turned(jumps, corner, -1), after = turned(jumps, corner, 1);
    return jumps->ring[before].x ? (Sides){before, after} : (Sides){after, before};
}

/* Goes over corners, and from each cell on the way along both flanks. */
static void jump_over_corners(Jumps *jumps, Heading heading) {
    const Sides flanks = flanks_of(jumps, heading);
    const tw_step *ring = jumps->ring;
    Spot at = jumps->origin;
    tw_value total = jumps->spent;
    while (is_open(jumps, spot_after(at, &ring[flanks.along_row])) &&
           is_open(jumps, spot_after(at, &ring[flanks.along_column])) &&
           is_open(jumps, spot_after(at, &ring[heading]))) {
        at = spot_after(at, &ring[heading]);
        total += jumps->ground->query.diagonal;
        const tw_value rest = to_start(jumps, at);
        if (!rest || total + rest > jumps->worst) {
            reach(jumps, at, heading, total);
            return;
        }
        jump_across(jumps, at, total, flanks);
    }
}

/* Goes every way: half of the ring, and then the other half. */
static void visit_goal(Jumps *jumps) {
    for (int half = 0; half < 2; half++) {
        const Heading corner = turned(jumps, 0, half * jumps->ground->lattice->sides - 1);
        jump_across(jumps, jumps->origin, 0, flanks_of(jumps, corner));
        jump_over_corners(jumps, corner);
        jump_over_corners(jumps, turned(jumps, corner, -2));
    }
}

/* After steps across sides, a jump turns to a hand only where the cell on that hand is open and the
 * one behind it is a wall. */
static inline void turn_if_forced(Jumps *jumps, Heading heading, int hand) {
    const Spot at = jumps->origin;
    const Heading aside = turned(jumps, heading, 2 * hand);
    if (is_open(jumps, spot_after(at, &jumps->ring[aside])) &&
        !is_open(jumps, spot_after(at, &jumps->ring[turned(jumps, aside, hand)]))) {
        jump_across(jumps, at, jumps->spent, only(jumps, aside));
        jump_over_corners(jumps, turned(jumps, heading, hand));
    }
}

/* The order of the jumps decides between equal paths, so saves depend on it. */
static void visit(Jumps *jumps, Heading heading) {
    if (heading == NO_HEADING) {
        visit_goal(jumps);
    } else if (jumps->ring[heading].at_corner) {
        jump_across(jumps, jumps->origin, jumps->spent, flanks_of(jumps, heading));
        jump_over_corners(jumps, heading);
    } else {
        const int hand = jumps->ring[heading].x ? -1 : 1;
        jump_across(jumps, jumps->origin, jumps->spent, only(jumps, heading));
        turn_if_forced(jumps, heading, hand);
        turn_if_forced(jumps, heading, -hand);
    }
}

/* The start's total, or more than the limit. */
static tw_value run(Jumps *jumps, Spot goal) {
    const Spot start = jumps->start;
    const uint32_t *reached = &block_at(jumps, start.x, start.y)->reached[start.y % BLOCK_SIDE];
    tw_value best = jumps->ground->query.limit + 1;
    jumps->origin = goal;
    if (is_open(jumps, start) && is_open(jumps, goal))
        reach(jumps, goal, NO_HEADING, 0);
    for (Waiting next; !jumps->unfit && frontier_pop(&jumps->frontier, best, &next);) {
        Stop *stop = stop_at(jumps, next.spot);
        if (stop->visited || next.key >= best)
            continue;
        stop->visited = true;
        jumps->unfit |= --jumps->credit < 0;
        jumps->origin = next.spot;
        jumps->spent = stop->total;
        jumps->worst = next.key + STRAY;
        visit(jumps, stop->heading);
        if (*reached >> start.x % BLOCK_SIDE & 1 && stop_at(jumps, start)->total < best)
            best = stop_at(jumps, start)->total;
    }
    return best;
}

static paths_route trace(const Jumps *jumps, tw_value cost) {
    const Ground *ground = jumps->ground;
    tw_cell *cells = tw_scratch(ground->tw, (size_t)(cost / TW_ONE + 1) * sizeof *cells);
    tw_cell at = cells[0] = cell_of(ground, jumps->start);
    paths_route route = {cost, cells, 1, 0};
    for (const Stop *stop; (stop = stop_at(jumps, spot_of(at)))->total;) {
        tw_leg legs[2];
        tw_legs(ground->lattice, tw_offset(ground->shape, at, cell_of(ground, stop->before)), true,
                legs);
        /* Going back, the steps across sides come first. */
        const int first = jumps->ring[legs[0].place].at_corner;
        for (int i = 0; i < 2; i++) {
            tw_leg leg = legs[i ^ first];
            if (leg.steps && !route.first)
                route.first = jumps->ring[leg.place].direction;
            for (; leg.steps; leg.steps--)
                at = cells[route.count++] = tw_ring_cell(ground->lattice, at, leg.place);
        }
    }
    return route;
}

bool jump_find(Ground *ground, tw_cell from, tw_cell to, paths_route *route) {
    const paths_query *query = &ground->query;
    if (!ground->passes_corners || query->blockers.id || query->cost || query->diagonal == TW_ONE ||
        query->diagonal == 2 * TW_ONE)
        return false;
    size_t across = (size_t)(ground->extent.width + 1) / BLOCK_SIDE + 1;
    size_t blocks = across * ((size_t)(ground->extent.height + 1) / BLOCK_SIDE + 1);
    Jumps jumps = {.ground = ground,
                   .ring = tw_ring(ground->lattice, from),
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
