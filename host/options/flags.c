/* The table of flags, and reading a command line's words by it. */
#include "options/syntax.h"

#include <getopt.h>
#include <inttypes.h>

enum {
    MOST_MATCHES = 1000000,
    MOST_WORKERS = 512,
    MOST_SHARDS = 1000000,
    MOST_POINTS = 200,
    LARGEST = 1000000000
};

static bool parse_within(const char *text, int64_t least, int64_t most, int64_t *value) {
    return parse_integer(text, value) && *value >= least && *value <= most;
}

/* Cuts a text at a separator, and returns what follows, or null if there is none. */
static char *cut(char *text, const char *separator) {
    char *found = text ? strstr(text, separator) : NULL;
    if (found)
        *found = '\0';
    return found ? found + strlen(separator) : NULL;
}

static const char *parse_shard(Options *options, char *text) {
    TournamentFlags *flags = &options->tournament;
    const char *count = cut(text, "/");
    return count && parse_within(count, 1, MOST_SHARDS, &flags->shards) &&
                   parse_within(text, 1, flags->shards, &flags->shard)
               ? NULL
               : "K/N, with K from 1 to N, as in 2/8";
}

static const char *parse_sweep(Options *options, char *text) {
    TournamentFlags *flags = &options->tournament;
    if (flags->sweep)
        return "one key; vary any other with --set, a run for each value";
    char *first = cut(text, "=");
    char *last = cut(first, "..");
    const char *step = cut(last, ":");
    flags->sweep = text;
    if (!last || !strchr(text, '.') || !parse_within(first, -LARGEST, LARGEST, &flags->first) ||
        !parse_within(last, flags->first, LARGEST, &flags->last) ||
        !parse_within(step ? step : "1", 1, LARGEST, &flags->step))
        return "SECTION.KEY=A..B or A..B:STEP, in whole numbers with A no greater than B";
    return (flags->last - flags->first) / flags->step < MOST_POINTS
               ? NULL
               : "at most 200 values; give a step, as in 0..1000:50";
}

static const char *parse_plot(Options *options, char *text) {
    options->tournament.plot = arena_string(&options->arena, text);
    return ends_with(lower_case(text), ".svg") ? NULL
                                               : "a name that ends in .svg, since a plot is SVG";
}

static const char *parse_target(Options *options, char *text) {
    options->target = text;
    return same(text, "linux") || same(text, "web") ? NULL : "linux or web";
}

static const char *parse_seed(Options *options, char *text) {
    options->has_seed = true;
    return seed_parse(text, &options->seed) ? NULL : "a whole number";
}

static bool parse_seconds(const char *text, int32_t *ms) {
    char *end;
    const double seconds = strtod(text, &end);
    const bool ok = !*end && seconds >= 0.05 && seconds <= 86400;
    *ms = ok ? (int32_t)(seconds * 1000) : 0;
    return ok;
}

static const char *parse_timeout(Options *options, char *text) {
    return parse_seconds(text, &options->timeout_ms) ? NULL
                                                     : "a number of seconds from 0.05 to 86400";
}

static const char *parse_clock(Options *options, char *text) {
    options->clock = text;
    return parse_seconds(text, &options->clock_ms) || same(text, "off")
               ? NULL
               : "a number of seconds from 0.05 to 86400, or off";
}

static const char *parse_stand_in(Options *options, char *text) {
    Seating *seating = &options->stand_in;
    const bool ok =
        !seating_parse(seating, &options->arena, text) && seating->controllers.count == 1 &&
        seating->controllers.items[0].sort == CONTROLLER_BOT && !seating->controllers.items[0].seat;
    if (same(text, "off"))
        seating->controllers.count = 0;
    return ok ? NULL : "one bot, as in random or mcts:200ms, or off";
}

static const char *parse_seats(Options *options, char *text) {
    return seating_parse(&options->seating, &options->arena, text);
}

static const char *parse_seat_count(Options *options, char *text) {
    if (!parse_within(text, 1, LARGEST, &options->seat_count))
        return "a whole number, from 1";
    VEC_PUSH_IN(&options->arena, options->overrides,
                arena_format(&options->arena, "game.seat_count=%" PRId64, options->seat_count));
    return NULL;
}

/* A member's offset, which compiles only if the member has the type. */
#define MEMBER(Type, member)                                                                       \
    _Generic(((Options *)0)->member, __typeof__(Type) : offsetof(Options, member))
