/* The interface `damageable`, and the part `life`, which implements it with hit points. What dies
 * is deleted, unless it has the label `remains`. */
#include <turnwise/plugin.h>

TW_PLUGIN("life", "1.0.0", "");

typedef struct {
    int32_t hp, max;
} Life;

static tw_part life;
static tw_event died;
static tw_message hurt, dies;

static tw_status take_damage(tw_ctx *tw, const tw_heard *heard) {
    Life *own = tw_edit(tw, heard->object, life);
    tw_value amount = tw_get_arg(tw, "amount");
    if (amount <= 0 || own->hp <= 0)
        return TW_OK;
    own->hp = amount < own->hp ? own->hp - (int32_t)amount : 0;
    TW_SAY(tw, 0, hurt, {"victim", heard->object}, {"amount", amount});
    return TW_OK;
}

static tw_status take_healing(tw_ctx *tw, const tw_heard *heard) {
    Life *own = tw_edit(tw, heard->object, life);
    tw_value healed = own->hp + tw_get_arg(tw, "amount");
    if (own->hp > 0 && healed > own->hp && own->hp < own->max)
        own->hp = healed < own->max ? (int32_t)healed : own->max;
    return TW_OK;
}

/* Watching the field, not the event, catches every way of getting to zero. */
static tw_status notice_death(tw_ctx *tw, const tw_heard *heard) {
    if (tw_get_arg(tw, "new") > 0 || tw_get_arg(tw, "old") <= 0)
        return TW_OK;
    TW_SAY(tw, 0, dies, {"victim", heard->object});
    return TW_SEND(tw, heard->object, died, {"killer", tw_get_cause(tw).actor});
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
    TW_LABEL(tw, "remains");
    hurt = tw_declare_message(tw, "hurt", "{victim: object} takes {amount} damage");
    dies = tw_declare_message(tw, "dies", "{victim: object} dies");
    TW_LISTEN(tw, .event = "damage", .filter = "life", .hear = take_damage);
    TW_LISTEN(tw, .event = "heal", .filter = "life", .hear = take_healing);
    TW_LISTEN(tw, .changed = "life.hp", .hear = notice_death);
    TW_LISTEN(tw, .event = "died", .filter = "life !remains", .order = 1000, .hear = take_away);
}
