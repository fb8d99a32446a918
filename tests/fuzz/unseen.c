/* The target that reads a served save's list of the commands that seats were told nothing of. */
#include "fuzz.h"
#include "net/unseen_log.h"

enum { COMMANDS = 100 };

bool fuzz_unseen(Bytes input, Arena *arena) {
    Names names;
    names_init(&names);
    const tw_name seat = names_intern(&names, "red");
    names_intern(&names, "blue");
    UnseenLog log = {.names = &names};
    unseen_log_read(&log, arena_copy(arena, input.bytes, input.size), input.size, COMMANDS);
    const int64_t number = number_for_seat(&log, seat, COMMANDS);
    PROMISE(number >= 0 && number_in_save(&log, seat, number) <= COMMANDS &&
                number_in_save(&log, seat, number + 1) == COMMANDS + 1,
            "a seat's number");
    const bool any = log.entries.count;
    VEC_FREE(log.entries);
    names_free(&names);
    return any;
}
