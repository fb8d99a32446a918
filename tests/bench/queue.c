/* The cost of an action: one write, through a plugin and the public ABI. */
#include "bench/bench.h"
#include "turn/event.h"

#include <dlfcn.h>

enum { OBJECTS = 10, SHORT_COMMAND = 20000, LONG_COMMAND = 1000000 };

typedef struct Job {
    Match *match;
    int waiting, actions;
    bool noisy, recorded;
} Job;

static tw_status fill(Engine *engine, void *data) {
    const Job *job = data;
    int live = job->noisy ? job->waiting / 2 : job->waiting;
    return event_send_args(
        engine, catalog_find(engine->world.catalog, TW_SPACE_EVENT, "fill"), TW_GAME,
        TW_ARGS({"count", live}, {"rounds", job->actions / live}, {"noisy", job->noisy}));
}

static int64_t total_count(const World *world) {
    const FieldPath *path = catalog_find(world->catalog, TW_SPACE_FIELD, "counter.count");
    int64_t total = 0;
    EACH_SLOT (slot, &world_column(world, path->part->decl.id)->has)
        total += world_read(world, handle_at(world, slot), path, 0);
    return total;
}

static double through_engine(void *data) {
    Job *job = data;
    Engine *engine = match_engine(job->match);
    double spent = 0;
    for (int done = 0; done < LONG_COMMAND; done += job->actions) {
        const Transaction transaction =
            engine_begin(engine, job->recorded ? &job->match->open : NULL);
        engine_perform(engine, fill, job);
        double start = bench_cpu_ns();
        tw_status status = engine_run(engine);
        spent += bench_cpu_ns() - start;
        if (status != TW_OK || total_count(&engine->world) != job->actions)
            bench_fail("the engine's count is wrong");
        engine_rollback(engine, &transaction);
        record_clear(&job->match->open);
    }
    return spent / LONG_COMMAND;
}

typedef struct Bare {
    void (*callbacks[1])(int32_t *count);
    size_t waiting;
} Bare;

/* Pops a record, journals one write, and calls into the .so to make it. As in the plugin, a record
 * that has rounds left is pushed again. */
static double bare_loop(void *data) {
    typedef struct {
        uint32_t type, owner;
        int32_t left;
    } Item;
    static Item ring[SHORT_COMMAND];
    static struct { int32_t *where, old; } journal[SHORT_COMMAND];
    const Bare *bare = data;
    double spent = 0;
    for (int done = 0; done < LONG_COMMAND; done += SHORT_COMMAND) {
        int32_t counts[OBJECTS] = {0};
        size_t tail = 0;
        size_t written = 0;
        for (; tail < bare->waiting; tail++)
            ring[tail] = (Item){0, tail % OBJECTS, (int32_t)(SHORT_COMMAND / bare->waiting)};
        double start = bench_cpu_ns();
        for (size_t head = 0; head != tail; head++) {
            Item item = ring[head];
            journal[written].where = &counts[item.owner];
            journal[written++].old = counts[item.owner];
            bare->callbacks[item.type](&counts[item.owner]);
            if (--item.left)
                ring[tail++] = item;
        }
        spent += bench_cpu_ns() - start;
        if (written != SHORT_COMMAND || counts[OBJECTS - 1] != SHORT_COMMAND / OBJECTS)
            bench_fail("the bare loop's count is wrong");
        while (written--)
            *journal[written].where = journal[written].old;
        if (counts[0])
            bench_fail("the bare loop's journal is wrong");
    }
    return spent / LONG_COMMAND;
}

static void against_bare(Bench *bench, Match *match, const char *name, int waiting, bool recorded) {
    OpenGame *game = match->loader.data;
    Bare bare = {{dlsym(builds_find(&game->reloader.builds, "load")->handle, "bare_tick")},
                 waiting};
    Job job = {match, waiting, SHORT_COMMAND, false, recorded};
    bench_pair(bench, name, "ns", (Contender){through_engine, &job}, (Contender){bare_loop, &bare},
               "a bare C loop");
}

static void bench_queue(Bench *bench) {
    OpenGame opened;
    bench_open_game(bench, &opened, bench_empty_game(bench), "load");
    bench_do(&opened.match, arena_format(&bench->arena, "send game populate count=%d", OBJECTS));
    against_bare(bench, &opened.match, "queue", SHORT_COMMAND, false);
    against_bare(bench, &opened.match, "queue_requeue", OBJECTS, false);
    against_bare(bench, &opened.match, "queue_recorded", SHORT_COMMAND, true);
    for (int noisy = 0; noisy <= 1; noisy++)
        bench_pair(
            bench, noisy ? "queue_depth" : "queue_length", "ns",
            (Contender){through_engine, &(Job){&opened.match, 100000, LONG_COMMAND, noisy, false}},
            (Contender){through_engine, &(Job){&opened.match, 10, LONG_COMMAND, noisy, false}},
            "10 waiting actions, not 100,000");
    game_close(&opened);
    if (!bench_wants(bench, "queue_hidden"))
        return;
    bench_open(bench, &opened, OBJECTS, NULL);
    against_bare(bench, &opened.match, "queue_hidden", SHORT_COMMAND, false);
    game_close(&opened);
}

BENCH_SUITE(bench_queue)
