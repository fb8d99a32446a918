/* A game being played: its files, its state and its save, kept in step command by command. */
#ifndef HOST_MATCH_MATCH_H
#define HOST_MATCH_MATCH_H

#include "content/library.h"
#include "match/save.h"
#include "match/seating.h"
#include "turn/run.h"
#include "turn/seat.h"

/* Whoever shows the game, as match_seen has it. Any callback may be null. */
typedef struct Spectator {
    /* A record has grown, from its change number `from` on. */
    void (*changed)(void *data, const Record *record, size_t from);
    /* The state or the catalog is another: nothing kept from the old one may be used. */
    void (*reset)(void *data);
    void (*mark_lists)(void *data);
    void *data;
} Spectator;

/* Someone at another machine, whose commands see one seat's view and change only its moves. */
typedef struct Guest {
    tw_name seat;
    bool plays; /* or else only watches */
} Guest;

typedef struct MatchOptions {
    const char *game;    /* its name, which a save remembers */
    const char *game_id; /* `[game] id`, or null; a save remembers it too */
    LibraryOptions library;
    const char *map; /* null for the game's own */
    int32_t level;
    uint64_t seed;
    const char *save; /* null to keep none */
    SaveAccess access;
    bool autosave;          /* the save is this game's, whatever name it remembers */
    const Seating *seating; /* which the game must suit, or null */
    bool resumed;           /* after a fault: how the save differs is no news to the player */
    bool lossless;          /* refuse plugins that would drop a field in use, or a revision */
    bool served;   /* each seat has a view even if the game hides nothing, for the dice's sake */
    bool any_undo; /* no roll or reveal bars an undo, as a replay or a check needs */
    bool mirror;   /* the state is a copy of what a server sends: it starts empty, with no save */

    /* For a supervisor: what is running, and a call before any code of a new catalog runs. */
    Pulse *pulse;
    void (*publish)(void *data, const Catalog *catalog, bool replaces);
    void (*save_moved)(void *data, const char *path); /* the save goes on in another file */
    void *publish_data;                               /* for both */
} MatchOptions;

typedef struct Match {
    MatchOptions options;
    Pool pool;
    Library library;
    Arena arena;           /* for the overrides that come from the save */
    Words idle_overrides;  /* those of them that the game cannot take as it is now */
    uint64_t dormant_told; /* a digest of what the last notice named as dormant */
    State *state;
    Save *save;
    bool continued;       /* the state came from the save */
    bool unsaved;         /* the save has yet to get the last swap */
    bool save_next;       /* and the next match_poll is to see to it */
    double save_retry_at; /* when to try again to give a displaced save a new file; else 0 */
    Spectator spectator;
    const State *companion; /* another state with lists in the pool */

    bool stepping; /* commands wait for match_step between actions */
    bool running;  /* a command is in progress, in `open` */
    bool decided;  /* its first action, whose refusal is the command's, has run */
    Record open;
    Transaction transaction;
    size_t shown; /* how much of `open` the spectator has had */
    Text said;    /* the messages since it was last emptied, a line each */

    tw_name watching,
        watcher; /* as match_watch_as was told, and the seat that comes to, once asked */
    VEC(struct Lens *) lenses;
    bool lens_failed; /* and a notice has said so */
    tw_name seen_by;  /* the seat in whose view the command in progress is `seen_move`, or 0 */
    Move seen_move;
} Match;

static inline Engine *match_engine(const Match *match) { return &match->state->engine; }

/* match.c: the life of a match. A Match must not move. After a failure, it still needs closing. */

void match_init(Match *match, const MatchOptions *options, const Store *store);
/* Loads the game, and continues the save or starts anew. */
bool match_open(Match *match, Report *report);
void match_close(Match *match);
/* Starts again, at a level. On failure the game goes on as it was. */
bool match_restart(Match *match, int32_t level, uint64_t seed, Report *report);
/* The map that the player gave, or else this copy of the game's for the level; or null. */
const char *match_map_path(const Match *match, Arena *arena);
/* Takes a state over in place of the present one, which may have been on the same catalog. */
void match_adopt(Match *match, State *state);
void match_reset_spectator(Match *match);
/* Writes the last swap to the save, if it is not there. */
bool match_catch_up(Match *match, Report *report);

/* Between actions: frees the lists that nothing holds, if enough have been made. */
void match_collect_lists(Match *match);
void match_sweep_lists(Match *match); /* the same, however few */

/* swap.c: changes of content. */

/* Swaps in whatever has changed on disk. While a command is in progress, it waits for the next
 * call. */
void match_reload(Match *match, bool patient);
/* As match_reload, if the watched folders have stirred. `wait` lets a writer finish first. */
void match_poll(Match *match, bool wait);
/* As match_catch_up, with a notice in place of a report. */
void match_save_swap(Match *match);

/* save_upkeep.c */

/* Looks after the save's file while the match is open. match_poll calls it. */
void match_tend_save(Match *match);

/* transact.c: commands. One that does not succeed gives a report, and has changed nothing. Its
 * status, where it has one, is TW_FAILED if a rule failed and else TW_REFUSED. */

/* False for a guest who only watches. A null guest is someone at this machine. */
bool guest_may_move(const Guest *guest, Report *report);

typedef tw_status (*CommandBody)(Engine *engine, void *data);

/* What a command that changes the world comes to: a seat's move, or else a body to perform. */
typedef struct Deed {
    const char *text;
    const Guest *guest; /* who gives it, or null */
    Move move;
    bool in_view; /* the move's objects are those of the giver's view, and not the true ones */
    CommandBody body;
    void *data;
} Deed;

tw_status match_do(Match *match, const Deed *deed, Report *report);
/* Runs the next action of the command in progress, or with `all` the rest of them. */
bool match_step(Match *match, bool all, Report *report);
void match_abandon(Match *match); /* the command in progress */
bool match_undo(Match *match, const Guest *guest, bool undo, size_t count, Report *report);
/* Gives what a command would change, and changes nothing. In rehearse.c. */
tw_status match_preview(Match *match, const Deed *deed, Changes *changes, Report *report);
/* Undoes the last command and does the one that `prepare` makes of its text in its place. */
bool match_retry(Match *match, bool (*prepare)(void *data, const char *text, Deed *deed),
                 void *data, Changes *differences, Report *report);

#endif
