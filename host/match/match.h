/* A state and its history, played command by command. It knows no file: showing, saving and
 * reloading attach through a Spectator, a Saver and a Loader, each of which may be left zeroed. */
#ifndef HOST_MATCH_MATCH_H
#define HOST_MATCH_MATCH_H

#include "base/notices.h"
#include "match/migration/dormant.h"
#include "turn/run.h"
#include "turn/seat.h"

/* Whoever shows the world that match_seen gives. Any callback may be null. */
typedef struct Spectator {
    /* A record has grown, from its change number `from` on. */
    void (*changed)(void *data, const Record *record, size_t from);
    /* The state, the catalog or the watching seat was replaced, and no object kept from the old
     * one may be used. Nor may the grid, unless `grid` has the changes that lead to the new one. */
    void (*reset)(void *data, const Changes *grid);
    void (*mark_held)(void *data); /* and the text that it holds, before the rest is freed */
    void *data;
} Spectator;

/* Whoever keeps the match's save. Either every callback is set, or none. */
typedef struct Saver {
    /* Writes whatever has happened to the state outside any command. */
    bool (*catch_up)(void *data, Report *report);
    /* Logs what has just been done, which is taken back if this fails. An undo or a redo has no
     * record. */
    bool (*log)(void *data, LogSort sort, const char *text, Record *record, Report *report);
    void (*settle)(void *data);                  /* after a command has entered the history */
    bool (*rewrite)(void *data, Report *report); /* after a record of the history was amended */
    bool (*copy)(void *data, const char *path, Report *report);
    int64_t (*count)(void *data); /* of the commands logged; -1 while there is no save */
    void *data;
} Saver;

/* Whoever builds the match's catalogs from the game's files. Either every callback is set, or none.
 * One that fails leaves the match as it was. */
typedef struct Loader {
    void (*reload)(void *data);
    /* `again`: with what the present level was given, and not with what it would now hand on. */
    bool (*restart)(void *data, int32_t level, uint64_t seed, bool again, Report *report);
    bool (*discard)(void *data, const DormantList *list, Report *report);
    /* The path of an image that the map names. Null, with a report, if it may not be shown. */
    const char *(*find_image)(void *data, const char *image, Arena *arena, Report *report);
    void (*mark_statics)(void *data); /* the text that plugins' statics hold, as names_mark does */
    void *data;
} Loader;

/* A remote player, who sees one seat view, and can make or undo only that seat's moves. */
typedef struct Guest {
    tw_name seat;
    bool plays; /* or else only watches */
} Guest;

typedef VEC(struct SeatView *) SeatViews;

typedef struct Match {
    Pool *pool; /* the catalog's */
    State *state;
    const char *game_name;    /* to show */
    const Language *language; /* of whoever is shown the match, or null; no rule reads it */
    bool served;     /* seats get seat views even if the game hides nothing, to hide the dice */
    bool any_undo;   /* no roll or reveal bars an undo, as a replay or a check needs */
    bool audited;    /* each action is flushed before the next, so that a stray write shows */
    Notices notices; /* for the player, from the match and from whatever is attached to it */
    Saver saver;
    Loader loader;
    Spectator spectator;
    const State *companion; /* another state whose lists must not be freed, as in a replay */
    /* The hash of the position that a bot is deciding. Its memory may hold any text that its search
     * has made, so none is freed while the match stays there. */
    uint64_t deciding;

    bool stepping; /* commands wait for match_step between actions */
    bool running;  /* a command is in progress, in `open` */
    bool decided;  /* its first action has run, so a refusal no longer refuses the command */
    bool sealing;  /* it is a move in a sealed round */
    Record open;
    Transaction transaction;
    size_t shown; /* how much of `open` the spectator has had */
    Text said;    /* the messages since it was last emptied, a line each */

    tw_name watching; /* what match_watch_as was given */
    tw_name watcher;  /* the seat that this means just now; 0 until match_watcher is asked */
    SeatViews seat_views;
    bool seat_view_failed; /* a plugin failed in making one, and a notice has said so */
    tw_name seen_by;       /* the seat on whose seat view the command in progress was given, or 0 */
    Move seen_move;        /* that command, by the seat view's ids */
} Match;

static inline Engine *match_engine(const Match *match) { return &match->state->engine; }

/* match.c. A match begins zeroed but for its pool, and match_adopt gives it a state. */

/* Takes a state over in place of the present one, which may have been on the same catalog. */
void match_adopt(Match *match, State *state);
void match_close(Match *match);
/* Drops the seat views, and tells the spectator that nothing it has kept may be used. */
void match_reset_spectator(Match *match);
void match_abandon(Match *match); /* rolls back the command in progress */
/* As the Saver's catch_up and count; with no Saver they give true and -1. */
bool match_catch_up(Match *match, Report *report);
int64_t match_saved_commands(const Match *match);

/* Between actions: frees the lists that nothing holds, if enough have been made, and between
 * commands likewise the text. A match that borrows its catalog leaves that to the lender, who calls
 * names_begin_collection if text is to go too, marks every borrower and sweeps the pool. */
void match_collect_garbage(Match *match);
void match_sweep_garbage(Match *match); /* the same, however few */
void match_mark_held(const Match *match);

/* transact.c: commands. One that does not succeed gives a report, and has changed nothing. Its
 * status, where it has one, is TW_FAILED if a rule failed and else TW_REFUSED. */

/* False for a guest who only watches. A null guest is someone at this machine. */
bool guest_may_move(const Guest *guest, Report *report);

typedef tw_status (*CommandBody)(Engine *engine, void *data);

/* A command that changes the world: a seat's move, or else host code to run as `body`. */
typedef struct CommandRequest {
    const char *text;
    const Guest *guest; /* who gives it, or null */
    Move move;
    bool in_seat_view; /* the move's objects have the ids of the giver's seat view */
    CommandBody body;
    void *data;
} CommandRequest;

tw_status match_do(Match *match, const CommandRequest *request, Report *report);
/* For when a move has failed or crashed. If it was the last of a sealed round, the cause may be a
 * move that is in, which would fail every other too. So this then gives `reopen_round`. */
void match_reopen_failed_round(Match *match, Report *report);
/* Runs the next action of the command in progress, or with `all` the rest of them. */
bool match_step(Match *match, bool all, Report *report);
bool match_undo(Match *match, const Guest *guest, bool undo, size_t count, Report *report);
/* Gives what a command would change, and changes nothing. `partial` is set if the rest depends on
 * what is hidden. In preview.c. */
tw_status match_preview(Match *match, const CommandRequest *request, Changes *changes,
                        bool *partial, Report *report);
/* Undoes the last command and does the one that `prepare` makes of its text in its place. */
bool match_retry(Match *match,
                 bool (*prepare)(void *data, const char *text, CommandRequest *request), void *data,
                 Changes *differences, Report *report);

#endif
