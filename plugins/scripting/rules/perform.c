/* Firing a rule: testing its conditions, then performing its effects in order. */
#include "machine.h"
#include "run.h"
#include "timer.h"

enum { FEW_ARGUMENTS = 8 };

/* Puts them in `few` if they fit. */
static tw_arg *evaluate_arguments(Run *run, const Effect *effect, tw_arg few[FEW_ARGUMENTS]) {
    tw_arg *args = effect->argument_count <= FEW_ARGUMENTS
                       ? few
                       : tw_scratch(run->tw, effect->argument_count * sizeof *args);
    size_t count = 0;
    for (const Argument *argument = effect->arguments; argument; argument = argument->next)
        args[count++] = (tw_arg){argument->name, evaluate(run, argument->value)};
    return args;
}

static tw_status set_field(Run *run, const Effect *effect, tw_object object, tw_value value) {
    if (effect->part.id && !tw_has(run->tw, object, effect->part))
        return TW_OK;
    tw_status status = tw_write(run->tw, object, (tw_field){effect->id}, value);
    /* Passing the refusal on would veto the event, which the rule did not ask for. */
    if (status == TW_REFUSED)
        run_fail(run, "the object cannot take that value",
                 "give a cell on the map, a holder that exists, a seat or an unused name");
    return status;
}

static tw_status teach(Run *run, const Effect *effect, tw_object pupil, tw_name ability) {
    tw_ctx *tw = run->tw;
    if (!tw_declared(tw, TW_SPACE_ABILITY, tw_text(tw, ability))) {
        run_fail(run, "there is no such ability to teach", "check the name that it is given");
        return TW_FAILED;
    }
    if (!tw_has(tw, pupil, effect->part))
        tw_add(tw, pupil, effect->part);
    const tw_list known = tw_to_list(tw_read(tw, pupil, (tw_field){effect->id}));
    for (uint32_t i = 0; i < known.count; i++)
        if (tw_item(tw, known, i) == ability)
            return TW_OK;
    return tw_write(tw, pupil, (tw_field){effect->id}, tw_from_list(tw_push(tw, known, ability)));
}

static tw_status apply(Run *run, const Effect *effect, tw_object object, tw_value value,
                       tw_arg *args) {
    tw_ctx *tw = run->tw;
    size_t count = effect->argument_count;
    switch (effect->verb) {
    case DO_SET: return set_field(run, effect, object, value);
    case DO_SEND:
        /* A blow that is vetoed has still been struck. */
        return tw_send(tw, object, (tw_event){effect->id}, args, count) == TW_FAILED ? TW_FAILED
                                                                                     : TW_OK;
    case DO_AMEND: tw_amend(tw, effect->word, value); break;
    case DO_VETO:
        return effect->word ? tw_refuse(tw, "%s", effect->word)
                            : tw_refuse_technically(tw, effect->bare_veto);
    case DO_SAY: tw_say(tw, 0, (tw_message){effect->id}, args, count); break;
    case DO_SPAWN:
        return tw->world->spawn(tw, effect->id, tw_to_cell(value), args, count) ? TW_OK : TW_FAILED;
    case DO_DELETE: tw_delete(tw, object); break;
    case DO_ADD:
        if (!effect->part.id)
            tw_add(tw, object, (tw_part){effect->id});
        else if (!tw_has(tw, object, effect->part))
            timer_add(tw, object, effect->part);
        break;
    case DO_REMOVE:
    case DO_STOP: tw_remove(tw, object, (tw_part){effect->id}); break;
    case DO_RAISE: tw_raise(tw, object, (tw_trigger){effect->id}); break;
    case DO_LOWER: tw_lower(tw, object, (tw_trigger){effect->id}); break;
    case DO_START:
        if (!timer_start(tw, object, (tw_part){effect->id}, value))
            run_fail(run, "a timer cannot run that many turns", "give from 1 to 1000000000");
        break;
    case DO_GO: return machine_go(tw, object, effect->part, effect->id);
    case DO_TEACH: return teach(run, effect, object, (tw_name)value);
    case DO_SHARE_WIN:
        if (value)
            tw_share_win(tw, (tw_name)value);
        break;
    case DO_WIN:
    case DO_END: tw_end_game(tw, (tw_name)value); break;
    }
    return TW_OK;
}

static tw_status perform(Run *run, const Effect *effect) {
    if (effect->condition && !evaluate(run, effect->condition))
        return TW_OK;
    tw_object object = effect->object ? evaluate(run, effect->object) : TW_GAME;
    if (effect->object && !tw_alive(run->tw, object))
        return TW_OK;
    tw_value value = effect->value ? evaluate(run, effect->value) : 0;
    tw_arg few[FEW_ARGUMENTS];
    tw_arg *args = evaluate_arguments(run, effect, few);
    return run->failed ? TW_FAILED : apply(run, effect, object, value, args);
}

