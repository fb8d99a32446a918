/* The target that reads what a terminal sends for a key. */
#include "fuzz.h"
#include "view/terminal/terminal.h"

/* The input is what follows ESC. */
bool fuzz_keys(Bytes input, Arena *arena) {
    const Input key = terminal_sequence(arena_slice(arena, input.bytes, input.size), 0);
    PROMISE(key.sort == (*key.key ? INPUT_KEY : INPUT_NONE), key.key);
    PROMISE(is_utf8(key.key) && is_utf8(key.stand_in), "a key's name");
    return key.sort == INPUT_KEY;
}
