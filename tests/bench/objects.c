/* Objects and their parts, against EnTT's registry; and what idle objects cost a command. */
#include "bench/bench.h"
#include "bench/crowd.h"

#include <dlfcn.h>
#include <malloc.h>

enum { FEW = 10000, MANY = 1000000, BATCH = 10000, SCATTERED = 100000, MOST_ROUNDS = 101 };

typedef enum Row { CREATE, EDIT, ITERATE, GET, ADD_REMOVE, DESTROY, ROWS } Row;

static const char *const row_names[ROWS] = {"create", "edit",       "iterate",
                                            "get",    "add_remove", "destroy"};

typedef struct Team {
    const Crowd *crowd;
    void *registry; /* the peer's */
    Match *match;   /* ours */
    Task *task;
    long long *handles;
    int64_t sum;
    double times[ROWS][MOST_ROUNDS];
} Team;

static Team our_team(OpenGame *opened) {
    return (Team){.crowd = bench_symbol(opened, "crowd", "crowd"),
                  .match = &opened->match,
                  .task = bench_symbol(opened, "crowd", "task")};
}

static double our_batch(Team *team, CrowdWork work, Batch batch) {
    const Engine *engine = match_engine(team->match);
    const uint64_t before = engine_hash(engine);
    *team->task = (Task){work, batch, 0};
    const double spent = bench_time(team->match, "use work");
    const uint64_t after = engine_hash(engine);
    team->sum += team->task->sum;
    bench_undo(team->match, before);
    bench_do(team->match, "redo");
    if (engine_hash(engine) != after)
        bench_fail("a redo did not bring back the hash");
    return spent;
}

static double peer_batch(Team *team, CrowdWork work, Batch batch) {
    const double start = bench_cpu_ns();
    team->sum += work(&batch);
    return bench_cpu_ns() - start;
}

/* Returns the CPU time. On our side each batch is a seat's command. */
static double in_batches(Team *team, CrowdWork work, size_t count) {
    double spent = 0;
    for (size_t first = 0; first < count; first += BATCH)
        spent += (team->match ? our_batch : peer_batch)(
            team, work,
            (Batch){team->registry, team->handles ? team->handles + first : NULL,
                    LESSER(count - first, BATCH), first});
    return spent;
}

static double timed(Team *team, Row row, size_t count) {
    const Crowd *crowd = team->crowd;
    const CrowdWork works[ROWS] = {crowd->create, crowd->edit,       crowd->iterate,
                                   crowd->get,    crowd->add_remove, crowd->destroy};
    const int passes = row == ITERATE ? 4 : 1;
    double spent = 0;
    for (int pass = 0; pass < passes; pass++)
        spent += in_batches(team, works[row], row == ITERATE ? 1 : count);
    return spent / (double)count / passes;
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
        team->crowd->tidy(team->registry);
}

/* In each row the peer counts with the faster of its two ways to keep a crowd. */
static void measure(Bench *bench, const char *game, const char *save, const Crowd *peer,
                    size_t count, int rounds, double medians[ROWS][2]) {
    enum { OURS, PLAIN, GROUPED, TEAMS };
    OpenGame opened;
    bench_open_game(bench, &opened, game, "crowd", save);
    Team teams[TEAMS] = {our_team(&opened),
                         {.crowd = peer, .registry = peer->open(false)},
                         {.crowd = peer, .registry = peer->open(true)}};
    for (int i = 0; i < TEAMS; i++)
        teams[i].handles = mem_zeroed(count, sizeof *teams[i].handles);
    for (int round = -1; round < rounds; round++) {
        for (int i = 0; i < TEAMS; i++) {
            live(&teams[i], count, GREATER(round, 0));
            if (teams[i].sum != teams[OURS].sum || !teams[i].sum)
                bench_fail("our crowd differs from EnTT's");
        }
    }
    for (Row row = CREATE; row < ROWS; row++) {
        medians[row][0] = bench_median(teams[OURS].times[row], rounds);
        medians[row][1] = LESSER(bench_median(teams[PLAIN].times[row], rounds),
                                 bench_median(teams[GROUPED].times[row], rounds));
    }
    for (int i = 0; i < TEAMS; i++)
        free(teams[i].handles);
    peer->close(teams[PLAIN].registry);
    peer->close(teams[GROUPED].registry);
    game_close(&opened);
}

