/* The target that reads a served save's list of the commands that seats were told nothing of. */
#include "fuzz.h"
#include "net/numbering.h"

enum { COMMANDS = 100 };

bool fuzz_unseen(Bytes input, Arena *arena) {
    Names names;
    names_init(&names);
    const tw_name seat = names_intern(&names, "red");
    names_intern(&names, "blue");
    Numbering numbering = {.names = &names};
    numbering_read(&numbering, arena_slice(arena, input.bytes, input.size), COMMANDS);
    const int64_t number = numbering_count(&numbering, seat, COMMANDS);
    PROMISE(number >= 0 && numbering_command(&numbering, seat, number) <= COMMANDS &&
                numbering_command(&numbering, seat, number + 1) == COMMANDS + 1,
            "a seat's number");
    const bool any = numbering.unseen.count;
    VEC_FREE(numbering.unseen);
    names_free(&names);
    return any;
}
