#include "net/player_status.h"

#include <inttypes.h>
#include <turnwise/core.h>

int64_t player_seconds_left(const PlayerStatus *status) {
    return status->ms_left < 0 ? -1 : (status->ms_left + 999) / 1000;
}

const char *player_status_text(const PlayerStatus *status, Arena *arena) {
    const char *presence = status->bot         ? status->bot
                           : status->connected ? TW_WORDS("here")
                                               : TW_WORDS("away");
    const int64_t seconds = player_seconds_left(status);
    if (seconds >= 0)
        return arena_format(arena, "%s, %" PRId64 ":%02" PRId64, presence, seconds / 60,
                            seconds % 60);
    return status->to_move ? arena_format(arena, TW_WORDS("%s, to move"), presence) : presence;
}
