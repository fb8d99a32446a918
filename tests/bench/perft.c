/* Search in games that are not tuned for this engine: `turnwise perft` on Connect Four, against the
 * same command of release 1.0.0. */
#include "bench/bench.h"
#include "os/file.h"

#include <sys/wait.h>
#include <unistd.h>

/* The published count at depth 8, and the games won a move earlier, which 1.0.0 counts too. */
enum { SEQUENCES = 5673234, ENDED_EARLIER = 13032, PERFT_RUNS = 3 };

typedef struct Counting {
    Bench *bench;
    const char *program, *game, *mods;
    long expected;
} Counting;

static double count_ms(void *data) {
    const Counting *counting = data;
    const char *path = bench_write(counting->bench, "perft.txt", "", 0);
    const double before = bench_children_cpu_ms();
    const pid_t pid = fork();
    if (!pid) {
        if (freopen(path, "w", stdout))
            execl(counting->program, counting->program, "perft", counting->game, "8", "--no-user",
                  counting->mods ? "--mods" : NULL, counting->mods, NULL);
        _exit(127);
    }
    int status = -1;
    Text output = {0};
    Report report = {0};
    if (pid < 0 || waitpid(pid, &status, 0) != pid || status != 0 ||
        !file_read(path, &output, &report) ||
        !ends_with(text_string(&output),
                   arena_format(&counting->bench->arena, "\n%ld\n", counting->expected)))
        bench_fail("perft: the count of Connect Four is not the published one");
    VEC_FREE(output);
    return bench_children_cpu_ms() - before;
}

static void against_first_release(Bench *bench, const char *game, const char *plugin) {
    Arena *arena = &bench->arena;
    const char *name = arena_format(arena, "perft_%s", game);
    Counting ours = {bench, path_join(arena, bench->build, "turnwise"),
                     path_join(arena, BENCH_SOURCES "/games", game),
                     plugin ? bench_mod_folder(bench, plugin) : NULL, SEQUENCES};
    Counting peer = ours;
    peer.program = path_join(arena, bench->build, "peers/1.0/build/turnwise");
    peer.expected += ENDED_EARLIER;
    if (!file_exists(peer.program)) {
        bench_skip(bench, name, "1.0.0 is not built; ./run bench builds it from git's history");
    } else if (bench_wants(bench, name)) {
        double ms[2];
        bench_medians((Contender){count_ms, &ours}, (Contender){count_ms, &peer}, PERFT_RUNS, ms);
        bench_row(bench, name, "ms", ms[0], ms[1], "Turnwise 1.0.0; search");
    }
}

static void bench_perft(Bench *bench) {
    against_first_release(bench, "four", "four");
    against_first_release(bench, "four_rules", NULL);
}

BENCH_SUITE(bench_perft)
