/* The ability `fireball`, which hurts all that is hostile near a cell, and the `mana` that pays for
 * it, of which a point comes back each round. */
#include <turnwise/plugin.h>

TW_PLUGIN("fireball", "1.0.0", "needs = life, phases");

typedef struct {
    int32_t points, max;
} Mana;

typedef struct {
    int32_t range, radius, damage, mana;
    tw_name type;
    bool needs_enemy;
} Params;

#define MANA TW_ID(part, "mana")

static tw_objects caught(tw_ctx *tw, const tw_use *use) {
    const Params *params = use->params;
    return tw_find_near(tw, use->targets[0].cell, params->radius,
                        TW_ID(filter, "damageable hostile"), use->actor);
}

static bool catches_living(tw_ctx *tw, const tw_use *use) {
    const tw_objects all = caught(tw, use);
    for (size_t i = 0; i < all.count; i++)
        if (tw_read(tw, all.items[i], TW_ID(field, "damageable.hit_points")) > 0)
            return true;
    return false;
}

static tw_status check(tw_ctx *tw, const tw_use *use) {
    const Params *params = use->params;
    const Mana *own = tw_get(tw, use->actor, MANA);
    int32_t points = own ? own->points : 0;
    if (points < params->mana)
        return tw_refuse(tw, "that takes %d mana, and there is %d", params->mana, points);
    return !params->needs_enemy || catches_living(tw, use)
               ? TW_OK
               : tw_refuse(tw, "no enemy would be caught");
}

static tw_status burst(tw_ctx *tw, const tw_use *use) {
    const Params *params = use->params;
    if (params->mana)
        ((Mana *)tw_edit(tw, use->actor, MANA))->points -= params->mana;
    TW_SAY(tw, 0, TW_ID(message, "cast"), {"caster", use->actor}, {"ability", use->ability});
    tw_objects all = caught(tw, use);
    for (size_t i = 0; i < all.count; i++)
        TW_SEND(tw, all.items[i], TW_ID(event, "damage"), {"amount", params->damage},
                {"type", params->type});
    return TW_OK;
}

static tw_status recover(tw_ctx *tw, const tw_process *process) {
    const Mana *own = tw_get(tw, process->object, MANA);
    if (own->points < own->max)
        ((Mana *)tw_edit(tw, process->object, MANA))->points++;
    return TW_OK;
}

void tw_setup(tw_ctx *tw) {
    TW_PART(tw, "mana", Mana, TW_FIELD(Mana, points, 6), TW_FIELD(Mana, max, 6));
    tw_declare_message(tw, "cast", "{caster: object} hurls a {ability: name}");
    TW_ABILITY(tw, .name = "fireball", .targets = "cell within=$range", .check = check,
               .use = burst,
               .params = TW_SCHEMA(Params, TW_FIELD_AS(Params, range, "int 0..100 = 6"),
                                   TW_FIELD_AS(Params, radius, "int 0..100 = 1"),
                                   TW_FIELD_AS(Params, damage, "int 0.. = 5"),
                                   TW_FIELD_AS(Params, mana, "int 0.. = 5"),
                                   TW_FIELD_AS(Params, type, "name = fire"),
                                   TW_FIELD(Params, needs_enemy, true)));
    TW_PROCESSOR(tw, .name = "recover_mana", .phase = "upkeep", .filter = "mana", .each = recover);
}