/* The worse of the two sizes. */
static void against_registry(Bench *bench, const char *game, const Crowd *peer) {
    double few[ROWS][2];
    double many[ROWS][2];
    measure(bench, game, NULL, peer, FEW, MOST_ROUNDS, few);
    measure(bench, game, NULL, peer, MANY, 3, many);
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

static const char *saved_name(Bench *bench, Row row) {
    return arena_format(&bench->arena, "%s_saved", row_names[row]);
}

static void with_a_save(Bench *bench, const char *game, const Crowd *peer) {
    double medians[ROWS][2];
    measure(bench, game, bench_new_save(bench), peer, FEW, 15, medians);
    for (Row row = CREATE; row < ROWS; row++)
        if (bench_wants(bench, saved_name(bench, row)))
            bench_row(bench, saved_name(bench, row), "ns", medians[row][0], medians[row][1],
                      "EnTT at 10,000 objects, which saves nothing");
}

static double heap_bytes(void) {
    const struct mallinfo2 heap = mallinfo2();
    return (double)(heap.uordblks + heap.hblkhd);
}

static void compare_memory(Bench *bench, const char *game, const Crowd *peer) {
    OpenGame opened;
    bench_open_game(bench, &opened, game, "crowd", NULL);
    Team teams[2] = {our_team(&opened), {.crowd = peer, .registry = peer->open(false)}};
    double bytes[2];
    for (int i = 0; i < 2; i++) {
        double before = heap_bytes();
        in_batches(&teams[i], teams[i].crowd->scatter, SCATTERED);
        if (teams[i].match)
            history_clear(state_history(opened.match.state)); /* which has a bound of its own */
        bytes[i] = (heap_bytes() - before) / SCATTERED;
    }
    if (teams[0].sum != teams[1].sum || !teams[0].sum)
        bench_fail("our rare parts differ from EnTT's");
    bench_row(bench, "memory", "B", bytes[0], bytes[1], "EnTT");
    peer->close(teams[1].registry);
    game_close(&opened);
}

static double command_and_undo(void *match) {
    enum { TIMES = 200 };
    const uint64_t hash = engine_hash(match_engine(match));
    double start = bench_cpu_ns();
    for (int i = 0; i < TIMES; i++) {
        bench_do(match, "use move right");
        if (engine_hash(match_engine(match)) == hash)
            bench_fail("a step changed nothing");
        bench_undo(match, hash);
    }
    return (bench_cpu_ns() - start) / TIMES / 1e3;
}

static void among_idle_objects(Bench *bench) {
    const size_t counts[2] = {MANY, 1000};
    OpenGame games[2];
    for (int i = 0; i < 2; i++) {
        bench_open_game(bench, &games[i], "dungeon", "crowd", NULL);
        Team team = our_team(&games[i]);
        team.handles = mem_zeroed(counts[i], sizeof *team.handles);
        in_batches(&team, team.crowd->create, counts[i]);
        free(team.handles);
    }
    bench_pair(bench, "idle_world", "us", (Contender){command_and_undo, &games[0].match},
               (Contender){command_and_undo, &games[1].match}, "1,000 idle objects, not 1,000,000");
    for (int i = 0; i < 2; i++)
        game_close(&games[i]);
}

static void bench_objects(Bench *bench) {
    const char *game = bench_empty_game(bench);
    void *library =
        dlopen(arena_format(&bench->arena, "%s/tests/entt_peer.so", bench->build), RTLD_NOW);
    const Crowd *peer = library ? dlsym(library, "crowd") : NULL;
    const char *missing = "EnTT is not installed; ./run bench gets it with micromamba";
    bool wanted = false;
    bool saved_wanted = false;
    for (Row row = CREATE; row < ROWS; row++) {
        wanted |= bench_wants(bench, row_names[row]);
        saved_wanted |= bench_wants(bench, saved_name(bench, row));
        if (!peer)
            bench_skip(bench, row_names[row], missing);
    }
    if (peer && wanted)
        against_registry(bench, game, peer);
    if (peer && saved_wanted)
        with_a_save(bench, game, peer);
    if (!peer)
        bench_skip(bench, "memory", missing);
    else if (bench_wants(bench, "memory"))
        compare_memory(bench, game, peer);
    if (bench_wants(bench, "idle_world"))
        among_idle_objects(bench);
}

BENCH_SUITE(bench_objects)
