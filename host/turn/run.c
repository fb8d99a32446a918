#include "turn/run.h"

#include "base/hash.h"
#include "turn/ability.h"
#include "turn/event.h"
#include "turn/processor.h"
#include "turn/seat.h"
#include "turn/vision.h"
#include "world/journal.h"

#include <endian.h>

static void flush_up_to(Engine *engine, JournalReader *reader, size_t end, Changes *changes) {
    const size_t first = changes->count;
    journal_read(reader, end, changes);
    if (changes->count > first)
        engine->world_hash +=
            changes_hash(engine->world.catalog, changes->items + first, changes->count - first);
    engine->flushed = end;
}

void engine_flush(Engine *engine) {
    const Changes *journal = &engine->world.journal;
    /* Many actions leave only the note of their step. */
    if (journal->count == engine->flushed + 1 && journal->items[engine->flushed].op == NOTE_STEP) {
        VEC_PUSH(engine->record->changes, journal->items[engine->flushed]);
        engine->flushed++;
        return;
    }
    JournalReader reader = journal_reader(&engine->world, engine->flushed);
    flush_up_to(engine, &reader, journal->count, &engine->record->changes);
}

void engine_flush_backlog(Engine *engine) {
    if (LIKELY(!engine->unflushed))
        return;
    JournalReader reader = journal_reader(&engine->world, engine->flushed);
    for (; engine->unflushed; engine->unflushed--) {
        Record *record = &engine->backlog.items[engine->backlog.count - engine->unflushed];
        flush_up_to(engine, &reader, record->journal_end, &record->changes);
    }
    world_forget(&engine->world);
    engine->flushed = 0;
}

static inline Transaction begin(Engine *engine, Record *record) {
    Transaction transaction = {
        engine->world.journal.count, engine->flushed, queue_mark(&engine->queue),
        engine->world_hash,          engine->record,  engine->budget};
    if (!engine->unflushed)
        engine->flushed = engine->world.journal.count;
    engine->record = record;
    engine->budget = engine_rules(engine)->budget;
    engine->failed = false;
    engine->step = 0;
    engine->world.sight_is_current = engine->world.memory_is_current = false;
    if (engine->reason.count)
        text_cut(&engine->reason, 0);
    return transaction;
}

Transaction engine_begin(Engine *engine, Record *record) {
    if (UNLIKELY(engine->unflushed))
        engine_flush_backlog(engine);
    return begin(engine, record);
}

Transaction engine_begin_deferred(Engine *engine, Record *record) {
    engine->deferred = true;
    return begin(engine, record);
}

Transaction engine_begin_with_other_dice(Engine *engine, Record *record, uint64_t series,
                                         uint64_t nth) {
    World *world = &engine->world;
    const Transaction transaction = engine_begin(engine, record);
    MatchState *match =
        (void *)world_edit(world, world_column(world, engine_rules(engine)->match), TW_GAME);
    match->seed = hash_pair(series, nth, 0);
    engine->flushed = world->journal.count; /* or the record would hold the true seed */
    return transaction;
}

void engine_rollback(Engine *engine, const Transaction *transaction) {
    world_rollback(&engine->world, transaction->journal);
    queue_rollback(&engine->queue, &transaction->queue);
    engine->yielded.count = engine->urgent.count = 0;
    engine->world.observed = false;
    engine->world.sight_is_current = engine->world.memory_is_current = false;
    engine->world.freed.count = 0;
    engine->flushed = transaction->flushed;
    engine->world_hash = transaction->world_hash;
    engine->record = transaction->outer_record;
    engine->budget = transaction->outer_budget;
    engine->failed = engine->deferred = false;
}

void engine_commit(Engine *engine, const Transaction *transaction) {
    World *world = &engine->world;
    Record *record = engine->record;
    queue_commit(&engine->queue, world->catalog, &transaction->queue, &record->queue);
    if (engine->deferred) {
        record->journal_end = world->journal.count;
        VEC_PUSH(engine->backlog, record_take(record));
        engine->unflushed++;
    } else {
        engine_flush(engine);
        engine->flushed = 0;
        if (!engine->holds)
            world_forget(world);
    }
    world_settle(world);
    world->observed = engine->deferred = false;
    engine->record = NULL;
}

