/* The interface `damageable`, and the part `life`, which implements it with hit points. What dies
 * is deleted, unless it has the label `remains`, and does no more of what it was doing. */
#include <turnwise/plugin.h>

TW_PLUGIN("life", "1.0.0", "");

typedef struct {
    int32_t hp, max;
} Life;

typedef struct {
    bool explains; /* messages name the attacker, or else the type of damage */
} Settings;

/* The cause of a fatal blow, from then until its victim is sent `died`. That is once the action is
 * over, whose own cause may be another: a step into somebody's fire, for one. */
typedef struct {
    tw_object actor, item;
    tw_name ability;
} Blow;

#define LIFE TW_ID(part, "life")
#define FATAL_BLOW TW_ID(part, "fatal-blow")

static void tell(tw_ctx *tw, tw_object victim, tw_value amount) {
    const Settings *settings = tw_settings(tw);
    const tw_object attacker = tw_get_cause(tw).actor;
    const tw_value type = tw_get_arg(tw, "type");
    if (settings->explains && type != TW_ID(name, "physical"))
        TW_SAY(tw, 0, TW_ID(message, "harmed"), {"victim", victim}, {"amount", amount},
               {"type", type});
    else if (settings->explains && tw_alive(tw, attacker))
        TW_SAY(tw, 0, TW_ID(message, "struck"), {"attacker", attacker}, {"victim", victim},
               {"amount", amount});
    else
        TW_SAY(tw, 0, TW_ID(message, "hurt"), {"victim", victim}, {"amount", amount});
}

static tw_status take_damage(tw_ctx *tw, const tw_heard *heard) {
    Life *own = tw_edit(tw, heard->object, LIFE);
    tw_value amount = tw_get_arg(tw, "amount");
    if (amount <= 0 || own->hp <= 0)
        return TW_OK;
    own->hp = amount < own->hp ? own->hp - (int32_t)amount : 0;
    tell(tw, heard->object, amount);
    if (own->hp)
        return TW_OK;
    const tw_cause cause = tw_get_cause(tw);
    *(Blow *)tw_add(tw, heard->object, FATAL_BLOW) = (Blow){cause.actor, cause.item, cause.ability};
    return tw_yield(tw, TW_ID(action, "succumb"), heard->object, NULL);
}

static tw_status take_healing(tw_ctx *tw, const tw_heard *heard) {
    Life *own = tw_edit(tw, heard->object, LIFE);
    tw_value healed = own->hp + tw_get_arg(tw, "amount");
    if (own->hp > 0 && healed > own->hp && own->hp < own->max)
        own->hp = healed < own->max ? (int32_t)healed : own->max;
    return TW_OK;
}

static tw_status die(tw_ctx *tw, tw_object victim) {
    const Blow *blow = tw_get(tw, victim, FATAL_BLOW);
    if (blow) {
        tw_set_cause(tw, TW_DESC(tw_cause, blow->ability, blow->actor, blow->item));
        tw_remove(tw, victim, FATAL_BLOW);
    }
    TW_SAY(tw, 0, TW_ID(message, "dies"), {"victim", victim});
    return TW_SEND(tw, victim, TW_ID(event, "died"), {"killer", tw_get_cause(tw).actor});
}

/* What is spawned and struck down in one action has had no change to notice. */
static tw_status die_unnoticed(tw_ctx *tw, const tw_act *act) {
    const Life *own = tw_get(tw, act->owner, LIFE);
    if (own && own->hp <= 0 &&
        (tw_has(tw, act->owner, FATAL_BLOW) || !tw_has(tw, act->owner, TW_ID(part, "remains"))))
        return die(tw, act->owner);
    tw_remove(tw, act->owner, FATAL_BLOW);
    return TW_OK;
}

/* Watching the field, not the event, catches every way of getting to zero. */
static tw_status notice_death(tw_ctx *tw, const tw_heard *heard) {
    if (tw_get_arg(tw, "new") > 0 || tw_get_arg(tw, "old") <= 0)
        return TW_OK;
    return die(tw, heard->object);
}

/* What is about to be deleted loses its actions with no search of the queue. */
static tw_status stop_acting(tw_ctx *tw, const tw_heard *heard) {
    if (heard->object != TW_GAME &&
        (tw_has(tw, heard->object, TW_ID(part, "remains")) || !tw_has(tw, heard->object, LIFE)))
        tw_cancel(tw, heard->object);
    return TW_OK;
}

static tw_status interrupt_if_hurt(tw_ctx *tw, const tw_heard *heard) {
    if (tw_get_arg(tw, "new") < tw_get_arg(tw, "old"))
        TW_CUE(tw, .behaviour = TW_ID(behaviour, "interrupt"), .object = heard->object,
               .flags = TW_BESIDE);
    return TW_OK;
}

static tw_status take_away(tw_ctx *tw, const tw_heard *heard) {
    tw_delete(tw, heard->object);
    return TW_OK;
}

void tw_setup(tw_ctx *tw) {
    TW_EVENT(tw, .name = "damage", .fields = "amount: int = 1, type: name = physical");
    TW_EVENT(tw, .name = "heal", .fields = "amount: int = 1");
    TW_EVENT(tw, .name = "died", .fields = "killer: object");
    TW_INTERFACE(tw, .name = "damageable", .takes = "damage, heal", .emits = "died",
                 .shows = "hit_points: int");
    tw_declare_part(
        tw, TW_DESC(tw_part_desc, .name = "life", .implements = "damageable hit_points=hp",
                    .fields = TW_SCHEMA(Life, TW_FIELD(Life, hp, 10), TW_FIELD(Life, max, 10))));
    TW_LABEL(tw, "remains");
    TW_PART(tw, "fatal-blow", Blow, TW_FIELD(Blow, actor, 0), TW_FIELD(Blow, item, 0),
            TW_FIELD_AS(Blow, ability, "name"));
    TW_ACTION(tw, .name = "succumb", .flags = TW_PASSIVE, .run = die_unnoticed);
    tw_declare_message(tw, "hurt", "{victim: object} takes {amount} damage");
    tw_declare_message(tw, "struck", "{attacker: object} hits {victim: object} for {amount}");
    tw_declare_message(tw, "harmed", "{victim: object} takes {amount} {type: name} damage");
    TW_SETTINGS(tw, Settings, TW_FIELD(Settings, explains, false));
    tw_declare_message(tw, "dies", "{victim: object} dies");
    TW_LISTEN(tw, .event = "damage", .filter = "life", .hear = take_damage);
    TW_LISTEN(tw, .event = "heal", .filter = "life", .hear = take_healing);
    TW_LISTEN(tw, .changed = "life.hp", .hear = notice_death);
    TW_LISTEN(tw, .changed = "damageable.hit_points", .filter = "seat=*", .order = -10,
              .hear = interrupt_if_hurt);
    /* After a veto has had its chance, and before any last act is queued. */
    TW_LISTEN(tw, .event = "died", .order = -100, .hear = stop_acting);
    TW_LISTEN(tw, .event = "died", .filter = "life !remains", .order = 1000, .hear = take_away);
}
