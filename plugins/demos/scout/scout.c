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

#define TRAVEL(scout, to)                                                                          \
    TW_REQUEST(.ability = TW_ID(ability, "travel"), .actor = (scout), .targets = {{.cell = (to)}})

static tw_status check(tw_ctx *tw, const tw_use *use) {
    return tw_can(tw, TRAVEL(use->actor, use->targets[0].cell));
}

static tw_status set_out(tw_ctx *tw, const tw_use *use) {
    tw_queue_use(tw, TW_YIELD, TRAVEL(use->actor, use->targets[0].cell), (tw_trigger){0});
    tw_yield(tw, TW_ID(action, "look"), use->actor, NULL);
    return tw_queue_use(tw, TW_YIELD, TRAVEL(use->actor, tw_where(tw, use->actor)),
                        (tw_trigger){0});
}

/* The report names where the scout got to, which may be short of where it was sent. */
static tw_status run_look(tw_ctx *tw, const tw_act *act) {
    tw_cell here = tw_where(tw, act->owner);
    tw_append(tw, TW_ID(action, "report"), act->owner, &(Report){here});
    tw_objects near = tw_find_around(tw, act->owner, 1, TW_ID(filter, "hazard"), 0);
    for (size_t i = 0; i < near.count; i++) {
        const Hazard *found = tw_get(tw, near.items[i], TW_ID(part, "hazard"));
        if (found)
            TW_SEND(tw, act->owner, TW_ID(event, "damage"), {"amount", found->damage});
    }
    return TW_OK;
}

static tw_status run_report(tw_ctx *tw, const tw_act *act) {
    tw_value cell = tw_from_cell(((const Report *)act->args)->cell);
    Survey *known = tw_add(tw, TW_GAME, TW_ID(part, "survey"));
    known->cells = tw_push(tw, known->cells, cell);
    TW_SAY(tw, 0, TW_ID(message, "reported"), {"scout", act->owner}, {"cell", cell});
    return TW_OK;
}

void tw_setup(tw_ctx *tw) {
    TW_PART(tw, "hazard", Hazard, TW_FIELD_AS(Hazard, damage, "int 0.. = 1"));
    TW_PART(tw, "survey", Survey, TW_FIELD_AS(Survey, cells, "list of cell"));
    tw_declare_message(tw, "reported", "{scout: object} reports on {cell: cell}");
    TW_ACTION(tw, .name = "look", .run = run_look);
    TW_ACTION(tw, .name = "report", .run = run_report,
              .args = TW_SCHEMA(Report, TW_FIELD_AS(Report, cell, "cell")));
    TW_ABILITY(tw, .name = "scout", .targets = "cell within=12", .check = check, .use = set_out);
}
