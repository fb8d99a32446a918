/* The ability `go_to`: one step, with `move`, along the shortest path to a cell. A seat repeats it
 * to travel. It goes only by what the actor knows, and stops for an enemy. */
#include <life/life.h>
#include <paths/paths.h>
#include <sight/sight.h>

TW_PLUGIN("wayfind", "1.0.0", "needs = paths, walk\n optional = sight, life");

typedef struct {
    int32_t wary;
} Params;

/* What has stood in the way to a goal. To forget it once it is out of sight would be to turn back
 * to it for ever. */
typedef struct {
    tw_cell goal, at; /* `at` is where the last step ended */
    tw_list blocked;
} Journey;

typedef struct {
    tw_extent extent;
    bool *is_blocked; /* by cell */
    tw_list blocked;
    tw_direction step;
} Plan;

static tw_object enemy_in_sight(tw_ctx *tw, const tw_use *use) {
    const sight_table *sight = sight_if_loaded(tw);
    const Params *params = use->params;
    tw_objects near = tw_find_around(tw, use->actor, sight ? TW_FAR - 1 : params->wary,
                                     TW_ID(filter, "hostile"), use->actor);
    for (size_t i = 0; i < near.count; i++)
        if (!life_is_dead(tw, near.items[i]) &&
            (!sight || sight->sees(tw, use->actor, near.items[i])))
            return near.items[i];
    return 0;
}

/* As a door does, it answers a step into it with an ability. */
static bool opens(tw_ctx *tw, tw_object actor, tw_object object) {
    tw_arg answer[] = {{"ability", 0}, {"by", actor}};
    tw_send(tw, object, TW_ID(event, "bump"), answer, 2);
    return answer[0].value && !tw_has(tw, object, TW_ID(part, "shunned")) &&
           tw_relation_of(tw, actor, object) != TW_HOSTILE;
}

static void block(tw_ctx *tw, Plan *plan, tw_cell cell) {
    if (cell.x < 0 || cell.x >= plan->extent.width || cell.y < 0 || cell.y >= plan->extent.height)
        return;
    bool *own = &plan->is_blocked[(ptrdiff_t)cell.y * plan->extent.width + cell.x];
    if (!*own)
        plan->blocked = tw_push(tw, plan->blocked, tw_from_cell(cell));
    *own = true;
}

static void mark_obstacles(tw_ctx *tw, const tw_use *use, Plan *plan) {
    const sight_table *sight = sight_if_loaded(tw);
    const tw_cell here = tw_where(tw, use->actor);
    const Journey *so_far = sight ? tw_get(tw, use->actor, TW_ID(part, "journey")) : NULL;
    bool goes_on = so_far && tw_same_cell(so_far->goal, use->targets[0].cell) &&
                   tw_same_cell(so_far->at, here);
    for (uint32_t i = 0; goes_on && i < so_far->blocked.count; i++) {
        tw_cell cell = tw_to_cell(tw_item(tw, so_far->blocked, i));
        if (!sight->sees_cell(tw, use->actor, cell))
            block(tw, plan, cell);
    }
    tw_objects all = tw_find_near(tw, here, TW_FAR - 1, TW_ID(filter, "solid|shunned"), use->actor);
    for (const tw_object *each = all.items; each < all.items + all.count; each++) {
        if (*each == use->actor || (sight && !sight->sees(tw, use->actor, *each)) ||
            opens(tw, use->actor, *each))
            continue;
        const tw_cells cells = tw_cells_of(tw, *each);
        for (size_t i = 0; i < cells.count; i++)
            block(tw, plan, cells.items[i]);
    }
}

static tw_fixed cost(tw_ctx *tw, const paths_query *query, tw_cell cell, tw_fixed usual) {
    const Plan *plan = query->user;
    if (usual == PATHS_WALL)
        return usual;
    const tw_name terrain = query->seat ? tw_recall(tw, query->seat, cell) : tw_terrain(tw, cell);
    return plan->is_blocked[(ptrdiff_t)cell.y * plan->extent.width + cell.x] ||
                   tw_terrain_part(tw, terrain, TW_ID(part, "shunned"))
               ? PATHS_BLOCKED
               : usual;
}

static tw_status make_plan(tw_ctx *tw, const tw_use *use, Plan *plan) {
    const tw_cell goal = use->targets[0].cell, here = tw_nearest_cell(tw, use->actor, goal);
    *plan = (Plan){.extent = tw_level_extent(tw, here.level)};
    if (tw_same_cell(here, goal))
        return tw_refuse(tw, "you are there");
    tw_object enemy = tw_distance(tw, here, goal) > 1 ? enemy_in_sight(tw, use) : 0;
    if (enemy)
        return tw_refuse(tw, "not with %s in sight", tw_title(tw, enemy));
    plan->is_blocked = tw_scratch(tw, (size_t)plan->extent.width * (size_t)plan->extent.height);
    mark_obstacles(tw, use, plan);
    const paths_table *paths = tw_table(tw, TW_ID(table, PATHS_TABLE));
    const paths_query *query =
        PATHS_QUERY(.seat = tw_read_name(tw, use->actor, TW_SEAT), .mover = use->actor,
                    .cost = cost, .user = plan, .cost_only_rises = true);
    plan->step = paths_step_toward(tw, paths, query, goal, 0);
    return plan->step ? TW_OK : tw_refuse(tw, "you know no way there");
}

#define STEP(use, plan)                                                                            \
    TW_REQUEST(.ability = TW_ID(ability, "move"), .actor = (use)->actor,                           \
               .targets = {{.direction = (plan).step}})

static tw_status check(tw_ctx *tw, const tw_use *use) {
    Plan plan;
    return make_plan(tw, use, &plan) == TW_OK ? tw_redirect(tw, STEP(use, plan)) : TW_REFUSED;
}

static tw_status go_to(tw_ctx *tw, const tw_use *use) {
    Plan plan;
    if (make_plan(tw, use, &plan) != TW_OK || tw_redirect(tw, STEP(use, plan)) != TW_OK)
        return TW_REFUSED;
    const tw_cell here = tw_where(tw, use->actor), goal = use->targets[0].cell;
    if (!sight_if_loaded(tw) || !plan.blocked.count || here.level < 0 || tw_same_cell(here, goal)) {
        tw_remove(tw, use->actor, TW_ID(part, "journey"));
        return TW_OK;
    }
    Journey *own = tw_add(tw, use->actor, TW_ID(part, "journey"));
    own->goal = goal;
    own->at = here;
    own->blocked = plan.blocked;
    return TW_OK;
}

/* Each use is some `move`, so `legal` and bots are spared a search for every cell. */
static tw_status no_candidates(tw_ctx *tw, const tw_use *use) {
    (void)tw, (void)use;
    return TW_OK;
}

void tw_setup(tw_ctx *tw) {
    TW_PART(tw, "journey", Journey, TW_FIELD_AS(Journey, goal, "cell"),
            TW_FIELD_AS(Journey, at, "cell"), TW_FIELD_AS(Journey, blocked, "list of cell"));
    TW_ABILITY(tw, .name = "go_to", .targets = "cell", .check = check, .use = go_to,
               .candidates = no_candidates,
               .params = TW_SCHEMA(Params, TW_FIELD_AS(Params, wary, "int 0..1000 = 3")));
}
