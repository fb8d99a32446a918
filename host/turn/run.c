#include "turn/run.h"

#include "turn/ability.h"
#include "turn/event.h"
#include "turn/processor.h"
#include "turn/seat.h"
#include "world/journal.h"

Transaction engine_begin(Engine *engine, Record *record) {
    Transaction transaction = {
        engine->world.journal.count, engine->sealed, queue_mark(&engine->queue),
        engine->world_hash,          engine->record, engine->budget};
    engine->sealed = engine->world.journal.count;
    engine->record = record;
    engine->budget = engine_rules(engine)->budget;
    engine->failed = false;
    engine->step = 0;
    text_cut(&engine->reason, 0);
    return transaction;
}

void engine_rollback(Engine *engine, const Transaction *transaction) {
    world_rollback(&engine->world, transaction->journal);
    queue_rollback(&engine->queue, &transaction->queue);
    engine->yielded.count = engine->urgent.count = 0;
    engine->world.observed = false;
    engine->world.freed.count = 0;
    engine->sealed = transaction->sealed;
    engine->world_hash = transaction->world_hash;
    engine->record = transaction->outer_record;
    engine->budget = transaction->outer_budget;
    engine->failed = false;
}

void engine_seal(Engine *engine) {
    Changes *changes = &engine->record->changes;
    size_t from = changes->count;
    journal_changes(&engine->world, engine->sealed, changes);
    engine->sealed = engine->world.journal.count;
    for (size_t i = from; i < changes->count; i++)
        if (changes->items[i].op < NOTE_STEP)
            engine->world_hash += change_hash(engine->world.catalog, &changes->items[i]);
}

void engine_commit(Engine *engine, const Transaction *transaction) {
    engine_seal(engine);
    queue_commit(&engine->queue, engine->world.catalog, &transaction->queue,
                 &engine->record->queue);
    world_forget(&engine->world);
    world_settle(&engine->world);
    engine->world.observed = false;
    engine->sealed = 0;
    engine->record = NULL;
}

uint64_t engine_hash(const Engine *engine) {
    const Queue *queue = &engine->queue;
    return engine->world_hash +
           (engine->record ? queue_hash(queue, engine->world.catalog) : queue->hash);
}

void engine_restore(Engine *engine, const Savepoint *savepoint) {
    world_rollback(&engine->world, savepoint->journal);
    engine->queue.tail = savepoint->tail;
    engine->yielded.count = savepoint->yielded;
    engine->urgent.count = savepoint->urgent;
}

static void move_to_front(Queue *queue, Actions *held) {
    while (held->count)
        *queue_push_front(queue) = held->items[--held->count];
}

/* `freed_from` is 0 unless this is within a try, whose caller may hold pointers to rows. */
static tw_status finish_slowly(Engine *engine, tw_status status, const Savepoint *savepoint,
                               size_t freed_from) {
    if (status == TW_REFUSED)
        engine_restore(engine, savepoint);
    if (status == TW_OK && engine->world.observed)
        status = notify_observers(engine, savepoint->journal);
    if (status == TW_FAILED)
        return status;
    move_to_front(&engine->queue, &engine->yielded);
    move_to_front(&engine->queue, &engine->urgent);
    if (engine->record)
        engine_seal(engine);
    if (engine->depth)
        world_release(&engine->world, freed_from);
    else if (engine->world.unsettled)
        world_settle(&engine->world);
    return status;
}

static inline tw_status run_plain(Engine *engine, const Action *action) {
    const Catalog *catalog = engine->world.catalog;
    const ActionType *type = catalog_get(catalog, TW_SPACE_ACTION, action->type);
    if (UNLIKELY(!type))
        return TW_OK;
    const tw_act act = {sizeof act, action->extra, type->user, action->owner,
                        action_args(catalog->pool, action, type->args.size)};
    Frame frame;
    frame.decl = &type->decl;
    frame.callback = IN_ACTION;
    frame.rights = ALL_GAME_RIGHTS;
    frame.schema = &type->args;
    frame.row = act.args;
    frame_enter(engine, &frame);
    return frame_leave(engine, &frame, type->run(&engine->abi, &act));
}

static tw_status run_host_action(Engine *engine, const Action *action) {
    switch (action->op) {
    case ACT_USE: return ability_run_use(engine, action);
    case ACT_REFRESH: return ability_run_refresh(engine, action);
    case ACT_PHASE: return processor_run_phase(engine, action);
    case ACT_SWEEP:
    case ACT_PROCESS: return processor_run(engine, action);
    default: return seat_run_turn_order(engine, action);
    }
}

static inline bool has_work(Engine *engine) {
    Queue *queue = &engine->queue;
    for (; queue_count(queue); queue_pop(queue))
        if (LIKELY(!action_is_dropped(&engine->world, queue_at(queue, 0))))
            return queue_at(queue, 0)->op != ACT_CHOICE;
    return false;
}

/* Leaves `engine->action` at `action`, for the caller to put back. */
__attribute__((always_inline)) static inline tw_status step(Engine *engine, Action *action) {
    *action = *queue_pop(&engine->queue);
    if (engine->record)
        engine_enter_step(engine, action);
    const Savepoint savepoint = {engine->world.journal.count, engine->queue.tail, 0, 0};
    size_t freed = engine->world.freed.count;
    engine->pulse->beats += !engine->depth;
    tw_status status = LIKELY(action->op == ACT_PLAIN) ? run_plain(engine, action)
                                                       : run_host_action(engine, action);
    bool more = engine->world.observed | engine->world.unsettled | (engine->record != NULL) |
                (engine->yielded.count != 0) | (engine->urgent.count != 0);
    return status != TW_OK || more ? finish_slowly(engine, status, &savepoint, freed) : status;
}

bool engine_has_work(Engine *engine) { return has_work(engine); }

tw_status engine_step(Engine *engine) {
    const Action *outer = engine->action;
    Action action;
    engine->action = &action;
    tw_status status = step(engine, &action);
    engine->action = outer;
    return status;
}

tw_status engine_run(Engine *engine) {
    const Action *outer = engine->action;
    Action action;
    engine->action = &action;
    tw_status status = engine_status(engine);
    while (status != TW_FAILED && has_work(engine))
        status = step(engine, &action);
    engine->action = outer;
    return engine_status(engine);
}

tw_status engine_perform(Engine *engine, tw_status (*body)(Engine *engine, void *data),
                         void *data) {
    engine_enter_step(engine, &(const Action){.op = STEP_COMMAND});
    const Savepoint savepoint = engine_savepoint(engine);
    Frame frame = {.rights = ALL_GAME_RIGHTS};
    frame_enter(engine, &frame);
    return finish_slowly(engine, frame_leave(engine, &frame, body(engine, data)), &savepoint, 0);
}
