/* Using, queueing, redirecting and refreshing an ability. */
#include "turn/ability.h"

#include "turn/ability_call.h"
#include "turn/cue.h"
#include "turn/run.h"
#include "turn/sealed.h"
#include "turn/seat.h"

static tw_status call_as_cause(Engine *engine, const Use *use, Callback callback) {
    const Ability *ability = use->ability;
    const Action *outer = engine->action;
    const Action cause = {.actor = use->actor, .item = use->item, .ability = ability->decl.id};
    const Event *used = engine_rules(engine)->used;
    engine->action = &cause;
    if (used->shown && callback == IN_USE)
        cue_use(engine, use);
    tw_status status =
        callback == IN_USE ? ability_call(engine, use, IN_USE) : ability_call_refresh(engine, use);
    if (status == TW_OK && callback == IN_USE && used->listeners.count)
        status = event_send_args(engine, used, use->actor, TW_ARGS({"ability", ability->decl.id}));
    engine->action = outer;
    return status;
}

/* Gives what the use came to cost. */
static tw_status call_undoably(Engine *engine, const Use *use, Callback callback, int32_t *cost) {
    if (!engine_descend(engine))
        return TW_FAILED;
    const Savepoint savepoint = engine_savepoint(engine);
    const int32_t outer_cost = engine->use_cost;
    engine->use_cost = use->ability->cost;
    tw_status status = call_as_cause(engine, use, callback);
    *cost = engine->use_cost;
    engine->use_cost = outer_cost;
    if (status == TW_REFUSED)
        engine_restore(engine, &savepoint);
    engine->depth--;
    return status;
}

static tw_status check_and_use(Engine *engine, Use *use, int32_t *cost) {
    tw_status status = ability_check(engine, use);
    return status == TW_OK ? call_undoably(engine, use, IN_USE, cost) : status;
}

tw_status ability_use(Engine *engine, Use *use, tw_name chooser) {
    int32_t cost = 0;
    const tw_status status = check_and_use(engine, use, &cost);
    return status == TW_OK && chooser ? turn_charge(engine, use, chooser, cost) : status;
}

/* The list has asked every check but that of an ability whose candidates it trusts. */
tw_status ability_use_listed(Engine *engine, const Use *use) {
    int32_t cost = 0;
    tw_status status = TW_OK;
    if (use->ability->trusted)
        status = ability_call(engine, use, IN_CHECK);
    if (status == TW_OK)
        status = call_undoably(engine, use, IN_USE, &cost);
    return status == TW_OK && cost != use->ability->cost
               ? turn_charge(engine, use, engine_rules(engine)->by_seat, cost)
               : status;
}

/* Outside any action, a check is asked what a seat could give. */
static bool is_paid_by_seat(const Engine *engine) {
    const Action *action = engine->action;
    return action == &engine->no_action ||
           (action->op == ACT_USE && (action->extra == engine_rules(engine)->by_seat ||
                                      action->extra == engine_rules(engine)->by_sealing));
}

tw_status ability_redirect(Engine *engine, Use *use) {
    const Use *running = ((const UseCall *)engine->frame->detail)->use;
    const bool same_payer = use->actor == running->actor;
    if (engine->frame->callback == IN_CHECK) {
        const tw_status status = ability_check(engine, use);
        const bool dearer = same_payer && use->ability->cost > running->ability->cost;
        return status == TW_OK && dearer && is_paid_by_seat(engine) ? seat_can_pay(engine, use)
                                                                    : status;
    }
    int32_t cost = 0;
    const tw_status status = engine_spend(engine) ? check_and_use(engine, use, &cost) : TW_FAILED;
    if (status == TW_OK && same_payer)
        engine->use_cost = GREATER(engine->use_cost, cost);
    return status;
}

tw_status ability_queue_use(Engine *engine, tw_when when, const Use *use, tw_trigger trigger,
                            tw_name chooser) {
    const Ability *ability = use->ability;
    Action *action =
        engine_queue_unless(engine, when, ACT_USE, ability->decl.id, use->actor, trigger);
    if (!action)
        return engine_status(engine);
    action->actor = use->actor;
    action->item = use->item;
    action->ability = ability->decl.id;
    action->extra = chooser;
    tw_value row[2 * TW_MAX_TARGETS] = {0};
    for (size_t i = 0; i < ability->target_count; i++) {
        const Field *field = &ability->target_schema.fields.items[i];
        const tw_value value = target_value(field->type, &use->targets[i]);
        /* A value that is no name cannot be hashed; as none, it is refused when the use runs. */
        if (field->type != TW_NAME || field_holds(engine_pool(engine), field, value))
            field_store(field, row, 0, value);
    }
    action_set_args(engine_pool(engine), action, row, ability->target_schema.size);
    return TW_OK;
}

tw_status ability_run_use(Engine *engine, const Action *action) {
    const Ability *ability = catalog_get(engine->world.catalog, TW_SPACE_ABILITY, action->type);
    if (!ability)
        return TW_OK;
    const void *row = action_args(engine_pool(engine), action, ability->target_schema.size);
    Use use = no_use;
    use.ability = ability;
    use.actor = action->owner;
    use.item = action->item;
    for (size_t i = 0; i < ability->target_count; i++)
        use.targets[i] = target_from_value(
            ability->targets[i].type, field_load(&ability->target_schema.fields.items[i], row, 0));
    return action->extra == engine_rules(engine)->by_sealing
               ? sealed_run_use(engine, &use)
               : ability_use(engine, &use, action->extra);
}

static bool refresh_one(Engine *engine, const Use *use, void *data) {
    const Action *action = data;
    const Ability *ability = use->ability;
    if (ability->refresh && (!action->type || action->type == ability->decl.id) &&
        filter_matches(&engine->world, ability->actor, use->actor, use->actor))
        call_undoably(engine, use, IN_REFRESH, &(int32_t){0});
    return !engine->failed;
}

tw_status ability_run_refresh(Engine *engine, const Action *action) {
    Action own = *action;
    ability_each_held(engine, action->owner, refresh_one, &own);
    return engine_status(engine);
}
