/* A call of an ability's callback, which can be made again for other targets of the same use. */
#ifndef HOST_TURN_ABILITY_CALL_H
#define HOST_TURN_ABILITY_CALL_H

#include "turn/ability.h"
#include "world/directions.h"

/* It is its own frame's detail. */
typedef struct UseCall {
    Use *use;
    size_t layer;         /* which wrapper is running, from 1; 0 is the ability's own callback */
    const MoveList *list; /* in a check that is asked for a list: that list */
    bool first_only;      /* in `candidates`: the first good target settles the question, */
    bool found;           /* and has come */
    tw_use_fn function;
    tw_use given;
    Frame frame;
} UseCall;

/* Enters the frame, which the caller leaves. */
static ALWAYS_INLINE void call_enter(Engine *engine, UseCall *call, const Use *use,
                                     const Decl *decl, Callback callback, size_t target_count,
                                     void *user) {
    const Schema *params = &use->ability->params;
    const uint8_t *row = world_initial_row(&engine->world, params);
    call->use = (Use *)use;
    call->list = NULL;
    call->first_only = call->found = false;
    call->given = (tw_use){sizeof(tw_use),
                           use->ability->decl.id,
                           user,
                           use->actor,
                           use->item,
                           row,
                           use->targets,
                           target_count,
                           world_size(&engine->world, use->actor),
                           0};
    call->frame.decl = decl;
    call->frame.callback = callback;
    call->frame.rights = callback == IN_USE || callback == IN_REFRESH ? ALL_GAME_RIGHTS : MAY_READ;
    call->frame.schema = params;
    call->frame.row = row;
    call->frame.detail = call;
    frame_enter(engine, &call->frame);
}

/* The outermost wrapper, from `layer` in, that has a say in this check or use; else 0. */
size_t call_find_layer(const World *world, const Use *use, Callback callback, size_t layer);

/* As call_enter, for the check or use of that wrapper, or else the ability's own. The call's
 * function is null if there is none. */
static ALWAYS_INLINE void call_enter_layer(Engine *engine, UseCall *call, const Use *use,
                                           Callback callback, size_t layer) {
    const Ability *ability = use->ability;
    const Decl *decl = &ability->decl;
    void *user = ability->user;
    call->function = callback == IN_CHECK ? ability->check : ability->use;
    call->layer = layer ? call_find_layer(&engine->world, use, callback, layer) : 0;
    if (call->layer) {
        const Wrap *wrap = ability->wraps.items[call->layer - 1];
        call->function = callback == IN_CHECK ? wrap->check : wrap->use;
        decl = &wrap->decl;
        user = wrap->user;
    }
    call_enter(engine, call, use, decl, callback, ability->target_count, user);
}

static inline tw_status call_run(Engine *engine, const UseCall *call) {
    return call->function ? call->function(&engine->abi, &call->given) : TW_OK;
}

#endif
