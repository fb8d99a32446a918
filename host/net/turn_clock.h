/* A served match's clock: how long each seat has spent on its turn. It is no part of the game's
 * state. A file beside the save keeps it, so that a restart neither costs nor gives any time. */
#ifndef HOST_NET_TURN_CLOCK_H
#define HOST_NET_TURN_CLOCK_H

#include "match/match.h"

typedef struct SeatTime {
    tw_name seat;
    double spent_ms;
} SeatTime;

/* Zeroed, the match has no clock. */
typedef struct TurnClock {
    int64_t turn_ms; /* what a seat has for each turn */
    bool started;
    VEC(SeatTime) times; /* a seat that is not here has spent none */
    double counted_to;   /* the moment up to which time has been charged */
    const char *path;
    double written_at;
    int64_t written_after; /* how many commands the save had then */
} TurnClock;

/* Takes up the file of a match that is `continued`, if there is one; else deletes it. Either way,
 * `times` needs freeing. */
bool turn_clock_open(TurnClock *clock, const Match *match, bool continued, Report *report);
/* Takes the times in such a file's text, unless the save has had other commands since. */
void turn_clock_read(TurnClock *clock, Names *names, const char *text, int64_t commands);
/* Writes the file, if a command has been given or a second has passed. */
bool turn_clock_keep(TurnClock *clock, const Match *match, Report *report);

/* Charges the time since the last call to each seat that has a move, once the clock is started. */
void turn_clock_tick(TurnClock *clock, const Match *match);
/* After a seat's move, and not an undo or a redo: renews the time of those whose turn is over. */
void turn_clock_follow_move(TurnClock *clock, const Match *match, tw_name mover);
void turn_clock_renew(TurnClock *clock, tw_name seat);
int64_t turn_clock_left_ms(const TurnClock *clock, tw_name seat);

#endif
