/* Vetoes the `advance` of one solid thing into another, and sends `impact` to both. A large
 * one gets one `impact`, however many it strikes. */
#include <space/space.h>

TW_PLUGIN("collision", "1.0.0", "needs = physics, space");

static tw_status look_ahead(tw_ctx *tw, const tw_heard *heard) {
    const space_table *space = tw_table(tw, TW_ID(table, SPACE_TABLE));
    tw_direction way = (tw_direction)tw_get_arg(tw, "direction");
    if (!way)
        return TW_OK;
    const space_step step = space_look(tw, space, heard->object, way);
    if (space_is_free(step))
        return TW_OK;
    const tw_objects others = step.blockers;
    TW_SEND(tw, heard->object, TW_ID(event, "impact"),
            {"other", others.count ? others.items[0] : 0});
    for (size_t i = 0; i < others.count; i++)
        TW_SEND(tw, others.items[i], TW_ID(event, "impact"), {"other", heard->object});
    return tw_refuse(tw, "something is in the way");
}

void tw_setup(tw_ctx *tw) {
    TW_LISTEN(tw, .event = "advance", .filter = "solid", .order = -200, .hear = look_ahead);
}
