/* Sokoban's rules: walking into a crate pushes it, and the mover wins when every crate is on a
 * goal. `tally` counts the moves and pushes. A crate pushed onto a goal gets the cue `placed`. */
#include <space/space.h>

TW_PLUGIN("crates", "1.0.0", "needs = space, walk");

typedef struct {
    tw_name placed_visual; /* what it looks like on a goal */
} Crate;

typedef struct {
    int32_t moves, pushes;
} Tally;

/* The crate that is all that stands in the way of a step, or 0. */
static inline tw_object crate_ahead(tw_ctx *tw, const tw_use *use) {
    if (!use->actor_size)
        return tw_first_at(tw, use->targets[0].cell, TW_ID(filter, "crate"), 0);
    const tw_objects ahead =
        space_look_ahead(tw, tw_table(tw, TW_ID(table, SPACE_TABLE)), use).blockers;
    return ahead.count == 1 && tw_has(tw, ahead.items[0], TW_ID(part, "crate")) ? ahead.items[0]
                                                                                : 0;
}

static tw_status check(tw_ctx *tw, const tw_use *use) {
    const tw_object pushed = crate_ahead(tw, use);
    if (!pushed)
        return tw_inner(tw);
    const space_table *space = tw_table(tw, TW_ID(table, SPACE_TABLE));
    return space_is_free(space_look(tw, space, pushed, use->targets[0].direction))
               ? TW_OK
               : tw_refuse(tw, "the crate is blocked");
}

static tw_status push(tw_ctx *tw, const tw_use *use) {
    const tw_object pushed = crate_ahead(tw, use);
    Tally *own = tw_edit(tw, use->actor, TW_ID(part, "tally"));
    if (own) {
        own->moves += own->moves < INT32_MAX;
        own->pushes += pushed && own->pushes < INT32_MAX;
    }
    if (!pushed)
        return tw_inner(tw);
    const space_table *space = tw_table(tw, TW_ID(table, SPACE_TABLE));
    space->slide(tw, pushed, tw_neighbour(tw, tw_where(tw, pushed), use->targets[0].direction));
    if (tw_has(tw, pushed, TW_ID(part, "placed")))
        TW_CUE(tw, .behaviour = TW_ID(behaviour, "placed"), .object = pushed, .flags = TW_BESIDE);
    if (!tw_find(tw, TW_ID(filter, "crate !placed"), 0).count)
        tw_end_game(tw, tw_read_name(tw, use->actor, TW_SEAT));
    return tw_inner(tw);
}

static tw_status notice_place(tw_ctx *tw, const tw_heard *heard) {
    const tw_cells cells = tw_cells_of(tw, heard->object);
    bool on_goal = cells.count > 0;
    for (size_t i = 0; on_goal && i < cells.count; i++)
        on_goal = tw_terrain_part_at(tw, cells.items[i], TW_ID(part, "goal"));
    const Crate *own = tw_get(tw, heard->object, TW_ID(part, "crate"));
    if (on_goal)
        tw_add(tw, heard->object, TW_ID(part, "placed"));
    else
        tw_remove(tw, heard->object, TW_ID(part, "placed"));
    return tw_write(tw, heard->object, TW_VISUAL, on_goal ? own->placed_visual : 0);
}

void tw_setup(tw_ctx *tw) {
    TW_PART(tw, "crate", Crate, TW_FIELD_AS(Crate, placed_visual, "name of visual"));
    TW_PART(tw, "tally", Tally, TW_FIELD(Tally, moves, 0), TW_FIELD(Tally, pushes, 0));
    TW_LABEL(tw, "goal");
    TW_LABEL(tw, "placed");
    TW_WRAP(tw, .ability = "move", .check = check, .use = push);
    TW_LISTEN(tw, .event = "moved", .filter = "crate", .hear = notice_place);
    TW_LISTEN(tw, .event = "spawned", .filter = "crate", .hear = notice_place);
}