Hold engine_hold(Engine *engine, const Transaction *open) {
    engine_flush_backlog(engine);
    engine->holds++;
    return open ? (Hold){open->journal, open->world_hash}
                : (Hold){engine->world.journal.count, engine->world_hash};
}

void engine_keep(Engine *engine) {
    if (!--engine->holds)
        world_forget(&engine->world);
}

void engine_revert(Engine *engine, const Hold *hold) {
    world_rollback(&engine->world, hold->journal);
    engine->world_hash = hold->world_hash;
    engine->world.sight_is_current = engine->world.memory_is_current = false;
    engine_keep(engine);
}

/* Flushing changes nothing that a caller can tell, so the engine counts as constant. */
uint64_t engine_world_hash(const Engine *engine) {
    engine_flush_backlog((Engine *)engine);
    return engine->world_hash;
}

uint64_t engine_hash(const Engine *engine) {
    const Queue *queue = &engine->queue;
    return engine_world_hash(engine) +
           (engine->record ? queue_hash(queue, engine->world.catalog) : queue->hash);
}

static inline void move_to_front(Queue *queue, Actions *held) {
    while (held->count)
        *queue_push_front(queue) = held->items[--held->count];
}

/* Whether vision must follow this action. Seats never see what happens within tw_try. */
static inline bool is_watched(const Engine *engine) {
    return UNLIKELY(engine->world.has_fog) && !engine->depth;
}

