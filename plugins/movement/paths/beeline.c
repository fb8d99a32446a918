#include "beeline.h"

static inline tw_fixed ask(Beeline *line, Ground *ground, tw_cell cell) {
    line->asked[line->count].cell = cell;
    return line->asked[line->count++].cost = ground_ask(ground, spot_of(cell));
}

/* Takes a step of a leg, if it has one left and that leads onto plain ground. */
static inline bool advance(Beeline *line, Ground *ground, tw_leg *leg, tw_cell *at) {
    const paths_query *query = &ground->query;
    if (!leg->steps)
        return false;
    const tw_cell next = tw_ring_cell(ground->lattice, *at, leg->place);
    if (ask(line, ground, next) != TW_ONE ||
        (query->blockers.id && tw_first_at(ground->tw, next, query->blockers, query->mover)))
        return false;
    leg->steps--;
    *at = next;
    return true;
}

bool beeline_find(Beeline *line, Ground *ground, tw_cell from, tw_cell to, paths_route *route) {
    line->count = 0;
    if (ground->passes_corners)
        return false;
    tw_leg legs[2];
    tw_legs(ground->lattice, tw_offset(ground->shape, to, from), false, legs);
    const int32_t steps = legs[0].steps + legs[1].steps;
    const tw_value limit = ground->query.limit;
    if (!steps || steps > LONGEST_BEELINE || (tw_value)steps * TW_ONE > limit)
        return false;
    const tw_fixed last = ask(line, ground, to);
    const tw_value cost = (tw_value)(steps - 1) * TW_ONE + (last == PATHS_BLOCKED ? TW_ONE : last);
    if (last == PATHS_WALL || cost > limit)
        return false;
    /* Like a search, it goes from the goal, and would rather go down than across, and across than
     * up. */
    const tw_step *ring = tw_ring(ground->lattice, to);
    const bool second_is_lower = ring[legs[1].place].y > ring[legs[0].place].y;
    tw_leg lower = legs[second_is_lower], upper = legs[!second_is_lower];
    tw_cell cells[LONGEST_BEELINE + 1];
    tw_cell at = cells[steps] = to;
    for (int32_t i = steps - 1; i > 0; i--) {
        if (!advance(line, ground, &lower, &at) && !advance(line, ground, &upper, &at))
            return false;
        cells[i] = at;
    }
    if (ask(line, ground, from) == PATHS_WALL)
        return false;
    cells[0] = from;
    const size_t size = (size_t)(steps + 1) * sizeof *cells;
    *route =
        (paths_route){cost, memcpy(tw_scratch(ground->tw, size), cells, size), (uint32_t)steps + 1,
                      tw_ring(ground->lattice, at)[(lower.steps ? lower : upper).place].back};
    return true;
}