static tw_status perform_for_each(Run *run, const Effect *effect) {
    tw_objects all = effect->around ? evaluate_near(run, effect->around)
                                    : tw_find(run->tw, effect->each, run->self);
    tw_status status = TW_OK;
    for (size_t i = 0; i < all.count && status == TW_OK && !run->failed; i++) {
        run->it = all.items[i];
        if (tw_alive(run->tw, run->it))
            status = perform(run, effect);
    }
    return status;
}

static tw_status perform_all(Run *run, const Rule *rule) {
    tw_status status = TW_OK;
    for (size_t i = 0; i < rule->dos.count && status == TW_OK && !run->failed; i++) {
        const Effect *effect = &rule->effects[i];
        run->line = effect->text;
        status = effect->each.id ? perform_for_each(run, effect) : perform(run, effect);
    }
    return run->failed ? TW_FAILED : status;
}

static bool in_state(const Run *run, const Rule *rule) {
    return !rule->state || machine_state(run->tw, run->self, rule->machine) == rule->state;
}

/* The first condition that does not hold, or null. */
static inline const Condition *unmet(Run *run, const Rule *rule) {
    for (size_t i = 0; i < rule->ifs.count; i++) {
        run->line = rule->conditions[i].text;
        if (!evaluate(run, rule->conditions[i].test) || run->failed)
            return &rule->conditions[i];
    }
    return NULL;
}

/* Makes the rule's `actor` the cause of what it does. */
static void take_over_cause(Run *run, const Rule *rule) {
    const tw_object own_item = run->item;
    run->line = rule->actor_line.text;
    const tw_object actor = evaluate(run, rule->actor);
    if (!actor || actor == run_with_cause(run)->actor)
        return;
    tw_set_cause(run->tw, TW_DESC(tw_cause, .actor = actor));
    run->item = own_item;
    run->knows_cause = false;
}

static inline tw_status fire(tw_ctx *tw, const Rule *rule, tw_object self, tw_object item) {
    Run run = {.tw = tw, .self = self, .item = item};
    if (rule->actor)
        take_over_cause(&run, rule);
    if (!in_state(&run, rule) || unmet(&run, rule))
        return run.failed ? TW_FAILED : TW_OK;
    run_with_cause(&run);
    run_with_here(&run);
    return perform_all(&run, rule);
}

tw_status rule_hear(tw_ctx *tw, const tw_heard *heard) {
    const Rule *rule = heard->user;
    if (rule->edge && tw_get_arg(tw, rule->edge) != rule->edge_state)
        return TW_OK;
    return fire(tw, rule, heard->object, heard->item);
}

tw_status rule_process(tw_ctx *tw, const tw_process *process) {
    const Rule *rule = process->user;
    if (rule->timer_count && !timers_enter_rule(tw, rule, process->object))
        return TW_OK;
    if (!rule->carried.id)
        return fire(tw, rule, process->object, 0);
    tw_objects items = tw_find(tw, rule->carried, process->object);
    tw_status status = TW_OK;
    for (size_t i = 0; i < items.count && status == TW_OK; i++)
        if (tw_matches(tw, items.items[i], rule->carried, process->object))
            status = fire(tw, rule, process->object, items.items[i]);
    return status;
}

/* A check runs before the use has become the cause, so the cause is taken from the use. */
static Run begin_use(tw_ctx *tw, const tw_use *use) {
    return (Run){.tw = tw,
                 .self = use->actor,
                 .actor = use->actor,
                 .item = use->item,
                 .ability = use->ability,
                 .targets = use->targets,
                 .knows_cause = true};
}

/* A rule that wraps an ability leaves alone the actors that are not in its state. */
static bool stands_aside(const Run *run, const Rule *rule) {
    return rule->wraps && !in_state(run, rule);
}

static tw_status refuse_for_lack(tw_ctx *tw, const Rule *rule, const char *sort,
                                 const char *source) {
    char reason[512];
    snprintf(reason, sizeof reason, "%s needs %s%s", rule->name, sort, source);
    return tw_refuse_technically(tw, reason);
}

tw_status rule_check(tw_ctx *tw, const tw_use *use) {
    const Rule *rule = use->user;
    Run run = begin_use(tw, use);
    if (stands_aside(&run, rule))
        return tw_inner(tw);
    if (!in_state(&run, rule))
        return refuse_for_lack(tw, rule, "the state ", rule->in.text);
    const Condition *condition = unmet(&run, rule);
    if (!condition || run.failed)
        return run.failed ? TW_FAILED : rule->wraps ? tw_inner(tw) : TW_OK;
    return condition->reason ? tw_refuse(tw, "%s", condition->reason)
                             : refuse_for_lack(tw, rule, "", condition->text);
}

tw_status rule_use(tw_ctx *tw, const tw_use *use) {
    const Rule *rule = use->user;
    Run run = begin_use(tw, use);
    run_with_here(&run);
    const bool aside = stands_aside(&run, rule);
    const tw_status status = rule->wraps ? tw_inner(tw) : TW_OK;
    return status == TW_OK && !aside ? perform_all(&run, rule) : status;
}
