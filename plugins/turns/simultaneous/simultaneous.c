/* Turn order: all seats move at once, with one sealed use each. Then all else acts once. A seat
 * that has no object sits out. */
#include <turnwise/plugin.h>

TW_PLUGIN("simultaneous", "1.1.0", "needs = phases");

static tw_phase settle, act, upkeep;
static tw_filter seated, unseated;

static tw_status open_round(tw_ctx *tw) {
    const tw_objects objects = tw_find(tw, seated, 0);
    for (size_t i = 0; i < objects.count; i++)
        tw_give_sealed_turn(tw, tw_read_name(tw, objects.items[i], TW_SEAT));
    return TW_OK;
}

/* The next round opens after the phases, since they may take a seat's last object away. */
static tw_status next(tw_ctx *tw, const tw_turn *turn) {
    if (!turn->actor)
        return open_round(tw);
    TW_RUN(tw, .phase = settle);
    TW_RUN(tw, .phase = act, .filter = unseated);
    TW_RUN(tw, .phase = upkeep);
    return tw_queue_turn_order(tw);
}

void tw_setup(tw_ctx *tw) {
    settle = tw_need_phase(tw, "settle");
    act = tw_need_phase(tw, "act");
    upkeep = tw_need_phase(tw, "upkeep");
    seated = tw_make_filter(tw, "seat=*");
    unseated = tw_make_filter(tw, "!seat=*");
    tw_allow_sealed_moves(tw);
    TW_TURN_ORDER(tw, .name = "simultaneous", .next = next);
}
