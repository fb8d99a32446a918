/* What a server has to tell one seat's clients, and enough of the past for one to resume. */
#ifndef HOST_NET_SEAT_UPDATES_H
#define HOST_NET_SEAT_UPDATES_H

#include "net/protocol.h"

typedef struct SeatUpdates {
    tw_name seat;
    int64_t number;                   /* how many commands the seat has been told of */
    char view_id[VIEW_ID_LENGTH + 1]; /* changes whenever the seat's objects may have other ids */
    Text last_turn;     /* a watcher's `turn` after the last of them, without its number */
    Text records;       /* the latest `record` messages */
    VEC(size_t) starts; /* where each begins */
    Text turns[2];      /* `turn` for a watcher and for the player; empty until asked for */
    bool told_end;      /* its player has been sent the result */
} SeatUpdates;

/* Call it once to begin with. It also makes the match keep the seat view, from now on. */
void updates_note_turn(SeatUpdates *updates, Match *match);
/* After a command: whether it changed the seat's view, or who is to move. */
bool updates_has_news(const SeatUpdates *updates, Match *match);
/* Counts the last command, and keeps its `record` message. */
void updates_follow(SeatUpdates *updates, Match *match);
/* Adds the records since a number, if the id matches and they are still kept; else a `view`. */
void updates_catch_up(const SeatUpdates *updates, Match *match, int64_t number, const char *view_id,
                      bool packed, Text *out);
const char *updates_turn(SeatUpdates *updates, Match *match, bool plays);
void updates_free(SeatUpdates *updates);

#endif
