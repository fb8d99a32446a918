/* The ability `attack`. Its damage is the answer to the question `strength`, asked of the attacker
 * with `melee.damage` as the base. Walking into a living enemy attacks it. */
#include <turnwise/plugin.h>

TW_PLUGIN("melee", "1.0.0", "needs = life\n optional = walk");

typedef struct {
    int32_t damage;
} Melee;

typedef struct {
    int32_t reach;
} Params;

static tw_status attack(tw_ctx *tw, const tw_use *use) {
    const Melee *own = tw_get(tw, use->actor, TW_ID(part, "melee"));
    tw_value amount = tw_ask(tw, use->actor, TW_ID(event, "strength"), "amount", own->damage);
    /* A blow that is vetoed has still been struck. */
    TW_SEND(tw, use->targets[0].object, TW_ID(event, "damage"), {"amount", amount});
    return TW_OK;
}

static tw_status answer_bump(tw_ctx *tw, const tw_heard *heard) {
    tw_object walker = tw_get_arg(tw, "by");
    if (tw_has(tw, walker, TW_ID(part, "melee")) &&
        tw_relation_of(tw, walker, heard->object) == TW_HOSTILE &&
        tw_read(tw, heard->object, TW_ID(field, "damageable.hit_points")) > 0)
        tw_amend(tw, "ability", TW_ID(ability, "attack"));
    return TW_OK;
}

void tw_setup(tw_ctx *tw) {
    TW_PART(tw, "melee", Melee, TW_FIELD(Melee, damage, 1));
    TW_EVENT(tw, .name = "strength", .fields = "amount: int", .flags = TW_QUESTION);
    TW_ABILITY(tw, .name = "attack", .actor = "melee", .targets = "damageable other within=$reach",
               .params = TW_SCHEMA(Params, TW_FIELD_AS(Params, reach, "int 1..100 = 1")),
               .use = attack);
    if (tw_declared(tw, TW_SPACE_EVENT, "bump"))
        TW_LISTEN(tw, .event = "bump", .filter = "damageable", .hear = answer_bump);
}
