/* The subcommands and their flags, and reading a command line by them. */
#include "cli/cli.h"

#include <errno.h>

enum { DEFAULT_TIMEOUT_MS = 3000 };

/* What every subcommand takes that loads a game. */
#define LOADING "mods no-user set json timeout no-supervisor "

static const Subcommand subcommands[] = {
    {"play", "[GAME]", "play in a window, or in the terminal if there is no display", 0, 1,
     LOADING "dev seed map level save seats terminal", cli_play},
    {"run", "GAME [SCRIPT]", "run commands from a script, or from standard input", 1, 2,
     LOADING "dev seed map level save seats", cli_run},
    {"replay", "SAVE", "run a save's commands again and check every hash", 1, 1,
     LOADING "game window", cli_replay},
    {"serve", "GAME", "hold a match for players at other machines", 1, 1,
     LOADING "dev seed map level save seats listen", cli_serve},
    {"join", "HOST:PORT --token TOKEN", "play or watch a seat of a served match", 1, 1,
     LOADING "token game map terminal", cli_join},
    {"mods", "GAME", "list the plugins, what they declare, and what was refused", 1, 1,
     LOADING "dev seed map level", cli_mods},
    {"config", "GAME [SECTION.KEY]", "list INI values, where each was set and what it overrode", 1,
     2, LOADING "dev", cli_config},
    {"check", "MOD.so|GAME", "test a mod or a game by playing it", 1, 1,
     "mods no-user set json timeout seed map level game matches script", cli_check},
    {"arena", "GAME|merge FILE...", "play bots against bots and print statistics, or merge shards",
     1, SIZE_MAX,
     "mods no-user set json timeout seed map level seats matches moves workers csv sweep plot "
     "shard only saves",
     cli_arena},
    {"new", "plugin|game NAME", "write a working plugin or game in ./NAME/", 2, 2, "json", cli_new},
    {"build", "SOURCE [OUTPUT]", "compile a C file, or a folder with its INI and art, to NAME.so",
     1, 2, "json", cli_build},
    {"perft", "GAME DEPTH", "count the sequences of legal moves", 2, 2,
     LOADING "dev seed map level", cli_perft},
};

static const Flag flags[] = {
    {"mods", "DIR", "load and watch the mods in a folder; may be repeated"},
    {"dev", NULL, "compile the C files of mods whenever they are saved"},
    {"no-user", NULL, "leave out the user's own mods and settings"},
    {"seed", "N", "the seed of the dice"},
    {"map", "FILE", "another map, or a collection of them"},
    {"level", "N", "the level to start at, from 1"},
    {"set", "SECTION.KEY=VALUE", "override an INI value; may be repeated"},
    {"save", "FILE", "continue this save if it exists, and record every command in it"},
    {"seats", "A,B", "who plays each seat: local, remote or a bot, as in local,mcts:500"},
    {"listen", "HOST:PORT", "serve: where to listen (127.0.0.1:7447); port 0 takes a free one"},
    {"token", "TOKEN", "join: the seat's token, unless it is in TURNWISE_TOKEN"},
    {"json", NULL, "answer in JSON, a line each"},
    {"terminal", NULL, "play, join: in the terminal, even if there is a display"},
    {"window", NULL, "replay: show it"},
    {"game", "GAME",
     "replay, join: the game, if not a bundled one; check: the game to try a mod in"},
    {"matches", "N", "check, arena: how many matches to play"},
    {"moves", "N", "arena: call a match unfinished after so many moves (2000)"},
    {"workers", "N", "arena: how many matches to play at once (one a core)"},
    {"csv", NULL, "arena: print CSV"},
    {"sweep", "SECTION.KEY=A..B[:STEP]", "arena: play at each value, and plot the win rates"},
    {"plot", "FILE", "arena: where to write the plot (GAME-sweep.svg)"},
    {"shard", "K/N", "arena: play one part of the matches, and print JSON for arena merge"},
    {"only", "N", "arena: play just this match of the run"},
    {"saves", "DIR", "arena: keep each match's save in a folder"},
    {"script", "FILE", "check: follow the script that a failure left, and nothing else"},
    {"timeout", "SECONDS", "how long a plugin may run without returning (3)"},
    {"no-supervisor", NULL, "stay in one process and let a crash be a crash, as gdb wants"},
    {"help", NULL, "this text"},
    {"version", NULL, "the versions of the program, the ABI and the save format"},
};

static const Usage usage = {{subcommands, COUNT_OF(subcommands), 0}, {flags, COUNT_OF(flags), 0}};

int usage_error(const char *format, ...) {
    Report report = {0};
    va_list args;
    va_start(args, format);
    report_vadd(&report, (Origin){"turnwise", 0}, format, args);
    va_end(args);
    return fail_with(&report, EXIT_UNUSABLE);
}

int fail_with(Report *report, int status) {
    print_line(stderr, "%s", report_text(report));
    report_free(report);
    return status;
}

static const char *take_number(Options *options, const char *name, const char *value) {
    char *end;
    errno = 0;
    if (same(name, "seed")) {
        options->seed = strtoull(value, &end, 10);
        options->has_seed = true;
        return is_digit(value[*value == '-']) && !*end && !errno ? NULL : "a whole number";
    }
    if (same(name, "level"))
        return parse_integer(value, &options->level) && options->level >= 1 &&
                       options->level <= INT32_MAX
                   ? NULL
                   : "a whole number from 1";
    if (same(name, "matches"))
        return parse_integer(value, &options->matches) && options->matches >= 1 &&
                       options->matches <= 1000000
                   ? NULL
                   : "a whole number from 1 to 1000000";
    double seconds = strtod(value, &end);
    if (*end || !(seconds >= 0.05 && seconds <= 86400))
        return "a number of seconds from 0.05 to 86400";
    options->timeout_ms = (int32_t)(seconds * 1000);
    return NULL;
}

