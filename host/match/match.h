/* A state and its history, played command by command. It knows no file: showing, saving and
 * reloading attach through a Spectator, a Saver and a Loader, each of which may be left zeroed. */
#ifndef HOST_MATCH_MATCH_H
#define HOST_MATCH_MATCH_H

#include "base/notices.h"
#include "match/dormant.h"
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
    bool (*restart)(void *data, int32_t level, uint64_t seed, Report *report);
    bool (*discard)(void *data, const DormantList *list, Report *report);
    void *data;
} Loader;

/* Someone at another machine, whose commands see one seat's view and change only its moves. */
typedef struct Guest {
    tw_name seat;
    bool plays; /* or else only watches */
} Guest;

typedef struct Match {
    Pool *pool; /* the catalog's */
    State *state;
    bool served;     /* each seat has a view even if the game hides nothing, for the dice's sake */
    bool any_undo;   /* no roll or reveal bars an undo, as a replay or a check needs */
    Notices notices; /* for the player, from the match and from whatever is attached to it */
    Saver saver;
    Loader loader;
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
    VEC(struct SeatView *) seat_views;
    bool seat_view_failed; /* and a notice has said so */
    tw_name seen_by;       /* the seat in whose view the command in progress is `seen_move`, or 0 */
    Move seen_move;
} Match;

static inline Engine *match_engine(const Match *match) { return &match->state->engine; }

/* match.c. A match begins zeroed but for its pool, and match_adopt gives it a state. */

/* Takes a state over in place of the present one, which may have been on the same catalog. */
void match_adopt(Match *match, State *state);
void match_close(Match *match);
void match_reset_spectator(Match *match);
/* As the Saver's catch_up and count; with no Saver they give true and -1. */
bool match_catch_up(Match *match, Report *report);
int64_t match_saved_commands(const Match *match);

/* Between actions: frees the lists that nothing holds, if enough have been made. A match that
 * borrows its catalog leaves that to the lender, who marks every borrower and sweeps the pool. */
void match_collect_lists(Match *match);
void match_sweep_lists(Match *match); /* the same, however few */
void match_mark_lists(const Match *match);

/* transact.c: commands. One that does not succeed gives a report, and has changed nothing. Its
 * status, where it has one, is TW_FAILED if a rule failed and else TW_REFUSED. */

/* False for a guest who only watches. A null guest is someone at this machine. */
bool guest_may_move(const Guest *guest, Report *report);

typedef tw_status (*CommandBody)(Engine *engine, void *data);

/* What a command that changes the world comes to: a seat's move, or else a body to perform. */
typedef struct CommandRequest {
    const char *text;
    const Guest *guest; /* who gives it, or null */
    Move move;
    bool in_view; /* the move's objects are those of the giver's view, and not the true ones */
    CommandBody body;
    void *data;
} CommandRequest;

tw_status match_do(Match *match, const CommandRequest *request, Report *report);
/* Runs the next action of the command in progress, or with `all` the rest of them. */
bool match_step(Match *match, bool all, Report *report);
void match_abandon(Match *match); /* the command in progress */
bool match_undo(Match *match, const Guest *guest, bool undo, size_t count, Report *report);
/* Gives what a command would change, and changes nothing. In preview.c. */
tw_status match_preview(Match *match, const CommandRequest *request, Changes *changes,
                        Report *report);
/* Undoes the last command and does the one that `prepare` makes of its text in its place. */
bool match_retry(Match *match,
                 bool (*prepare)(void *data, const char *text, CommandRequest *request), void *data,
                 Changes *differences, Report *report);

#endif
