/* A queued action: ids and argument bytes, no pointer, so it can be copied, hashed and saved. */
#ifndef HOST_TURN_ACTION_H
#define HOST_TURN_ACTION_H

#include "turn/rules.h"

#include <turnwise/queue.h>

typedef enum ActionOp {
    ACT_PLAIN,   /* `type` is a plugin's action; `extra` is a choice's answer */
    ACT_USE,     /* `type` is the ability, the arguments its targets, and `extra` who chose it */
    ACT_REFRESH, /* `type` is the ability, or none for all */
    ACT_PHASE,   /* `extra` is a further filter, here and in the next two */
    ACT_SWEEP,   /* a processor, about to find its matches */
    ACT_PROCESS, /* a processor, on the owner */
    ACT_CHOICE,  /* holds the queue; the action that takes the answer is next */
    ACT_TURN,    /* runs the turn order, once nothing else waits */

    /* Only a record's steps are these. */
    STEP_COMMAND,
    STEP_LISTENER, /* `type` is the event or field, `extra` the listener, `ability` its plugin */

    ACT_CANCEL /* a request of tw_cancel, which never reaches the queue */
} ActionOp;

enum { INLINE_ARGS = 32, RAISES_MASK = (1 << 28) - 1 };

typedef struct Action {
    tw_object owner;
    tw_object actor, item; /* with `ability`, the cause */
    tw_name ability;
    uint32_t parent; /* the step that queued it, plus 1; no part of the state */
    tw_name type;
    tw_name extra;
    tw_name trigger;
    uint32_t op : 4;
    uint32_t raises : 28; /* how often the trigger had been raised when it was queued */
    union {
        uint8_t bytes[INLINE_ARGS];
        tw_list spilled; /* arguments that do not fit, as a list's items */
        tw_value alignment;
    } args;
} Action;

typedef VEC(Action) Actions;

typedef struct ActionType {
    Decl decl;
    Schema args;
    tw_status (*run)(tw_ctx *tw, const tw_act *act);
    void *user;
    bool passive; /* TW_PASSIVE */
    bool bounded; /* its arguments must be checked against their ranges */
} ActionType;

/* Null if its type is not declared. */
const Schema *action_schema(const Catalog *catalog, const Action *action);

/* The spaces whose things have arguments, each with a sort of action that takes them. */
typedef struct ActionSpace {
    tw_space space;
    ActionOp op;
    tw_space gone; /* where its layout is kept without its plugin */
} ActionSpace;

extern const ActionSpace action_spaces[5];

void action_spill(Pool *pool, Action *action, const void *args, uint32_t size);

static inline void action_set_args(Pool *pool, Action *action, const void *args, uint32_t size) {
    if (size == 4)
        memcpy(action->args.bytes, args, 4);
    else if (size == 8)
        memcpy(action->args.bytes, args, 8);
    else if (size > INLINE_ARGS)
        action_spill(pool, action, args, size);
    else if (size)
        memcpy(action->args.bytes, args, size);
}

static inline const void *action_args(const Pool *pool, const Action *action, uint32_t size) {
    return size <= INLINE_ARGS ? (const void *)action->args.bytes
                               : list_items(pool, action->args.spilled);
}

uint64_t action_hash(const Catalog *catalog, const Action *action);
void action_print(Text *out, const World *world, const Action *action);

#endif
