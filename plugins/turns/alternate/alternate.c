/* Turn order: the seats move in turn, one use each. After the last, all else acts once. */
#include <turnwise/plugin.h>

TW_PLUGIN("alternate", "1.0.0", "needs = phases");

static tw_status next(tw_ctx *tw, const tw_turn *turn) {
    if (!turn->actor)
        return TW_OK;
    tw_name mover = tw_read_name(tw, TW_GAME, TW_ID(field, "turn.seat"));
    uint32_t index = 0;
    for (tw_name seat = tw_seat(tw, 0); seat && seat != mover;)
        seat = tw_seat(tw, ++index);
    tw_name following = tw_seat(tw, index + 1);
    tw_give_turn(tw, following ? following : tw_seat(tw, 0), 0);
    TW_RUN(tw, .phase = TW_ID(phase, "settle"));
    if (following)
        return TW_OK;
    TW_RUN(tw, .phase = TW_ID(phase, "act"), .filter = TW_ID(filter, "!seat=*"));
    return TW_RUN(tw, .phase = TW_ID(phase, "upkeep"));
}

void tw_setup(tw_ctx *tw) { TW_TURN_ORDER(tw, .name = "alternate", .next = next); }
