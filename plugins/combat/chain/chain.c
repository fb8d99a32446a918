/* The ability `chain_lightning`: it strikes a hostile, then leaps to the nearest one in a clear
 * line that it has not yet struck, `leaps` times in all, and cues `arc` for each stroke. */
#include <sight/sight.h>

TW_PLUGIN("chain", "1.0.0", "needs = life, sight");

typedef struct {
    int32_t range, damage, leaps, reach, fading;
    tw_name type;
} Params;

static tw_object next_victim(tw_ctx *tw, const tw_use *use, tw_cells from, tw_objects struck) {
    const sight_table *sight = tw_table(tw, TW_ID(table, SIGHT_TABLE));
    const Params *params = use->params;
    const tw_objects near = tw_find_near(tw, from.count ? from.items[0] : TW_NOWHERE,
                                         tw_radius_around(tw, from, params->reach),
                                         TW_ID(filter, "damageable hostile"), use->actor);
    tw_object nearest = 0;
    int32_t best = params->reach + 1;
    for (size_t i = 0; i < near.count; i++) {
        bool fresh = tw_read(tw, near.items[i], TW_ID(field, "damageable.hit_points")) > 0;
        for (size_t k = 0; k < struck.count; k++)
            fresh &= struck.items[k] != near.items[i];
        const int32_t distance =
            fresh ? sight_gap(tw, sight, from, near.items[i]).distance : TW_FAR;
        if (distance < best) {
            best = distance;
            nearest = near.items[i];
        }
    }
    return nearest;
}

static tw_status check(tw_ctx *tw, const tw_use *use) {
    const sight_table *sight = tw_table(tw, TW_ID(table, SIGHT_TABLE));
    if (tw_read(tw, use->targets[0].object, TW_ID(field, "damageable.hit_points")) <= 0)
        return tw_refuse(tw, "it is dead");
    return sight_gap(tw, sight, tw_cells_of(tw, use->actor), use->targets[0].object).distance !=
                   TW_FAR
               ? TW_OK
               : tw_refuse(tw, "there is no clear line to it");
}

static tw_status strike(tw_ctx *tw, const tw_use *use) {
    const Params *params = use->params;
    tw_object *struck = tw_scratch(tw, ((size_t)params->leaps + 1) * sizeof *struck);
    const sight_table *sight = tw_table(tw, TW_ID(table, SIGHT_TABLE));
    tw_cells from = tw_cells_of(tw, use->actor);
    tw_object victim = use->targets[0].object;
    for (int32_t leap = 0; victim && leap <= params->leaps; leap++) {
        const tw_gap line = sight_gap(tw, sight, from, victim);
        from = tw_cells_of(tw, victim);
        const tw_value amount = params->damage - (tw_value)leap * params->fading;
        TW_CUE(tw, .behaviour = TW_ID(behaviour, "arc"), .object = victim, .from = line.from,
               .to = line.to);
        TW_SEND(tw, victim, TW_ID(event, "damage"), {"amount", amount > 1 ? amount : 1},
                {"type", params->type});
        struck[leap] = victim;
        victim = next_victim(tw, use, from, (tw_objects){struck, (size_t)leap + 1});
    }
    return TW_OK;
}

void tw_setup(tw_ctx *tw) {
    TW_ABILITY(tw, .name = "chain_lightning", .targets = "damageable hostile within=$range",
               .check = check, .use = strike,
               .params = TW_SCHEMA(Params, TW_FIELD_AS(Params, range, "int 1..100 = 6"),
                                   TW_FIELD_AS(Params, damage, "int 1.. = 8"),
                                   TW_FIELD_AS(Params, leaps, "int 0..100 = 3"),
                                   TW_FIELD_AS(Params, reach, "int 1..100 = 4"),
                                   TW_FIELD_AS(Params, fading, "int 0.. = 1"),
                                   TW_FIELD_AS(Params, type, "name = lightning")));
}
