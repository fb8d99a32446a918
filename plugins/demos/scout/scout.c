/* The ability `scout`: go to a cell, look for a `hazard`, come back, and add the cell to the
 * game's `survey`. Nothing here asks whether the scout still lives: its actions die with it. */
#include <turnwise/plugin.h>

TW_PLUGIN("scout", "1.0.0", "needs = life, travel");

typedef struct {
    int32_t damage;
} Hazard;

typedef struct {
    tw_list cells;
} Survey;

typedef struct {
    tw_cell cell;
} Report;

static tw_part hazard, survey;
static tw_action look, report;
static tw_filter hazards;
static tw_event damage;
static tw_name travel;
static tw_message reported;

#define TRAVEL(scout, to)                                                                          \
    TW_REQUEST(.ability = travel, .actor = (scout), .targets = {{.cell = (to)}})

static tw_status check(tw_ctx *tw, const tw_use *use) {
    return tw_can(tw, TRAVEL(use->actor, use->targets[0].cell));
}

static tw_status set_out(tw_ctx *tw, const tw_use *use) {
    tw_queue_use(tw, TW_YIELD, TRAVEL(use->actor, use->targets[0].cell), (tw_trigger){0});
    tw_yield(tw, look, use->actor, NULL);
    return tw_queue_use(tw, TW_YIELD, TRAVEL(use->actor, tw_where(tw, use->actor)),
                        (tw_trigger){0});
}

/* The report names where the scout got to, which may be short of where it was sent. */
static tw_status run_look(tw_ctx *tw, const tw_act *act) {
    tw_cell here = tw_where(tw, act->owner);
    tw_append(tw, report, act->owner, &(Report){here});
    tw_objects near = tw_find_around(tw, act->owner, 1, hazards, 0);
    for (size_t i = 0; i < near.count; i++) {
        const Hazard *found = tw_get(tw, near.items[i], hazard);
        if (found)
            TW_SEND(tw, act->owner, damage, {"amount", found->damage});
    }
    return TW_OK;
}

static tw_status run_report(tw_ctx *tw, const tw_act *act) {
    tw_value cell = tw_from_cell(((const Report *)act->args)->cell);
    Survey *known = tw_add(tw, TW_GAME, survey);
    known->cells = tw_push(tw, known->cells, cell);
    TW_SAY(tw, 0, reported, {"scout", act->owner}, {"cell", cell});
    return TW_OK;
}

void tw_setup(tw_ctx *tw) {
    hazard = TW_PART(tw, "hazard", Hazard, TW_FIELD_AS(Hazard, damage, "int 0.. = 1"));
    survey = TW_PART(tw, "survey", Survey, TW_FIELD_AS(Survey, cells, "list of cell"));
    hazards = tw_make_filter(tw, "hazard");
    damage = tw_need_event(tw, "damage");
    travel = tw_need(tw, TW_SPACE_ABILITY, "travel");
    reported = tw_declare_message(tw, "reported", "{scout: object} reports on {cell: cell}");
    look = TW_ACTION(tw, .name = "look", .run = run_look);
    report = TW_ACTION(tw, .name = "report", .run = run_report,
                       .args = TW_SCHEMA(Report, TW_FIELD_AS(Report, cell, "cell")));
    TW_ABILITY(tw, .name = "scout", .targets = "cell within=12", .check = check, .use = set_out);
}
