/* The parent loads each point's game and plays none of it. Each match is a fork of that, so it
 * starts from the same bytes whichever worker or shard has it, and can crash alone. */
#include "base/exhaustion.h"
#include "bots/arena/tournament.h"
#include "match/seat_views.h"
#include "mods/watchdog.h"
#include "os/clock.h"
#include "turn/event.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

/* What a worker shares with its parent. */
typedef struct Slate {
    _Alignas(64) Heartbeat heartbeat; /* a cache line each, since it is written all the time */
    bool answered, played;
} Slate;

typedef struct Worker {
    int64_t match; /* 0 while it is idle */
    pid_t pid;
    int pipe;
    Text answer;
    Slate *slate;
    Watchdog dog;
    uint64_t beats;
    const char *verdict;
} Worker;

_Noreturn static void work(const Tournament *tournament, OpenGame *game, const Worker *worker,
                           int pipe) {
    Text answer = {0};
    signal(SIGINT, SIG_IGN); /* the parent ends its workers */
    signal(SIGTERM, SIG_DFL);
    game->options.heartbeat = &worker->slate->heartbeat;
    game->match.watching = WATCH_EVERYTHING; /* so that no views are kept but the bots' own */
    worker->slate->played = bout_play(tournament, game, worker->match, &answer);
    FILE *out = UNLESS_EXHAUSTED(fdopen(pipe, "w"));
    worker->slate->answered = out && fputs(text_string(&answer), out) >= 0 && fclose(out) == 0;
    fflush(stdout);
    _exit(0);
}

static bool start(const Tournament *tournament, OpenGame *game, Worker *worker, int64_t number,
                  Report *report) {
    int ends[2];
    const pid_t parent = getpid();
    if (pipe2(ends, O_CLOEXEC) != 0)
        return report_add(report, (Origin){"turnwise", 0},
                          "cannot start a match: %s; try fewer --workers", strerror(errno));
    *worker->slate = (Slate){0};
    *worker = (Worker){.match = number, .pipe = ends[0], .slate = worker->slate};
    fflush(NULL);
    worker->pid = fork();
    if (!worker->pid && (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != parent))
        _exit(1);
    if (!worker->pid)
        work(tournament, game, worker, ends[1]);
    if (worker->pid < 0) {
        report_add(report, (Origin){"turnwise", 0}, "cannot start a match: %s; try fewer --workers",
                   strerror(errno));
        close(ends[0]);
        worker->match = 0;
    }
    close(ends[1]);
    return worker->match;
}

/* A worker's catalog is a copy of its parent's, address for address. But the pointer may be as wild
 * as the crash, so it is only compared. */
static const char *culprit(const Catalog *catalog, const Decl *running, Arena *arena) {
    for (tw_space space = 0; space < SPACE_COUNT; space++)
        EACH_DECL (const Decl, decl, catalog, space)
            if (decl == running && decl->plugin)
                return arena_format(arena, "the %s '%s' of the plugin '%s'", space_name(space),
                                    decl->name, decl->plugin->decl.name);
    EACH (listener, catalog->rules->listeners)
        if (&(*listener)->decl == running && running->plugin)
            return arena_format(arena, "a listener of the plugin '%s'", running->plugin->decl.name);
    EACH (wrap, catalog->rules->wraps)
        if (&(*wrap)->decl == running && running->plugin)
            return arena_format(arena, "the wrapper of '%s' of the plugin '%s'", running->name,
                                running->plugin->decl.name);
    return "the match";
}

static int reap(Worker *worker) {
    int status = 0;
    close(worker->pipe);
    while (waitpid(worker->pid, &status, 0) < 0 && errno == EINTR)
        continue;
    return status;
}

static void finish(const Tournament *tournament, const Match *match, Tally *point, Worker *worker) {
    Results *results = tournament->results;
    const Slate *slate = worker->slate;
    const int status = reap(worker);
    Arena arena = {0};
    Tally tally;
    if (!slate->answered || !slate->played ||
        !tally_read(&tally, &arena, text_string(&worker->answer))) {
        tally = (Tally){.matches = 1, .failed = 1};
        results_add_failure(
            results, worker->match,
            slate->answered
                ? text_string(&worker->answer)
                : arena_format(&arena, "%s ended in %s",
                               culprit(match->state->catalog, slate->heartbeat.running, &arena),
                               worker->verdict ? worker->verdict : ending_text(&arena, status)));
    }
    tally_add(point, &results->arena, &tally);
    arena_free(&arena);
    VEC_FREE(worker->answer);
    worker->match = 0;
}

static void watch(const Tournament *tournament, Worker *worker) {
    const Heartbeat *heartbeat = &worker->slate->heartbeat;
    const uint64_t beats = heartbeat->beats;
    if (!heartbeat->running || beats != worker->beats)
        worker->dog = (Watchdog){0};
    else if (!worker->verdict &&
             (worker->verdict = watchdog_tick(&worker->dog, worker->pid, tournament->timeout_ms,
                                              &tournament->results->arena)))
        kill(worker->pid, SIGKILL);
    worker->beats = beats;
}

/* False at the end of its answer. */
static bool hear(Worker *worker) {
    char bytes[4096];
    ssize_t count = read(worker->pipe, bytes, sizeof bytes);
    if (count > 0)
        text_bytes(&worker->answer, bytes, (size_t)count);
    return count > 0 || (count < 0 && errno == EINTR);
}

typedef struct Crew {
    Worker *workers;
    struct pollfd *polls;
    size_t count, busy;
    int64_t done;
    double next_tick;
} Crew;

static void attend(const Tournament *tournament, const Match *match, Tally *point, Crew *crew) {
    for (size_t i = 0; i < crew->count; i++)
        crew->polls[i] =
            (struct pollfd){crew->workers[i].match ? crew->workers[i].pipe : -1, POLLIN, 0};
    poll(crew->polls, crew->count, WATCHDOG_TICK_MS);
    const bool tick = clock_ms() >= crew->next_tick;
    for (size_t i = 0; i < crew->count && !*tournament->stop; i++) {
        Worker *worker = &crew->workers[i];
        if (crew->polls[i].revents && !hear(worker)) {
            finish(tournament, match, point, worker);
            crew->busy--;
            crew->done++;
        } else if (tick && worker->match) {
            watch(tournament, worker);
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
    for (Worker *worker = crew->workers; worker < crew->workers + crew->count; worker++) {
        if (worker->match) {
            kill(worker->pid, SIGKILL);
            reap(worker);
            VEC_FREE(worker->answer);
        }
    }
    game_close(&opened);
    return ok;
}

bool tournament_run(Tournament *tournament, Report *report) {
    const size_t count = (size_t)tournament->workers;
    Slate *slates = mmap(NULL, count * sizeof(Slate), PROT_READ | PROT_WRITE,
                         MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (slates == MAP_FAILED)
        return report_add(report, (Origin){"turnwise", 0}, "out of memory");
    Crew crew = {mem_zeroed(count, sizeof(Worker)), mem_zeroed(count, sizeof(struct pollfd)),
                 .count = count};
    for (size_t i = 0; i < count; i++)
        crew.workers[i].slate = &slates[i];
    signal(SIGCHLD, SIG_DFL);
    bool ok = true;
    for (size_t i = 0; ok && !*tournament->stop && i < tournament->results->points.count; i++)
        ok = run_point(tournament, i, &crew, report);
    free(crew.workers);
    free(crew.polls);
    munmap(slates, count * sizeof(Slate));
    return ok;
}
