/* Calling an ability through its wrappers: using, queueing, refreshing and trying it. */
#include "turn/ability.h"

#include "turn/cue.h"
#include "turn/run.h"
#include "turn/seat.h"

const Use no_use;

tw_value target_value(tw_type type, const tw_target *target) {
    return type == TW_OBJECT ? target->object
           : type == TW_CELL ? tw_from_cell(target->cell)
                             : target->direction;
}

tw_target target_from_value(tw_type type, tw_value value) {
    return (tw_target){type == TW_OBJECT ? value : 0,
                       type == TW_CELL ? tw_to_cell(value) : TW_NOWHERE,
                       type == TW_DIRECTION ? (tw_direction)value : 0};
}

static inline tw_status call(Engine *engine, const Decl *decl, Callback callback, Layer *layer,
                             size_t target_count, tw_use_fn function, void *user) {
    const Use *use = layer->use;
    const Schema *params = &use->ability->params;
    const tw_use given = {sizeof given, use->ability->decl.id, user,         use->actor,
                          use->item,    params->initial,       use->targets, target_count};
    bool writes = callback == IN_USE || callback == IN_REFRESH;
    Frame frame = {.decl = decl,
                   .callback = callback,
                   .rights = writes ? ALL_GAME_RIGHTS : MAY_READ,
                   .schema = params,
                   .row = params->initial,
                   .detail = layer};
    frame_enter(engine, &frame);
    return frame_leave(engine, &frame, function(&engine->abi, &given));
}

/* Runs the outermost layer, from `number` in, that has this callback. */
static tw_status call_layers(Engine *engine, const Use *use, Callback callback, size_t number) {
    const Ability *ability = use->ability;
    for (Layer layer = {use, number, NULL}; layer.number; layer.number--) {
        const Wrap *wrap = ability->wraps.items[layer.number - 1];
        tw_use_fn function = callback == IN_CHECK ? wrap->check : wrap->use;
        if (function && filter_matches(&engine->world, wrap->actor, use->actor, use->actor))
            return call(engine, &wrap->decl, callback, &layer, ability->target_count, function,
                        wrap->user);
    }
    tw_use_fn function = callback == IN_CHECK ? ability->check : ability->use;
    return function ? call(engine, &ability->decl, callback, &(Layer){use, 0, NULL},
                           ability->target_count, function, ability->user)
                    : TW_OK;
}

tw_status ability_call_inner(Engine *engine) {
    Callback callback = engine->frame->callback;
    const Layer *layer = callback == IN_CHECK || callback == IN_USE ? engine->frame->detail : NULL;
    if (!layer || !layer->number)
        return engine_fail(engine, "tw_inner can only be called from a wrapper");
    const Savepoint savepoint = engine_savepoint(engine);
    tw_status status = call_layers(engine, layer->use, callback, layer->number - 1);
    if (status == TW_REFUSED)
        engine_restore(engine, &savepoint);
    return status;
}

tw_status ability_call(Engine *engine, const Use *use, Callback callback) {
    if (engine->reason.count && !engine->failed)
        text_cut(&engine->reason, 0);
    tw_status status = call_layers(engine, use, callback, use->ability->wraps.count);
    if (status == TW_REFUSED && !engine->quiet && !engine->reason.count)
        return engine_refuse_for(engine, use->actor, "cannot %s now", use->ability->decl.name);
    return status;
}

void ability_call_candidates(Engine *engine, const Use *use, size_t chosen, Intake *intake) {
    const Ability *ability = use->ability;
    call(engine, &ability->decl, IN_CANDIDATES, &(Layer){use, 0, intake}, chosen,
         ability->candidates, ability->user);
}

static tw_status call_as_cause(Engine *engine, const Use *use, Callback callback) {
    const Ability *ability = use->ability;
    const Action *outer = engine->action;
    const Action cause = {.actor = use->actor, .item = use->item, .ability = ability->decl.id};
    const Event *used = engine_rules(engine)->used;
    engine->action = &cause;
    if (used->shown && callback == IN_USE)
        cue_use(engine, use);
    tw_status status = callback == IN_USE
                           ? ability_call(engine, use, IN_USE)
                           : call(engine, &ability->decl, IN_REFRESH, &(Layer){use, 0, NULL}, 0,
                                  ability->refresh, ability->user);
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

/* Outside any action, a check is asked what a seat could give. */
static bool is_paid_by_seat(const Engine *engine) {
    const Action *action = engine->action;
    return action == &engine->no_action ||
           (action->op == ACT_USE && action->extra == engine_rules(engine)->by_seat);
}

tw_status ability_redirect(Engine *engine, Use *use) {
    const Use *running = ((const Layer *)engine->frame->detail)->use;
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
    for (size_t i = 0; i < ability->target_count; i++)
        field_store(&ability->target_schema.fields.items[i], row, 0,
                    target_value(ability->targets[i].type, &use->targets[i]));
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
    return ability_use(engine, &use, action->extra);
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

/* The running action's queue and yields are set aside, so that only the use's own run. */
tw_status ability_try(Engine *engine, Use *use, tw_use_fn look, void *user) {
    if (!engine_descend(engine))
        return TW_FAILED;
    const Queue queue = engine->queue;
    const Actions yielded = engine->yielded;
    const Actions urgent = engine->urgent;
    Record *record = engine->record;
    size_t journal = engine->world.journal.count;
    size_t freed = engine->world.freed.count;
    bool observed = engine->world.observed;
    int64_t budget = engine->budget;
    engine->queue = (Queue){0};
    engine->yielded = engine->urgent = (Actions){0};
    engine->record = NULL;
    engine->world.observed = false;
    engine->budget = engine_rules(engine)->budget;

    tw_status status = ability_check(engine, use);
    if (status == TW_OK)
        status = ability_queue_use(engine, TW_APPEND, use, (tw_trigger){0}, 0);
    if (status == TW_OK)
        status = engine_step(engine);
    if (status == TW_OK)
        status = engine_run(engine);
    if (status == TW_OK && look)
        status = call(engine, engine->frame->decl, IN_LOOK, &(Layer){use, 0, NULL},
                      use->ability->target_count, look, user);

    world_rollback(&engine->world, journal);
    queue_free(&engine->queue);
    free(engine->yielded.items);
    free(engine->urgent.items);
    engine->queue = queue;
    engine->yielded = yielded;
    engine->urgent = urgent;
    engine->record = record;
    engine->world.freed.count = freed;
    engine->world.observed = observed;
    engine->budget = budget;
    engine->depth--;
    return status;
}
