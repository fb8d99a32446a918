/* The cost of an action: one write, through a plugin and the public ABI. */
#include "bench/bench.h"

#include <dlfcn.h>

enum { OBJECTS = 10, SHORT_COMMAND = 20000, LONG_COMMAND = 1000000 };

/* A use of the plugin's ability `flood`, which leads to this many actions. */
typedef struct Flood {
    Match *match;
    int waiting, actions;
    bool noisy;
} Flood;

static int64_t total_count(const World *world) {
    const FieldPath *path = catalog_find(world->catalog, TW_SPACE_FIELD, "counter.count");
    int64_t total = 0;
    EACH_SLOT (slot, &world_column(world, path->part->decl.id)->has)
        total += world_read(world, handle_at(world, slot), path, 0);
    return total;
}

static void prepare(const Flood *flood) {
    const int live = flood->noisy ? flood->waiting / 2 : flood->waiting;
    const int values[] = {live, flood->actions / live, flood->noisy};
    static const char *const fields[] = {"count", "rounds", "noisy"};
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        char line[64];
        snprintf(line, sizeof line, "set game.flood.%s = %d", fields[i], values[i]);
        bench_do(flood->match, line);
    }
}

static void check_count(const Flood *flood, int expected) {
    if (total_count(&match_engine(flood->match)->world) != expected)
        bench_fail("queue: the engine's count is wrong");
}

static double as_command(void *data) {
    const Flood *flood = data;
    double spent = 0;
    prepare(flood);
    for (int done = 0; done < LONG_COMMAND; done += flood->actions) {
        const uint64_t before = engine_hash(match_engine(flood->match));
        spent += bench_time(flood->match, "use flood");
        check_count(flood, flood->actions);
        bench_undo(flood->match, before);
        check_count(flood, 0);
    }
    return spent / LONG_COMMAND;
}

/* As a bot tries a move: with the journal, and no record. */
static double in_search(void *data) {
    const Flood *flood = data;
    Engine *engine = match_engine(flood->match);
    Moves legal = {0};
    double spent = 0;
    prepare(flood);
    if (seat_legal(engine, &legal) != TW_OK || legal.count != 1)
        bench_fail("queue: `flood` is not the one legal move");
    for (int done = 0; done < LONG_COMMAND; done += flood->actions) {
        const double start = bench_cpu_ns();
        const Transaction transaction = engine_begin(engine, NULL);
        seat_play(engine, legal.items);
        spent += bench_cpu_ns() - start;
        check_count(flood, flood->actions);
        engine_rollback(engine, &transaction);
        check_count(flood, 0);
    }
    VEC_FREE(legal);
    return spent / LONG_COMMAND;
}

typedef struct Bare {
    void (*callbacks[1])(int32_t *count);
} Bare;

/* Pushes the records. Then it pops each, journals one write, and calls into the .so to make it. */
static double bare_loop(void *data) {
    typedef struct {
        uint32_t type, owner;
    } Item;
    static Item ring[SHORT_COMMAND];
    static struct { int32_t *where, old; } journal[SHORT_COMMAND];
    const Bare *bare = data;
    double spent = 0;
    for (int done = 0; done < LONG_COMMAND; done += SHORT_COMMAND) {
        int32_t counts[OBJECTS] = {0};
        size_t tail = 0;
        size_t written = 0;
        double start = bench_cpu_ns();
        for (; tail < SHORT_COMMAND; tail++)
            ring[tail] = (Item){0, tail % OBJECTS};
        for (size_t head = 0; head != tail; head++) {
            Item item = ring[head];
            journal[written].where = &counts[item.owner];
            journal[written++].old = counts[item.owner];
            bare->callbacks[item.type](&counts[item.owner]);
        }
        spent += bench_cpu_ns() - start;
        if (counts[OBJECTS - 1] != SHORT_COMMAND / OBJECTS)
            bench_fail("the bare loop's count is wrong");
        while (written--)
            *journal[written].where = journal[written].old;
        if (counts[0])
            bench_fail("the bare loop's journal is wrong");
    }
    return spent / LONG_COMMAND;
}

static void open_flooded(Bench *bench, OpenGame *opened, const char *game, const char *save) {
    bench_open_game(bench, opened, game, "load", save);
    bench_do(&opened->match, arena_format(&bench->arena, "send game populate count=%d", OBJECTS));
}

static void against_bare(Bench *bench, const char *name, const char *game, bool saved,
                         double (*ours)(void *flood)) {
    if (!bench_wants(bench, name))
        return;
    OpenGame opened;
    open_flooded(bench, &opened, game, saved ? bench_new_save(bench) : NULL);
    Bare bare = {{bench_symbol(&opened, "load", "bare_tick")}};
    Flood flood = {&opened.match, SHORT_COMMAND, SHORT_COMMAND, false};
    bench_pair(bench, name, "ns", (Contender){ours, &flood}, (Contender){bare_loop, &bare},
               ours == in_search ? "a bare C loop; search" : "a bare C loop");
    game_close(&opened);
}

static void bench_queue(Bench *bench) {
    const char *room = bench_empty_game(bench);
    against_bare(bench, "queue", room, false, in_search);
    against_bare(bench, "queue_recorded", room, false, as_command);
    against_bare(bench, "queue_saved", room, true, as_command);
    against_bare(bench, "queue_hidden", "dungeon", false, as_command);
    if (!bench_wants(bench, "queue_depth"))
        return;
    OpenGame opened;
    open_flooded(bench, &opened, room, NULL);
    bench_pair(bench, "queue_depth", "ns",
               (Contender){as_command, &(Flood){&opened.match, 100000, LONG_COMMAND, true}},
               (Contender){as_command, &(Flood){&opened.match, 10, LONG_COMMAND, true}},
               "10 waiting actions, not 100,000");
    game_close(&opened);
}

BENCH_SUITE(bench_queue)
