/* Which commands there are, how they are written and when they may be given. */
#ifndef HOST_COMMANDS_COMMAND_TABLE_H
#define HOST_COMMANDS_COMMAND_TABLE_H

#include "world/catalog.h"

typedef enum CommandFlag {
    DEBUG_ONLY = 1,
    MID_COMMAND = 2,   /* may be given while step mode holds a command open */
    ON_SEAT_VIEW = 4,  /* runs on the seat view even with debug on */
    TRUE_WORLD = 8,    /* cannot run on a seat view */
    STARTS_LEVEL = 16, /* with debug off, only once the game is over */
    LOCAL = 32,        /* reaches this machine's files, so no guest may give it */
    NEEDS_LOADER = 64,
    MAKES_REQUEST = 128, /* changes the world, so can be previewed and retried */
    MOVES_HISTORY = 256,
    FROM_PLUGIN = 512
} CommandFlag;

typedef struct Command {
    const char *name, *usage, *summary;
    unsigned flags;
} Command;

/* The host's commands and then the plugins'; null past the last. */
const Command *command_nth(const Catalog *catalog, Arena *arena, size_t index);
/* The one that is called `nearest->wrong`, in any case; or null, and `nearest` has a hint. */
const Command *command_find(const Catalog *catalog, Arena *arena, Nearest *nearest);
unsigned command_flags(const char *line); /* 0 unless it starts with a command of the host */
/* Whether a typed line, with no space before it, is to be read as a move in the game's notation.
 * It is unless it starts with a command, which must not be all in capitals. */
bool command_is_notation(const Catalog *catalog, Arena *arena, const char *line);
/* Whether it gives a seat's move, directly or after `as SEAT`. */
bool command_is_move(const char *line);

#endif