#define SWITCH(member) .type = FLAG_SWITCH, .offset = MEMBER(bool, member)
#define TEXT(member) .type = FLAG_TEXT, .offset = MEMBER(const char *, member)
#define LIST(member) .type = FLAG_LIST, .offset = MEMBER(Words, member)
#define COUNT(member, limit) .type = FLAG_COUNT, .offset = MEMBER(int64_t, member), .most = (limit)
#define PARSED(function) .type = FLAG_PARSED, .parse = (function)

static const Flag flags[] = {
    {"mods", "DIR", "load and watch the mods in a folder; may be repeated", LIST(mods)},
    {"dev", NULL, "compile the C files of mods whenever they are saved", SWITCH(dev)},
    {"no-user", NULL, "leave out the user's own mods and settings", SWITCH(no_user)},
    {"seed", "N", "the seed of the dice", PARSED(parse_seed)},
    {"map", "FILE", "another map, or a collection of them", TEXT(map)},
    {"level", "N", "the level to start at, from 1", COUNT(level, INT32_MAX)},
    {"set", "SECTION.KEY=VALUE", "override an INI value; may be repeated", LIST(overrides)},
    {"save", "FILE", "continue this save if it exists, and record every command in it", TEXT(save)},
    {"seats", "A,B", "who plays each seat: local, remote or a bot, as in local,mcts:500",
     PARSED(parse_seats)},
    {"seat-count", "N", "how many seats a new match has, in a game that leaves a choice",
     PARSED(parse_seat_count)},
    {"listen", "HOST:PORT", "serve: where to listen (127.0.0.1:7447); port 0 takes a free one",
     TEXT(listen)},
    {"clock", "SECONDS", "serve: the time for each turn; a seat that runs out loses",
     PARSED(parse_clock)},
    {"stand-in", "BOT", "serve: the bot that moves for a seat that runs out of time",
     PARSED(parse_stand_in)},
    {"token", "TOKEN", "join: the seat's token, unless it is in TURNWISE_TOKEN", TEXT(token)},
    {"language", "CODE", "show the game in a language that it is translated into, such as ru",
     TEXT(language)},
    {"form", "NAME", "extract: list each name in this form too, such as dative; may be repeated",
     LIST(forms)},
    {"pseudo", NULL, "extract: translate it all into accented English, for testing",
     SWITCH(pseudo)},
    {"json", NULL, "answer in JSON, a line each", SWITCH(json)},
    {"terminal", NULL, "play, join: in the terminal, even if there is a display", SWITCH(terminal)},
    {"window", NULL, "replay: show it", SWITCH(window)},
    {"game", "GAME",
     "replay, join: the game, if not a bundled one; check: the game to try a mod in", TEXT(game)},
    {"matches", "N", "check, arena: how many matches to play", COUNT(matches, MOST_MATCHES)},
    {"moves", "N", "arena: call a match unfinished after so many moves (2000)",
     COUNT(tournament.moves, LARGEST)},
    {"workers", "N", "arena: how many matches to play at once (one a core)",
     COUNT(tournament.workers, MOST_WORKERS)},
    {"csv", NULL, "arena: print CSV", SWITCH(tournament.csv)},
    {"sweep", "SECTION.KEY=A..B[:STEP]", "arena: play at each value, and plot the win rates",
     PARSED(parse_sweep)},
    {"plot", "FILE", "arena: where to write the plot (GAME-sweep.svg)", PARSED(parse_plot)},
    {"shard", "K/N", "arena: play one part of the matches, and print JSON for arena merge",
     PARSED(parse_shard)},
    {"only", "N", "arena: play just this match of the run", COUNT(tournament.only, LARGEST)},
    {"saves", "DIR", "arena: keep each match's save in a folder", TEXT(tournament.saves)},
    {"script", "FILE", "check: follow this script, such as one that a failure left", TEXT(script)},
    {"lua", NULL, "new: write the plugin in Lua, which needs no compiler", SWITCH(lua)},
    {"from", "GAME", "new: start from a copy of a bundled game", TEXT(from)},
    {"target", "linux|web", "export, build: where it is to run", PARSED(parse_target)},
    {"output", "DIR", "export: the folder to write; -o for short", TEXT(output)},
    {"timeout", "SECONDS", "how long a plugin may run without returning (3)",
     PARSED(parse_timeout)},
    {"no-supervisor", NULL, "stay in one process and let a crash be a crash, as gdb wants",
     SWITCH(unsupervised)},
    {"help", NULL, "this text", SWITCH(help)},
    {"version", NULL, "the versions of the program, the ABI and the save format", SWITCH(version)},
};

