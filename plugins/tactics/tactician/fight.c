#include "fight.h"

#include <life/life.h>
#include <sight/sight.h>

/* In hundredths of a hit point. A wound counts for more the greater its share of what the victim
 * has left, so that a squad finishes one enemy before it starts on the next. */
enum { PER_POINT = 100, FOR_WHOLE_LIFE = 300, FOR_KILL = 300, THREAT_PERCENT = 70 };

typedef struct {
    int32_t percent;
} Prize;

void fight_declare(tw_ctx *tw) {
    TW_PART(tw, "prize", Prize, TW_FIELD_AS(Prize, percent, "int 0..10000 = 200"));
}

static tw_value threat_to(tw_ctx *tw, tw_object object) {
    const tw_event threat = TW_OPTIONAL_ID(tw, event, "threat");
    return threat.id ? tw_ask(tw, object, threat, "amount", 0) : 0;
}

static bool is_seen(tw_ctx *tw, tw_object self, tw_objects squad, tw_object enemy) {
    const sight_table *sight = sight_if_loaded(tw);
    bool seen = !sight || sight->sees(tw, self, enemy);
    for (size_t i = 0; !seen && i < squad.count; i++)
        seen = !life_is_dead(tw, squad.items[i]) && sight->sees(tw, squad.items[i], enemy);
    return seen;
}

static void add_fighter(tw_ctx *tw, Fight *fight, tw_object object, int32_t sign) {
    const Prize *own = tw_get(tw, object, TW_ID(part, "prize"));
    if (!life_is_dead(tw, object))
        fight->fighters[fight->count++] =
            (Fighter){object, tw_read(tw, object, TW_ID(field, "damageable.hit_points")),
                      threat_to(tw, object), sign * (own ? own->percent : 100)};
}

Fight fight_of(tw_ctx *tw, tw_object self, int32_t range) {
    const tw_objects others =
        tw_find_around(tw, self, range, TW_ID(filter, "damageable hostile"), self);
    const tw_objects squad =
        tw_find_around(tw, self, range, TW_ID(filter, "damageable allied"), self);
    Fight fight = {self, tw_scratch(tw, (others.count + squad.count) * sizeof(Fighter)), 0, 0};
    for (size_t i = 0; i < others.count; i++)
        if (is_seen(tw, self, squad, others.items[i]))
            add_fighter(tw, &fight, others.items[i], 1);
    fight.enemies = fight.count;
    for (size_t i = 0; i < squad.count; i++)
        add_fighter(tw, &fight, squad.items[i], -1);
    return fight;
}

/* Negative for healing. */
static tw_value harm_of(tw_value wound, tw_value left) {
    wound = wound < left ? wound : left;
    return wound * PER_POINT + wound * FOR_WHOLE_LIFE / left + (wound == left) * (tw_value)FOR_KILL;
}

tw_value fight_gain(tw_ctx *tw, const Fight *fight) {
    tw_value gain = 0;
    for (const Fighter *each = fight->fighters; each < fight->fighters + fight->count; each++) {
        const tw_value left = tw_read(tw, each->object, TW_ID(field, "damageable.hit_points"));
        tw_value harm = harm_of(each->hit_points - left, each->hit_points);
        harm -= harm_of(each->threat, each->hit_points) * THREAT_PERCENT / 100;
        if (left > 0)
            harm += harm_of(threat_to(tw, each->object), left) * THREAT_PERCENT / 100;
        gain += harm * each->worth / 100;
    }
    return gain;
}

tw_value fight_cover(tw_ctx *tw, const Fight *fight) {
    const tw_event defence = TW_OPTIONAL_ID(tw, event, "defence");
    tw_value sum = 0;
    for (size_t i = 0; defence.id && i < fight->enemies; i++) {
        tw_arg answer[] = {{"percent", 0}, {"by", fight->fighters[i].object}};
        if (tw_send(tw, fight->self, defence, answer, 2) == TW_OK)
            sum += answer[0].value;
    }
    return fight->enemies ? sum / (tw_value)fight->enemies : 0;
}
