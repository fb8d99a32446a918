/* The interface `damageable`, and the part `life`, which implements it with hit points. What dies
 * is deleted, unless it has the label `remains`. */
#include <turnwise/plugin.h>

TW_PLUGIN("life", "1.0.0", "");

typedef struct {
    int32_t hp, max;
} Life;

typedef struct {
    bool explains; /* messages name the attacker, or else the type of damage */
} Settings;

static tw_part life, remains;
static tw_event died;
static tw_action succumb;
static tw_message hurt, struck, harmed, dies;
static tw_name physical;

static void tell(tw_ctx *tw, tw_object victim, tw_value amount) {
    const Settings *settings = tw_settings(tw);
    const tw_object attacker = tw_get_cause(tw).actor;
    const tw_value type = tw_get_arg(tw, "type");
    if (settings->explains && type != physical)
        TW_SAY(tw, 0, harmed, {"victim", victim}, {"amount", amount}, {"type", type});
    else if (settings->explains && tw_alive(tw, attacker))
        TW_SAY(tw, 0, struck, {"attacker", attacker}, {"victim", victim}, {"amount", amount});
    else
        TW_SAY(tw, 0, hurt, {"victim", victim}, {"amount", amount});
}

static tw_status take_damage(tw_ctx *tw, const tw_heard *heard) {
    Life *own = tw_edit(tw, heard->object, life);
    tw_value amount = tw_get_arg(tw, "amount");
    if (amount <= 0 || own->hp <= 0)
        return TW_OK;
    own->hp = amount < own->hp ? own->hp - (int32_t)amount : 0;
    tell(tw, heard->object, amount);
    return own->hp || tw_has(tw, heard->object, remains)
               ? TW_OK
               : tw_yield(tw, succumb, heard->object, NULL);
}

static tw_status take_healing(tw_ctx *tw, const tw_heard *heard) {
    Life *own = tw_edit(tw, heard->object, life);
    tw_value healed = own->hp + tw_get_arg(tw, "amount");
    if (own->hp > 0 && healed > own->hp && own->hp < own->max)
        own->hp = healed < own->max ? (int32_t)healed : own->max;
    return TW_OK;
}

static tw_status die(tw_ctx *tw, tw_object victim) {
    TW_SAY(tw, 0, dies, {"victim", victim});
    return TW_SEND(tw, victim, died, {"killer", tw_get_cause(tw).actor});
}

/* What is spawned and struck down in one action has had no change to notice. For anything else this
 * is dropped, with its owner. */
static tw_status die_unnoticed(tw_ctx *tw, const tw_act *act) {
    const Life *own = tw_get(tw, act->owner, life);
    return own && own->hp <= 0 && !tw_has(tw, act->owner, remains) ? die(tw, act->owner) : TW_OK;
}

/* Watching the field, not the event, catches every way of getting to zero. */
static tw_status notice_death(tw_ctx *tw, const tw_heard *heard) {
    if (tw_get_arg(tw, "new") > 0 || tw_get_arg(tw, "old") <= 0)
        return TW_OK;
    return die(tw, heard->object);
}

static tw_status take_away(tw_ctx *tw, const tw_heard *heard) {
    tw_delete(tw, heard->object);
    return TW_OK;
}

void tw_setup(tw_ctx *tw) {
    TW_EVENT(tw, .name = "damage", .fields = "amount: int = 1, type: name = physical");
    TW_EVENT(tw, .name = "heal", .fields = "amount: int = 1");
    died = TW_EVENT(tw, .name = "died", .fields = "killer: object");
    TW_INTERFACE(tw, .name = "damageable", .takes = "damage, heal", .emits = "died",
                 .shows = "hit_points: int");
    life = tw_declare_part(
        tw, TW_DESC(tw_part_desc, .name = "life", .implements = "damageable hit_points=hp",
                    .fields = TW_SCHEMA(Life, TW_FIELD(Life, hp, 10), TW_FIELD(Life, max, 10))));
    remains = TW_LABEL(tw, "remains");
    succumb = TW_ACTION(tw, .name = "succumb", .run = die_unnoticed);
    hurt = tw_declare_message(tw, "hurt", "{victim: object} takes {amount} damage");
    struck =
        tw_declare_message(tw, "struck", "{attacker: object} hits {victim: object} for {amount}");
    harmed =
        tw_declare_message(tw, "harmed", "{victim: object} takes {amount} {type: name} damage");
    physical = tw_intern(tw, "physical");
    TW_SETTINGS(tw, Settings, TW_FIELD(Settings, explains, false));
    dies = tw_declare_message(tw, "dies", "{victim: object} dies");
    TW_LISTEN(tw, .event = "damage", .filter = "life", .hear = take_damage);
    TW_LISTEN(tw, .event = "heal", .filter = "life", .hear = take_healing);
    TW_LISTEN(tw, .changed = "life.hp", .hear = notice_death);
    TW_LISTEN(tw, .event = "died", .filter = "life !remains", .order = 1000, .hear = take_away);
}
