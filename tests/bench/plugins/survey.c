/* Asks for paths and fields of view as any plugin would, many to a command. */
#include "../survey.h"

#include <paths/paths.h>
#include <sight/sight.h>

TW_PLUGIN("survey", "1.0.0", "needs = paths, sight");

static tw_slot paths_slot, sight_slot;
static tw_filter solids, hazards;
static tw_part shunned;

/* As the plugin `hunt` has it. */
static tw_fixed shun_hazards(tw_ctx *tw, const paths_query *query, tw_cell cell, tw_fixed usual) {
    (void)query;
    const bool avoided = usual >= TW_ONE && (tw_first_at(tw, cell, hazards, 0) ||
                                             tw_terrain_part_at(tw, cell, shunned));
    return avoided ? usual + 6 * TW_ONE : usual;
}

static bool *copy_out(const sight_field *field, tw_cell centre, int32_t radius, bool *seen) {
    for (int32_t y = centre.y - radius; y <= centre.y + radius; y++)
        for (int32_t x = centre.x - radius; x <= centre.x + radius; x++)
            *seen++ = sight_field_has(field, (tw_cell){x, y, centre.level});
    return seen;
}

static tw_status run(tw_ctx *tw, const tw_query *query) {
    const paths_table *paths = tw_table(tw, paths_slot);
    const sight_table *sight = tw_table(tw, sight_slot);
    void *address;
    if (query->count != 1 || sscanf(query->words[0], "%p", &address) != 1)
        return TW_REFUSED;
    Survey survey = *(const Survey *)address;
    const paths_query *monsters_query =
        PATHS_QUERY(.blockers = solids, .blocker_cost = 4 * TW_ONE, .cost = shun_hazards,
                    .cost_only_rises = !survey.any_cost);
    for (Question *each = survey.questions; each < survey.questions + survey.count; each++) {
        if (!survey.radius) {
            each->cost = paths->find(tw, monsters_query, each->from, each->to).cost;
            continue;
        }
        const sight_field field = sight->field(tw, each->from, survey.radius);
        if (survey.seen)
            survey.seen = copy_out(&field, each->from, survey.radius, survey.seen);
    }
    return TW_OK;
}

void tw_setup(tw_ctx *tw) {
    solids = tw_make_filter(tw, "solid");
    hazards = tw_make_filter(tw, "shunned");
    shunned = tw_need_part(tw, "shunned");
    paths_slot = tw_need_table(tw, PATHS_TABLE);
    sight_slot = tw_need_table(tw, SIGHT_TABLE);
    TW_COMMAND(tw, .name = "survey", .usage = "ADDRESS", .run = run);
}
