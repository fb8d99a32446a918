/* turnwise arena */
#include "bots/arena/tournament.h"
#include "cli/subcommands.h"
#include "os/clock.h"
#include "os/environment.h"
#include "os/file.h"
#include "os/signals.h"

#include <inttypes.h>

enum { DEFAULT_MATCHES = 100, DEFAULT_MOVES = 2000, MOST_FAILURES_SHOWN = 10 };

#define PLOT_ERROR "cannot write the plot: %s; give another --plot"

static void show_progress(const Tournament *tournament, int64_t done) {
    const int64_t total = tournament->total;
    char left[48] = "";
    if (done) {
        const double each = (clock_ms() - tournament->start_ms) / 1000 / (double)done;
        const int64_t seconds = (int64_t)(each * (double)(total - done));
        snprintf(left, sizeof left, ", %" PRId64 ":%02" PRId64 " left", seconds / 60, seconds % 60);
    }
    if (total)
        progress_show((double)done / (double)total, "%" PRId64 "/%" PRId64 "%s", done, total, left);
}

/* Null if these results have none. */
static const char *plot_path(Options *options, const Results *results) {
    const TournamentFlags *flags = &options->tournament;
    if (!results->sweep || results->shards || flags->only)
        return NULL;
    return flags->plot ? flags->plot
                       : arena_format(&options->arena, "%s-sweep.svg", path_name(results->game));
}

/* So that a long run does not end with nowhere to put it. */
static bool check_plot(Options *options, const Results *results, Report *report) {
    const char *path = plot_path(options, results);
    const int cause = path ? file_check_writable(&options->arena, path) : 0;
    return !cause || report_add(report, (Origin){path, 0}, PLOT_ERROR, strerror(cause));
}

static bool write_plot(const Results *results, const char *path) {
    CLEANUP(vec_free) Text svg = {0};
    results_plot(&svg, results);
    const int cause = file_overwrite(path, text_string(&svg));
    if (cause)
        print_line(stderr, "%s: " PLOT_ERROR, path, strerror(cause));
    else
        print_line(stderr, "wrote %s", path);
    return !cause;
}

static int print_results(Options *options, const Results *results, FILE *out) {
    const TournamentFlags *flags = &options->tournament;
    Text text = {0};
    (options->json || results->shards ? results_write
     : flags->csv                     ? results_csv
                                      : results_table)(&text, results);
    print_line(out, "%.*s", (int)text.count - 1, text.items);
    VEC_FREE(text);
    fflush(out);
    for (size_t i = 0; i < LESSER(results->failures.count, MOST_FAILURES_SHOWN); i++)
        print_line(stderr, "match %" PRId64 ": %s", results->failures.items[i].match,
                   results->failures.items[i].error);
    if (results->failures.count && !flags->only)
        print_line(stderr, "%zu failed; add '--only %" PRId64 " --saves DIR' to keep the first",
                   results->failures.count, results->failures.items[0].match);
    const char *plot = plot_path(options, results);
    const bool written = !plot || write_plot(results, plot);
    return !written ? EXIT_UNUSABLE : results->failures.count ? EXIT_REFUSED : EXIT_FINE;
}

static int merge(Options *options, Results *results, Report *report) {
    const Words paths = {options->arguments.items + 1, options->arguments.count - 1, 0};
    EACH (flag, options->given)
        if (!same(*flag, "json") && !same(*flag, "csv") && !same(*flag, "plot"))
            return program_error("arena merge has no use for --%s; leave it out", *flag);
    if (!paths.count)
        return program_error("write: turnwise arena merge FILE...");
    if (!results_merge(results, &paths, report))
        return EXIT_UNUSABLE;
    if (options->tournament.plot && !results->sweep)
        return program_error(
            "only a sweep has a plot, and these shards are of none; leave --plot out");
    return print_results(options, results, stdout);
}

static const char *conflict_in_flags(const Options *options, const Results *results) {
    const TournamentFlags *flags = &options->tournament;
    bool all_bots = options->seating.controllers.count;
    EACH (controller, options->seating.controllers)
        all_bots &= controller->sort == CONTROLLER_BOT;
    if (options->arguments.count > 1)
        return "write: turnwise arena GAME --seats A,B, or turnwise arena merge FILE...";
    if (!all_bots)
        return "arena needs a bot in every seat, as in --seats mcts,random";
    if (flags->shards && (flags->csv || flags->plot))
        return "a shard is always JSON; give --csv or --plot to arena merge";
    if (flags->shards && flags->only)
        return "--only picks a match of the whole run; leave --shard out";
    if (flags->plot && (!flags->sweep || flags->only))
        return "only a whole sweep has a plot; give --sweep, and no --only";
    return flags->only > results->planned
               ? "--only is past the last match; give the run's --matches"
               : NULL;
}

static int play_and_print(Options *options, Tournament *tournament, Report *report) {
    Notices notices = {0};
    FILE *out = output_claim();
    bool ok = check_plot(options, tournament->results, report) &&
              tournament_prepare(tournament, &notices, report) &&
              tournament_count(tournament, report);
    print_notices(&notices);
    ok = ok && tournament_run(tournament, report);
    progress_clear();
    const int stop = *tournament->stop;
    if (ok && stop)
        print_line(stderr, "stopped early; these are the matches that had ended");
    int status = ok ? print_results(options, tournament->results, out) : EXIT_UNUSABLE;
    return output_close(out, stop ? 128 + stop : status);
}

static int run_tournament(Options *options, Results *results, Report *report) {
    const TournamentFlags *flags = &options->tournament;
    static volatile sig_atomic_t stop; /* a signal may still come after this returns */
    Tournament tournament = {.store = &options->store,
                             .seating = options->seating,
                             .matches = options->matches ? options->matches : DEFAULT_MATCHES,
                             .only = flags->only,
                             .most_moves = flags->moves ? flags->moves : DEFAULT_MOVES,
                             .workers = flags->workers ? flags->workers : usable_cores(),
                             .timeout_ms = options->timeout_ms,
                             .saves = flags->saves,
                             .stop = &stop,
                             .progress = show_progress,
                             .start_ms = clock_ms(),
                             .results = results};
    for (int64_t value = flags->first; value <= flags->last; value += GREATER(flags->step, 1))
        VEC_PUSH_IN(&results->arena, results->points, (Tally){.value = value});
    results->planned = tournament.matches * (int64_t)results->points.count;
    const char *wrong = conflict_in_flags(options, results);
    if (wrong)
        return program_error("%s", wrong);
    if (!match_options(options, options->arguments.items[0], &tournament.wanted, report) ||
        !build_store_open(&options->store, report))
        return EXIT_UNUSABLE;
    results->game = tournament.wanted.game;
    results->seats = options->seating.text;
    results->seed = arena_format(&results->arena, "%" PRIu64, options->seed);
    results->sweep = flags->sweep;
    results->shard = flags->shard;
    results->shards = flags->shards;
    signals_catch_stop(&stop, false);
    return play_and_print(options, &tournament, report);
}

int cli_arena(Options *options, Report *report) {
    if (options->json && options->tournament.csv)
        return program_error("give --json or --csv, not both");
    Results results = {0};
    int status = (same(options->arguments.items[0], "merge") ? merge : run_tournament)(
        options, &results, report);
    arena_free(&results.arena);
    return status;
}
