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

static tw_part crate, goal, placed, tally;
static tw_filter crates, stray_crates;
static tw_slot space_slot;
static tw_behaviour placed_cue;

static tw_status check(tw_ctx *tw, const tw_use *use) {
    const space_table *space = tw_table(tw, space_slot);
    const tw_target *ahead = use->targets;
    if (!tw_first_at(tw, ahead->cell, crates, 0))
        return tw_inner(tw);
    bool room = space->is_passable(tw, ahead->cell, ahead->direction) &&
                !space->blocker(tw, tw_neighbour(tw, ahead->cell, ahead->direction));
    return room ? TW_OK : tw_refuse(tw, "the crate is blocked");
}

static tw_status push(tw_ctx *tw, const tw_use *use) {
    const space_table *space = tw_table(tw, space_slot);
    const tw_target *ahead = use->targets;
    tw_object pushed = tw_first_at(tw, ahead->cell, crates, 0);
    Tally *own = tw_edit(tw, use->actor, tally);
    if (own) {
        own->moves += own->moves < INT32_MAX;
        own->pushes += pushed && own->pushes < INT32_MAX;
    }
    if (pushed)
        space->slide(tw, pushed, tw_neighbour(tw, ahead->cell, ahead->direction));
    if (pushed && tw_has(tw, pushed, placed))
        TW_CUE(tw, .behaviour = placed_cue, .object = pushed, .flags = TW_BESIDE);
    if (pushed && !tw_find(tw, stray_crates, 0).count)
        tw_end_game(tw, tw_read_name(tw, use->actor, TW_SEAT));
    return tw_inner(tw);
}

static tw_status notice_place(tw_ctx *tw, const tw_heard *heard) {
    bool on_goal = tw_terrain_part_at(tw, tw_where(tw, heard->object), goal);
    const Crate *own = tw_get(tw, heard->object, crate);
    if (on_goal)
        tw_add(tw, heard->object, placed);
    else
        tw_remove(tw, heard->object, placed);
    return tw_write(tw, heard->object, TW_VISUAL, on_goal ? own->placed_visual : 0);
}

void tw_setup(tw_ctx *tw) {
    crate = TW_PART(tw, "crate", Crate, TW_FIELD_AS(Crate, placed_visual, "name of visual"));
    tally = TW_PART(tw, "tally", Tally, TW_FIELD(Tally, moves, 0), TW_FIELD(Tally, pushes, 0));
    goal = TW_LABEL(tw, "goal");
    placed = TW_LABEL(tw, "placed");
    placed_cue = tw_behaviour_named(tw, "placed");
    crates = tw_make_filter(tw, "crate");
    stray_crates = tw_make_filter(tw, "crate !placed");
    space_slot = tw_need_table(tw, SPACE_TABLE);
    TW_WRAP(tw, .ability = "move", .check = check, .use = push);
    TW_LISTEN(tw, .event = "moved", .filter = "crate", .hear = notice_place);
    TW_LISTEN(tw, .event = "spawned", .filter = "crate", .hear = notice_place);
}
