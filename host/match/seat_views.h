/* A match's seat views, and which of them the spectator is shown. A seat view is a second world
 * that holds only what one seat knows; visibility/ keeps it in step with the true one. */
#ifndef HOST_MATCH_SEAT_VIEWS_H
#define HOST_MATCH_SEAT_VIEWS_H

#include "match/match.h"
#include "visibility/visibility.h"

/* For match_watch_as, beside the name of a seat. */
#define WATCH_MOVER ((tw_name)0)
#define WATCH_EVERYTHING ((tw_name)UINT32_MAX)

/* The world as the watching seat sees it; the true engine when nothing is hidden. With `[game]
 * debug = off` its objects have ids of their own. It lasts until the next command or reset. */
Engine *match_seen(Match *match);
/* The same for a guest, who has a seat of their own; as match_seen if it is null. */
Engine *match_seen_by(Match *match, const Guest *guest);
/* Says for whom the spectator and the commands are, and resets the spectator. It does not ask
 * whether `[game] debug` allows that. By default they are for whichever seat is to move. */
void match_watch_as(Match *match, tw_name seat);
/* The watching seat; 0 when nothing is hidden. */
tw_name match_watcher(Match *match);

/* Calls `show` with what the watching seat may see of the cues and messages of the match's start.
 * It does so once, and not at all if a command has been given since. */
void match_show_opening(Match *match, void (*show)(void *data, const Record *record), void *data);

/* For a served match: a seat's own, whether or not anything is hidden. */
struct SeatView *match_seat_view_of(Match *match, tw_name seat);

/* The rest is for this layer. */

/* The guest's, or with none the watching seat's; null when nothing is hidden. */
struct SeatView *match_seat_view(Match *match, const Guest *guest);
/* Before a command or an undo: empties each seat view's record. */
void seat_views_begin(Match *match);
/* After each action, with the record that it added to; or after a record was `replayed` whole. */
void seat_views_follow(Match *match, const Record *record, bool replayed);
/* Adds to `said` those of a record's messages that have a note at `from` or later. */
void match_note_said(Match *match, const Record *record, const Changes *notes, size_t from);
/* Gives the spectator and `said` a true record from a change on, or what the watcher saw of it. */
void seat_views_show(Match *match, const Record *record, size_t from);
/* After a command: resets the spectator if another seat is now the one watching. */
void seat_views_end(Match *match);
/* Frees the seat views, which are made afresh when next needed. The spectator must be reset. */
void seat_views_drop(Match *match);
void seat_views_mark_held(const Match *match);

#endif
