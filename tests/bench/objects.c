/* Objects and their parts, against EnTT's registry; and what idle objects cost a command. */
#include "bench/bench.h"
#include "bench/crowd.h"
#include "world/journal.h"

#include <dlfcn.h>
#include <malloc.h>

enum { FEW = 10000, MANY = 1000000, BATCH = 10000, SCATTERED = 100000, MOST_ROUNDS = 101 };

typedef enum Row { CREATE, EDIT, ITERATE, GET, ADD_REMOVE, DESTROY, ROWS } Row;

static const char *const row_names[ROWS] = {"create", "edit",       "iterate",
                                            "get",    "add_remove", "destroy"};

typedef struct Team {
    const Crowd *crowd;
    void *world;
    Engine *engine; /* null for the peer */
    long long *handles;
    int64_t sum;
    double times[ROWS][MOST_ROUNDS];
} Team;

static Team our_team(Match *match) {
    Engine *engine = match_engine(match);
    OpenGame *game = match->loader.data;
    return (Team){.crowd = dlsym(builds_find(&game->reloader.builds, "crowd")->handle, "crowd"),
                  .world = &engine->abi,
                  .engine = engine};
}

typedef struct Task {
    CrowdWork work;
    Batch batch;
    int64_t *sum;
} Task;

static tw_status perform(Engine *engine, void *data) {
    const Task *task = data;
    (void)engine;
    *task->sum += task->work(&task->batch);
    return TW_OK;
}

/* On our side each batch is a command that keeps its journal, as in a search, and then stands. */
static void in_batches(Team *team, CrowdWork work, size_t count) {
    for (size_t first = 0; first < count; first += BATCH) {
        Task task = {work,
                     {team->world, team->handles ? team->handles + first : NULL,
                      LESSER(count - first, BATCH), first},
                     &team->sum};
        if (!team->engine) {
            perform(NULL, &task);
            continue;
        }
        engine_begin(team->engine, NULL);
        if (engine_perform(team->engine, perform, &task) != TW_OK ||
            engine_run(team->engine) != TW_OK)
            bench_fail(text_string(&team->engine->reason));
        world_forget(&team->engine->world);
    }
}

static double timed(Team *team, Row row, size_t count) {
    const Crowd *crowd = team->crowd;
    const CrowdWork works[ROWS] = {crowd->create, crowd->edit,       crowd->iterate,
                                   crowd->get,    crowd->add_remove, crowd->destroy};
    double start = bench_cpu_ns();
    const int passes = row == ITERATE ? 8 : 1;
    for (int pass = 0; pass < passes; pass++)
        in_batches(team, works[row], row == ITERATE ? 1 : count);
    return (bench_cpu_ns() - start) / (double)count / passes;
}

static void shuffle(long long *handles, size_t count, int round) {
    for (size_t i = count; i > 1; i--) {
        size_t other = crowd_mix(i + (size_t)round * count) % i;
        long long kept = handles[other];
        handles[other] = handles[i - 1];
        handles[i - 1] = kept;
    }
}

/* A crowd's whole life. Once it is made, its objects are taken in a random order. */
static void live(Team *team, size_t count, int round) {
    for (Row row = CREATE; row < ROWS; row++) {
        team->times[row][round] = timed(team, row, count);
        if (row == CREATE)
            shuffle(team->handles, count, round);
        if (row >= ADD_REMOVE)
            in_batches(team, team->crowd->checksum, count);
    }
    if (team->crowd->tidy)
        team->crowd->tidy(team->world);
}

static void measure(Bench *bench, const char *game, const Crowd *peer, size_t count, int rounds,
                    double medians[ROWS][2]) {
    OpenGame opened;
    bench_open_game(bench, &opened, game, "crowd");
    Team teams[2] = {our_team(&opened.match), {.crowd = peer, .world = peer->open()}};
    for (int i = 0; i < 2; i++)
        teams[i].handles = mem_zeroed(count, sizeof *teams[i].handles);
    for (int round = -1; round < rounds; round++) {
        for (int i = 0; i < 2; i++)
            live(&teams[i], count, GREATER(round, 0));
        if (teams[0].sum != teams[1].sum || !teams[0].sum)
            bench_fail("our crowd differs from EnTT's");
    }
    for (int i = 0; i < 2; i++) {
        for (Row row = CREATE; row < ROWS; row++)
            medians[row][i] = bench_median(teams[i].times[row], rounds);
        free(teams[i].handles);
    }
    peer->close(teams[1].world);
    game_close(&opened);
}

