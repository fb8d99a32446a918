/* Abilities: what an object can do, who may do it, to what, and how plugins use them in turn. */
#ifndef TURNWISE_ABILITY_H
#define TURNWISE_ABILITY_H

#include "queue.h"

#define TW_MAX_TARGETS 4

/* A request fills the member for the target's sort. A callback gets the others too, where they
 * make sense: a direction's neighbouring cell, an object's cell, the way toward a cell. Of a large
 * object they get the cell nearest to the actor; for a large actor's direction, the first cell that
 * way from its top left one that it does not cover. */
typedef struct tw_target {
    tw_object object;
    tw_cell cell;
    tw_direction direction;
} tw_target;

/* [any] A target that is a name or a number, from its value and back: tw_to_target(5). It travels
 * in `object`, where it is never a living one. Since ABI 1.1. */
static inline tw_target tw_to_target(tw_value value) {
    tw_target target = {value, {0, 0, -1}, 0};
    return target;
}
static inline tw_value tw_from_target(tw_target target) { return target.object; }

/* What an ability's callbacks receive. */
typedef struct tw_use {
    uint32_t size;
    tw_name ability; /* which may be derived from the one declared */
    void *user;
    tw_object actor;
    tw_object item; /* the carried object that grants the ability, or 0 */
    const void *params;
    const tw_target *targets;
    size_t target_count; /* in `candidates`, how many are chosen so far; in `refresh`, 0 */
    /* The TW_SIZE of the actor, or of whatever holds it, when the callback began. Since ABI 1.1. */
    tw_name actor_size;
    uint32_t reserved;
} tw_use;

typedef tw_status (*tw_use_fn)(tw_ctx *tw, const tw_use *use);

/* For an ability's flags. */
enum {
    TW_FREE = 1 << 1, /* its cost is 0, not 1, unless `[ability NAME] cost` says otherwise */
    /* Its `candidates` offers only what its `check` passes, so that a search need not ask twice.
     * A use is checked all the same, and so is all that a wrapper's check has a say in. */
    TW_EXACT = 1 << 16
};

typedef struct tw_ability_desc {
    uint32_t size;
    uint32_t flags; /* TW_REPLACES, TW_FREE, TW_EXACT */
    const char *name;
    const char *actor; /* a filter for who physically can */
    /* Separated by ", ". Each is "direction", "cell [within=N] [with FILTER | without FILTER]",
     * "number LEAST..MOST", "one of NAME NAME ...", or a filter for an object, as seen from the
     * actor. "$name" stands for a parameter's value. */
    const char *targets;
    tw_schema params;     /* set in `[ability NAME]` */
    tw_use_fn check;      /* read-only: TW_OK if it is legal now, else tw_refuse */
    tw_use_fn use;        /* may still refuse, which takes back what it did and costs no turn */
    tw_use_fn refresh;    /* refuel, cool down */
    tw_use_fn candidates; /* read-only: calls tw_candidate for all that the next target could be */
    void *user;
    /* Read-only, and optional: a legal use as the game's players write it, such as "e2e4", in a
     * string that is static or from tw_scratch. No two legal moves may be written alike. Null has
     * the use written as its command. Since ABI 1.1. */
    const char *(*notation)(tw_ctx *tw, const tw_use *use);
} tw_ability_desc;

/* Goes around another plugin's ability and those derived from it; later plugins are outermost. */
typedef struct tw_wrap_desc {
    uint32_t size;
    uint32_t flags; /* none yet */
    const char *ability;
    tw_use_fn check;
    tw_use_fn use;
    void *user;
    const char *actor; /* a filter; the uses of other actors go past this wrapper */
} tw_wrap_desc;

typedef struct tw_request {
    uint32_t size;
    tw_name ability;
    tw_object actor;
    tw_object item; /* 0 for the actor's own ability, or else the first item that grants it */
    tw_target targets[TW_MAX_TARGETS];
} tw_request;

/* A pointer to a tw_request, for the functions below:
 * TW_REQUEST(.ability = move, .actor = rat, .targets = {{.direction = way}}) */
#define TW_REQUEST(...) TW_DESC(tw_request, __VA_ARGS__)

