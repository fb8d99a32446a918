/* ./run bench [--json] [ROW...] */
#include "base/file.h"
#include "bench/bench.h"

#include <ftw.h>
#include <stdio.h>
#include <unistd.h>

enum { RUNS = 15 };

void bench_fail(const char *what) {
    fprintf(stderr, "bench: %s\n", what);
    exit(1);
}

bool bench_wants(const Bench *bench, const char *name) {
    return !bench->only.count || words_have(&bench->only, name);
}

static int by_size(const void *a, const void *b) {
    return COMPARE(*(const double *)a, *(const double *)b);
}

void bench_pair(const Bench *bench, const char *name, const char *unit, Contender ours,
                Contender peer, const char *peer_is) {
    if (!bench_wants(bench, name))
        return;
    double times[2][RUNS];
    for (int run = -1; run < RUNS; run++) {
        times[0][GREATER(run, 0)] = ours.measure(ours.data);
        times[1][GREATER(run, 0)] = peer.measure(peer.data);
    }
    qsort(times[0], RUNS, sizeof(double), by_size);
    qsort(times[1], RUNS, sizeof(double), by_size);
    double a = times[0][RUNS / 2];
    double b = times[1][RUNS / 2];
    if (bench->json)
        printf("{\"name\":\"%s\",\"ours\":%.4g,\"peer\":%.4g,\"unit\":\"%s\",\"ratio\":%.3g,\"peer_"
               "is\":\"%s\"}\n",
               name, a, b, unit, a / b, peer_is);
    else
        printf("%-18s %9.2f %9.2f %-3s %6.2f  %s\n", name, a, b, unit, a / b, peer_is);
    fflush(stdout);
}

static double constant(void *data) { return *(const double *)data; }

void bench_limit(const Bench *bench, const char *name, Contender ours, double limit_ms) {
    bench_pair(bench, name, "ms", ours, (Contender){constant, &limit_ms}, "the limit");
}

static void put_file(Bench *bench, const char *name, const char *bytes, size_t size) {
    const char *path = path_join(&bench->arena, bench->folder, name);
    FILE *file = fopen(path, "w");
    if (!file || fwrite(bytes, 1, size, file) != size || fclose(file) != 0)
        bench_fail(path);
}

void bench_install(Bench *bench, const char *build) {
    Text bytes = {0};
    Report report = {0};
    if (!file_read(arena_format(&bench->arena, "%s/tests/%s.so", bench->build, build), &bytes,
                   &report))
        bench_fail(report_text(&report));
    put_file(bench, "mods/load.so", bytes.items, bytes.count);
    VEC_FREE(bytes);
}

void bench_do(Match *match, const char *line) {
    Reply reply = {0};
    command_run(match, line, NULL, &reply);
    if (!reply.ok)
        bench_fail(report_text(&reply.error));
    text_cut(&match->said, 0);
    reply_free(&reply);
}

void bench_open(Bench *bench, Match *match, int objects, const char *save) {
    Arena *arena = &bench->arena;
    MatchOptions options = {.game = "dungeon", .level = 1, .save = save, .access = SAVE_OR_NEW};
    options.library =
        (LibraryOptions){.game_file = path_join(arena, bench->build, "games/dungeon/game.ini"),
                         .bundled_plugins = path_join(arena, bench->build, "plugins"),
                         .user_file = "",
                         .probe_ms = 10000};
    VEC_PUSH_IN(arena, options.library.mod_folders, path_join(arena, bench->folder, "mods"));
    Report report = {0};
    match_init(match, &options, &bench->store);
    if (!match_open(match, &report))
        bench_fail(report_text(&report));
    if (objects)
        bench_do(match, arena_format(arena, "send game populate count=%d", objects));
}

static int remove_entry(const char *path, const struct stat *status, int sort, struct FTW *walk) {
    (void)status, (void)sort, (void)walk;
    return remove(path);
}

int main(int count, char **words) {
    Bench bench = {0};
    for (int i = 1; i < count; i++) {
        bench.json |= same(words[i], "--json");
        if (*words[i] != '-')
            VEC_PUSH_IN(&bench.arena, bench.only, words[i]);
    }
    char folder[] = "/tmp/turnwise-bench-XXXXXX";
    Report report = {0};
    bench.build = path_folder(&bench.arena, words[0]);
    bench.folder = mkdtemp(folder);
    if (!bench.folder || !folder_make(path_join(&bench.arena, folder, "mods")) ||
        !build_store_open(&bench.store, &report))
        bench_fail("cannot make a temporary folder");
    if (!bench.json)
        printf("%-18s %9s %9s %-3s %6s  %s\n", "row", "ours", "peer", "", "ratio", "the peer is");
    bench_install(&bench, "load");
    bench_queue(&bench);
    bench_recovery(&bench);
    build_store_close(&bench.store);
    nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    arena_free(&bench.arena);
    return 0;
}