/* Returns what the value should have been, or null. */
static const char *take_flag(Options *options, const char *name, const char *value) {
    const char *wanted;
    if (arena_takes_flag(options, name, value, &wanted))
        return wanted;
    options->json |= same(name, "json");
    options->terminal |= same(name, "terminal");
    options->window |= same(name, "window");
    options->unsupervised |= same(name, "no-supervisor");
    options->dev |= same(name, "dev");
    options->no_user |= same(name, "no-user");
    if (!value)
        return NULL;
    if (same(name, "seats"))
        return seating_parse(&options->seating, &options->arena, value);
    if (same(name, "mods"))
        VEC_PUSH_IN(&options->arena, options->mods, value);
    else if (same(name, "set"))
        VEC_PUSH_IN(&options->arena, options->overrides, value);
    else if (same(name, "listen") || same(name, "token"))
        *(*name == 'l' ? &options->listen : &options->token) = value;
    else if (same(name, "script"))
        options->script = value;
    else if (same(name, "map") || same(name, "save") || same(name, "game"))
        *(*name == 'm' ? &options->map : *name == 's' ? &options->save : &options->game) = value;
    else
        return take_number(options, name, value);
    return *value ? NULL : "a value that is not empty";
}

/* Reads the flag at `*index`, and its value. Returns its name, or null after an error. */
static const char *read_flag(Options *options, int count, char **words, int *index) {
    const char *word = same(words[*index], "-h") ? "--help" : words[*index];
    const char *start = word + strspn(word, "-");
    const char *name = arena_slice(&options->arena, start, strcspn(start, "="));
    const char *value = start[strlen(name)] ? start + strlen(name) + 1 : NULL;
    Nearest nearest = {.wrong = name};
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        nearest_offer(&nearest, flags[i].name);
        if (!same(flags[i].name, name))
            continue;
        if (flags[i].value && !value && *index + 1 < count)
            value = words[++*index];
        const char *wanted = !flags[i].value != !value ? (value ? "no value" : flags[i].value)
                                                       : take_flag(options, name, value);
        if (wanted)
            usage_error("--%s takes %s", name, wanted);
        return wanted ? NULL : name;
    }
    usage_error("there is no flag %s; %s", word,
                nearest_hint(&nearest, &options->arena, "--help lists them"));
    return NULL;
}

static int choose_subcommand(Options *options, const Words *given,
                             int (**subcommand)(Options *options)) {
    Nearest nearest = {.wrong = options->arguments.items[0]};
    options->arguments.items++;
    options->arguments.count--;
    for (size_t i = 0; i < COUNT_OF(subcommands); i++) {
        nearest_offer(&nearest, subcommands[i].name);
        if (!same(subcommands[i].name, nearest.wrong))
            continue;
        const Words allowed = split(&options->arena, subcommands[i].flags, " ");
        EACH (flag, *given)
            if (!words_have(&allowed, *flag))
                return usage_error("%s has no use for --%s; leave it out", nearest.wrong, *flag);
        if (options->arguments.count < subcommands[i].fewest ||
            options->arguments.count > subcommands[i].most)
            return usage_error("write: turnwise %s %s", nearest.wrong, subcommands[i].arguments);
        options->given = *given;
        options->subcommand = subcommands[i].name;
        *subcommand = subcommands[i].run;
        return -1;
    }
    return usage_error("there is no command '%s'; %s", nearest.wrong,
                       nearest_hint(&nearest, &options->arena, "--help lists them"));
}

int options_read(Options *options, int count, char **words, int (**subcommand)(Options *options)) {
    Words given = {0};
    options->timeout_ms = DEFAULT_TIMEOUT_MS;
    if (count > 1 && same(words[0], "--complete")) {
        print_completions(&usage, &options->arena, count - 1, words + 1);
        return EXIT_FINE;
    }
    if (count == 1 && same(words[0], "--man")) {
        print_man_page(&usage, &options->arena);
        return EXIT_FINE;
    }
    for (int i = 0; i < count; i++) {
        bool is_flag = words[i][0] == '-' && words[i][1] && !is_digit(words[i][1]);
        const char *word = is_flag ? read_flag(options, count, words, &i) : words[i];
        if (!word)
            return EXIT_UNUSABLE;
        VEC_PUSH_IN(&options->arena, *(is_flag ? &given : &options->arguments), word);
    }
    if (words_have(&given, "version")) {
        printf("turnwise %s (ABI %d.%d, save format %d)\n", TURNWISE_VERSION, TW_ABI_MAJOR,
               TW_ABI_MINOR, SAVE_FORMAT);
        return EXIT_FINE;
    }
    bool asked = words_have(&given, "help") ||
                 (options->arguments.count && same(options->arguments.items[0], "help"));
    if (asked || !options->arguments.count) {
        print_help(&usage, &options->arena, asked ? stdout : stderr);
        return asked ? EXIT_FINE : EXIT_UNUSABLE;
    }
    return choose_subcommand(options, &given, subcommand);
}