typedef struct tw_abilities_1 {
    tw_name (*declare)(tw_ctx *tw, const tw_ability_desc *desc);
    void (*wrap)(tw_ctx *tw, const tw_wrap_desc *desc);
    tw_status (*inner)(tw_ctx *tw);
    bool (*candidate)(tw_ctx *tw, const tw_target *target);
    tw_status (*can)(tw_ctx *tw, const tw_request *request);
    bool (*can_any)(tw_ctx *tw, tw_object actor, tw_name ability);
    tw_status (*use_now)(tw_ctx *tw, const tw_request *request);
    tw_status (*queue_use)(tw_ctx *tw, tw_when when, const tw_request *request,
                           tw_trigger cancelled_by);
    tw_status (*queue_refresh)(tw_ctx *tw, tw_when when, tw_object actor, tw_name ability);
    tw_status (*try_use)(tw_ctx *tw, const tw_request *request, tw_use_fn look, void *user);
    tw_status (*redirect)(tw_ctx *tw, const tw_request *request);
} tw_abilities_1;

/* [setup] Declares an ability from the members of a tw_ability_desc, and returns its name:
 * TW_ABILITY(tw, .name = "mend", .targets = "damageable within=1", .use = mend) */
#define TW_ABILITY(tw, ...) (tw)->abilities->declare(tw, TW_DESC(tw_ability_desc, __VA_ARGS__))

/* [setup] Puts a wrapper around an ability, from the members of a tw_wrap_desc:
 * TW_WRAP(tw, .ability = "fireball", .use = louder) */
#define TW_WRAP(tw, ...) (tw)->abilities->wrap(tw, TW_DESC(tw_wrap_desc, __VA_ARGS__))

/* In a wrapper: runs the check or use that it wraps. Read parameters with tw_get_arg. */
static inline tw_status tw_inner(tw_ctx *tw) { return tw->abilities->inner(tw); }

/* In `candidates`: offers one target, once. `check` still decides whether it is legal. Returns
 * false if no more are wanted, though offering more does no harm. */
static inline bool tw_candidate(tw_ctx *tw, tw_target target) {
    return tw->abilities->candidate(tw, &target);
}

/* [read] TW_OK if the request is legal now, whoever's turn it is; else TW_REFUSED, as it is for an
 * ability that the actor lists but whose plugin is gone. */
static inline tw_status tw_can(tw_ctx *tw, const tw_request *request) {
    return tw->abilities->can(tw, request);
}

/* [read] Whether any targets make the ability legal now. */
static inline bool tw_can_any(tw_ctx *tw, tw_object actor, tw_name ability) {
    return tw->abilities->can_any(tw, actor, ability);
}

/* [write] Checks and uses at once; a refusal leaves no trace. It adds nothing to what the actor
 * pays. */
static inline tw_status tw_use_now(tw_ctx *tw, const tw_request *request) {
    return tw->abilities->use_now(tw, request);
}

/* In a check or a use: checks or uses another ability in place of the running one, as a step into
 * an enemy becomes a blow. The actor pays the greater of the two costs. Since ABI 1.1. */
static inline tw_status tw_redirect(tw_ctx *tw, const tw_request *request) {
    return tw->abilities->redirect(tw, request);
}

/* [write] Queues a use, owned by its actor. It is checked when it runs, and dropped if refused. */
static inline tw_status tw_queue_use(tw_ctx *tw, tw_when when, const tw_request *request,
                                     tw_trigger cancelled_by) {
    return tw->abilities->queue_use(tw, when, request, cancelled_by);
}

/* [write] Queues the refresh of one of an actor's abilities, or with 0 of all of them. */
static inline tw_status tw_queue_refresh(tw_ctx *tw, tw_when when, tw_object actor,
                                         tw_name ability) {
    return tw->abilities->queue_refresh(tw, when, actor, ability);
}

/* [read] Runs a use and all that it sets off, up to any choice; calls `look`, read-only and with
 * `user`, on the outcome; and takes everything back. Returns the refusal, or what `look` did.
 * A behaviour may not call it. */
static inline tw_status tw_try(tw_ctx *tw, const tw_request *request, tw_use_fn look, void *user) {
    return tw->abilities->try_use(tw, request, look, user);
}

#endif
