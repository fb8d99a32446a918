/* The target that reads the times that a served match's seats have spent. */
#include "fuzz.h"
#include "net/turn_clock.h"

enum { COMMANDS = 7, TURN_MS = 30000 };

bool fuzz_clock(Bytes input, Arena *arena) {
    Names names;
    names_init(&names);
    const tw_name seat = names_intern(&names, "red");
    TurnClock clock = {.turn_ms = TURN_MS};
    turn_clock_read(&clock, &names, arena_slice(arena, (const char *)input.bytes, input.size),
                    COMMANDS);
    const int64_t left = turn_clock_left_ms(&clock, seat);
    PROMISE(left >= 0 && left <= TURN_MS, "the time left");
    const bool any = clock.times.count;
    VEC_FREE(clock.times);
    names_free(&names);
    return any;
}
