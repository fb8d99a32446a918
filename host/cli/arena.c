/* turnwise arena */
#include "base/exhaustion.h"
#include "bots/arena/tournament.h"
#include "cli/cli.h"
#include "os/clock.h"
#include "os/environment.h"
#include "os/file.h"
#include "os/signals.h"

#include <errno.h>
#include <inttypes.h>
#include <unistd.h>

enum { DEFAULT_MATCHES = 100, DEFAULT_MOVES = 2000, BAR = 30, MOST_TOLD = 10 };

typedef struct Progress {
    bool shown;
    int64_t total;
    double start;
} Progress;

static void show_progress(void *data, int64_t done) {
    const Progress *progress = data;
    if (!progress->shown || !progress->total)
        return;
    char bar[BAR + 1] = "";
    for (int64_t i = 0; i < BAR; i++)
        bar[i] = i < done * BAR / progress->total ? '#' : '.';
    fprintf(stderr, "\r[%s] %" PRId64 "/%" PRId64, bar, done, progress->total);
    if (done) {
        double each = (clock_ms() - progress->start) / 1000 / (double)done;
        int64_t left = (int64_t)(each * (double)(progress->total - done));
        fprintf(stderr, ", %" PRId64 ":%02" PRId64 " left", left / 60, left % 60);
    }
    fputs("\033[K", stderr);
}

/* Null if these results have none. */
static const char *plot_path(Options *options, const Results *results) {
    const ArenaFlags *flags = &options->tournament;
    if (!results->sweep || results->shards || flags->only)
        return NULL;
    return flags->plot ? flags->plot
                       : arena_format(&options->arena, "%s-sweep.svg", path_name(results->game));
}

/* So that a long run does not end with nowhere to put it. */
static bool check_plot(Options *options, const Results *results, Report *report) {
    const char *path = plot_path(options, results);
    if (!path)
        return true;
    const char *folder = path_join(&options->arena, path_folder(&options->arena, path), ".");
    int cause = folder_exists(path) ? EISDIR
                : access(file_exists(path) ? path : folder, W_OK) ? errno
                                                                  : 0;
    return !cause || report_add(report, (Origin){path, 0},
                                "cannot write the plot: %s; give another --plot", strerror(cause));
}

static bool write_plot(const Results *results, const char *path) {
    Text svg = {0};
    results_plot(&svg, results);
    FILE *file = UNLESS_EXHAUSTED(fopen(path, "w"));
    bool ok = file && fputs(text_string(&svg), file) >= 0;
    ok = file && fclose(file) == 0 && ok;
    if (ok)
        print_line(stderr, "wrote %s", path);
    else
        print_line(stderr, "%s: cannot write the plot: %s; give another --plot", path,
                   strerror(errno));
    VEC_FREE(svg);
    return ok;
}

static int tell(Options *options, const Results *results, FILE *out) {
    const ArenaFlags *flags = &options->tournament;
    Text text = {0};
    (options->json || results->shards ? results_write
     : flags->csv                     ? results_csv
                                      : results_table)(&text, results);
    print_line(out, "%.*s", (int)text.count - 1, text.items);
    VEC_FREE(text);
    fflush(out);
    for (size_t i = 0; i < LESSER(results->failures.count, MOST_TOLD); i++)
        print_line(stderr, "match %" PRId64 ": %s", results->failures.items[i].match,
                   results->failures.items[i].error);
    if (results->failures.count && !flags->only)
        print_line(stderr, "%zu failed; add '--only %" PRId64 " --saves DIR' to keep the first",
                   results->failures.count, results->failures.items[0].match);
    const char *plot = plot_path(options, results);
    const bool written = !plot || write_plot(results, plot);
    return !written ? EXIT_UNUSABLE : results->failures.count ? EXIT_REFUSED : EXIT_FINE;
}

