/* The ability `march`: a move to any cell that the object's budget of points reaches, by the
 * cheapest way, one action a step. The points come back each round. */
#include "march.h"

#include "survey.h"

#include <space/space.h>

TW_PLUGIN("march", "1.0.0", "needs = phases, space, paths\n optional = sight");

typedef struct {
    tw_name type;
    int32_t budget, spent;
    bool passes_allies;
} March;

typedef struct {
    bool once;   /* the points that a march leaves are lost */
    bool renews; /* a march takes none, so each has the whole budget */
} Params;

/* The rest of a march. */
typedef struct {
    tw_list route; /* places, from the first */
    int32_t reached;
    bool pays;
} Leg;

typedef struct {
    Survey survey;
    int32_t points;
    paths_map back; /* to the start */
} Plan;

#define MARCH TW_ID(part, "march")

static tw_fixed search_cost(tw_ctx *tw, const paths_query *query, tw_cell cell, tw_fixed usual) {
    (void)tw, (void)usual;
    Survey *survey = query->user;
    if (tw_same_cell(cell, survey->start))
        return TW_ONE;
    const Place place = survey_place(survey, cell);
    if (place.cost == IMPASSABLE)
        return PATHS_WALL;
    return place.marks & (CLOSED | ZONE) ? PATHS_BLOCKED : place.cost * TW_ONE;
}

/* A diagonal step is dearer by less than a point in all, only so that a way does not zigzag. */
static paths_map search(Survey *survey, tw_cells goals, int32_t limit) {
    const paths_table *paths = tw_table(survey->tw, TW_ID(table, PATHS_TABLE));
    return paths->distances(survey->tw,
                            PATHS_QUERY(.diagonal = TW_ONE + 1,
                                        .limit = (limit + (tw_value)1) * TW_ONE - 1,
                                        .cost = search_cost, .user = survey),
                            goals.items, goals.count);
}

static Plan make_plan(tw_ctx *tw, tw_object mover) {
    const March *own = tw_get(tw, mover, MARCH);
    Plan plan = {survey_begin(tw, mover, tw_read_name(tw, mover, TW_SEAT)),
                 own ? own->budget - own->spent : 0,
                 {0}};
    if (plan.points > 0 && plan.survey.body.count && !tw_read(tw, mover, TW_INSIDE)) {
        survey_objects(&plan.survey, plan.points, own->passes_allies);
        plan.back = search(&plan.survey, (tw_cells){&plan.survey.start, 1}, plan.points);
    }
    return plan;
}

/* The way back pays 1 for the start, where the way there pays for the end. */
static bool can_end_at(Plan *plan, tw_cell cell) {
    if (!paths_step(&plan->back, cell))
        return false;
    const Place place = survey_place(&plan->survey, cell);
    return !(place.marks & (CLOSED | TAKEN)) &&
           paths_cost(&plan->back, cell) / TW_ONE - 1 + place.cost <= plan->points;
}

static tw_cells reach(tw_ctx *tw, tw_object mover) {
    Plan plan = make_plan(tw, mover);
    const tw_cells near =
        plan.points > 0 ? tw_cells_within(tw, plan.survey.start, plan.points) : (tw_cells){0};
    tw_cell *ends = tw_scratch(tw, near.count * sizeof *ends);
    size_t count = 0;
    for (size_t i = 0; i < near.count; i++)
        if (can_end_at(&plan, near.items[i]))
            ends[count++] = near.items[i];
    return (tw_cells){ends, count};
}

static paths_map distances(tw_ctx *tw, tw_object mover, tw_cells goals, int32_t limit) {
    Survey survey = survey_begin(tw, mover, tw_read_name(tw, mover, TW_SEAT));
    return search(&survey, goals, limit > 0 ? limit : 0);
}

static tw_status offer_ends(tw_ctx *tw, const tw_use *use) {
    const tw_cells ends = reach(tw, use->actor);
    for (size_t i = 0; i < ends.count && tw_candidate(tw, (tw_target){.cell = ends.items[i]}); i++)
        continue;
    return TW_OK;
}

static tw_status check(tw_ctx *tw, const tw_use *use) {
    Plan plan = make_plan(tw, use->actor);
    const tw_cell goal = use->targets[0].cell;
    if (can_end_at(&plan, goal))
        return TW_OK;
    if (plan.points <= 0)
        return tw_refuse(tw, "it has no movement left");
    if (tw_same_cell(goal, plan.survey.start))
        return tw_refuse(tw, "it is already there");
    const Place place = survey_place(&plan.survey, goal);
    if (place.cost == IMPASSABLE)
        return tw_refuse(tw, plan.survey.size ? TW_WORDS("it has no room there")
                                              : TW_WORDS("it cannot go there"));
    return tw_refuse(tw, place.marks & (CLOSED | TAKEN) ? TW_WORDS("something is already there")
                                                        : TW_WORDS("it cannot get that far"));
}

