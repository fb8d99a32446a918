/* What a server has to tell one seat's clients, and enough of the past for one to resume. */
#ifndef HOST_NET_SEAT_UPDATES_H
#define HOST_NET_SEAT_UPDATES_H

#include "match/match.h"
#include "net/protocol.h"

typedef struct SeatUpdates {
    tw_name seat;
    char view[VIEW_ID_LENGTH + 1]; /* another whenever the seat's objects may have other ids */
    int64_t number;                /* of the commands that the seat has been told of */
    Text standing;                 /* what the last of them left as a watcher's `turn` */
    int64_t first;                 /* the number that `records` follow */
    Text records;                  /* a line each */
    VEC(size_t) starts;            /* of those lines */
    Text turns[2];                 /* for a watcher and for the player; empty until asked for */
    bool told_end;                 /* its player has been sent the result */
} SeatUpdates;

static inline int64_t match_number(const Match *match) { return match_saved_commands(match); }

/* The seat's view is a new one. */
void updates_reset(SeatUpdates *updates, Match *match, const char *view, int64_t number);
/* After a command: whether it changed the seat's view, or who is to move. */
bool updates_has_news(const SeatUpdates *updates, Match *match);
/* Counts the last command. Returns the line that tells of it, which lasts until the next. */
const char *updates_follow(SeatUpdates *updates, Match *match);
/* Adds the records since a number, if they are of that view and still kept; else the whole view. */
void updates_catch_up(const SeatUpdates *updates, Match *match, int64_t number, const char *view,
                      Text *out);
const char *updates_turn(SeatUpdates *updates, Match *match, bool plays);
void updates_free(SeatUpdates *updates);

#endif
