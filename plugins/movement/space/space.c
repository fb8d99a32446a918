/* The label `solid`, for objects and terrain, and the table through which others ask about it. */
#include "space.h"

TW_PLUGIN("space", "1.0.0", "");

static tw_part solid;
static tw_filter solid_things;
static tw_behaviour slide_behaviour;

static bool is_open(tw_ctx *tw, tw_cell cell) {
    return tw_terrain(tw, cell) && !tw_terrain_part_at(tw, cell, solid);
}

static tw_object blocker(tw_ctx *tw, tw_cell cell) {
    return tw_first_at(tw, cell, solid_things, 0);
}

static bool is_passable(tw_ctx *tw, tw_cell from, tw_direction direction) {
    tw_cell to = tw_neighbour(tw, from, direction);
    return is_open(tw, to) &&
           (to.x == from.x || to.y == from.y || tw_grid_shape(tw) != TW_SQUARES ||
            (is_open(tw, (tw_cell){from.x, to.y, to.level}) &&
             is_open(tw, (tw_cell){to.x, from.y, to.level})));
}

static tw_status slide(tw_ctx *tw, tw_object object, tw_cell to) {
    TW_CUE(tw, .behaviour = slide_behaviour, .object = object, .from = tw_where(tw, object),
           .to = to, .flags = TW_BESIDE);
    return tw_move(tw, object, to);
}

void tw_setup(tw_ctx *tw) {
    static const space_table table = {is_open, blocker, is_passable, slide};
    solid = TW_LABEL(tw, "solid");
    solid_things = tw_make_filter(tw, "solid");
    slide_behaviour = tw_behaviour_named(tw, "slide");
    tw_offer(tw, SPACE_TABLE, &table, 0);
}
