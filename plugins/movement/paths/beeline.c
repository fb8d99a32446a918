#include "beeline.h"

static inline tw_fixed ask(Beeline *line, Ground *ground, int32_t x, int32_t y) {
    const tw_cell cell = {x, y, ground->level};
    line->asked[line->count].cell = cell;
    return line->asked[line->count++].cost = ground_ask(ground, spot_of(cell));
}

static bool is_plain(Beeline *line, Ground *ground, int32_t x, int32_t y) {
    const paths_query *query = &ground->query;
    return ask(line, ground, x, y) == TW_ONE &&
           !(query->blockers.id && tw_first_at(ground->tw, (tw_cell){x, y, ground->level},
                                               query->blockers, query->mover));
}

/* Takes one step toward the start, and like a search would rather go down than across, and across
 * than up. */
static inline bool gain(Beeline *line, Ground *ground, tw_cell *at, tw_cell start) {
    const int32_t across = (start.x > at->x) - (start.x < at->x);
    if (start.y > at->y && is_plain(line, ground, at->x, at->y + 1))
        at->y++;
    else if (across && is_plain(line, ground, at->x + across, at->y))
        at->x += across;
    else if (start.y < at->y && is_plain(line, ground, at->x, at->y - 1))
        at->y--;
    else
        return false;
    return true;
}

bool beeline_find(Beeline *line, Ground *ground, tw_cell from, tw_cell to, paths_route *route) {
    const int32_t steps = __builtin_abs(to.x - from.x) + __builtin_abs(to.y - from.y);
    const tw_value limit = ground->query.limit;
    line->count = 0;
    if (ground->has_diagonals || !steps || steps > LONGEST_BEELINE ||
        (tw_value)steps * TW_ONE > limit)
        return false;
    const tw_fixed last = ask(line, ground, to.x, to.y);
    const tw_value cost = (tw_value)(steps - 1) * TW_ONE + (last == PATHS_BLOCKED ? TW_ONE : last);
    if (last == PATHS_WALL || cost > limit)
        return false;
    tw_cell cells[LONGEST_BEELINE + 1];
    tw_cell at = cells[steps] = to;
    for (int32_t i = steps - 1; i > 0; i--) {
        if (!gain(line, ground, &at, from))
            return false;
        cells[i] = at;
    }
    if (ask(line, ground, from.x, from.y) == PATHS_WALL)
        return false;
    cells[0] = from;
    const size_t size = (size_t)(steps + 1) * sizeof *cells;
    *route = (paths_route){cost, memcpy(tw_scratch(ground->tw, size), cells, size),
                           (uint32_t)steps + 1, direction_of(ground, from, at)};
    return true;
}
