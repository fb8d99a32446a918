/* The table of subcommands, and running the one that the command line names. */
#include "cli/subcommands.h"
#include "options/syntax.h"
#include "os/signals.h"

enum { DEFAULT_TIMEOUT_MS = 3000 };

/* What every subcommand takes that loads a game. */
#define LOADING "mods no-user set json timeout no-supervisor "

static const Subcommand subcommands[] = {
    {"play", "[GAME]", "play in a window, or in the terminal if there is no display", 0, 1,
     LOADING "dev seed map level seat-count save seats terminal language", cli_play},
    {"run", "GAME [SCRIPT]", "run commands from a script, or from standard input", 1, 2,
     LOADING "dev seed map level seat-count save seats language", cli_run},
    {"replay", "SAVE", "run a save's commands again and check every hash", 1, 1,
     LOADING "game window language", cli_replay},
    {"serve", "GAME", "hold a match for players at other machines", 1, 1,
     LOADING "dev seed map level seat-count save seats listen clock stand-in", cli_serve},
    {"join", "HOST:PORT --token TOKEN", "play or watch a seat of a served match", 1, 1,
     LOADING "token game map terminal language", cli_join},
    {"mods", "GAME", "list the plugins, what they declare, and what was refused", 1, 1,
     LOADING "dev seed map level seat-count", cli_mods},
    {"config", "GAME [SECTION.KEY]", "list INI values, where each was set and what it overrode", 1,
     2, LOADING "dev", cli_config},
    {"extract", "GAME", "print every word that a player can see, as a gettext template", 1, 1,
     "mods no-user set timeout no-supervisor dev map form pseudo", cli_extract},
    {"check", "MOD|GAME", "test a mod or a game by playing it", 1, 2,
     "mods no-user set json timeout seed map level seat-count game matches script", cli_check},
    {"arena", "GAME|merge FILE...", "play bots against bots and print statistics, or merge shards",
     1, SIZE_MAX,
     "mods no-user set json timeout seed map level seat-count seats matches moves workers csv "
     "sweep plot shard only saves",
     cli_arena},
    {"new", "plugin|game NAME", "write a working plugin or game in ./NAME/", 2, 2, "json lua from",
     cli_new},
    {"build", "SOURCE [OUTPUT]", "compile a C file, or a folder with its INI and art, to NAME.so",
     1, 2, "json target", cli_build},
    {"export", "GAME --target linux|web -o DIR",
     "write the game as a folder and an archive for players", 1, 1, "json timeout target output",
     cli_export},
    {"perft", "GAME DEPTH", "count the sequences of legal moves", 2, 2,
     LOADING "dev seed map level seat-count", cli_perft},
};

static int run_subcommand(Options *options) {
    Nearest nearest = {.wrong = options->arguments.items[0]};
    options->arguments.items++;
    options->arguments.count--;
    for (size_t i = 0; i < COUNT_OF(subcommands); i++) {
        nearest_offer(&nearest, subcommands[i].name);
        if (!same(subcommands[i].name, nearest.wrong))
            continue;
        const Words allowed = split(&options->arena, subcommands[i].flags, " ");
        EACH (flag, options->given)
            if (!words_have(&allowed, *flag))
                return program_error("%s has no use for --%s; leave it out", nearest.wrong, *flag);
        if (options->arguments.count < subcommands[i].fewest ||
            options->arguments.count > subcommands[i].most)
            return program_error("write: turnwise %s %s", nearest.wrong, subcommands[i].arguments);
        options->subcommand = subcommands[i].name;
        Report report = {0};
        const int status = subcommands[i].run(options, &report);
        return report_print(&report, status);
    }
    return program_error("there is no command '%s'; %s", nearest.wrong,
                         nearest_hint(&nearest, &options->arena, "--help lists them"));
}

static int run(Options *options, int count, char **words) {
    const Subcommands all = {subcommands, COUNT_OF(subcommands), 0};
    if (count > 2 && same(words[1], "--complete")) {
        print_completions(&all, &options->arena, count - 2, words + 2);
        return EXIT_FINE;
    }
    if (count == 2 && same(words[1], "--man")) {
        print_man_page(&all, &options->arena);
        return EXIT_FINE;
    }
    if (!flags_read(options, count, words))
        return EXIT_UNUSABLE;
    if (options->version) {
        printf("turnwise %s (ABI %d.%d, save format %d)\n", TURNWISE_VERSION, TW_ABI_MAJOR,
               TW_ABI_MINOR, SAVE_FORMAT);
        return EXIT_FINE;
    }
    bool asked =
        options->help || (options->arguments.count && same(options->arguments.items[0], "help"));
    if (asked || !options->arguments.count) {
        print_help(&all, &options->arena, asked ? stdout : stderr);
        return asked ? EXIT_FINE : EXIT_UNUSABLE;
    }
    return run_subcommand(options);
}

int main(int count, char **words) {
    Options options = {.timeout_ms = DEFAULT_TIMEOUT_MS};
    streams_reserve();
    signals_init();
    const int status = run(&options, count, words);
    build_store_close(&options.store);
    arena_free(&options.arena);
    return output_close(stdout, status);
}
