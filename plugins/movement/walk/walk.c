/* The abilities `move` and `wait`. Moving into something solid asks it the question `bump`, and
 * whoever answers with an ability has that used on it instead: an attack, or opening a door. */
#include <space/space.h>

TW_PLUGIN("walk", "1.0.0", "needs = space");

/* Of several things in a large walker's way, the first that answers has the ability used on it. */
static tw_status bump_into(tw_ctx *tw, const tw_use *use, tw_objects blockers) {
    tw_target ahead = use->targets[0];
    for (size_t i = 0; i < blockers.count; i++) {
        tw_arg answer[] = {{"ability", 0}, {"by", use->actor}};
        ahead.object = blockers.items[i];
        tw_send(tw, ahead.object, TW_ID(event, "bump"), answer, 2);
        if (!answer[0].value)
            continue;
        if (use->actor_size)
            ahead.cell = tw_gap_between(tw, use->actor, ahead.object).to;
        return tw_redirect(tw, TW_REQUEST(.ability = (tw_name)answer[0].value, .actor = use->actor,
                                          .targets = {ahead}));
    }
    return tw_refuse(tw, "the way is blocked by the %s", tw_title(tw, blockers.items[0]));
}

/* Checks the step or takes it. */
static tw_status go(tw_ctx *tw, const tw_use *use, bool really) {
    const space_table *space = tw_table(tw, TW_ID(table, SPACE_TABLE));
    const space_step step = space_look_ahead(tw, space, use);
    if (!step.passable)
        return tw_refuse(tw, "the way is blocked");
    if (step.blockers.count)
        return bump_into(tw, use, step.blockers);
    return really ? space->slide(tw, use->actor, step.to) : TW_OK;
}

static tw_status check(tw_ctx *tw, const tw_use *use) { return go(tw, use, false); }

static tw_status move(tw_ctx *tw, const tw_use *use) { return go(tw, use, true); }

void tw_setup(tw_ctx *tw) {
    TW_EVENT(tw, .name = "bump", .fields = "ability: name of ability, by: object",
             .flags = TW_QUESTION);
    TW_ABILITY(tw, .name = "move", .targets = "direction", .check = check, .use = move);
    TW_ABILITY(tw, .name = "wait");
}