static tw_status set_out(tw_ctx *tw, const tw_use *use) {
    const Params *params = use->params;
    const Plan plan = make_plan(tw, use->actor);
    Leg leg = {.pays = !params->once && !params->renews};
    tw_cell at = use->targets[0].cell;
    for (tw_direction way = 1; way; at = tw_neighbour(tw, at, way)) {
        leg.route = tw_splice(tw, leg.route, 0, 0, &(tw_value){tw_from_cell(at)}, 1);
        way = paths_step(&plan.back, at);
    }
    if (params->once) {
        March *own = tw_edit(tw, use->actor, MARCH);
        own->spent = own->budget;
    }
    return tw_yield(tw, TW_ID(action, "march_on"), use->actor, &leg);
}

static tw_cell place_of(tw_ctx *tw, const Leg *leg, int32_t index) {
    return tw_to_cell(tw_item(tw, leg->route, (uint32_t)index));
}

static void spend(tw_ctx *tw, tw_object mover, int32_t points) {
    March *own = points ? tw_edit(tw, mover, MARCH) : NULL;
    if (own)
        own->spent = own->spent < own->budget - points ? own->spent + points : own->budget;
}

/* Each step goes by the truth, which may hold what the plan did not know. The steps past allies are
 * all one action, so that nothing can leave the mover on top of one. */
static tw_status take_step(tw_ctx *tw, const tw_act *act) {
    const space_table *space = tw_table(tw, TW_ID(table, SPACE_TABLE));
    const tw_object mover = act->owner;
    const March *own = tw_get(tw, mover, MARCH);
    Leg leg = *(const Leg *)act->args;
    const int32_t last = (int32_t)leg.route.count - 1;
    if (!own || leg.reached >= last ||
        !tw_same_cell(tw_where(tw, mover), place_of(tw, &leg, leg.reached)))
        return TW_OK;
    Survey survey = survey_begin(tw, mover, 0);
    survey_objects(&survey, last - leg.reached, own->passes_allies);
    int32_t next = leg.reached, cost = 0;
    Place place;
    do {
        place = survey_place(&survey, place_of(tw, &leg, ++next));
        cost += place.cost;
    } while (place.marks == TAKEN && next < last);
    if (place.marks & (CLOSED | TAKEN)) {
        TW_SAY(tw, 0, TW_ID(message, "stopped"), {"mover", mover});
        return TW_OK;
    }
    spend(tw, mover, place.marks & ZONE ? MOST_POINTS : leg.pays ? cost : 0);
    const int32_t first = leg.reached + 1;
    leg.reached = next;
    if (next < last && place.marks & ZONE)
        TW_SAY(tw, 0, TW_ID(message, "stopped"), {"mover", mover});
    else if (next < last)
        tw_yield(tw, TW_ID(action, "march_on"), mover, &leg);
    for (int32_t i = first;
         i <= next && tw_same_cell(tw_where(tw, mover), place_of(tw, &leg, i - 1)); i++)
        space->slide(tw, mover, place_of(tw, &leg, i));
    return TW_OK;
}

static void rest(tw_ctx *tw, tw_object mover) {
    const March *own = tw_get(tw, mover, MARCH);
    if (own && own->spent)
        ((March *)tw_edit(tw, mover, MARCH))->spent = 0;
}

static tw_status rest_each_round(tw_ctx *tw, const tw_process *process) {
    rest(tw, process->object);
    return TW_OK;
}

static tw_status refresh(tw_ctx *tw, const tw_use *use) {
    rest(tw, use->actor);
    return TW_OK;
}

void tw_setup(tw_ctx *tw) {
    static const march_table table = {reach, distances};
    costs_declare(tw);
    survey_declare(tw);
    TW_PART(tw, "march", March, TW_FIELD_AS(March, type, "name of movement"),
            TW_FIELD_AS(March, budget, "int 0..100 = 4"),
            TW_FIELD_AS(March, spent, "int 0..100 = 0"), TW_FIELD(March, passes_allies, true));
    tw_declare_message(tw, "stopped", "{mover: object} is stopped short");
    TW_ACTION(tw, .name = "march_on", .run = take_step,
              .args = TW_SCHEMA(Leg, TW_FIELD_AS(Leg, route, "list of cell"),
                                TW_FIELD_AS(Leg, reached, "int 0..100 = 0"),
                                TW_FIELD(Leg, pays, true)));
    TW_ABILITY(tw, .name = "march", .flags = TW_EXACT, .actor = "march", .targets = "cell",
               .check = check, .use = set_out, .refresh = refresh, .candidates = offer_ends,
               .params = TW_SCHEMA(Params, TW_FIELD(Params, once, false),
                                   TW_FIELD(Params, renews, false)));
    TW_PROCESSOR(tw, .name = "regain_movement", .phase = "upkeep", .filter = "march",
                 .each = rest_each_round);
    tw_offer(tw, MARCH_TABLE, &table, 0);
}
