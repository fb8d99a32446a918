/* What everyone in a served match may know of a seat's player, and how that is put in words. */
#ifndef HOST_NET_PLAYER_STATUS_H
#define HOST_NET_PLAYER_STATUS_H

#include "base/text.h"

typedef struct PlayerStatus {
    const char *seat;
    const char *bot;      /* that has the seat, or null */
    const char *stand_in; /* the bot that is moving for it because its time is up, or null */
    bool connected, to_move;
    bool running;    /* its clock is counting down */
    int64_t ms_left; /* -1 if it is not on the clock */
} PlayerStatus;

typedef VEC(PlayerStatus) PlayerStatuses;

/* What is left, rounded up; -1 if it is not on the clock. */
int64_t player_seconds_left(const PlayerStatus *status);
/* Such as "away, 0:25". */
const char *player_status_text(const PlayerStatus *status, Arena *arena);

#endif
