/* The same commands on a large map and on a small one, in fog, with a view that follows them. */
#include "bench/bench.h"
#include "match/seat_views.h"
#include "os/file.h"
#include "view/playback.h"
#include "world/journal.h"

enum { LARGE = 1000, SMALL = 40, ROUNDS = 50 };

typedef struct Meadow {
    OpenGame opened;
    Playback playback;
} Meadow;

static void open_meadow(Bench *bench, Meadow *meadow, int side) {
    static const char game[] =
        "[game]\nplugins = phases, alternate, space, walk, sight, textmap\nmap = map.txt\n"
        "[terrain floor]\n[legend]\nfloor = .\nhero = @\n"
        "[kind hero]\nseat = player\nparts = sight\nabilities = move\n";
    Arena *arena = &bench->arena;
    Text map = {0};
    for (int y = 0; y < side; y++, text_add(&map, "\n"))
        for (int x = 0; x < side; x++)
            text_add(&map, x == side / 2 && y == side / 2 ? "@" : ".");
    const char *folder = arena_format(arena, "meadow%d", side);
    folder_make(path_join(arena, bench->folder, folder));
    bench_write(bench, path_join(arena, folder, "map.txt"), map.items, map.count);
    VEC_FREE(map);
    bench_open_game(bench, &meadow->opened,
                    bench_write(bench, path_join(arena, folder, "game.ini"), game, strlen(game)),
                    NULL, NULL);
    playback_open(&meadow->playback, &meadow->opened.match);
}

/* Each step shows new ground, which the last undo makes the seat forget. */
static double round_us(void *data) {
    static const char *const lines[] = {"use move right", "use move down", "undo 2", "redo 2",
                                        "undo 2"};
    Meadow *meadow = data;
    Match *match = &meadow->opened.match;
    const uint64_t before = engine_hash(match_engine(match));
    const double start = bench_cpu_ns();
    for (size_t i = 0; i < ROUNDS * COUNT_OF(lines); i++) {
        bench_do(match, lines[i % COUNT_OF(lines)]);
        playback_skip(&meadow->playback);
    }
    const double spent = bench_cpu_ns() - start;
    if (engine_hash(match_engine(match)) != before)
        bench_fail("large_map: an undo did not bring back the hash");
    return spent / ROUNDS / 1e3;
}

static void bench_large_map(Bench *bench) {
    if (!bench_wants(bench, "large_map"))
        return;
    Meadow meadows[2];
    open_meadow(bench, &meadows[0], LARGE);
    open_meadow(bench, &meadows[1], SMALL);
    bench_pair(bench, "large_map", "us", (Contender){round_us, &meadows[0]},
               (Contender){round_us, &meadows[1]}, "the same on 40 by 40 cells, not 1000 by 1000");
    for (int i = 0; i < 2; i++) {
        if (world_hash(&meadows[i].playback.shown.world) !=
            world_hash(&match_seen(&meadows[i].opened.match)->world))
            bench_fail("large_map: the view has not followed the game");
        playback_close(&meadows[i].playback);
        game_close(&meadows[i].opened);
    }
}

BENCH_SUITE(bench_large_map)
