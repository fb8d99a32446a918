/* A world, its queue, and the state of whatever plugin call is in progress.
 * A plugin's context is the first member, so an ABI function finds its engine by a cast. */
#ifndef HOST_TURN_ENGINE_H
#define HOST_TURN_ENGINE_H

#include "turn/record.h"
#include "turn/rules.h"

enum { DEEPEST_NESTING = 64 };
#define PARSED_FILTER UINT32_MAX

/* What a callback may do. */
typedef enum Right { MAY_READ = 1, MAY_EDIT = 2, MAY_WRITE = 4, MAY_DECLARE = 8 } Right;
enum { ALL_GAME_RIGHTS = MAY_READ | MAY_EDIT | MAY_WRITE };

/* What sort of callback it is, which says what a frame's `detail` points to. */
typedef enum Callback {
    IN_HOST,
    IN_SETUP,
    IN_SECTION,
    IN_MAP_FORMAT,
    IN_ACTION,
    IN_CHECK,
    IN_USE,
    IN_REFRESH,
    IN_CANDIDATES,
    IN_LOOK,
    IN_PROCESSOR,
    IN_BULK,
    IN_LISTENER,
    IN_TURN_ORDER,
    IN_BEHAVIOUR,
    IN_PANEL,
    IN_COMMAND,
    IN_VISIBILITY,
    IN_BOT,
    IN_MIGRATION,
    IN_NOTATION
} Callback;

/* One call into a plugin. */
typedef struct Frame {
    const Decl *decl;
    Callback callback;
    uint32_t rights;
    const Schema *schema; /* of `row`, which tw_get_arg reads; may be null */
    const void *row;
    void *detail;
    struct Frame *outer;
    Arena scratch;
} Frame;

/* What is running, for a supervisor to see after a crash or during a hang. */
typedef struct Heartbeat {
    const Decl *volatile running;
    volatile uint64_t beats;
    /* The line that a script's long callback last said it had reached, and the two above then. */
    struct {
        const Decl *running;
        uint64_t beats;
        char place[128];
    } reached;
    /* A web page shares no memory with its host, and has to be told. There `tell` is called once
     * `running` has been set `countdown` times, and sets that anew. */
    void (*tell)(struct Heartbeat *heartbeat);
    uint32_t countdown;
} Heartbeat;

static inline void heartbeat_set_running(Heartbeat *heartbeat, const Decl *running) {
    heartbeat->running = running;
#if defined(__wasm__)
    if (UNLIKELY(--heartbeat->countdown == 0) && heartbeat->tell)
        heartbeat->tell(heartbeat);
#endif
}

/* The time spent in each plugin's own callbacks. */
typedef struct Meter {
    double (*clock_ms)(void);
    double since;
    VEC(double) spent; /* in milliseconds, by the plugin's name; the host's is first */
} Meter;

typedef struct Engine {
    tw_ctx abi;
    Frame *frame;
    Heartbeat *heartbeat;
    Meter *meter;         /* null unless the debugger is timing plugins */
    const Action *action; /* the one that is running: the source of the cause */
    int64_t budget;       /* of actions and events, left for this command */
    Record *record;       /* null while only the journal is kept */
    uint32_t step;        /* of the record, from 1 */
    bool failed;
    bool quiet;           /* nobody will read the reason for a refusal */
    bool reason_is_plain; /* `reason` is from tw_refuse, and so in a player's words */
    Queue queue;
    Actions yielded, urgent; /* by the running action */
    World world;

    Catalog *building; /* during set-up, when there is no world */
    Arena scratch;
    Objects found;
    Objects dying; /* those whose `deleted` is being delivered */
    VEC(tw_target) candidates;
    uint32_t depth;      /* of events, uses and tries within each other */
    uint32_t running;    /* how many actions of the queue are, within each other */
    int32_t use_cost;    /* of the innermost running use, as tw_redirect has raised it */
    uint64_t amends;     /* counts the calls of tw_amend */
    size_t flushed;      /* how much of the journal is in records and in the hash */
    uint64_t world_hash; /* as of `flushed`; see engine_hash */
    VEC(Record) backlog; /* of deferred transactions, oldest first, until a history takes them */
    size_t unflushed;    /* how many of the last of those still have their changes in the journal */
    bool deferred;       /* the open transaction is */
    uint32_t holds;      /* while there are any, a commit keeps the journal */
    /* While a move is predicted on a seat's view: told of each filter that a listener applies. */
    void (*on_filter)(struct Engine *engine, const Filter *filter, tw_object object);
    Text reason;                 /* of the last refusal, or of the failure */
    const struct Filter *parsed; /* the last of tw_parse_filter, whose id is PARSED_FILTER */
    Arena parsed_arena;
    Frame host_frame;
    Heartbeat own_heartbeat;
    Action no_action;
    Action causes[DEEPEST_NESTING + 2]; /* what tw_set_cause has given, by `depth` */
} Engine;

