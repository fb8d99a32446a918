/* Abilities: who has them, whether a use is legal, and running one. */
#ifndef HOST_TURN_ABILITY_H
#define HOST_TURN_ABILITY_H

#include "turn/engine.h"
#include "turn/target.h"

typedef struct Wrap {
    Decl decl; /* named after the ability, and in no space */
    const Filter *actor;
    tw_use_fn check, use;
    void *user;
} Wrap;

typedef struct Ability {
    Decl decl;
    const struct Ability *base; /* that INI derived it from */
    const char *actor_text, *targets_text;
    Schema params; /* its initial values are the configured ones */
    int32_t cost;
    const char *title, *about; /* for the player; either may be null */
    const char *refusal;       /* for a player whose target does not fit; may be null */
    bool unlisted;             /* it has no place in the ability bar */
    bool exact;                /* TW_EXACT */
    bool tuned;                /* its INI section has been read */
    Origin configured;         /* where INI changed its actor or targets, if it did */
    tw_use_fn check, use, refresh, candidates;
    const char *(*notation)(tw_ctx *tw, const tw_use *use);
    void *user;

    /* From abilities_link. */
    const Filter *actor;
    TargetSpec targets[TW_MAX_TARGETS];
    size_t target_count;
    Schema target_schema;
    VEC(const Wrap *) wraps; /* innermost first */
    bool trusted;            /* its candidates are legal, since it is exact and no wrapper checks */
} Ability;

typedef struct Use {
    const Ability *ability;
    tw_object actor, item;
    tw_target targets[TW_MAX_TARGETS];
} Use;

/* Zeroed. Copying this is quicker than the instruction with which compilers clear as much. */
extern const Use no_use;

/* A use, or with no ability the answer to a choice. */
typedef struct Move {
    Use use;
    tw_name option;
} Move;

typedef VEC(Move) Moves;

/* Where legal uses go. Those from `first` on are all of the present position. */
typedef struct MoveList {
    Moves *moves;
    size_t first;
    const Ability *only; /* the one to list, or null for all */
} MoveList;

/* Returns false to stop. */
typedef bool (*UseVisitor)(Engine *engine, const Use *use, void *data);

void abilities_link(Catalog *catalog);

/* Visits each ability of an actor, with no targets: its own, then those its items grant. Returns
 * false if it was stopped. */
bool ability_each_held(Engine *engine, tw_object actor, UseVisitor visit, void *data);
/* Adds the use of an ability that is held with each legal set of targets. With no list, it stops
 * at the first. Returns whether there is one, unless the command has failed. */
bool ability_list_legal(Engine *engine, const Use *use, const MoveList *list);
/* As tw_can_any. */
bool ability_can_any(Engine *engine, const Ability *ability, tw_object actor);
bool ability_has_legal(Engine *engine, const Use *use);
/* For a use with no legal targets: has `check` refuse some, for its reason. False if there are
 * none. */
bool ability_explain(Engine *engine, Use *use);
bool ability_is_held(const Engine *engine, Use *use); /* finds the item, if none is given */
/* The same for any name, with 0 in `item` if none is given. */
bool ability_is_listed(const Engine *engine, tw_name id, tw_object actor, tw_object *item);
tw_status ability_check_actor(Engine *engine, Use *use);
/* Also fills in the item, and the members of each target that follow from its own. */
tw_status ability_check(Engine *engine, Use *use);
/* Checks and uses. If it refuses, what it did has been taken back. */
tw_status ability_use(Engine *engine, Use *use, tw_name chooser);
/* The same for a seat's use that ability_list_legal has given in this very position. */
tw_status ability_use_listed(Engine *engine, const Use *use);
/* From the running check or use: as ability_use for another, whose cost then counts if it is
 * greater. */
tw_status ability_redirect(Engine *engine, Use *use);
/* `chooser`, here and above, is Rules.by_seat, Rules.by_mind, Rules.by_sealing, or 0 if nobody pays
 * for the use. */
tw_status ability_queue_use(Engine *engine, tw_when when, const Use *use, tw_trigger trigger,
                            tw_name chooser);
tw_status ability_try(Engine *engine, Use *use, tw_use_fn look, void *user);
/* Runs the check or the use, from its outermost wrapper in, on targets known to be good. */
tw_status ability_call(Engine *engine, const Use *use, Callback callback);
tw_status ability_call_refresh(Engine *engine, const Use *use);
tw_status ability_call_look(Engine *engine, const Use *use, tw_use_fn look, void *user);
bool ability_take_candidate(tw_ctx *tw, const tw_target *target);
/* Calls the next layer in from the running wrapper. */
tw_status ability_call_inner(Engine *engine);

tw_status ability_run_use(Engine *engine, const Action *action);
tw_status ability_run_refresh(Engine *engine, const Action *action);

#endif
