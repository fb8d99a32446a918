/* The parent loads each point's game and plays none of it. Each match is a fork of that, so it
 * starts from the same bytes whichever worker or shard has it, and can crash alone. */
#include "bots/arena/tournament.h"
#include "match/seat_views.h"
#include "os/clock.h"
#include "os/process.h"
#include "turn/event.h"

#include <errno.h>

/* In memory that a worker shares with its parent. */
typedef struct Worker {
    _Alignas(64) Heartbeat heartbeat; /* a cache line each, since it is written all the time */
    bool played;                      /* its answer is a tally, and not an error */
} Worker;

/* The workers, and the point of the sweep that they are playing. */
typedef struct Workers {
    const Tournament *tournament;
    OpenGame game;
    Tally *point;
    Worker *shared;
    Process *processes;
    int64_t *matches; /* that each is playing; 0 while it is idle */
    size_t count, busy, starting;
    int64_t done;
    double next_tick;
} Workers;

static void work(void *data, Text *answer) {
    Workers *workers = data;
    Worker *own = &workers->shared[workers->starting];
    workers->game.options.heartbeat = &own->heartbeat;
    workers->game.match.watching = WATCH_EVERYTHING; /* so only the bots have seat views */
    own->played = arena_match_play(workers->tournament, &workers->game,
                                   workers->matches[workers->starting], answer);
}

static bool start_match(Workers *workers, int64_t number, Report *report) {
    size_t idle = 0;
    while (workers->matches[idle])
        idle++;
    workers->starting = idle;
    workers->shared[idle] = (Worker){0};
    workers->matches[idle] = number;
    workers->busy++;
    return process_call(&workers->processes[idle], PROCESS_WORKER, work, workers) ||
           report_add(report, (Origin){"turnwise", 0},
                      "cannot start a match: %s; try fewer --workers", strerror(errno));
}

/* A worker's catalog is a copy of its parent's, address for address. But the pointer may be as wild
 * as the crash, so it is only compared. */
static const char *culprit(const Catalog *catalog, const Decl *running, Arena *arena) {
    for (tw_space space = 0; space < SPACE_COUNT; space++)
        EACH_DECL (const Decl, decl, catalog, space)
            if (decl == running && decl->plugin)
                return arena_format(arena, "the %s '%s' of the plugin '%s'",
                                    space_name(catalog, space), decl->name,
                                    decl->plugin->decl.name);
    EACH (listener, catalog_rules(catalog)->listeners)
        if (&(*listener)->decl == running && running->plugin)
            return arena_format(arena, "a listener of the plugin '%s'", running->plugin->decl.name);
    EACH (wrap, catalog_rules(catalog)->wraps)
        if (&(*wrap)->decl == running && running->plugin)
            return arena_format(arena, "the wrapper of '%s' of the plugin '%s'", running->name,
                                running->plugin->decl.name);
    return "the match";
}

static void finish_match(Workers *workers, size_t index) {
    Results *results = workers->tournament->results;
    const Worker *worker = &workers->shared[index];
    Process *process = &workers->processes[index];
    const char *answer = text_string(&process->answer);
    const bool answered = process->ending.succeeded && *answer;
    CLEANUP(arena_free) Arena arena = {0};
    Tally tally;
    if (!answered)
        answer = arena_format(
            &arena, "%s ended in %s",
            culprit(workers->game.match.state->catalog, worker->heartbeat.running, &arena),
            process->ending.text);
    if (!answered || !worker->played || !tally_read(&tally, &arena, answer)) {
        tally = (Tally){.matches = 1, .failed = 1};
        results_add_failure(results, workers->matches[index], answer);
    }
    tally_add(workers->point, &results->arena, &tally);
    process_free(process);
    workers->matches[index] = 0;
    workers->busy--;
    workers->done++;
}

static void await_workers(Workers *workers) {
    const Tournament *tournament = workers->tournament;
    process_wait(workers->processes, workers->count);
    for (size_t i = 0; i < workers->count && !*tournament->stop; i++) {
        const Heartbeat *heartbeat = &workers->shared[i].heartbeat;
        if (workers->matches[i] && !workers->processes[i].id)
            finish_match(workers, i);
        else
            process_watch(&workers->processes[i], heartbeat->beats,
                          heartbeat->running ? tournament->timeout_ms : 0);
    }
    if (clock_ms() >= workers->next_tick) {
        workers->next_tick = clock_ms() + WATCHDOG_TICK_MS;
        tournament->progress(tournament, workers->done);
    }
}

static bool run_point(Workers *workers, size_t index, Report *report) {
    const Tournament *tournament = workers->tournament;
    int64_t next = (int64_t)index * tournament->matches + 1;
    const int64_t end = next + tournament->matches;
    workers->point = &tournament->results->points.items[index];
    bool ok = tournament_load(tournament, workers->point, &workers->game, report);
    while (ok && !*tournament->stop && (next < end || workers->busy)) {
        if (next == end || workers->busy == workers->count)
            await_workers(workers);
        else if (tournament_includes(tournament, next++))
            ok = start_match(workers, next - 1, report);
    }
    for (size_t i = 0; i < workers->count; i++)
        process_free(&workers->processes[i]);
    game_close(&workers->game);
    return ok;
}

bool tournament_run(Tournament *tournament, Report *report) {
    const size_t count = (size_t)tournament->workers;
    Workers workers = {.tournament = tournament,
                       .shared = shared_memory_new(count * sizeof(Worker)),
                       .processes = mem_zeroed(count, sizeof(Process)),
                       .matches = mem_zeroed(count, sizeof(int64_t)),
                       .count = count};
    bool ok = true;
    for (size_t i = 0; ok && !*tournament->stop && i < tournament->results->points.count; i++)
        ok = run_point(&workers, i, report);
    free(workers.matches);
    free(workers.processes);
    shared_memory_free(workers.shared, count * sizeof(Worker));
    return ok;
}