static int merge(Options *options, Results *results) {
    const Words paths = {options->arguments.items + 1, options->arguments.count - 1, 0};
    EACH (flag, options->given)
        if (!same(*flag, "json") && !same(*flag, "csv") && !same(*flag, "plot"))
            return program_error("arena merge has no use for --%s; leave it out", *flag);
    if (!paths.count)
        return program_error("write: turnwise arena merge FILE...");
    Report report = {0};
    if (!results_merge(results, &paths, &report))
        return fail_with(&report, EXIT_UNUSABLE);
    if (options->tournament.plot && !results->sweep)
        return program_error(
            "only a sweep has a plot, and these shards are of none; leave --plot out");
    return tell(options, results, stdout);
}

static const char *misuse(const Options *options, const Results *results) {
    const ArenaFlags *flags = &options->tournament;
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

/* Counts the matches to play, and makes sure that none will write over a save. */
static bool count_matches(const Tournament *tournament, int64_t *total, Report *report) {
    if (tournament->saves && !folder_make(tournament->saves))
        return report_add(report, (Origin){tournament->saves, 0},
                          "cannot make this folder; give --saves another");
    Arena arena = {0};
    for (int64_t match = 1; !report->count && match <= tournament->results->planned; match++) {
        if (!tournament_includes(tournament, match))
            continue;
        ++*total;
        const char *path = tournament->saves ? bout_save_path(tournament, &arena, match) : NULL;
        if (path && file_exists(path))
            report_add(report, (Origin){path, 0},
                       "it exists; move it, or give --saves another folder");
        arena_free(&arena);
    }
    return !report->count;
}

static int hold(Options *options, Tournament *tournament) {
    Report report = {0};
    Notices notices = {0};
    Progress progress = {stream_is_terminal(stderr), 0, clock_ms()};
    FILE *out = output_claim();
    tournament->progress = show_progress;
    tournament->progress_data = &progress;
    bool ok = check_plot(options, tournament->results, &report) &&
              tournament_prepare(tournament, &notices, &report) &&
              count_matches(tournament, &progress.total, &report);
    EACH (notice, notices)
        print_line(stderr, "%s", notice->text);
    notices_clear(&notices);
    ok = ok && tournament_run(tournament, &report);
    fputs(progress.shown ? "\r\033[K" : "", stderr);
    const int stop = *tournament->stop;
    if (ok && stop)
        print_line(stderr, "stopped early; these are the matches that had ended");
    int status = ok ? tell(options, tournament->results, out) : fail_with(&report, EXIT_UNUSABLE);
    return output_close(out, stop ? 128 + stop : status);
}

static int compete(Options *options, Results *results) {
    const ArenaFlags *flags = &options->tournament;
    static volatile sig_atomic_t stop; /* a signal may still come after this returns */
    Store store;
    Tournament tournament = {.store = &store,
                             .seating = options->seating,
                             .matches = options->matches ? options->matches : DEFAULT_MATCHES,
                             .only = flags->only,
                             .most_moves = flags->moves ? flags->moves : DEFAULT_MOVES,
                             .workers = flags->workers ? flags->workers : usable_cores(),
                             .timeout_ms = options->timeout_ms,
                             .saves = flags->saves,
                             .stop = &stop,
                             .results = results};
    for (int64_t value = flags->first; value <= flags->last; value += GREATER(flags->step, 1))
        VEC_PUSH_IN(&results->arena, results->points, (Tally){.value = value});
    results->planned = tournament.matches * (int64_t)results->points.count;
    const char *wrong = misuse(options, results);
    if (wrong)
        return program_error("%s", wrong);
    Report report = {0};
    if (!match_options(options, options->arguments.items[0], &tournament.wanted, &report) ||
        !build_store_open(&store, &report))
        return fail_with(&report, EXIT_UNUSABLE);
    results->game = tournament.wanted.game;
    results->seats = options->seating.text;
    results->seed = arena_format(&results->arena, "%" PRIu64, options->seed);
    results->sweep = flags->sweep;
    results->shard = flags->shard;
    results->shards = flags->shards;
    signals_catch_stop(&stop, false);
    int status = hold(options, &tournament);
    build_store_close(&store);
    return status;
}

int cli_arena(Options *options) {
    if (options->json && options->tournament.csv)
        return program_error("give --json or --csv, not both");
    Results results = {0};
    int status = (same(options->arguments.items[0], "merge") ? merge : compete)(options, &results);
    arena_free(&results.arena);
    return status;
}
