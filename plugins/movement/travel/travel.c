/* The ability `travel`: a walk to a cell, one action a step, so that anything may happen between
 * two steps. It ends early where the way is blocked, or after a step that hurt. It goes straight,
 * unless `steps` lets it go round. */
#include <paths/paths.h>
#include <sight/sight.h>
#include <space/space.h>

TW_PLUGIN("travel", "1.0.0", "needs = space, walk\n optional = life, paths, sight");

typedef struct {
    int32_t steps;
} Params;

static tw_name move;
static tw_slot space_slot, paths_slot, sight_slot; /* the last two may be none */
static tw_field hit_points;                        /* none without the plugin `life` */
static tw_part halted; /* a label, from the step that hurt until the rest has been refused */
static tw_action recover;

#define STEP(use, way)                                                                             \
    TW_REQUEST(.ability = move, .actor = (use)->actor, .targets = {{.direction = (way)}})

/* Going round something unseen would give it away. */
static bool sees_blocker(tw_ctx *tw, tw_object walker, tw_cell cell) {
    const space_table *space = tw_table(tw, space_slot);
    const tw_object other = space->blocker(tw, cell);
    if (!other || other == walker)
        return false;
    const sight_table *sight = sight_slot.id ? tw_table(tw, sight_slot) : NULL;
    return !sight || sight->sees(tw, walker, other);
}

static tw_fixed cost(tw_ctx *tw, const paths_query *query, tw_cell cell, tw_fixed usual) {
    return usual == PATHS_WALL                    ? usual
           : sees_blocker(tw, query->mover, cell) ? PATHS_BLOCKED
                                                  : TW_ONE;
}

static bool can_go_straight(tw_ctx *tw, const tw_use *use, int32_t steps) {
    const space_table *space = tw_table(tw, space_slot);
    const tw_cell goal = use->targets[0].cell;
    for (tw_cell at = tw_where(tw, use->actor); !tw_same_cell(at, goal);) {
        const tw_direction way = tw_toward(tw, at, goal);
        if (!steps-- || !space->is_passable(tw, at, way))
            return false;
        at = tw_neighbour(tw, at, way);
        if (!tw_same_cell(at, goal) && sees_blocker(tw, use->actor, at))
            return false;
    }
    return true;
}

/* 0 if there is none. */
static tw_direction next_step(tw_ctx *tw, const tw_use *use) {
    const int32_t steps = ((const Params *)use->params)->steps;
    const tw_target *goal = use->targets;
    if (!steps || !goal->direction || (!use->actor_size && can_go_straight(tw, use, steps)))
        return goal->direction;
    const paths_query *query =
        PATHS_QUERY(.diagonal = TW_ONE, .seat = tw_read_name(tw, use->actor, TW_SEAT),
                    .mover = use->actor, .limit = (tw_value)steps * TW_ONE, .cost = cost);
    return paths_step_toward(tw, tw_table(tw, paths_slot), query, goal->cell, 0);
}

static tw_status check(tw_ctx *tw, const tw_use *use) {
    const space_table *space = tw_table(tw, space_slot);
    if (((const Params *)use->params)->steps && !paths_slot.id)
        return tw_fail(tw, "`steps` needs the plugin paths; add that to [game] plugins");
    if (tw_has(tw, use->actor, halted))
        return tw_refuse(tw, "the last step hurt");
    const tw_direction way = next_step(tw, use);
    if (!way)
        return tw_refuse(tw, use->targets[0].direction ? TW_WORDS("it cannot get that far")
                                                       : TW_WORDS("there is no way to go"));
    /* `move` would bump into it, and the walk would never get any further. */
    if (space_look(tw, space, use->actor, way).blockers.count)
        return tw_refuse(tw, "something is in the way");
    return tw_can(tw, STEP(use, way));
}

static tw_value health(tw_ctx *tw, tw_object actor) {
    return hit_points.id ? tw_read(tw, actor, hit_points) : 0;
}

static tw_status run_recover(tw_ctx *tw, const tw_act *act) {
    tw_remove(tw, act->owner, halted);
    return TW_OK;
}

/* The rest is queued before the step, so that only what is urgent can come between them. */
static tw_status travel(tw_ctx *tw, const tw_use *use) {
    tw_target goal = use->targets[0];
    const tw_direction way = next_step(tw, use);
    const tw_cell next = tw_neighbour(tw, tw_where(tw, use->actor), way);
    if (!space_includes(tw_footprint(tw, use->actor_size, next), goal.cell))
        tw_queue_use(tw, TW_YIELD,
                     TW_REQUEST(.ability = use->ability, .actor = use->actor, .item = use->item,
                                .targets = {goal}),
                     (tw_trigger){0});
    const tw_value before = health(tw, use->actor);
    const tw_status status = tw_use_now(tw, STEP(use, way));
    if (status != TW_OK || health(tw, use->actor) >= before)
        return status;
    tw_add(tw, use->actor, halted);
    return tw_yield(tw, recover, use->actor, NULL);
}

static tw_slot table_if_any(tw_ctx *tw, const char *name) {
    return tw_declared(tw, TW_SPACE_TABLE, name) ? tw_need_table(tw, name) : (tw_slot){0};
}

void tw_setup(tw_ctx *tw) {
    move = tw_need(tw, TW_SPACE_ABILITY, "move");
    space_slot = tw_need_table(tw, SPACE_TABLE);
    paths_slot = table_if_any(tw, PATHS_TABLE);
    sight_slot = table_if_any(tw, SIGHT_TABLE);
    hit_points = tw_declared(tw, TW_SPACE_PART, "damageable")
                     ? tw_need_field(tw, "damageable.hit_points")
                     : (tw_field){0};
    halted = TW_LABEL(tw, "travel-halted");
    recover = TW_ACTION(tw, .name = "travel-recover", .flags = TW_PASSIVE, .run = run_recover);
    TW_ABILITY(tw, .name = "travel", .targets = "cell within=12", .check = check, .use = travel,
               .params = TW_SCHEMA(Params, TW_FIELD_AS(Params, steps, "int 0..100 = 0")));
}