/* `freed_from` is 0 unless this is within a try, whose caller may hold pointers to rows. */
static ALWAYS_INLINE tw_status finish(Engine *engine, tw_status status, const Savepoint *savepoint,
                                      size_t freed_from) {
    if (status == TW_REFUSED)
        engine_restore(engine, savepoint);
    if (status == TW_OK && engine->world.observed)
        status = notify_observers(engine, savepoint->journal);
    if (is_watched(engine) && status == TW_OK)
        vision_follow(engine, savepoint->journal);
    if (status == TW_FAILED || engine->failed)
        return TW_FAILED;
    if (UNLIKELY(engine->urgent.count))
        cancel_requested(engine);
    move_to_front(&engine->queue, &engine->yielded);
    move_to_front(&engine->queue, &engine->urgent);
    if (engine->depth)
        world_release(&engine->world, freed_from);
    else if (engine->world.unsettled)
        world_settle(&engine->world);
    return status;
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

static ALWAYS_INLINE bool has_work(Engine *engine) {
    Queue *queue = &engine->queue;
    for (; queue_count(queue); queue_pop(queue))
        if (LIKELY(!action_is_dropped(&engine->world, queue_at(queue, 0))))
            return queue_at(queue, 0)->op != ACT_CHOICE;
    return false;
}

bool engine_has_work(Engine *engine) { return has_work(engine); }

/* Whether the last action has left nothing to see to, so that another can run straight on. */
static inline bool can_run_next(const Engine *engine, const Frame *frame) {
    return LIKELY(!(engine->yielded.count | engine->urgent.count)) &&
           LIKELY(!(engine->world.observed | engine->world.unsettled | engine->failed)) &&
           LIKELY(engine->scratch.block == frame->scratch.block);
}

/* Whether an action is a plain one of this type, with no answer and no trigger. */
static inline bool is_plain(const Action *action, tw_name type) {
    uint64_t words[2];
    _Static_assert(offsetof(Action, args) - offsetof(Action, type) == sizeof words && !ACT_PLAIN,
                   "");
    memcpy(words, &action->type, sizeof words);
    return LIKELY(le64toh(words[0]) == le32toh(type)) && LIKELY(!words[1]);
}

/* After an action that has gone well, runs those like it that follow, in its frame. */
static ALWAYS_INLINE tw_status run_on(Engine *engine, const ActionType *type, Frame *frame,
                                      tw_act *act, Savepoint *savepoint, bool recorded) {
    const tw_name id = type->decl.id;
    const Action *action;
    act->answer = 0;
    for (const Action *end; (end = queue_stretch(&engine->queue, &action)) != action;) {
        do {
            if (UNLIKELY(!can_run_next(engine, frame) || !is_plain(action, id) ||
                         !world_alive(&engine->world, action->owner)))
                return TW_OK;
            act->owner = action->owner;
            if (recorded)
                engine_enter_step(engine, action);
            engine->queue.head++;
            engine->heartbeat->beats++;
            savepoint->journal = engine->world.journal.count;
            savepoint->tail = engine->queue.tail;
            engine->action = action;
            act->args = frame->row = action->args.bytes;
            const tw_status status = type->run(&engine->abi, act);
            if (UNLIKELY(status != TW_OK))
                return status;
        } while (LIKELY(++action != end));
    }
    return TW_OK;
}

NOT_INLINE static tw_status run_plain(Engine *engine, const Action *action, Savepoint *savepoint,
                                      bool once) {
    const ActionType *type = catalog_get(engine->world.catalog, TW_SPACE_ACTION, action->type);
    if (!type)
        return TW_OK;
    tw_act act = {sizeof act, action->extra, type->user, action->owner,
                  action_args(engine_pool(engine), action, type->args.size)};
    Frame frame = {.decl = &type->decl,
                   .callback = IN_ACTION,
                   .rights = ALL_GAME_RIGHTS,
                   .schema = &type->args,
                   .row = act.args};
    once |= engine->depth || engine->world.hides || engine->queue.old_count ||
            type->args.size > INLINE_ARGS;
    frame_enter(engine, &frame);
    tw_status status = type->run(&engine->abi, &act);
    if (!once && status == TW_OK)
        status = engine->record ? run_on(engine, type, &frame, &act, savepoint, true)
                                : run_on(engine, type, &frame, &act, savepoint, false);
    return frame_leave(engine, &frame, status);
}

static tw_status step(Engine *engine, bool once) {
    const Action *outer = engine->action;
    const Action *action = engine->action = queue_pop(&engine->queue);
    engine_enter_step(engine, action);
    if (is_watched(engine))
        vision_prepare(engine);
    Savepoint savepoint = engine_savepoint(engine);
    size_t freed = engine->world.freed.count;
    engine->heartbeat->beats += !engine->depth;
    engine->running++;
    tw_status status = action->op == ACT_PLAIN ? run_plain(engine, action, &savepoint, once)
                                               : run_host_action(engine, action);
    status = finish(engine, status, &savepoint, freed);
    engine->running--;
    engine->action = outer;
    return status;
}

static inline tw_status flushed(Engine *engine, tw_status status) {
    if (engine->record && !engine->deferred && status != TW_FAILED)
        engine_flush(engine);
    return status;
}

tw_status engine_step(Engine *engine) { return flushed(engine, step(engine, true)); }

tw_status engine_run(Engine *engine) {
    while (!engine->failed && has_work(engine))
        step(engine, false);
    return flushed(engine, engine_status(engine));
}

tw_status engine_perform(Engine *engine, tw_status (*body)(Engine *engine, void *data),
                         void *data) {
    engine_enter_step(engine, &(const Action){.op = STEP_COMMAND});
    if (is_watched(engine))
        vision_prepare(engine);
    const Savepoint savepoint = engine_savepoint(engine);
    Frame frame = {.rights = ALL_GAME_RIGHTS};
    const Action *outer = engine->action;
    frame_enter(engine, &frame);
    const tw_status status =
        finish(engine, frame_leave(engine, &frame, body(engine, data)), &savepoint, 0);
    engine->action = outer;
    return flushed(engine, status);
}

/* A try keeps no record from which to print a chain, so a failure names each use that a plugin
 * was trying. One that loops is named once. */
static void name_failed_try(Engine *engine, const Use *use) {
    CLEANUP(vec_free) Text note = {0};
    text_format(&note, " (in a try of '%s' by ", use->ability->decl.name);
    object_print(&note, &engine->world, use->actor);
    text_add(&note, ")");
    if (!strstr(text_string(&engine->reason), text_string(&note)))
        text_add(&engine->reason, text_string(&note));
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
    if (engine->failed && engine->frame->decl)
        name_failed_try(engine, use);
    if (status == TW_OK && look)
        status = ability_call_look(engine, use, look, user);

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
