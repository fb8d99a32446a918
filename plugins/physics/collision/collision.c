/* Vetoes the `advance` of one solid thing into another, and sends `impact` to both. */
#include <space/space.h>

TW_PLUGIN("collision", "1.0.0", "needs = physics, space");

static tw_event impact;
static tw_slot space_slot;

static tw_status look_ahead(tw_ctx *tw, const tw_heard *heard) {
    const space_table *space = tw_table(tw, space_slot);
    tw_direction way = (tw_direction)tw_get_arg(tw, "direction");
    if (!way)
        return TW_OK;
    tw_cell here = tw_where(tw, heard->object);
    bool passable = space->is_passable(tw, here, way);
    tw_object other = passable ? space->blocker(tw, tw_neighbour(tw, here, way)) : 0;
    if (passable && !other)
        return TW_OK;
    TW_SEND(tw, heard->object, impact, {"other", other});
    if (other)
        TW_SEND(tw, other, impact, {"other", heard->object});
    return tw_refuse(tw, "something is in the way");
}

void tw_setup(tw_ctx *tw) {
    impact = tw_need_event(tw, "impact");
    space_slot = tw_need_table(tw, SPACE_TABLE);
    TW_LISTEN(tw, .event = "advance", .filter = "solid", .order = -200, .hear = look_ahead);
}
