#include "large.h"

/* The costs that have been asked for are kept in squares of this side, made as they are needed. */
enum { PAGE_SIDE = 16, UNASKED = 0, COST_BIAS = 2 };

typedef struct Fit {
    Ground cells; /* with the caller's query */
    tw_cells body, goals;
    int64_t **pages; /* each cost plus COST_BIAS, or UNASKED */
    size_t pages_across;
} Fit;

static tw_fixed cost_of_cell(Fit *fit, tw_cell cell) {
    if (!ground_has(&fit->cells, cell))
        return PATHS_WALL;
    int64_t **page = &fit->pages[(size_t)(cell.y / PAGE_SIDE) * fit->pages_across +
                                 (size_t)(cell.x / PAGE_SIDE)];
    if (!*page)
        *page = tw_scratch(fit->cells.tw, sizeof **page * PAGE_SIDE * PAGE_SIDE);
    int64_t *kept = &(*page)[cell.y % PAGE_SIDE * PAGE_SIDE + cell.x % PAGE_SIDE];
    if (*kept == UNASKED)
        *kept = (int64_t)ground_ask(&fit->cells, spot_of(cell)) + COST_BIAS;
    return (tw_fixed)(*kept - COST_BIAS);
}

static bool has_blocker(tw_ctx *tw, const paths_query *query, tw_cell cell) {
    const tw_object first =
        query->blockers.id ? tw_first_at(tw, cell, query->blockers, query->mover) : 0;
    return first && (first != query->mover ||
                     tw_find_near(tw, cell, 0, query->blockers, query->mover).count > 1);
}

static tw_fixed cost_of_footprint(tw_ctx *tw, const paths_query *fitted, tw_cell at,
                                  tw_fixed usual) {
    (void)usual;
    Fit *fit = fitted->user;
    const paths_query *query = &fit->cells.query;
    const tw_shape shape = fit->cells.shape;
    const tw_axial moved = tw_offset(shape, fit->body.items[0], at);
    tw_value dearest = TW_ONE;
    bool closed = false, occupied = false;
    for (size_t i = 0; i < fit->body.count; i++) {
        tw_cell cell = tw_add_offset(shape, fit->body.items[i], moved);
        cell.level = at.level;
        const tw_fixed cost = cost_of_cell(fit, cell);
        /* One that has grown into a wall can walk out of it. */
        if (cost == PATHS_WALL && !tw_same_cell(at, fit->body.items[0]))
            return PATHS_WALL;
        dearest = cost > dearest ? cost : dearest;
        closed |= cost == PATHS_BLOCKED;
        occupied = occupied || has_blocker(tw, query, cell);
    }
    if (occupied && !tw_includes_cell(fit->goals, at)) {
        closed |= !query->blocker_cost;
        dearest += query->blocker_cost;
    }
    return closed ? PATHS_BLOCKED : dearest < INT32_MAX ? (tw_fixed)dearest : INT32_MAX;
}

void ground_fit_mover(Ground *ground, tw_cells goals) {
    tw_ctx *tw = ground->tw;
    paths_query *query = &ground->query;
    const tw_name size = query->mover ? tw_read_name(tw, query->mover, TW_SIZE) : 0;
    if (!size)
        return;
    const tw_cell here = tw_where(tw, query->mover);
    const size_t across = (size_t)ground->extent.width / PAGE_SIDE + 1,
                 down = (size_t)ground->extent.height / PAGE_SIDE + 1;
    Fit *fit = tw_scratch(tw, sizeof *fit);
    /* A mover that is nowhere still has a shape. */
    *fit = (Fit){*ground, tw_footprint(tw, size, here.level < 0 ? (tw_cell){-1, -1, 0} : here),
                 goals, tw_scratch(tw, across * down * sizeof(int64_t *)), across};
    query->cost = fit->body.count ? cost_of_footprint : NULL;
    query->user = fit;
    query->blockers.id = 0;
    query->cost_only_rises = false;
}
