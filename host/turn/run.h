/* Running the queue, and the transactions around it. */
#ifndef HOST_TURN_RUN_H
#define HOST_TURN_RUN_H

#include "turn/engine.h"

/* A state to come back to. */
typedef struct Transaction {
    size_t journal, flushed;
    QueueMark queue;
    uint64_t world_hash;
    Record *outer_record;
    int64_t outer_budget;
} Transaction;

/* With a record, the changes and the hash are kept; with none only the journal, as a search wants.
 * Transactions nest, but only the outermost can be committed, and only with a record. */
Transaction engine_begin(Engine *engine, Record *record);
/* Begins a transaction for trying moves, which must be rolled back. Its dice are number `nth` of a
 * `series`, and take nothing from the match's seed: they tell nothing of the true dice, and
 * nothing hidden unless the two arguments do. */
Transaction engine_begin_with_other_dice(Engine *engine, Record *record, uint64_t series,
                                         uint64_t nth);
void engine_rollback(Engine *engine, const Transaction *transaction);
void engine_commit(Engine *engine, const Transaction *transaction);
/* Brings the record and the hash up to the end of the journal. engine_step, engine_run and
 * engine_perform end by doing so, unless they fail or the transaction is deferred. */
void engine_flush(Engine *engine);

/* Begins a transaction whose changes nobody is waiting to read. They stay in the journal, and its
 * commit moves the record to the engine's backlog. It must be the only transaction or hold, and
 * nothing may ask for the hash or the backlog until it ends. */
Transaction engine_begin_deferred(Engine *engine, Record *record);
/* Gives the backlog's records their changes, and brings the hash up to date. Asking for the hash
 * does so too, as does beginning a hold or any other sort of transaction. */
void engine_flush_backlog(Engine *engine);
uint64_t engine_world_hash(const Engine *engine);
uint64_t engine_hash(const Engine *engine); /* of the world and the queue */

/* A state to come back to even after transactions are committed, as when a save then fails. */
typedef struct Hold {
    size_t journal;
    uint64_t world_hash;
} Hold;

/* Holds the state that the open transaction began in, or with null the present one. Holds nest, and
 * each is ended by one of the two functions below, outside any transaction. */
Hold engine_hold(Engine *engine, const Transaction *open);
void engine_keep(Engine *engine);
/* Rolls the world back. The caller takes back each record's change to the queue, by queue_apply. */
void engine_revert(Engine *engine, const Hold *hold);

/* Whether an action waits that is not a choice. Cancelled ones at the front are dropped first. */
bool engine_has_work(Engine *engine);
/* Runs the next action, which must exist. If it refuses, what it did has been taken back. */
tw_status engine_step(Engine *engine);
/* Runs until the queue is empty or waits for a choice. Returns TW_OK or TW_FAILED. */
tw_status engine_run(Engine *engine);
/* Runs host code as if it were an action, so that it may send events and queue actions. */
tw_status engine_perform(Engine *engine, tw_status (*body)(Engine *engine, void *data), void *data);

/* What a refusal takes back, within one action. */
typedef struct Savepoint {
    size_t journal, tail, yielded, urgent;
} Savepoint;

static inline Savepoint engine_savepoint(const Engine *engine) {
    return (Savepoint){engine->world.journal.count, engine->queue.tail, engine->yielded.count,
                       engine->urgent.count};
}

static inline void engine_restore(Engine *engine, const Savepoint *savepoint) {
    world_rollback(&engine->world, savepoint->journal);
    engine->queue.tail = savepoint->tail;
    engine->yielded.count = savepoint->yielded;
    engine->urgent.count = savepoint->urgent;
}

/* Fills in all but the arguments. */
static inline void action_begin(Action *action, const Engine *engine, ActionOp op, tw_name type,
                                tw_object owner) {
    const Action *cause = engine->action;
    action->owner = owner;
    memcpy(&action->actor, &cause->actor, offsetof(Action, ability) - offsetof(Action, actor));
    action->ability = cause->ability;
    action->parent = engine->step;
    action->type = type;
    action->extra = action->trigger = 0;
    action->op = op & 0xfU;
    action->raises = 0;
}

/* The place of a new action, which the caller fills in before queueing another: it has the running
 * action's cause and no arguments. Null if the budget is spent, and the command has failed. */
static inline Action *engine_queue(Engine *engine, tw_when when, ActionOp op, tw_name type,
                                   tw_object owner) {
    if (!engine_spend(engine))
        return NULL;
    Action *action;
    if (when == TW_APPEND) {
        action = queue_push_back(&engine->queue);
    } else {
        Actions *held = when == TW_URGENT ? &engine->urgent : &engine->yielded;
        VEC_RESERVE(*held, held->count + 1);
        action = &held->items[held->count++];
    }
    action_begin(action, engine, op, type, owner);
    memset(&action->args, 0, sizeof action->args);
    return action;
}

/* How a trigger stands for an owner: on the owner and on the game together. */
static inline TriggerState trigger_state(const World *world, const Column *trigger,
                                         tw_object owner) {
    TriggerState sum = {0};
    if (!trigger->has.count)
        return sum;
    const TriggerState *rows[] = {
        (const void *)world_row(world, trigger, TW_GAME),
        owner == TW_GAME ? NULL : (const void *)world_row(world, trigger, owner)};
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        if (rows[i])
            sum =
                (TriggerState){(sum.raises + rows[i]->raises) & RAISES_MASK, sum.up || rows[i]->up};
    return sum;
}

static inline bool action_is_dropped(const World *world, const Action *action) {
    if (!world_alive(world, action->owner))
        return true;
    const Column *trigger = action->trigger ? world_column(world, action->trigger) : NULL;
    return trigger && trigger_state(world, trigger, action->owner).raises != action->raises;
}

/* Null if the id is no trigger's, and the command has failed. */
Column *trigger_column(Engine *engine, tw_trigger trigger, const char *function);
/* As engine_queue, under a trigger given by a plugin. Also null if the trigger is up. */
Action *engine_queue_unless(Engine *engine, tw_when when, ActionOp op, tw_name type,
                            tw_object owner, tw_trigger trigger);

/* For tw_cancel. Only notes the wish, among the urgent actions, so that a refusal takes it back
 * with them. */
void cancel_request(Engine *engine, tw_object owner);
/* Once the running action has succeeded, and before what it yielded joins the queue. */
void cancel_requested(Engine *engine);

static inline tw_status engine_status(const Engine *engine) {
    return engine->failed ? TW_FAILED : TW_OK;
}

#endif
