/* A monster's mind that sees, remembers and finds its way. In its turn it does the first it can of:
 *   use `hunt.helps` on an ally in sight
 *   use one of its other abilities on the nearest hostile in sight, the last listed first
 *   back away, if that hostile is nearer than `hunt.keeps`
 *   walk to `hunt.goal`, which is where it last saw one, or else stay by `hunt.leader`
 * So an ability's own check says when it is used. A veto of the question `ready` costs the turn. */
#include <life/life.h>
#include <paths/paths.h>
#include <sight/sight.h>

TW_PLUGIN("hunt", "1.0.0", "needs = phases, walk, life, sight, paths");

enum { LONGEST_WAY = 30, ROUND_BLOCKER = 4, ROUND_HAZARD = 6, HEEL = 2 };

typedef struct {
    tw_object leader;
    tw_cell goal;
    int32_t keeps;
    int32_t erratic; /* the chance, in per cent, of a step at random instead */
    tw_name helps;
} Hunt;

/* How many steps away something in sight may be. */
static int32_t reach_of_sight(tw_ctx *tw, tw_object hunter) {
    const int32_t radius = (int32_t)tw_read(tw, hunter, TW_ID(field, "sight.radius"));
    return tw_circle_steps(tw, radius ? radius : 1);
}

static bool sees_alive(tw_ctx *tw, tw_object hunter, tw_object other) {
    const sight_table *sight = tw_table(tw, TW_ID(table, SIGHT_TABLE));
    return sight->sees(tw, hunter, other) &&
           tw_read(tw, other, TW_ID(field, "damageable.hit_points")) > 0;
}

static tw_object prey_within(tw_ctx *tw, tw_object hunter, int32_t steps) {
    const tw_objects all =
        tw_find_around(tw, hunter, steps, TW_ID(filter, "damageable hostile"), hunter);
    tw_object nearest = 0;
    int32_t least = TW_FAR;
    for (size_t i = 0; i < all.count; i++) {
        int32_t distance = tw_gap_between(tw, hunter, all.items[i]).distance;
        if (distance < least && sees_alive(tw, hunter, all.items[i])) {
            least = distance;
            nearest = all.items[i];
        }
    }
    return nearest;
}

/* In a fight the prey is close by, where there is a quarter as much ground to search. */
static tw_object nearest_prey(tw_ctx *tw, tw_object hunter) {
    const int32_t reach = reach_of_sight(tw, hunter);
    const tw_object close = prey_within(tw, hunter, reach / 2);
    return close ? close : prey_within(tw, hunter, reach);
}

static bool attempt(tw_ctx *tw, tw_object actor, tw_name ability, tw_target target) {
    const tw_request *request = TW_REQUEST(.ability = ability, .actor = actor, .targets = {target});
    return tw_can(tw, request) == TW_OK &&
           tw_queue_use(tw, TW_YIELD, request, (tw_trigger){0}) == TW_OK;
}

static bool step(tw_ctx *tw, tw_object hunter, tw_direction way) {
    return way && attempt(tw, hunter, TW_ID(ability, "move"), (tw_target){.direction = way});
}

/* An ability takes whichever of the three its target is. */
static tw_target aim_at(tw_ctx *tw, tw_object actor, tw_object other) {
    const tw_gap gap = tw_gap_between(tw, actor, other);
    return (tw_target){other, gap.to, tw_toward(tw, gap.from, gap.to)};
}

static bool help(tw_ctx *tw, tw_object hunter, tw_name ability) {
    if (!ability)
        return false;
    const tw_objects all = tw_find_around(tw, hunter, reach_of_sight(tw, hunter),
                                          TW_ID(filter, "damageable allied other"), hunter);
    for (size_t i = 0; i < all.count; i++)
        if (sees_alive(tw, hunter, all.items[i]) &&
            attempt(tw, hunter, ability, aim_at(tw, hunter, all.items[i])))
            return true;
    return false;
}

static bool fight(tw_ctx *tw, tw_object hunter, const Hunt *own, tw_object prey) {
    const tw_list all = tw_to_list(tw_read(tw, hunter, TW_ID(field, "abilities.own")));
    const tw_target target = aim_at(tw, hunter, prey);
    for (uint32_t i = all.count; i-- > 0;) {
        const tw_name ability = (tw_name)tw_item(tw, all, i);
        if (ability != TW_ID(ability, "move") && ability != TW_ID(ability, "wait") &&
            ability != own->helps && attempt(tw, hunter, ability, target))
            return true;
    }
    return false;
}

static bool is_hazardous(tw_ctx *tw, tw_cell cell) {
    return tw_first_at(tw, cell, TW_ID(filter, "shunned"), 0) ||
           tw_terrain_part_at(tw, cell, TW_ID(part, "shunned"));
}

static bool leads_to_hazard(tw_ctx *tw, tw_object hunter, tw_direction way) {
    const tw_cells ahead = tw_footprint(tw, tw_read_name(tw, hunter, TW_SIZE),
                                        tw_neighbour(tw, tw_where(tw, hunter), way));
    for (size_t i = 0; i < ahead.count; i++)
        if (is_hazardous(tw, ahead.items[i]))
            return true;
    return false;
}