static inline Engine *engine_of(tw_ctx *tw) { return (Engine *)tw; }

static inline const Catalog *engine_catalog(const Engine *engine) {
    return engine->building ? engine->building : engine->world.catalog;
}

static inline Pool *engine_pool(const Engine *engine) { return engine_catalog(engine)->pool; }

/* The filter behind a plugin's id, or null. */
static inline const struct Filter *engine_get_filter(const Engine *engine, tw_filter id) {
    const struct Filter *declared = catalog_get(engine->world.catalog, SPACE_FILTER, id.id);
    return LIKELY(declared) || id.id != PARSED_FILTER ? declared : engine->parsed;
}

static inline const Rules *engine_rules(const Engine *engine) {
    return catalog_rules(engine->world.catalog);
}

/* The game, in slot 0, cannot lose this part. */
static inline const TurnState *engine_turn(const Engine *engine) {
    return (const void *)column_row(engine->world.column_of.items[engine_rules(engine)->turn], 0);
}

static inline const MatchState *engine_match(const Engine *engine) {
    return world_get(&engine->world, TW_GAME, engine_rules(engine)->match);
}

/* One of the game's parts, to be changed. It is added if the game lacks it. */
void *engine_edit_game(Engine *engine, tw_name part);

/* An engine must not move once it is initialised. The heartbeat may be null. */
void engine_init(Engine *engine, const Catalog *catalog, Heartbeat *heartbeat);
/* One with no world, for set-up or a migration's hooks. */
void engine_init_bare(Engine *engine, const Catalog *catalog, Heartbeat *heartbeat);
/* As world_bind, and notes whether the new catalog hides anything from seats. */
void engine_bind(Engine *engine, const Catalog *catalog);
void engine_free(Engine *engine);

/* Fails the command, or the load, in the name of what is running. The first failure stands. */
PRINTF(2, 3) tw_status engine_fail(Engine *engine, const char *format, ...);
/* Refuses with the object's name, unless it is 0, and then these words. */
PRINTF(3, 4) tw_status engine_refuse_for(Engine *engine, tw_object object, const char *format, ...);
#define engine_refuse(engine, ...) engine_refuse_for(engine, 0, __VA_ARGS__)
/* Fails with the steps that led here between the problem and its cure. */
tw_status engine_fail_in_chain(Engine *engine, const char *problem, const char *cure);
tw_status engine_overspent(Engine *engine);

static inline bool engine_spend(Engine *engine) {
    if (LIKELY(--engine->budget >= 0))
        return true;
    engine_overspent(engine);
    return false;
}

RARE void engine_too_deep(Engine *engine);

/* For what may recurse: false, and the command has failed, if it has gone too deep. */
static inline bool engine_descend(Engine *engine) {
    if (UNLIKELY(engine->depth >= DEEPEST_NESTING)) {
        engine_too_deep(engine);
        return false;
    }
    engine->depth += !engine->failed;
    return !engine->failed;
}

RARE void engine_deny(Engine *engine, Right right, const char *function);

/* Whether the running callback has a right; if not, the command has failed. */
static inline bool engine_may(Engine *engine, Right right, const char *function) {
    if (LIKELY(engine->frame->rights & right))
        return true;
    engine_deny(engine, right, function);
    return false;
}

/* For an ABI function to end with, so that its usual path needs no stack frame: fails the command
 * if the callback may not read, or else if the id is not 0, as that of no filter. Returns 0. */
RARE tw_value engine_deny_read(Engine *engine, tw_name filter, const char *function);

static inline bool engine_reads(const Engine *engine) {
    return LIKELY(engine->frame->rights & MAY_READ);
}

/* The running frame's detail if it is that sort of callback; else null, and the command fails. */
void *engine_detail(Engine *engine, Callback callback, const char *function);
RARE void engine_unknown(Engine *engine, tw_space space, tw_name id, const char *function);

/* These two check an argument. On false the command, or the load, has failed. */
static inline bool check_flags(Engine *engine, uint32_t flags, uint32_t allowed,
                               const char *function) {
    if (UNLIKELY(flags & ~allowed))
        engine_fail(engine, "%s cannot take the flags 0x%x", function, flags & ~allowed);
    return !(flags & ~allowed);
}

