/* Turn order: a seat moves its units in any order, each paying for its uses with action points,
 * until all are spent or it uses `end_turn`. After the last seat, all else acts once. */
#include <turnwise/plugin.h>

TW_PLUGIN("squads", "1.0.0", "needs = phases");

typedef struct {
    int32_t left, max;
} Points;

typedef struct {
    tw_name seat;
    uint32_t seats_tried;
} Handover;

#define POINTS TW_ID(part, "points")
#define UNITS TW_ID(filter, "points seat=*")

typedef enum { COUNT, SPEND, RESTORE } Visit;

/* Returns the points that a seat's units then have between them. */
static int64_t visit_squad(tw_ctx *tw, tw_name seat, Visit visit) {
    tw_objects all = tw_find(tw, UNITS, 0);
    int64_t total = 0;
    for (size_t i = 0; i < all.count; i++) {
        if (tw_read_name(tw, all.items[i], TW_SEAT) != seat)
            continue;
        if (visit != COUNT) {
            Points *own = tw_edit(tw, all.items[i], POINTS);
            own->left = visit == RESTORE ? own->max : 0;
        }
        total += ((const Points *)tw_get(tw, all.items[i], POINTS))->left;
    }
    return total;
}

static tw_status allows(tw_ctx *tw, const tw_turn *turn) {
    const Points *own = tw_get(tw, turn->actor, POINTS);
    if (!own || own->left >= turn->cost)
        return TW_OK;
    if (!own->left)
        return tw_refuse(tw, "it has no action points left");
    return tw_refuse(tw, "that takes %d action points, and it has %d", turn->cost, own->left);
}

/* An action, so that it sees what `settle` did: that may have felled the last unit with points. */
static tw_status run_close_turn(tw_ctx *tw, const tw_act *act) {
    tw_name mover = tw_read_name(tw, TW_GAME, TW_ID(field, "turn.seat"));
    if (tw_read(tw, TW_GAME, TW_ID(field, "turn.over")) || visit_squad(tw, mover, COUNT))
        return TW_OK;
    uint32_t index = 0;
    while (tw_seat(tw, index + 1) && tw_seat(tw, index) != mover)
        index++;
    tw_name following = tw_seat(tw, index + 1);
    if (!following) {
        TW_RUN(tw, .phase = TW_ID(phase, "act"), .filter = TW_ID(filter, "!seat=*"));
        TW_RUN(tw, .phase = TW_ID(phase, "upkeep"));
    }
    const Handover *before = act->args;
    return tw_yield(tw, TW_ID(action, "open_turn"), TW_GAME,
                    &(Handover){following ? following : tw_seat(tw, 0), before->seats_tried + 1});
}

/* A seat with no units is passed over. If none has any, the turn goes once round and stays. */
static tw_status run_open_turn(tw_ctx *tw, const tw_act *act) {
    const Handover *handover = act->args;
    tw_give_turn(tw, handover->seat, 0);
    if (visit_squad(tw, handover->seat, RESTORE) || !tw_seat(tw, handover->seats_tried))
        return TW_OK;
    return tw_yield(tw, TW_ID(action, "close_turn"), TW_GAME, handover);
}

static tw_status next(tw_ctx *tw, const tw_turn *turn) {
    if (turn->actor) {
        Points *own = tw_edit(tw, turn->actor, POINTS);
        if (own)
            own->left = own->left > turn->cost ? own->left - turn->cost : 0;
        TW_RUN(tw, .phase = TW_ID(phase, "settle"));
    } else if (!tw_find(tw, UNITS, 0).count) {
        return TW_OK;
    }
    return tw_append(tw, TW_ID(action, "close_turn"), TW_GAME, NULL);
}

/* It is free, so that a spent unit can use it too, and so has to call the turn order itself.
 * A unit with no seat acts while the turn is closing, and must not close it a second time. */
static tw_status end_turn(tw_ctx *tw, const tw_use *use) {
    const tw_name seat = tw_read_name(tw, use->actor, TW_SEAT);
    if (!seat)
        return TW_OK;
    visit_squad(tw, seat, SPEND);
    return tw_queue_turn_order(tw);
}

static tw_status muster(tw_ctx *tw, const tw_heard *heard) {
    (void)heard;
    for (uint32_t index = 0; tw_seat(tw, index); index++)
        visit_squad(tw, tw_seat(tw, index), RESTORE);
    return TW_OK;
}

void tw_setup(tw_ctx *tw) {
    const tw_schema handover = TW_SCHEMA(Handover, TW_FIELD_AS(Handover, seat, "name"),
                                         TW_FIELD_AS(Handover, seats_tried, "uint32"));
    TW_PART(tw, "points", Points, TW_FIELD_AS(Points, left, "int 0..1000 = 2"),
            TW_FIELD_AS(Points, max, "int 0..1000 = 2"));
    TW_ACTION(tw, .name = "close_turn", .args = handover, .run = run_close_turn);
    TW_ACTION(tw, .name = "open_turn", .args = handover, .run = run_open_turn);
    TW_LISTEN(tw, .event = "started", .hear = muster);
    TW_ABILITY(tw, .name = "end_turn", .actor = "points", .use = end_turn, .flags = TW_FREE);
    TW_TURN_ORDER(tw, .name = "squads", .next = next, .allows = allows);
}