static void back_away(tw_ctx *tw, tw_object hunter, tw_gap gap) {
    for (tw_direction way = 1; way <= tw_directions(tw); way++)
        if (tw_distance(tw, tw_neighbour(tw, gap.from, way), gap.to) > gap.distance &&
            !leads_to_hazard(tw, hunter, way) && step(tw, hunter, way))
            return;
}

static tw_fixed shun_hazards(tw_ctx *tw, const paths_query *query, tw_cell cell, tw_fixed usual) {
    (void)query;
    bool avoided =
        usual >= TW_ONE && usual < INT32_MAX - ROUND_HAZARD * TW_ONE && is_hazardous(tw, cell);
    return avoided ? usual + ROUND_HAZARD * TW_ONE : usual;
}

static bool walk_to(tw_ctx *tw, tw_object hunter, tw_cell goal) {
    const paths_table *paths = tw_table(tw, TW_ID(table, PATHS_TABLE));
    const paths_query *query =
        PATHS_QUERY(.blockers = TW_ID(filter, "solid"), .mover = hunter,
                    .blocker_cost = ROUND_BLOCKER * TW_ONE, .limit = (tw_value)LONGEST_WAY * TW_ONE,
                    .cost = shun_hazards, .cost_only_rises = true);
    return step(tw, hunter, paths_step_toward(tw, paths, query, goal, 1));
}

static void set_goal(tw_ctx *tw, tw_object hunter, tw_cell goal) {
    ((Hunt *)tw_edit(tw, hunter, TW_ID(part, "hunt")))->goal = goal;
}

static void engage(tw_ctx *tw, tw_object hunter, const Hunt *own, tw_object prey) {
    const tw_gap gap = tw_gap_between(tw, hunter, prey);
    if (own->erratic && tw_roll(tw, TW_ID(dice, "hunt"), 1, 100) <= own->erratic)
        step(tw, hunter, tw_roll(tw, TW_ID(dice, "hunt"), 1, tw_directions(tw)));
    else if (help(tw, hunter, own->helps) || fight(tw, hunter, own, prey))
        return;
    else if (gap.distance < own->keeps)
        back_away(tw, hunter, gap);
    else if (gap.distance > own->keeps)
        walk_to(tw, hunter, gap.to);
}

static tw_status take_turn(tw_ctx *tw, const tw_process *process) {
    const tw_object hunter = process->object;
    const tw_cell here = tw_where(tw, hunter);
    const Hunt own = *(const Hunt *)tw_get(tw, hunter, TW_ID(part, "hunt"));
    if (here.level < 0 || life_is_dead(tw, hunter) ||
        tw_send(tw, hunter, TW_ID(event, "ready"), NULL, 0) != TW_OK)
        return TW_OK;
    const tw_object prey = nearest_prey(tw, hunter);
    if (prey) {
        const tw_cell there = tw_nearest_cell(tw, prey, here);
        if (!tw_same_cell(own.goal, there))
            set_goal(tw, hunter, there);
        if (own.goal.level < 0)
            TW_SEND(tw, hunter, TW_ID(event, "noticed"), {"prey", prey});
        engage(tw, hunter, &own, prey);
    } else if (own.goal.level >= 0) {
        if (!walk_to(tw, hunter, own.goal) &&
            tw_distance(tw, tw_nearest_cell(tw, hunter, own.goal), own.goal) <= 1)
            set_goal(tw, hunter, TW_NOWHERE);
    } else if (own.leader) {
        const tw_gap gap = tw_gap_between(tw, hunter, own.leader);
        if (gap.distance > HEEL && gap.distance != TW_FAR)
            walk_to(tw, hunter, gap.to);
    }
    return TW_OK;
}

/* What is hurt from beyond its sight goes to look. */
static tw_status take_offence(tw_ctx *tw, const tw_heard *heard) {
    const tw_object attacker = tw_get_cause(tw).actor;
    if (tw_relation_of(tw, heard->object, attacker) == TW_HOSTILE && !life_is_dead(tw, attacker))
        set_goal(tw, heard->object, tw_where(tw, attacker));
    return TW_OK;
}

void tw_setup(tw_ctx *tw) {
    TW_PART(tw, "hunt", Hunt, TW_FIELD(Hunt, leader, 0), TW_FIELD_AS(Hunt, goal, "cell = nowhere"),
            TW_FIELD_AS(Hunt, keeps, "int 0..100 = 0"),
            TW_FIELD_AS(Hunt, erratic, "int 0..100 = 0"),
            TW_FIELD_AS(Hunt, helps, "name of ability"));
    TW_EVENT(tw, .name = "ready", .flags = TW_QUESTION);
    TW_EVENT(tw, .name = "noticed", .fields = "prey: object");
    TW_PROCESSOR(tw, .name = "hunt", .phase = "act", .filter = "hunt", .each = take_turn);
    TW_LISTEN(tw, .event = "damage", .filter = "hunt", .order = 10, .hear = take_offence);
}
