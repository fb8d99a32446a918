/* The ability `travel`: a straight walk to a cell, one action a step, so that anything may happen
 * between two steps. It ends early where the way is blocked, or after a step that hurt. */
#include <space/space.h>

TW_PLUGIN("travel", "1.0.0", "needs = space, walk\n optional = life");

/* A label, from the step that hurt until the rest has been refused. */
#define HALTED TW_ID(part, "travel-halted")

#define NEXT_STEP(use)                                                                             \
    TW_REQUEST(.ability = TW_ID(ability, "move"), .actor = (use)->actor,                           \
               .targets = {{.direction = (use)->targets[0].direction}})

static tw_status check(tw_ctx *tw, const tw_use *use) {
    const space_table *space = tw_table(tw, TW_ID(table, SPACE_TABLE));
    tw_direction way = use->targets[0].direction;
    if (tw_has(tw, use->actor, HALTED))
        return tw_refuse(tw, "the last step hurt");
    if (!way)
        return tw_refuse(tw, "there is no way to go");
    /* `move` would bump into it, and the walk would never get any further. */
    if (space_look(tw, space, use->actor, way).blockers.count)
        return tw_refuse(tw, "something is in the way");
    return tw_can(tw, NEXT_STEP(use));
}

static tw_value health(tw_ctx *tw, tw_object actor) {
    const tw_field hit_points = TW_OPTIONAL_ID(tw, field, "damageable.hit_points");
    return hit_points.id ? tw_read(tw, actor, hit_points) : 0;
}

static tw_status run_recover(tw_ctx *tw, const tw_act *act) {
    tw_remove(tw, act->owner, HALTED);
    return TW_OK;
}

/* The rest is queued before the step, so that only what is urgent can come between them. */
static tw_status travel(tw_ctx *tw, const tw_use *use) {
    tw_target goal = use->targets[0];
    if (tw_distance(tw, tw_nearest_cell(tw, use->actor, goal.cell), goal.cell) > 1)
        tw_queue_use(tw, TW_YIELD,
                     TW_REQUEST(.ability = use->ability, .actor = use->actor, .item = use->item,
                                .targets = {goal}),
                     (tw_trigger){0});
    const tw_value before = health(tw, use->actor);
    const tw_status status = tw_use_now(tw, NEXT_STEP(use));
    if (status != TW_OK || health(tw, use->actor) >= before)
        return status;
    tw_add(tw, use->actor, HALTED);
    return tw_yield(tw, TW_ID(action, "travel-recover"), use->actor, NULL);
}

void tw_setup(tw_ctx *tw) {
    TW_LABEL(tw, "travel-halted");
    TW_ACTION(tw, .name = "travel-recover", .flags = TW_PASSIVE, .run = run_recover);
    TW_ABILITY(tw, .name = "travel", .targets = "cell within=12", .check = check, .use = travel);
}
