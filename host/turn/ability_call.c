/* Calling an ability's callbacks, through its wrappers. */
#include "turn/ability.h"
#include "turn/run.h"

const Use no_use;

static inline tw_status call(Engine *engine, const Decl *decl, Callback callback, WrapLayer *layer,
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
    for (WrapLayer layer = {use, number, NULL}; layer.number; layer.number--) {
        const Wrap *wrap = ability->wraps.items[layer.number - 1];
        tw_use_fn function = callback == IN_CHECK ? wrap->check : wrap->use;
        if (function && filter_matches(&engine->world, wrap->actor, use->actor, use->actor))
            return call(engine, &wrap->decl, callback, &layer, ability->target_count, function,
                        wrap->user);
    }
    tw_use_fn function = callback == IN_CHECK ? ability->check : ability->use;
    return function ? call(engine, &ability->decl, callback, &(WrapLayer){use, 0, NULL},
                           ability->target_count, function, ability->user)
                    : TW_OK;
}

tw_status ability_call_inner(Engine *engine) {
    Callback callback = engine->frame->callback;
    const WrapLayer *layer =
        callback == IN_CHECK || callback == IN_USE ? engine->frame->detail : NULL;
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

void ability_call_candidates(Engine *engine, const Use *use, size_t chosen, CandidateSink *sink) {
    const Ability *ability = use->ability;
    call(engine, &ability->decl, IN_CANDIDATES, &(WrapLayer){use, 0, sink}, chosen,
         ability->candidates, ability->user);
}

tw_status ability_call_refresh(Engine *engine, const Use *use) {
    const Ability *ability = use->ability;
    return call(engine, &ability->decl, IN_REFRESH, &(WrapLayer){use, 0, NULL}, 0, ability->refresh,
                ability->user);
}

tw_status ability_call_look(Engine *engine, const Use *use, tw_use_fn look, void *user) {
    return call(engine, engine->frame->decl, IN_LOOK, &(WrapLayer){use, 0, NULL},
                use->ability->target_count, look, user);
}
