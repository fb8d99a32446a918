/* Turn order: a seat moves its units in any order, each paying for its uses with action points,
 * until all are spent or it uses `end_turn`. After the last seat, all else acts once. */
#include <turnwise/plugin.h>

TW_PLUGIN("squads", "1.0.0", "needs = phases");

typedef struct {
    int32_t left, max;
} Points;

static tw_part points;
static tw_phase settle, act, upkeep;
static tw_filter units, unseated;
static tw_field seat_to_move;

typedef enum { COUNT, SPEND, RESTORE } Errand;

/* Returns the points that a seat's units then have between them. */
static int64_t visit_squad(tw_ctx *tw, tw_name seat, Errand errand) {
    tw_objects all = tw_find(tw, units, 0);
    int64_t total = 0;
    for (size_t i = 0; i < all.count; i++) {
        if (tw_read_name(tw, all.items[i], TW_SEAT) != seat)
            continue;
        if (errand != COUNT) {
            Points *own = tw_edit(tw, all.items[i], points);
            own->left = errand == RESTORE ? own->max : 0;
        }
        total += ((const Points *)tw_get(tw, all.items[i], points))->left;
    }
    return total;
}

static tw_status allows(tw_ctx *tw, const tw_turn *turn) {
    const Points *own = tw_get(tw, turn->actor, points);
    if (!own || own->left >= turn->cost)
        return TW_OK;
    return tw_refuse(tw, "that takes %d action points, and %d are left", turn->cost, own->left);
}

/* A seat with no units is passed over. */
static tw_status pass_turn(tw_ctx *tw, tw_name mover) {
    uint32_t index = 0;
    while (tw_seat(tw, index + 1) && tw_seat(tw, index) != mover)
        index++;
    for (uint32_t tried = 0; tw_seat(tw, tried); tried++) {
        index = tw_seat(tw, index + 1) ? index + 1 : 0;
        if (!index) {
            TW_RUN(tw, .phase = act, .filter = unseated);
            TW_RUN(tw, .phase = upkeep);
        }
        tw_give_turn(tw, tw_seat(tw, index), 0);
        if (visit_squad(tw, tw_seat(tw, index), RESTORE))
            break;
    }
    return TW_OK;
}

static tw_status next(tw_ctx *tw, const tw_turn *turn) {
    tw_name mover = tw_read_name(tw, TW_GAME, seat_to_move);
    if (!turn->actor) {
        for (uint32_t index = 0; tw_seat(tw, index); index++)
            visit_squad(tw, tw_seat(tw, index), RESTORE);
        return TW_OK;
    }
    Points *own = tw_edit(tw, turn->actor, points);
    if (own)
        own->left = own->left > turn->cost ? own->left - turn->cost : 0;
    TW_RUN(tw, .phase = settle);
    return visit_squad(tw, mover, COUNT) ? TW_OK : pass_turn(tw, mover);
}

static tw_status end_turn(tw_ctx *tw, const tw_use *use) {
    visit_squad(tw, tw_read_name(tw, use->actor, TW_SEAT), SPEND);
    return TW_OK;
}

void tw_setup(tw_ctx *tw) {
    points = TW_PART(tw, "points", Points, TW_FIELD_AS(Points, left, "int 0..1000 = 2"),
                     TW_FIELD_AS(Points, max, "int 0..1000 = 2"));
    settle = tw_need_phase(tw, "settle");
    act = tw_need_phase(tw, "act");
    upkeep = tw_need_phase(tw, "upkeep");
    units = tw_make_filter(tw, "points seat=*");
    unseated = tw_make_filter(tw, "!seat=*");
    seat_to_move = tw_need_field(tw, "turn.seat");
    TW_ABILITY(tw, .name = "end_turn", .actor = "points", .use = end_turn);
    TW_TURN_ORDER(tw, .name = "squads", .next = next, .allows = allows);
}
