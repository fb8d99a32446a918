/* tw_cancel: dropping the waiting actions of an object that is not deleted. */
#include "turn/run.h"

/* How much had been queued when the request was made. What came later is spared. */
typedef struct CancelArgs {
    size_t yielded, waiting;
} CancelArgs;

void cancel_request(Engine *engine, tw_object owner) {
    const CancelArgs args = {engine->yielded.count, queue_count(&engine->queue)};
    Action *request = engine_queue(engine, TW_URGENT, ACT_CANCEL, 0, owner);
    if (request)
        action_set_args(engine_pool(engine), request, &args, sizeof args);
}

/* Takes the owner away from those of its actions that are not passive, so that they are dropped as
 * a deleted object's are. A choice and the action that takes its answer go together. */
static void clear_owner(const Catalog *catalog, Action *actions, size_t count, tw_object owner) {
    for (size_t i = 0; i < count; i++) {
        const ActionType *type = actions[i].op == ACT_PLAIN
                                     ? catalog_get(catalog, TW_SPACE_ACTION, actions[i].type)
                                     : NULL;
        const bool answers = i && actions[i - 1].op == ACT_CHOICE;
        if (actions[i].owner == owner && (!type || !type->passive || answers))
            actions[i].owner = 0;
    }
}

static void remove_ownerless(Actions *actions) {
    VEC_KEEP(action, *actions, action->owner && action->op != ACT_CANCEL);
}

void cancel_requested(Engine *engine) {
    const Catalog *catalog = engine->world.catalog;
    Queue *queue = &engine->queue;
    Actions front = {0}; /* of the queue, which can be changed only at its ends */
    bool any = false;
    for (size_t i = 0; i < engine->urgent.count; i++) {
        const Action *request = &engine->urgent.items[i];
        if (request->op != ACT_CANCEL || !request->owner)
            continue;
        CancelArgs args;
        memcpy(&args, request->args.bytes, sizeof args);
        size_t end = args.waiting;
        while (end > front.count && queue_at(queue, end - front.count - 1)->owner != request->owner)
            end--;
        while (front.count < end)
            VEC_PUSH(front, *queue_pop(queue));
        clear_owner(catalog, front.items, end, request->owner);
        clear_owner(catalog, engine->yielded.items, args.yielded, request->owner);
        clear_owner(catalog, engine->urgent.items, i, request->owner);
        any = true;
    }
    if (!any)
        return;
    remove_ownerless(&front);
    remove_ownerless(&engine->yielded);
    remove_ownerless(&engine->urgent);
    while (front.count)
        *queue_push_front(queue) = front.items[--front.count];
    VEC_FREE(front);
}
