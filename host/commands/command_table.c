#include "commands/command_table.h"

#include "commands/command.h"
#include "commands/plugin_command.h"
#include "turn/notation.h"

/* In the order of `help`. What runs each is listed in dispatch.c, or with MAKES_REQUEST in
 * request.c. */
static const Command commands[] = {
    {"use", "ABILITY [TARGET...] [by ACTOR] [with ITEM]", "use an ability",
     ON_SEAT_VIEW | MAKES_REQUEST},
    {"choose", "OPTION", "answer a choice", ON_SEAT_VIEW | MAKES_REQUEST},
    {"play", "TEXT", "make a move, written in the game's notation", ON_SEAT_VIEW | MAKES_REQUEST},
    {"as", "SEAT COMMAND", "move out of order in a sealed round", LOCAL},
    {"undo", "[N]", "take commands back", MOVES_HISTORY | MID_COMMAND},
    {"redo", "[N]", "do them again", MOVES_HISTORY},
    {"legal", "[notation]", "what the seat to move may do", ON_SEAT_VIEW},
    {"preview", "COMMAND", "the changes that a command would make", 0},
    {"get", "OBJECT.PART.FIELD", "a value", MID_COMMAND},
    {"show", "OBJECT", "all of an object's values", MID_COMMAND},
    {"ask", "OBJECT QUESTION [FIELD=VALUE...]", "a question's answer", 0},
    {"find", "[FILTER]", "the objects that a filter takes", MID_COMMAND},
    {"count", "[FILTER]", "how many it takes", MID_COMMAND},
    {"why", "OBJECT.PART.FIELD", "what last changed a value", MID_COMMAND | TRUE_WORLD},
    {"map", "[LEVEL]", "the map as text", MID_COMMAND},
    {"queue", "", "the waiting actions", MID_COMMAND},
    {"hash", "", "the state hash", MID_COMMAND},
    {"result", "", "whether the game is over, and who won", MID_COMMAND},
    {"seen", "QUERY", "a query on what the seat sees", MID_COMMAND},
    {"set", "OBJECT.PART.FIELD = VALUE", "change a value", DEBUG_ONLY | MAKES_REQUEST},
    {"spawn", "KIND X,Y|OBJECT|nowhere [as NAME]", "make an object", DEBUG_ONLY | MAKES_REQUEST},
    {"delete", "OBJECT", "delete one", DEBUG_ONLY | MAKES_REQUEST},
    {"send", "OBJECT EVENT [FIELD=VALUE...]", "send an event", DEBUG_ONLY | MAKES_REQUEST},
    {"refresh", "ABILITY|all FILTER", "refuel or cool down", DEBUG_ONLY | MAKES_REQUEST},
    {"time_out", "SEAT [SEAT...]", "end the game as lost on time", DEBUG_ONLY | MAKES_REQUEST},
    {"reopen_round", "", "drop the sealed moves that are in", DEBUG_ONLY | MAKES_REQUEST},
    {"step", "[on|off]", "run one action at a time", DEBUG_ONLY | MID_COMMAND},
    {"retry", "", "run the last command again with today's code", DEBUG_ONLY},
    {"restart", "[seed N]", "start this level again, perhaps with other dice",
     STARTS_LEVEL | NEEDS_LOADER},
    {"level", "N|next|previous", "start another level", STARTS_LEVEL | NEEDS_LOADER},
    {"reload", "", "look at the plugins and INI files now", LOCAL | NEEDS_LOADER},
    {"dormant", "", "what the match keeps that content no longer declares", LOCAL | TRUE_WORLD},
    {"discard", "NAME|all", "drop dormant data for good, and the undo history",
     DEBUG_ONLY | NEEDS_LOADER},
    {"save", "FILE", "write a copy of the save", LOCAL},
    {"expect", "QUERY OP VALUE | refused \"REASON\" COMMAND", "check something", MID_COMMAND},
    {"help", "", "this list", MID_COMMAND},
};

const Command *command_nth(const Catalog *catalog, Arena *arena, size_t index) {
    if (index < COUNT_OF(commands))
        return &commands[index];
    const Query *query = catalog_nth(catalog, SPACE_COMMAND, index - COUNT_OF(commands));
    if (!query)
        return NULL;
    const Command command = {query->decl.name, query->usage, query->summary, FROM_PLUGIN};
    return arena_copy(arena, &command, sizeof command);
}

const Command *command_find(const Catalog *catalog, Arena *arena, Nearest *nearest) {
    const Command *each;
    for (size_t i = 0;
         (each = command_nth(catalog, arena, i)) && strcasecmp(each->name, nearest->wrong) != 0;
         i++)
        nearest_offer(nearest, each->name);
    return each;
}

unsigned command_flags(const char *line) {
    for (const Command *each = commands; each < commands + COUNT_OF(commands); each++)
        if (after_word(line, each->name))
            return each->flags;
    return 0;
}

bool command_is_notation(const Catalog *catalog, Arena *arena, const char *line) {
    if (!*line || !notation_is_declared(catalog))
        return false;
    const size_t length = strcspn(line, " \t");
    Nearest first = {.wrong = arena_slice(arena, line, length)};
    const Command *command = command_find(catalog, arena, &first);
    if (!command || !strpbrk(first.wrong, "abcdefghijklmnopqrstuvwxyz"))
        return true;
    /* With no seat after it, `as` is more likely the ace of spades. */
    const char *rest = line + length + strspn(line + length, " \t");
    return same(command->name, "as") && !command_is_move(line) &&
           !catalog_find(catalog, TW_SPACE_SEAT, arena_slice(arena, rest, strcspn(rest, " \t")));
}

bool command_is_move(const char *line) {
    const char *seat = after_word(line, "as");
    const char *command = seat ? seat + strcspn(seat, " \t") : line;
    const unsigned flags = command_flags(command + strspn(command, " \t"));
    return flags & ON_SEAT_VIEW && flags & MAKES_REQUEST;
}

bool command_check_names(const Catalog *catalog, Report *report) {
    for (const Command *each = commands; each < commands + COUNT_OF(commands); each++) {
        const Decl *twin = catalog_find(catalog, SPACE_COMMAND, each->name);
        if (twin)
            return report_add(report, twin->origin,
                              "the host has a command '%s'; give the plugin's another name",
                              each->name);
    }
    return true;
}
