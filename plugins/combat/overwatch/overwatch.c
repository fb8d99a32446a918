/* A reaction: when an enemy moves within reach of something with `overwatch`, the queue waits for
 * the watcher's seat to choose whether to attack. It can do so once a round. */
#include <life/life.h>

TW_PLUGIN("overwatch", "1.0.0", "needs = melee, phases");

typedef struct {
    bool ready;
} Overwatch;

typedef struct {
    tw_object mover;
} Sighting;

#define ATTACK(watcher, mover)                                                                     \
    TW_REQUEST(.ability = TW_ID(ability, "attack"), .actor = (watcher),                            \
               .targets = {{.object = (mover)}})

static bool can_react(tw_ctx *tw, tw_object watcher, tw_object mover) {
    const Overwatch *own = tw_get(tw, watcher, TW_ID(part, "overwatch"));
    return own && own->ready && !life_is_dead(tw, watcher) &&
           tw_read(tw, mover, TW_ID(field, "damageable.hit_points")) > 0 &&
           tw_read_name(tw, watcher, TW_SEAT) && tw_can(tw, ATTACK(watcher, mover)) == TW_OK;
}

static tw_status hear_move(tw_ctx *tw, const tw_heard *heard) {
    tw_objects all = tw_find(tw, TW_ID(filter, "overwatch hostile"), heard->object);
    for (size_t i = 0; i < all.count; i++)
        if (can_react(tw, all.items[i], heard->object))
            tw_queue(tw, TW_URGENT, TW_ID(action, "notice"), all.items[i],
                     &(Sighting){heard->object}, (tw_trigger){0});
    return TW_OK;
}

/* By now, an earlier watcher may have felled the mover. */
static tw_status run_notice(tw_ctx *tw, const tw_act *act) {
    if (!can_react(tw, act->owner, ((const Sighting *)act->args)->mover))
        return TW_OK;
    return TW_ASK_SEAT(tw, .seat = tw_read_name(tw, act->owner, TW_SEAT),
                       .prompt = TW_WORDS("An enemy is within reach"),
                       .options = TW_WORDS("strike") ", " TW_WORDS("hold"), .owner = act->owner,
                       .args = act->args, .then = TW_ID(action, "react"));
}

static tw_status run_react(tw_ctx *tw, const tw_act *act) {
    Overwatch *own = act->answer == TW_ID(name, "strike")
                         ? tw_edit(tw, act->owner, TW_ID(part, "overwatch"))
                         : NULL;
    if (!own)
        return TW_OK;
    own->ready = false;
    return tw_use_now(tw, ATTACK(act->owner, ((const Sighting *)act->args)->mover));
}

static tw_status make_ready(tw_ctx *tw, const tw_process *process) {
    Overwatch *own = tw_edit(tw, process->object, TW_ID(part, "overwatch"));
    own->ready = true;
    return TW_OK;
}

void tw_setup(tw_ctx *tw) {
    const tw_schema sighting = TW_SCHEMA(Sighting, TW_FIELD(Sighting, mover, 0));
    TW_PART(tw, "overwatch", Overwatch, TW_FIELD(Overwatch, ready, true));
    TW_ACTION(tw, .name = "notice", .args = sighting, .run = run_notice);
    TW_ACTION(tw, .name = "react", .args = sighting, .run = run_react);
    TW_LISTEN(tw, .event = "moved", .filter = "damageable", .order = 10, .hear = hear_move);
    TW_PROCESSOR(tw, .name = "ready_overwatch", .phase = "upkeep", .filter = "overwatch",
                 .each = make_ready);
}
