/* The action queue: declaring and queueing actions, cancelling them by triggers, and holding the
 * queue for a seat's choice. */
#ifndef TURNWISE_QUEUE_H
#define TURNWISE_QUEUE_H

#include "core.h"
#include "schema.h"

/* Who is behind what is running. A use sets it, and all that the use sets off inherits it. The
 * objects may have been deleted since. */
typedef struct tw_cause {
    uint32_t size;
    tw_name ability;
    tw_object actor;
    tw_object item;
} tw_cause;

/* What an action's callback receives. */
typedef struct tw_act {
    uint32_t size;
    tw_name answer; /* the option chosen, for an action queued by tw_ask_seat */
    void *user;
    tw_object owner;
    const void *args;
} tw_act;

/* For an action's flags: it befalls its owner, as a fall does, so tw_cancel spares it.
 * Since ABI 1.1. */
enum { TW_PASSIVE = 1 << 29 };

typedef struct tw_action_desc {
    uint32_t size;
    uint32_t flags; /* TW_REPLACES, TW_PASSIVE */
    const char *name;
    tw_schema args;
    tw_status (*run)(tw_ctx *tw, const tw_act *act);
    void *user;
} tw_action_desc;

/* Where an action joins the queue. Those queued the same way by one action keep their order. */
typedef int32_t tw_when;
enum {
    TW_YIELD,  /* in the place of the running action, ahead of all that waits */
    TW_APPEND, /* behind all that waits */
    TW_URGENT  /* ahead of all that waits or is yielded */
};

typedef struct tw_choice {
    uint32_t size;
    tw_name seat;
    const char *prompt;
    const char *options; /* names, separated by commas */
    tw_object owner;
    const void *args;
    tw_action then; /* runs with `owner`, `args` and the answer */
    tw_when when;
} tw_choice;

typedef struct tw_queue_1 {
    tw_action (*declare_action)(tw_ctx *tw, const tw_action_desc *desc);
    tw_trigger (*declare_trigger)(tw_ctx *tw, const char *name);
    tw_status (*queue)(tw_ctx *tw, tw_when when, tw_action action, tw_object owner,
                       const void *args, tw_trigger cancelled_by);
    tw_status (*ask_seat)(tw_ctx *tw, const tw_choice *choice);
    void (*set_trigger)(tw_ctx *tw, tw_object object, tw_trigger trigger, bool up);
    bool (*raised)(tw_ctx *tw, tw_object object, tw_trigger trigger);
    void (*cause)(tw_ctx *tw, tw_cause *cause);
    void (*set_cause)(tw_ctx *tw, const tw_cause *cause);
    void (*cancel)(tw_ctx *tw, tw_object owner);
} tw_queue_1;

/* [setup] Declares an action from the members of a tw_action_desc, and returns its id:
 * TW_ACTION(tw, .name = "step", .args = TW_SCHEMA(Step, ...), .run = step) */
#define TW_ACTION(tw, ...) (tw)->queue->declare_action(tw, TW_DESC(tw_action_desc, __VA_ARGS__))

/* [setup] Declares a trigger: a latch that each object has, at first lowered. */
static inline tw_trigger tw_declare_trigger(tw_ctx *tw, const char *name) {
    return tw->queue->declare_trigger(tw, name);
}

/* [write] Queues an action with a copy of its arguments (null for their initial values). It is
 * dropped unrun if its owner (TW_GAME for none) is deleted first, or if `cancelled_by`, on the
 * owner or on TW_GAME, is up now or is raised before then. Fails when the budget is spent.
 * tw_yield and tw_append queue it with TW_YIELD and TW_APPEND, and with no trigger. */
static inline tw_status tw_queue(tw_ctx *tw, tw_when when, tw_action action, tw_object owner,
                                 const void *args, tw_trigger cancelled_by) {
    return tw->queue->queue(tw, when, action, owner, args, cancelled_by);
}
static inline tw_status tw_yield(tw_ctx *tw, tw_action action, tw_object owner, const void *args) {
    return tw_queue(tw, TW_YIELD, action, owner, args, (tw_trigger){0});
}
static inline tw_status tw_append(tw_ctx *tw, tw_action action, tw_object owner, const void *args) {
    return tw_queue(tw, TW_APPEND, action, owner, args, (tw_trigger){0});
}

/* [write] Drops the actions that an object owns so far, as deleting it would, but for those that
 * are TW_PASSIVE. It takes time in proportion to all that waits. Fails for TW_GAME.
 * Since ABI 1.1. */
static inline void tw_cancel(tw_ctx *tw, tw_object owner) { tw->queue->cancel(tw, owner); }

/* [write] Queues a choice. When it reaches the front the command ends, and the queue waits until
 * the seat gives `choose OPTION`. */
static inline tw_status tw_ask_seat(tw_ctx *tw, const tw_choice *choice) {
    return tw->queue->ask_seat(tw, choice);
}
#define TW_ASK_SEAT(tw, ...) tw_ask_seat(tw, TW_DESC(tw_choice, __VA_ARGS__))

/* [write] Raises or lowers an object's trigger. Lowering it brings no cancelled action back. */
static inline void tw_raise(tw_ctx *tw, tw_object object, tw_trigger trigger) {
    tw->queue->set_trigger(tw, object, trigger, true);
}
static inline void tw_lower(tw_ctx *tw, tw_object object, tw_trigger trigger) {
    tw->queue->set_trigger(tw, object, trigger, false);
}

/* [read] Whether the trigger is up on this object or on TW_GAME. */
static inline bool tw_raised(tw_ctx *tw, tw_object object, tw_trigger trigger) {
    return tw->queue->raised(tw, object, trigger);
}

/* [read] The actor, ability and item behind what is running; all 0 if no use set it off. */
static inline tw_cause tw_get_cause(tw_ctx *tw) {
    tw_cause cause = {sizeof cause, 0, 0, 0};
    tw->queue->cause(tw, &cause);
    return cause;
}

/* [write] Gives another cause to the rest of the running action, use or listener, and to all that
 * this sets off. A lasting effect keeps its cause in a part, and sets it again each time it acts:
 * tw_set_cause(tw, TW_DESC(tw_cause, .actor = own->poisoner))
 * Since ABI 1.1. */
static inline void tw_set_cause(tw_ctx *tw, const tw_cause *cause) {
    tw->queue->set_cause(tw, cause);
}

#endif