static void against_registry(Bench *bench, const char *game, const Crowd *peer) {
    double few[ROWS][2];
    double many[ROWS][2];
    measure(bench, game, peer, FEW, MOST_ROUNDS, few);
    measure(bench, game, peer, MANY, 5, many);
    for (Row row = CREATE; row < ROWS; row++) {
        const double ratios[2] = {few[row][0] / few[row][1], many[row][0] / many[row][1]};
        bool large = ratios[1] > ratios[0];
        const double *worse = large ? many[row] : few[row];
        if (bench_wants(bench, row_names[row]))
            bench_row(bench, row_names[row], "ns", worse[0], worse[1],
                      arena_format(&bench->arena, "EnTT at %s objects (%.2f at %s)",
                                   large ? "1,000,000" : "10,000", ratios[!large],
                                   large ? "10,000" : "1,000,000"));
    }
}

static double heap_bytes(void) {
    const struct mallinfo2 heap = mallinfo2();
    return (double)(heap.uordblks + heap.hblkhd);
}

static void compare_memory(Bench *bench, const char *game, const Crowd *peer) {
    OpenGame opened;
    bench_open_game(bench, &opened, game, "crowd");
    Team teams[2] = {our_team(&opened.match), {.crowd = peer, .world = peer->open()}};
    double bytes[2];
    for (int i = 0; i < 2; i++) {
        double before = heap_bytes();
        in_batches(&teams[i], teams[i].crowd->scatter, SCATTERED);
        bytes[i] = (heap_bytes() - before) / SCATTERED;
    }
    if (teams[0].sum != teams[1].sum || !teams[0].sum)
        bench_fail("our rare parts differ from EnTT's");
    bench_row(bench, "memory", "B", bytes[0], bytes[1], "EnTT");
    peer->close(teams[1].world);
    game_close(&opened);
}

static double command_and_undo(void *match) {
    enum { TIMES = 200 };
    const uint64_t hash = engine_hash(match_engine(match));
    double start = bench_cpu_ns();
    for (int i = 0; i < TIMES; i++) {
        bench_do(match, "use move right");
        bool changed = engine_hash(match_engine(match)) != hash;
        bench_do(match, "undo");
        if (!changed || engine_hash(match_engine(match)) != hash)
            bench_fail("a step and its undo went wrong");
    }
    return (bench_cpu_ns() - start) / TIMES / 1e3;
}

static void among_idle_objects(Bench *bench) {
    const size_t counts[2] = {MANY, 1000};
    OpenGame games[2];
    for (int i = 0; i < 2; i++) {
        bench_open_game(bench, &games[i], "dungeon", "crowd");
        Team team = our_team(&games[i].match);
        team.handles = mem_zeroed(counts[i], sizeof *team.handles);
        in_batches(&team, team.crowd->create, counts[i]);
        team.engine->world_hash = world_hash(&team.engine->world);
        free(team.handles);
    }
    bench_pair(bench, "idle_world", "us", (Contender){command_and_undo, &games[0].match},
               (Contender){command_and_undo, &games[1].match}, "1,000 idle objects, not 1,000,000");
    for (int i = 0; i < 2; i++)
        game_close(&games[i]);
}

static void bench_objects(Bench *bench) {
    const char *game = bench_empty_game(bench);
    void *reloader =
        dlopen(arena_format(&bench->arena, "%s/tests/entt_peer.so", bench->build), RTLD_NOW);
    const Crowd *peer = reloader ? dlsym(reloader, "crowd") : NULL;
    const char *missing = "EnTT is not installed; ./run bench gets it with micromamba";
    bool wanted = false;
    for (Row row = CREATE; row < ROWS; row++) {
        wanted |= bench_wants(bench, row_names[row]);
        if (!peer)
            bench_skip(bench, row_names[row], missing);
    }
    if (peer && wanted)
        against_registry(bench, game, peer);
    if (!peer)
        bench_skip(bench, "memory", missing);
    else if (bench_wants(bench, "memory"))
        compare_memory(bench, game, peer);
    if (bench_wants(bench, "idle_world"))
        among_idle_objects(bench);
}

BENCH_SUITE(bench_objects)