const Flags all_flags = {flags, COUNT_OF(flags), 0};

/* Returns what the value should have been, or null. */
static const char *store(Options *options, const Flag *flag, const char *value) {
    void *member = (char *)options + flag->offset;
    switch (flag->type) {
    case FLAG_SWITCH: *(bool *)member = true; return NULL;
    case FLAG_TEXT: *(const char **)member = value; break;
    case FLAG_LIST: VEC_PUSH_IN(&options->arena, *(Words *)member, value); break;
    case FLAG_COUNT:
        return parse_within(value, 1, flag->most, member)
                   ? NULL
                   : arena_format(&options->arena, "a whole number from 1 to %" PRId64, flag->most);
    case FLAG_PARSED: return flag->parse(options, arena_string(&options->arena, value));
    }
    return *value ? NULL : "a value that is not empty";
}

const char *flag_set(Options *options, const char *name, const char *value) {
    EACH (flag, all_flags)
        if (same(flag->name, name))
            return store(options, flag, value);
    return "the name of a flag";
}

static void report_unknown(Options *options, const char *word) {
    const char *name = word + strspn(word, "-");
    Nearest nearest = {.wrong = arena_slice(&options->arena, name, strcspn(name, "="))};
    EACH (flag, all_flags)
        nearest_offer(&nearest, flag->name);
    program_error("there is no flag %s; %s", word,
                  nearest_hint(&nearest, &options->arena, "--help lists them"));
}

/* getopt_long also takes the start of a name, which a later flag could make ambiguous. */
static bool is_spelt_out(const char *word, const Flag *flag) {
    const char *rest = after_prefix(word, "--") ? after_prefix(word + 2, flag->name) : NULL;
    return rest && (!*rest || *rest == '=');
}

/* `code` is getopt_long's for the word: FIRST_FLAG plus the flag's index, or an error. */
enum { FIRST_FLAG = 256 };

static bool take_flag(Options *options, const char *word, int code) {
    const int index = (code < FIRST_FLAG ? optopt : code) - FIRST_FLAG;
    if (index < 0 || !is_spelt_out(word, &flags[index])) {
        report_unknown(options, word);
        return false;
    }
    const Flag *flag = &flags[index];
    const bool takes_next_flag =
        flag->value && !strchr(word, '=') && code >= FIRST_FLAG && after_prefix(optarg, "--");
    const char *wanted = code >= FIRST_FLAG && !takes_next_flag ? store(options, flag, optarg)
                         : flag->value                          ? flag->value
                                                                : "no value";
    if (wanted)
        program_error("--%s takes %s", flag->name, wanted);
    VEC_PUSH_IN(&options->arena, options->given, flag->name);
    return !wanted;
}

static bool take_output(Options *options, const char *folder) {
    VEC_PUSH_IN(&options->arena, options->given, "output");
    if (!after_prefix(folder, "--") && !flag_set(options, "output", folder))
        return true;
    program_error("-o takes DIR");
    return false;
}

bool flags_read(Options *options, int count, char **words) {
    struct option table[COUNT_OF(flags) + 1] = {0};
    for (int i = 0; i < (int)COUNT_OF(flags); i++)
        table[i] = (struct option){flags[i].name, flags[i].value ? required_argument : no_argument,
                                   NULL, FIRST_FLAG + i};
    /* The "-" keeps arguments in their order, as the code 1, and the ":" keeps getopt quiet. */
    for (int at = optind, code; (code = getopt_long(count, words, "-:ho:", table, NULL)) != -1;
         at = optind) {
        bool ok = true;
        if (code == 1)
            VEC_PUSH_IN(&options->arena, options->arguments, optarg);
        else if (same(words[at], "-h"))
            options->help = true;
        else if (code == 'o' || (code == ':' && optopt == 'o'))
            ok = take_output(options, code == 'o' ? optarg : "");
        else
            ok = take_flag(options, words[at], code);
        if (!ok)
            return false;
    }
    while (optind < count)
        VEC_PUSH_IN(&options->arena, options->arguments, words[optind++]);
    return true;
}
