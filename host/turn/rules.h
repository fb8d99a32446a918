/* The turn layer's share of a catalog: the host's own parts and events, and the game's set-up. */
#ifndef HOST_TURN_RULES_H
#define HOST_TURN_RULES_H

#include "world/filter.h"

#include <turnwise/turn.h>

enum {
    SPACE_CUE = WORLD_SPACES,
    SPACE_TURN_ORDER,
    SPACE_VISIBILITY,
    SPACE_GONE_ABILITY, /* these two keep the layouts of waiting actions whose plugin is gone */
    SPACE_GONE_PROCESSOR,
    TURN_SPACES
};

/* The part `turn`, on the game. */
typedef struct TurnState {
    tw_object actor;
    tw_list scores; /* in the order of the seats */
    tw_name seat, winner;
    bool over;
} TurnState;

/* The part `shared_win`, on the game once more than one seat has won. */
typedef struct SharedWin {
    tw_list seats;
} SharedWin;

/* The part `match`, on the game. */
typedef struct MatchState {
    uint64_t seed;
    int32_t level, levels;
    tw_name title;
} MatchState;

/* The part `vision`, on the game once either field has a use. */
typedef struct VisionState {
    tw_name viewer;   /* in a seat's view, the seat */
    uint32_t reveals; /* how many actions have shown the mover something, if `no_undo_after` has
                         `reveal` */
} VisionState;

/* The part `abilities`: an object's own, and those it grants to whoever holds it. */
typedef struct AbilityLists {
    tw_list own, grants;
} AbilityLists;

/* A trigger's part. */
typedef struct TriggerState {
    uint32_t raises;
    bool up;
} TriggerState;

typedef struct ChoiceArgs {
    tw_name seat, prompt;
    tw_list options;
} ChoiceArgs;

typedef struct TurnArgs {
    tw_object actor;
    int32_t cost;
} TurnArgs;

typedef struct TurnOrder {
    Decl decl;
    tw_status (*next)(tw_ctx *tw, const tw_turn *turn);
    tw_status (*allows)(tw_ctx *tw, const tw_turn *turn);
    tw_status (*charge)(tw_ctx *tw, const tw_turn *turn);
    void *user;
} TurnOrder;

/* A call of tw_make_secret, whose part may be declared or replaced after it. */
typedef struct Secret {
    tw_name part;
    Secrecy secrecy;
    Origin origin;
} Secret;

/* A part that a plugin needs or a "name of part" field holds, and that play may thus give to any
 * object. */
typedef struct PartUse {
    tw_name part;
    const PluginDecl *plugin; /* null for a field that the host read */
} PartUse;

typedef struct Rules {
    Catalog catalog;
    tw_name turn, match, abilities, vision, shared_win;
    tw_name sealed_round, sealed_moves; /* 0 unless the game has sealed moves */
    /* Who chose a use. One that another use set off has neither, and is not paid for. */
    tw_name by_seat, by_mind, by_sealing;
    const struct Event *started, *spawned, *moved, *deleted, *used;
    Schema trigger_row, choice_args, turn_args;

    const TurnOrder *order; /* null: the first seat moves for ever */
    int64_t budget;         /* of actions and events in one command */
    bool undo_bars_given;   /* by `no_undo_after`, as the next two; or else the match decides */
    bool roll_bars_undo, reveal_bars_undo;

    NameList arrivals;          /* the parts and abilities that were first declared in mid-match */
    NameList lost_visibilities; /* that a match has had, and content no longer declares */

    VEC(PartUse) part_uses;
    Words script_texts; /* the sources of every script, with its modules */

    /* Gathered during set-up, for rules_link. */
    VEC(struct Listener *) listeners;
    VEC(struct Wrap *) wraps;
    VEC(Secret) secrets;
} Rules;

static inline Rules *catalog_rules(const Catalog *catalog) { return (Rules *)catalog; }

/* Declares the part `object` and the host's own actions, which is all that a save leaves out. */
void rules_begin_bare(Catalog *catalog);
/* Declares all that the host itself provides. It comes first in a new catalog. */
void rules_begin(Catalog *catalog);
/* As catalog_need, for a name that plugins will use in play. */
tw_name rules_need(Catalog *catalog, tw_space space, const char *name);
/* Once everything is declared and configured: joins it up, and checks it. */
void rules_link(Catalog *catalog);

#endif
