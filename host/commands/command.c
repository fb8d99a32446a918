#include "commands/console.h"
#include "match/seat_views.h"
#include "turn/query.h"

static bool run_help(Console *console);
static bool run_seen(Console *console);

static const Command commands[] = {
    {"use", "ABILITY [TARGET...] [by ACTOR] [with ITEM]", "use an ability", SEATED, NULL,
     prepare_use},
    {"choose", "OPTION", "answer a choice", SEATED, NULL, prepare_choose},
    {"undo", "[N]", "take commands back", MID_COMMAND, run_undo, NULL},
    {"redo", "[N]", "do them again", 0, run_undo, NULL},
    {"legal", "", "what the seat to move may do", SEATED, run_legal, NULL},
    {"preview", "COMMAND", "the changes that a command would make", 0, run_preview, NULL},
    {"get", "OBJECT.PART.FIELD", "a value", MID_COMMAND, run_get, NULL},
    {"show", "OBJECT", "all of an object's values", MID_COMMAND, run_show, NULL},
    {"ask", "OBJECT QUESTION [FIELD=VALUE...]", "a question's answer", 0, run_ask, NULL},
    {"find", "[FILTER]", "the objects that a filter takes", MID_COMMAND, run_find, NULL},
    {"count", "[FILTER]", "how many it takes", MID_COMMAND, run_find, NULL},
    {"why", "OBJECT.PART.FIELD", "what last changed a value", MID_COMMAND | ALL_SEEING, run_why,
     NULL},
    {"map", "[LEVEL]", "the map as text", MID_COMMAND, run_map, NULL},
    {"queue", "", "the waiting actions", MID_COMMAND, run_queue, NULL},
    {"hash", "", "the state hash", MID_COMMAND, run_hash, NULL},
    {"result", "", "whether the game is over, and who won", MID_COMMAND, run_result, NULL},
    {"seen", "QUERY", "a query on what the seat sees", MID_COMMAND, run_seen, NULL},
    {"set", "OBJECT.PART.FIELD = VALUE", "change a value", DEBUG_ONLY, NULL, prepare_set},
    {"spawn", "KIND X,Y|OBJECT|nowhere [as NAME]", "make an object", DEBUG_ONLY, NULL,
     prepare_spawn},
    {"delete", "OBJECT", "delete one", DEBUG_ONLY, NULL, prepare_delete},
    {"send", "OBJECT EVENT [FIELD=VALUE...]", "send an event", DEBUG_ONLY, NULL, prepare_send},
    {"refresh", "ABILITY|all FILTER", "refuel or cool down", DEBUG_ONLY, NULL, prepare_refresh},
    {"step", "[on|off]", "run one action at a time", DEBUG_ONLY | MID_COMMAND, run_step, NULL},
    {"retry", "", "run the last command again with today's code", DEBUG_ONLY, run_retry, NULL},
    {"restart", "", "start this level again", ANEW | LOADS, run_level, NULL},
    {"level", "N|next|previous", "start another level", ANEW | LOADS, run_level, NULL},
    {"reload", "", "look at the plugins and INI files now", LOCAL | LOADS, run_reload, NULL},
    {"dormant", "", "what the match keeps that content no longer declares", LOCAL | ALL_SEEING,
     run_dormant, NULL},
    {"discard", "NAME|all", "drop dormant data for good, and the undo history", DEBUG_ONLY | LOADS,
     run_discard, NULL},
    {"save", "FILE", "write a copy of the save", LOCAL, run_save, NULL},
    {"expect", "QUERY OP VALUE | refused \"REASON\" COMMAND", "check something", MID_COMMAND,
     run_expect, NULL},
    {"help", "", "this list", MID_COMMAND, run_help, NULL},
};

static bool run_query(Console *console) {
    Engine *engine = console->engine;
    const Query *query = catalog_find(engine->world.catalog, SPACE_COMMAND, console->command->name);
    Words words = {0};
    for (const char *word; (word = console_word(console));)
        VEC_PUSH_IN(console->arena, words, word);
    if (query_run(engine, query, &words, &console->reply->text, &console->reply->json) == TW_OK)
        return true;
    return engine->reason.count ? console_fail(console, "%s", text_string(&engine->reason))
                                : console_usage(console);
}

static bool run_seen(Console *console) {
    const char *line = console_rest(console);
    Console inner;
    if (!*line || console->seated)
        return console_usage(console);
    console->seated = true;
    if (!console_begin(&inner, console, line, console->reply))
        return false;
    const Command *command = inner.command;
    if (command->prepare || command->flags & (DEBUG_ONLY | ALL_SEEING | ANEW) ||
        command->run == run_undo || command->run == run_expect)
        return console_fail(console, "'%s' cannot follow 'seen'; give a query such as find or map",
                            command->name);
    return console_run(&inner);
}

const Command *host_command(size_t index) {
    return index < COUNT_OF(commands) ? &commands[index] : NULL;
}

/* The host's commands and then the plugins'; null past the last. */
static const Command *nth_command(const Match *match, Arena *arena, size_t index) {
    if (index < COUNT_OF(commands))
        return &commands[index];
    const Query *query =
        catalog_nth(match->state->catalog, SPACE_COMMAND, index - COUNT_OF(commands));
    if (!query)
        return NULL;
    const Command command = {query->decl.name, query->usage, query->summary, 0, run_query, NULL};
    return arena_copy(arena, &command, sizeof command);
}

