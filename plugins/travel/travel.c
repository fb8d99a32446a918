/* The ability `travel`: a straight walk to a cell, one action a step, so that anything may happen
 * between two steps. It ends early where the way is blocked. */
#include <space/space.h>

TW_PLUGIN("travel", "1.0.0", "needs = space, walk");

static tw_name move;
static tw_slot space_slot;

#define NEXT_STEP(use)                                                                             \
    TW_REQUEST(.ability = move, .actor = (use)->actor,                                             \
               .targets = {{.direction = (use)->targets[0].direction}})

static tw_status check(tw_ctx *tw, const tw_use *use) {
    const space_table *space = tw_table(tw, space_slot);
    tw_direction way = use->targets[0].direction;
    if (!way)
        return tw_refuse(tw, "there is no way to go");
    /* `move` would bump into it, and the walk would never get any further. */
    if (space->blocker(tw, tw_neighbour(tw, tw_where(tw, use->actor), way)))
        return tw_refuse(tw, "something is in the way");
    return tw_can(tw, NEXT_STEP(use));
}

/* The rest is queued before the step, so that only what is urgent can come between them. */
static tw_status travel(tw_ctx *tw, const tw_use *use) {
    tw_target goal = use->targets[0];
    if (tw_distance(tw, tw_where(tw, use->actor), goal.cell) > 1)
        tw_queue_use(tw, TW_YIELD,
                     TW_REQUEST(.ability = use->ability, .actor = use->actor, .item = use->item,
                                .targets = {goal}),
                     (tw_trigger){0});
    return tw_use_now(tw, NEXT_STEP(use));
}

void tw_setup(tw_ctx *tw) {
    move = tw_need(tw, TW_SPACE_ABILITY, "move");
    space_slot = tw_need_table(tw, SPACE_TABLE);
    TW_ABILITY(tw, .name = "travel", .targets = "cell within=12", .check = check, .use = travel);
}