static inline bool check_space(Engine *engine, tw_space space, const char *function) {
    const bool of_plugins = space >= 0 && space <= TW_SPACE_VISUAL;
    if (!of_plugins)
        engine_fail(engine, "%s: %d is no tw_space", function, space);
    return of_plugins;
}

static inline void *engine_find_in(Engine *engine, const Catalog *catalog, tw_space space,
                                   tw_name id, const char *function) {
    void *decl = catalog_get(catalog, space, id);
    if (LIKELY(decl))
        return decl;
    engine_unknown(engine, space, id, function);
    return NULL;
}

/* What a plugin's id stands for; else null, and the command has failed. */
static inline void *engine_find(Engine *engine, tw_space space, tw_name id, const char *function) {
    return engine_find_in(engine, engine_catalog(engine), space, id, function);
}

/* As engine_may and then engine_find. */
static inline void *engine_reach(Engine *engine, Right right, tw_space space, tw_name id,
                                 const char *function) {
    return engine_may(engine, right, function)
               ? engine_find_in(engine, engine->world.catalog, space, id, function)
               : NULL;
}

/* Copies a plugin's size-prefixed struct; on false the command or load has failed. */
bool engine_take(Engine *engine, void *copy, size_t size, const void *given, const char *function);
/* The struct itself if it is of the host's size; else as engine_take, giving the copy or null. */
static inline const void *engine_borrow(Engine *engine, void *copy, size_t size, const void *given,
                                        const char *function) {
    if (LIKELY(given && *(const uint32_t *)given == size))
        return given;
    return engine_take(engine, copy, size, given, function) ? copy : NULL;
}

/* Fills in a plugin's struct from the host's, as far as the size that the plugin has put in it. */
bool engine_give(Engine *engine, void *wanted, const void *own, size_t size, const char *function);

/* For a function that declares: the catalog, if it is set-up time and the descriptor is good. */
Catalog *engine_declaring(Engine *engine, void *copy, size_t size, const void *given,
                          const char *function);
/* A copy of the schema's initial values, in scratch memory, with the arguments stored over them.
 * Null if one has a wrong name or value, and the command has failed. */
uint8_t *engine_fill_row(Engine *engine, const Decl *owner, const Schema *schema,
                         const tw_arg *args, size_t count);

/* Charges the time since the last call to the plugin that is running. */
void meter_charge(Engine *engine);

static inline void frame_enter(Engine *engine, Frame *frame) {
    if (UNLIKELY(engine->meter))
        meter_charge(engine);
    frame->outer = engine->frame;
    frame->scratch = engine->scratch;
    engine->frame = frame;
    heartbeat_set_running(engine->heartbeat, frame->decl);
}

tw_status frame_unusual_status(Engine *engine, tw_status status);

/* Returns TW_FAILED if the command has failed, whatever the callback said. */
static inline tw_status frame_leave(Engine *engine, const Frame *frame, tw_status status) {
    if (UNLIKELY(status != TW_OK || engine->failed))
        status = frame_unusual_status(engine, status);
    if (UNLIKELY(engine->meter))
        meter_charge(engine);
    engine->frame = frame->outer;
    heartbeat_set_running(engine->heartbeat, frame->outer->decl);
    if (UNLIKELY(engine->scratch.block != frame->scratch.block))
        arena_rewind(&engine->scratch, frame->scratch);
    engine->scratch.used = frame->scratch.used;
    return status;
}

/* Moves what a search has put in `engine->found` to scratch memory. */
tw_objects engine_take_found(Engine *engine);
/* What a living object holds, in scratch memory, to be walked while callbacks move things. */
tw_objects engine_contents(Engine *engine, tw_object holder);

/* Adds a step to the record, and returns the step to go back to with engine_leave_step. */
static inline uint32_t engine_enter_step(Engine *engine, const Action *step) {
    const uint32_t outer = engine->step;
    Record *record = engine->record;
    if (record) {
        VEC_PUSH(record->steps, *step);
        engine->step = (uint32_t)record->steps.count;
        world_note(&engine->world, NOTE_STEP, engine->step);
    }
    return outer;
}

static inline void engine_leave_step(Engine *engine, uint32_t outer) {
    if (engine->record) {
        engine->step = outer;
        world_note(&engine->world, NOTE_STEP, outer);
    }
}

#endif
