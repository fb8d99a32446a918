/* The parent loads each point's game and plays none of it. Each match is a fork of that, so it
 * starts from the same bytes whichever worker or shard has it, and can crash alone. */
#include "bots/arena/tournament.h"
#include "match/seat_views.h"
#include "os/clock.h"
#include "os/process.h"
#include "turn/event.h"

#include <errno.h>

/* What a worker shares with its parent. */
typedef struct Slate {
    _Alignas(64) Heartbeat heartbeat; /* a cache line each, since it is written all the time */
    bool played;
} Slate;

typedef struct Worker {
    int64_t match; /* 0 while it is idle */
    Process *process;
    Slate *slate;
} Worker;

typedef struct Job {
    const Tournament *tournament;
    OpenGame *game;
    int64_t number;
    Slate *slate;
} Job;

static void work(void *data, Text *answer) {
    const Job *job = data;
    job->game->options.heartbeat = &job->slate->heartbeat;
    job->game->match.watching = WATCH_EVERYTHING; /* so that no views are kept but the bots' own */
    job->slate->played = bout_play(job->tournament, job->game, job->number, answer);
}

static bool start(const Tournament *tournament, OpenGame *game, Worker *worker, int64_t number,
                  Report *report) {
    *worker->slate = (Slate){0};
    if (!process_call(worker->process, PROCESS_WORKER, work,
                      &(Job){tournament, game, number, worker->slate}))
        return report_add(report, (Origin){"turnwise", 0},
                          "cannot start a match: %s; try fewer --workers", strerror(errno));
    worker->match = number;
    return true;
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

static void finish(const Tournament *tournament, const Match *match, Tally *point, Worker *worker) {
    Results *results = tournament->results;
    const Slate *slate = worker->slate;
    const Process *process = worker->process;
    const bool answered = process->ending.succeeded && process->answer.count;
    Arena arena = {0};
    Tally tally;
    if (!answered || !slate->played || !tally_read(&tally, &arena, text_string(&process->answer))) {
        tally = (Tally){.matches = 1, .failed = 1};
        results_add_failure(results, worker->match,
                            answered ? text_string(&process->answer)
                                     : arena_format(&arena, "%s ended in %s",
                                                    culprit(match->state->catalog,
                                                            slate->heartbeat.running, &arena),
                                                    process->ending.text));
    }
    tally_add(point, &results->arena, &tally);
    arena_free(&arena);
    process_free(worker->process);
    worker->match = 0;
}

typedef struct Crew {
    Worker *workers;
    Process *processes;
    size_t count, busy;
    int64_t done;
    double next_tick;
} Crew;

static void attend(const Tournament *tournament, const Match *match, Tally *point, Crew *crew) {
    process_wait(crew->processes, crew->count);
    const bool tick = clock_ms() >= crew->next_tick;
    for (size_t i = 0; i < crew->count && !*tournament->stop; i++) {
        Worker *worker = &crew->workers[i];
        if (worker->match && !worker->process->id) {
            finish(tournament, match, point, worker);
            crew->busy--;
            crew->done++;
        } else {
            const Heartbeat *heartbeat = &worker->slate->heartbeat;
            process_watch(worker->process, heartbeat->beats,
                          heartbeat->running ? tournament->timeout_ms : 0);
        }
    }
    if (tick) {
        crew->next_tick = clock_ms() + WATCHDOG_TICK_MS;
        tournament->progress(tournament->progress_data, crew->done);
    }
}

static bool run_point(const Tournament *tournament, size_t index, Crew *crew, Report *report) {
    Tally *point = &tournament->results->points.items[index];
    int64_t next = (int64_t)index * tournament->matches + 1;
    const int64_t end = next + tournament->matches;
    OpenGame opened;
    bool ok = tournament_load(tournament, point, &opened, report);
    while (ok && !*tournament->stop && (next < end || crew->busy)) {
        Worker *idle = crew->workers;
        if (next == end || crew->busy == crew->count) {
            attend(tournament, &opened.match, point, crew);
        } else if (tournament_includes(tournament, next++)) {
            while (idle->match)
                idle++;
            ok = start(tournament, &opened, idle, next - 1, report);
            crew->busy += ok;
        }
    }
    for (size_t i = 0; i < crew->count; i++)
        process_free(&crew->processes[i]);
    game_close(&opened);
    return ok;
}

bool tournament_run(Tournament *tournament, Report *report) {
    const size_t count = (size_t)tournament->workers;
    Slate *slates = shared_memory_new(count * sizeof(Slate));
    Crew crew = {mem_zeroed(count, sizeof(Worker)), mem_zeroed(count, sizeof(Process)),
                 .count = count};
    for (size_t i = 0; i < count; i++)
        crew.workers[i] = (Worker){.process = &crew.processes[i], .slate = &slates[i]};
    bool ok = true;
    for (size_t i = 0; ok && !*tournament->stop && i < tournament->results->points.count; i++)
        ok = run_point(tournament, i, &crew, report);
    free(crew.workers);
    free(crew.processes);
    shared_memory_free(slates, count * sizeof(Slate));
    return ok;
}
