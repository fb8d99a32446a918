/* Turn order: all seats move at once, with one sealed use each. Then all else acts once. A seat
 * that has no object sits out. */
#include <turnwise/plugin.h>

TW_PLUGIN("simultaneous", "1.1.0", "needs = phases");

static tw_status open_round(tw_ctx *tw) {
    const tw_objects objects = tw_find(tw, TW_ID(filter, "seat=*"), 0);
    for (size_t i = 0; i < objects.count; i++)
        tw_give_sealed_turn(tw, tw_read_name(tw, objects.items[i], TW_SEAT));
    return TW_OK;
}

/* The next round opens after the phases, since they may take a seat's last object away. */
static tw_status next(tw_ctx *tw, const tw_turn *turn) {
    if (!turn->actor)
        return open_round(tw);
    TW_RUN(tw, .phase = TW_ID(phase, "settle"));
    TW_RUN(tw, .phase = TW_ID(phase, "act"), .filter = TW_ID(filter, "!seat=*"));
    TW_RUN(tw, .phase = TW_ID(phase, "upkeep"));
    return tw_queue_turn_order(tw);
}

void tw_setup(tw_ctx *tw) {
    tw_allow_sealed_moves(tw);
    TW_TURN_ORDER(tw, .name = "simultaneous", .next = next);
}
