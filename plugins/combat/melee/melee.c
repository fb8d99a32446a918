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

static tw_part melee;
static tw_field hit_points;
static tw_event strength, damage;
static tw_name attack_ability;

static tw_status attack(tw_ctx *tw, const tw_use *use) {
    const Melee *own = tw_get(tw, use->actor, melee);
    tw_value amount = tw_ask(tw, use->actor, strength, "amount", own->damage);
    /* A blow that is vetoed has still been struck. */
    TW_SEND(tw, use->targets[0].object, damage, {"amount", amount});
    return TW_OK;
}

static tw_status answer_bump(tw_ctx *tw, const tw_heard *heard) {
    tw_object walker = tw_get_arg(tw, "by");
    if (tw_has(tw, walker, melee) && tw_relation_of(tw, walker, heard->object) == TW_HOSTILE &&
        tw_read(tw, heard->object, hit_points) > 0)
        tw_amend(tw, "ability", attack_ability);
    return TW_OK;
}

void tw_setup(tw_ctx *tw) {
    melee = TW_PART(tw, "melee", Melee, TW_FIELD(Melee, damage, 1));
    strength = TW_EVENT(tw, .name = "strength", .fields = "amount: int", .flags = TW_QUESTION);
    hit_points = tw_need_field(tw, "damageable.hit_points");
    damage = tw_need_event(tw, "damage");
    attack_ability = TW_ABILITY(
        tw, .name = "attack", .actor = "melee", .targets = "damageable other within=$reach",
        .params = TW_SCHEMA(Params, TW_FIELD_AS(Params, reach, "int 1..100 = 1")), .use = attack);
    if (tw_declared(tw, TW_SPACE_EVENT, "bump"))
        TW_LISTEN(tw, .event = "bump", .filter = "damageable", .hear = answer_bump);
}
