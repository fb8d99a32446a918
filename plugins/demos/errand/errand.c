/* The ability `send_for`, which sends each allied `porter` on an errand: go, pick up, come back.
 * Stepping on an `alarm` forbids the errands that have not begun. */
#include <turnwise/plugin.h>

TW_PLUGIN("errand", "1.0.0", "needs = travel");

typedef struct {
    tw_cell to;
} Errand;

#define FORBIDDEN TW_ID(trigger, "forbidden")

static tw_status send_for(tw_ctx *tw, const tw_use *use) {
    tw_lower(tw, TW_GAME, FORBIDDEN);
    tw_objects all = tw_find(tw, TW_ID(filter, "porter allied"), use->actor);
    for (size_t i = 0; i < all.count; i++)
        tw_queue(tw, TW_YIELD, TW_ID(action, "errand"), all.items[i],
                 &(Errand){use->targets[0].cell}, FORBIDDEN);
    return all.count ? TW_OK : tw_refuse(tw, "there is no porter to send");
}

static tw_status yield_travel(tw_ctx *tw, tw_object porter, tw_cell to) {
    return tw_queue_use(
        tw, TW_YIELD,
        TW_REQUEST(.ability = TW_ID(ability, "travel"), .actor = porter, .targets = {{.cell = to}}),
        (tw_trigger){0});
}

static tw_status run_errand(tw_ctx *tw, const tw_act *act) {
    const Errand *args = act->args;
    yield_travel(tw, act->owner, args->to);
    tw_yield(tw, TW_ID(action, "pick_up"), act->owner, NULL);
    return yield_travel(tw, act->owner, tw_where(tw, act->owner));
}

static tw_object first_under(tw_ctx *tw, tw_object porter, tw_filter filter) {
    const tw_objects found = tw_find_around(tw, porter, 0, filter, 0);
    return found.count ? found.items[0] : 0;
}

static tw_status run_pick_up(tw_ctx *tw, const tw_act *act) {
    tw_object parcel = first_under(tw, act->owner, TW_ID(filter, "parcel"));
    if (!parcel)
        return TW_OK;
    TW_SAY(tw, 0, TW_ID(message, "picked_up"), {"porter", act->owner}, {"parcel", parcel});
    return tw_move_into(tw, parcel, act->owner);
}

static tw_status notice_step(tw_ctx *tw, const tw_heard *heard) {
    tw_object alarm = first_under(tw, heard->object, TW_ID(filter, "alarm"));
    return alarm ? tw_queue(tw, TW_URGENT, TW_ID(action, "ring"), alarm, NULL, FORBIDDEN) : TW_OK;
}

static tw_status run_ring(tw_ctx *tw, const tw_act *act) {
    TW_SAY(tw, 0, TW_ID(message, "rang"), {"alarm", act->owner});
    tw_raise(tw, TW_GAME, FORBIDDEN);
    return TW_OK;
}

void tw_setup(tw_ctx *tw) {
    TW_LABEL(tw, "porter");
    TW_LABEL(tw, "parcel");
    TW_LABEL(tw, "alarm");
    tw_declare_trigger(tw, "forbidden");
    tw_declare_message(tw, "picked_up", "{porter: object} picks up {parcel: object}");
    tw_declare_message(tw, "rang", "{alarm: object} rings: no more errands");
    TW_ACTION(tw, .name = "errand", .run = run_errand,
              .args = TW_SCHEMA(Errand, TW_FIELD_AS(Errand, to, "cell")));
    TW_ACTION(tw, .name = "pick_up", .run = run_pick_up);
    TW_ACTION(tw, .name = "ring", .run = run_ring);
    TW_ABILITY(tw, .name = "send_for", .targets = "cell with parcel", .use = send_for);
    TW_LISTEN(tw, .event = "moved", .filter = "porter", .hear = notice_step);
}