Words command_names(const Match *match, Arena *arena) {
    Words names = {0};
    const Command *each;
    while ((each = nth_command(match, arena, names.count)))
        VEC_PUSH_IN(arena, names, arena_string(arena, each->name));
    return names;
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

static bool is_open_to(const Guest *guest, const Command *command) {
    return !guest || !(command->flags & (DEBUG_ONLY | ALL_SEEING | ANEW | LOCAL));
}

static bool run_help(Console *console) {
    reply_list(console->reply);
    const Command *each;
    for (size_t i = 0; (each = nth_command(console->match, console->arena, i)); i++)
        if (is_open_to(console->guest, each))
            reply_item(console->reply,
                       arena_format(console->arena, "%-50s %s",
                                    arena_format(console->arena, "%s %s", each->name, each->usage),
                                    each->summary),
                       NULL);
    return true;
}

bool command_is_blank(const char *line) {
    line += strspn(line, " \t");
    return !*line || *line == '#';
}

static const Command *host_command_of(const char *line) {
    for (const Command *each = commands; each < commands + COUNT_OF(commands); each++)
        if (after_word(line, each->name))
            return each;
    return NULL;
}

bool command_is_logged(const char *line) {
    const Command *command = host_command_of(line);
    return command && (command->prepare || command->run == run_undo);
}

bool command_is_barred(const Match *match, const char *line) {
    const Command *command = host_command_of(line);
    return command && !match->state->catalog->content->debug &&
           (command->flags & DEBUG_ONLY ||
            (command->flags & ANEW && !engine_turn(match_engine(match))->over));
}

int32_t command_level_started(Match *match, const char *line) {
    Arena arena = {0};
    Reply reply = {0};
    Console console;
    int32_t level = 0;
    const Command *command = host_command_of(line);
    if (command && command->flags & ANEW &&
        console_begin(&console, &(const Console){.match = match, .arena = &arena}, line, &reply))
        level = console_level_wanted(&console);
    reply_free(&reply);
    arena_free(&arena);
    return level;
}

static bool choose_engine(Console *console) {
    Match *match = console->match;
    const Command *command = console->command;
    bool debug = match->state->catalog->content->debug && !console->guest;
    if (!is_open_to(console->guest, command))
        return console_fail(console, "'%s' is barred over the network", command->name);
    if (command->flags & LOADS && !match->loader.data)
        return console_fail(console, "'%s' needs the game's files, which this match does not have",
                            command->name);
    console->engine = debug && !console->seated && !(command->flags & SEATED)
                          ? match_engine(match)
                          : match_seen_by(match, console->guest);
    if (!debug && (command->flags & DEBUG_ONLY ||
                   (command->flags & ALL_SEEING && console_is_in_view(console))))
        return console_fail(console, "'%s' is barred by [game] debug = off", command->name);
    if (!debug && command->flags & ANEW && !engine_turn(console->engine)->over)
        return console_fail(console, "'%s' is barred by [game] debug = off until the game is over",
                            command->name);
    return true;
}

bool console_begin(Console *console, const Console *outer, const char *line, Reply *reply) {
    *console = (Console){.match = outer->match,
                         .guest = outer->guest,
                         .reply = reply,
                         .arena = outer->arena,
                         .fault = outer->fault,
                         .seated = outer->seated};
    if (!console_split(console, line))
        return false;
    const char *name = console_word(console);
    Nearest nearest = {.wrong = name ? name : ""};
    const Command *each;
    for (size_t i = 0; !console->command && (each = nth_command(outer->match, outer->arena, i));
         i++) {
        nearest_offer(&nearest, each->name);
        if (strcasecmp(each->name, nearest.wrong) == 0)
            console->command = each;
    }
    if (!console->command)
        return console_fail(console, "there is no command '%.60s'; %s", nearest.wrong,
                            nearest_hint(&nearest, console->arena, "'help' lists them"));
    if (!choose_engine(console))
        return false;
    if (console->match->running && !(console->command->flags & MID_COMMAND))
        return console_fail(
            console, "a command is in progress; finish it with 'step' or 'step off', or 'undo' it");
    return true;
}

bool console_run(Console *console) {
    const Command *command = console->command;
    if (console->fault && command->run != run_expect)
        return console_fail(console, "%s", console->fault);
    if (!command->prepare)
        return command->run(console);
    CommandRequest request = {
        .text = console->line, .guest = console->guest, .in_view = console_is_in_view(console)};
    return command->prepare(console, &request) &&
           console_conclude(console, match_do(console->match, &request, &console->reply->error));
}

void command_run(Match *match, const Guest *guest, const char *line, const char *fault,
                 Reply *reply) {
    Arena arena = {0};
    Console console;
    reply->ok = console_begin(&console,
                              &(const Console){
                                  .match = match, .guest = guest, .arena = &arena, .fault = fault},
                              line, reply) &&
                console_run(&console);
    arena_free(&arena);
    match_collect_lists(match);
}

bool command_read_move(Match *match, const Guest *guest, const char *line, Move *move) {
    Arena arena = {0};
    Reply reply = {0};
    Console console;
    CommandRequest request = {0};
    bool ok =
        console_begin(&console, &(const Console){.match = match, .guest = guest, .arena = &arena},
                      line, &reply) &&
        console.command->flags & SEATED && console.command->prepare &&
        console.command->prepare(&console, &request);
    *move = request.move;
    reply_free(&reply);
    arena_free(&arena);
    return ok;
}
