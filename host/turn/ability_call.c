/* Calling an ability's callbacks, through its wrappers. */
#include "turn/ability_call.h"

#include "turn/run.h"

const Use no_use;

size_t call_find_layer(const World *world, const Use *use, Callback callback, size_t layer) {
    for (; layer; layer--) {
        const Wrap *wrap = use->ability->wraps.items[layer - 1];
        if ((callback == IN_CHECK ? wrap->check : wrap->use) &&
            filter_matches(world, wrap->actor, use->actor, use->actor))
            break;
    }
    return layer;
}

static ALWAYS_INLINE tw_status call_layers(Engine *engine, const Use *use, Callback callback,
                                           size_t layer) {
    UseCall call;
    call_enter_layer(engine, &call, use, callback, layer);
    return frame_leave(engine, &call.frame, call_run(engine, &call));
}

tw_status ability_call_inner(Engine *engine) {
    Callback callback = engine->frame->callback;
    const UseCall *outer =
        callback == IN_CHECK || callback == IN_USE ? engine->frame->detail : NULL;
    if (!outer || !outer->layer)
        return engine_fail(engine, "tw_inner can only be called from a wrapper");
    const Savepoint savepoint = engine_savepoint(engine);
    tw_status status = call_layers(engine, outer->use, callback, outer->layer - 1);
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

tw_status ability_call_refresh(Engine *engine, const Use *use) {
    const Ability *ability = use->ability;
    UseCall call;
    call_enter(engine, &call, use, &ability->decl, IN_REFRESH, 0, ability->user);
    return frame_leave(engine, &call.frame, ability->refresh(&engine->abi, &call.given));
}

tw_status ability_call_look(Engine *engine, const Use *use, tw_use_fn look, void *user) {
    UseCall call;
    call_enter(engine, &call, use, engine->frame->decl, IN_LOOK, use->ability->target_count, user);
    return frame_leave(engine, &call.frame, look(&engine->abi, &call.given));
}
