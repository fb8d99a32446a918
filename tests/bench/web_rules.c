/* What rules cost in WebAssembly, under node: bots play a match there and in the program. The time
 * that it takes to open the game with no bots is taken off, and the time to compile hot code is
 * not. */
#include "bench/bench.h"
#include "os/file.h"

enum { WEB_RUNS = 3, HASH_DIGITS = 16 };

typedef struct Platform {
    Bench *bench;
    const char *game, *seats;
    bool in_node;
    const char *hash; /* of the finished match */
} Platform;

static double run_ms(Platform *platform, const char *seats) {
    Bench *bench = platform->bench;
    Arena *arena = &bench->arena;
    const char *input = !platform->in_node
                            ? "hash\n"
                            : arena_format(arena,
                                           "[\"put\", \"%s/games\", \"/turnwise/games\"]\n"
                                           "[\"open\", [\"%s\", \"--seats\", \"%s\"], \"run\"]\n"
                                           "[\"run\", \"hash\"]\n",
                                           bench->build, platform->game, seats);
    const char *program =
        platform->in_node
            ? arena_format(arena, "node '" BENCH_SOURCES "/../web/page.js' '%s/web' 60000",
                           bench->build)
            : arena_format(arena, "'%s/turnwise' run %s --no-user --json --seats %s", bench->build,
                           platform->game, seats);
    const char *output = bench_write(bench, "web.out", "", 0);
    const double before = bench_children_cpu_ms();
    // NOLINTNEXTLINE(cert-env33-c)
    const int status =
        system(arena_format(arena, "%s <'%s' >'%s'", program,
                            bench_write(bench, "web.in", input, strlen(input)), output));
    const char *value =
        status ? NULL : strstr(file_contents(arena, output, NULL).items, "\"value\":\"");
    if (!value)
        bench_fail("web_rules: the match was not played");
    platform->hash = arena_slice(arena, value + strlen("\"value\":\""), HASH_DIGITS);
    return bench_children_cpu_ms() - before;
}

static double match_ms(void *data) {
    Platform *platform = data;
    const double opening = run_ms(platform, "local");
    return run_ms(platform, platform->seats) - opening;
}

static void against_native(Bench *bench, const char *game, const char *seats) {
    const char *name = arena_format(&bench->arena, "web_%s", game);
    Platform web = {bench, game, seats, true, NULL}, native = {bench, game, seats, false, NULL};
    if (!file_exists(path_join(&bench->arena, bench->build, "web/turnwise.wasm"))) {
        bench_skip(bench, name, "the web runtime is not built; ./run bench builds it");
    } else if (bench_wants(bench, name)) {
        double ms[2];
        bench_medians((Contender){match_ms, &web}, (Contender){match_ms, &native}, WEB_RUNS, ms);
        if (!same(web.hash, native.hash))
            bench_fail("web_rules: the match ends otherwise in WebAssembly");
        bench_row(bench, name, "ms", ms[0], ms[1], "the same match, native; search");
    }
}

static void bench_web_rules(Bench *bench) {
    against_native(bench, "reversi", "mcts:600,mcts:600");
    against_native(bench, "skirmish", "mcts:2000,mcts:2000");
}

BENCH_SUITE(bench_web_rules)
