/* `[cooldown ABILITY] turns = N`: after a use, the actor must let N rounds pass before the next.
 * What INI derives from the ability cools down apart from it, for as long unless it has a section
 * of its own. The question `cooldown` (ability, turns) says how many rounds are left. */
#include <stdlib.h>
#include <turnwise/plugin.h>

TW_PLUGIN("cooldown", "1.0.0", "needs = phases");

/* The rounds that are left of each; negated during the round of the use, which does not count. */
typedef struct {
    tw_list abilities, rounds;
} Cooling;

typedef struct Rule {
    tw_name ability;
    int32_t turns;
    struct Rule *first, *next; /* of all the sections; the first is no section's */
} Rule;

#define COOLING TW_ID(part, "cooling")

static uint32_t place_of(tw_ctx *tw, const Cooling *own, tw_name ability) {
    uint32_t place = 0;
    while (place < own->abilities.count && tw_item(tw, own->abilities, place) != ability)
        place++;
    return place;
}

static tw_value rounds_left(tw_ctx *tw, tw_object actor, tw_name ability) {
    const Cooling *own = tw_get(tw, actor, COOLING);
    uint32_t place = own ? place_of(tw, own, ability) : 0;
    return own && place < own->rounds.count ? llabs(tw_item(tw, own->rounds, place)) : 0;
}

static tw_status check(tw_ctx *tw, const tw_use *use) {
    tw_value left = rounds_left(tw, use->actor, use->ability);
    return left ? tw_refuse(tw, TW_PLURAL(left, "ready in %d turn", "ready in %d turns"), (int)left)
                : tw_inner(tw);
}

static tw_status use_and_cool(tw_ctx *tw, const tw_use *use) {
    const Rule *rule = use->user;
    for (const Rule *each = rule->first->next; each; each = each->next)
        rule = each->ability == use->ability ? each : rule;
    tw_status status = tw_inner(tw);
    Cooling *own = status == TW_OK && rule->turns && !rounds_left(tw, use->actor, use->ability)
                       ? tw_add(tw, use->actor, COOLING)
                       : NULL;
    if (own) {
        own->abilities = tw_push(tw, own->abilities, use->ability);
        own->rounds = tw_push(tw, own->rounds, -rule->turns);
    }
    return status;
}

static tw_status cool(tw_ctx *tw, const tw_process *process) {
    Cooling *own = tw_edit(tw, process->object, COOLING);
    const Cooling old = *own;
    *own = (Cooling){0};
    for (uint32_t i = 0; i < old.abilities.count && i < old.rounds.count; i++) {
        tw_value left = tw_item(tw, old.rounds, i);
        left = left < 0 ? -left : left - 1;
        if (left > 0) {
            own->abilities = tw_push(tw, own->abilities, tw_item(tw, old.abilities, i));
            own->rounds = tw_push(tw, own->rounds, left);
        }
    }
    if (!own->abilities.count)
        tw_remove(tw, process->object, COOLING);
    return TW_OK;
}

static tw_status answer(tw_ctx *tw, const tw_heard *heard) {
    tw_amend(tw, "turns", rounds_left(tw, heard->object, (tw_name)tw_get_arg(tw, "ability")));
    return TW_OK;
}

static tw_status read_section(tw_ctx *tw, const tw_section *section) {
    Rule *first = section->user;
    Rule *rule = tw_keep(tw, sizeof *rule);
    *rule = (Rule){tw_need(tw, TW_SPACE_ABILITY, section->name), 0, first, first->next};
    first->next = rule;
    TW_WRAP(tw, .ability = section->name, .check = check, .use = use_and_cool, .user = rule);
    for (uint32_t i = 0; i < section->entry_count; i++) {
        const tw_entry *entry = tw_section_entry(tw, i);
        if (strcmp(entry->key, "turns") != 0)
            tw_fail(tw, "this section has no key '%s'; it takes turns", entry->key);
        else
            rule->turns = (int32_t)tw_section_value(tw, i, "int 0..1000000");
    }
    return TW_OK;
}

void tw_setup(tw_ctx *tw) {
    TW_PART(tw, "cooling", Cooling, TW_FIELD_AS(Cooling, abilities, "list of name"),
            TW_FIELD_AS(Cooling, rounds, "list of int"));
    TW_SECTION(tw, .name = "cooldown", .read = read_section, .user = tw_keep(tw, sizeof(Rule)));
    TW_PROCESSOR(tw, .name = "cool", .phase = "upkeep", .filter = "cooling", .each = cool);
    TW_EVENT(tw, .name = "cooldown", .flags = TW_QUESTION, .fields = "ability: name, turns: int");
    TW_LISTEN(tw, .event = "cooldown", .filter = "cooling", .hear = answer);
}
