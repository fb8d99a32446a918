/* The abilities `move` and `wait`. Moving into something solid asks it the question `bump`, and
 * whoever answers with an ability has that used on it instead: an attack, or opening a door. */
#include <space/space.h>

TW_PLUGIN("walk", "1.0.0", "needs = space");

static tw_slot space_slot;
static tw_event bump;

/* Checks the step or takes it. */
static tw_status go(tw_ctx *tw, const tw_use *use, bool really) {
    const space_table *space = tw_table(tw, space_slot);
    tw_target ahead = use->targets[0];
    if (!space->is_passable(tw, tw_where(tw, use->actor), ahead.direction))
        return tw_refuse(tw, "the way is blocked");
    ahead.object = space->blocker(tw, ahead.cell);
    if (!ahead.object)
        return really ? space->slide(tw, use->actor, ahead.cell) : TW_OK;
    tw_arg answer[] = {{"ability", 0}, {"by", use->actor}};
    tw_send(tw, ahead.object, bump, answer, 2);
    if (!answer[0].value)
        return tw_refuse(tw, "the way is blocked by the %s",
                         tw_text(tw, tw_read_name(tw, ahead.object, TW_KIND)));
    return tw_redirect(tw, TW_REQUEST(.ability = (tw_name)answer[0].value, .actor = use->actor,
                                      .targets = {ahead}));
}

static tw_status check(tw_ctx *tw, const tw_use *use) { return go(tw, use, false); }

static tw_status move(tw_ctx *tw, const tw_use *use) { return go(tw, use, true); }

void tw_setup(tw_ctx *tw) {
    space_slot = tw_need_table(tw, SPACE_TABLE);
    bump = TW_EVENT(tw, .name = "bump", .fields = "ability: name of ability, by: object",
                    .flags = TW_QUESTION);
    TW_ABILITY(tw, .name = "move", .targets = "direction", .check = check, .use = move);
    TW_ABILITY(tw, .name = "wait");
}
