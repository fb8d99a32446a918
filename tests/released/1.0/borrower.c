/* Calls every function of the tables that the bundled plugins offer, in the room "@.#.", "....". */
#include "paths/paths.h"
#include "sight/sight.h"
#include "space/space.h"

TW_PLUGIN("borrower", "1.0.0", "needs = paths, sight, space");
TW_CONTENT("[patch kind hero]\nabilities += borrow\n");

#define HOLDS(condition) ((condition) ? TW_OK : tw_fail(tw, "borrower.c:%d", __LINE__))

static tw_slot paths_slot, sight_slot, space_slot;

static tw_fixed twice(tw_ctx *tw, const paths_query *query, tw_cell cell, tw_fixed usual) {
    (void)tw, (void)cell;
    return usual > 0 ? usual * *(const int32_t *)query->user : usual;
}

static tw_status borrow(tw_ctx *tw, const tw_use *use) {
    const paths_table *paths = tw_table(tw, paths_slot);
    const sight_table *sight = tw_table(tw, sight_slot);
    const space_table *space = tw_table(tw, space_slot);
    const tw_cell here = {0, 0, 0}, next = {1, 0, 0}, wall = {2, 0, 0}, behind = {3, 0, 0};
    const tw_direction right = tw_direction_named(tw, "right");
    int32_t factor = 2;

    const paths_route route =
        paths->find(tw, PATHS_QUERY(.neighbours = 4, .cost = twice, .user = &factor), here, behind);
    HOLDS(route.cost == 10LL * TW_ONE && route.count == 6 && tw_same_cell(route.cells[5], behind));
    const paths_map map = paths->distances(tw, PATHS_QUERY(.neighbours = 4), &next, 1);
    HOLDS(paths_cost(&map, behind) == 4LL * TW_ONE && paths_step(&map, here) == right);

    HOLDS(!sight->is_opaque(tw, next) && sight->is_clear(tw, here, next));
    const sight_line line = sight->line(tw, here, wall);
    HOLDS(line.count == 2 && line.reach == 2 && tw_same_cell(line.cells[0], next));
    const sight_field field = sight->field(tw, here, 1);
    HOLDS(sight_field_has(&field, next) && !sight_field_has(&field, behind));
    HOLDS(sight->sees_cell(tw, use->actor, next) && sight->sees(tw, use->actor, use->actor));

    HOLDS(space->is_open(tw, next) && !space->is_open(tw, wall));
    HOLDS(space->blocker(tw, here) == use->actor && !space->is_passable(tw, next, right));
    return space->slide(tw, use->actor, next);
}

void tw_setup(tw_ctx *tw) {
    paths_slot = tw_need_table(tw, PATHS_TABLE);
    sight_slot = tw_need_table(tw, SIGHT_TABLE);
    space_slot = tw_need_table(tw, SPACE_TABLE);
    TW_ABILITY(tw, .name = "borrow", .use = borrow);
}
