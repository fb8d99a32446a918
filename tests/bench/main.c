/* ./run bench [--json] [ROW...] */
#include "abi/host_abi.h"
#include "bench/bench.h"
#include "os/file.h"

#include <dlfcn.h>
#include <ftw.h>
#include <stdio.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

enum { RUNS = 15 };

static VEC(__typeof__(void (*)(Bench *))) suites;

void bench_add_suite(void (*suite)(Bench *bench)) { VEC_PUSH(suites, suite); }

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

double bench_cpu_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

double bench_children_cpu_ms(void) {
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1e3 +
           (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e3;
}

double bench_median(double *values, int count) {
    qsort(values, count, sizeof *values, by_size);
    return values[count / 2];
}

void bench_medians(Contender ours, Contender peer, int runs, double medians[2]) {
    double times[2][RUNS];
    runs = LESSER(runs, RUNS);
    for (int run = -1; run < runs; run++) {
        times[0][GREATER(run, 0)] = ours.measure(ours.data);
        times[1][GREATER(run, 0)] = peer.measure(peer.data);
    }
    for (int side = 0; side < 2; side++)
        medians[side] = bench_median(times[side], runs);
}

void bench_row(const Bench *bench, const char *name, const char *unit, double ours, double peer,
               const char *peer_is) {
    if (bench->json)
        printf("{\"name\":\"%s\",\"ours\":%.4g,\"peer\":%.4g,\"unit\":\"%s\",\"ratio\":%.3g,\"peer_"
               "is\":\"%s\"}\n",
               name, ours, peer, unit, ours / peer, peer_is);
    else
        printf("%-20s %9.2f %9.2f %-3s %6.3f  %s\n", name, ours, peer, unit, ours / peer, peer_is);
    fflush(stdout);
}

void bench_skip(const Bench *bench, const char *name, const char *why) {
    if (bench_wants(bench, name))
        printf(bench->json ? "{\"name\":\"%s\",\"skipped\":\"%s\"}\n" : "%-20s skipped: %s\n", name,
               why);
}

void bench_pair(const Bench *bench, const char *name, const char *unit, Contender ours,
                Contender peer, const char *peer_is) {
    if (!bench_wants(bench, name))
        return;
    double medians[2];
    bench_medians(ours, peer, RUNS, medians);
    bench_row(bench, name, unit, medians[0], medians[1], peer_is);
}

static double constant(void *data) { return *(const double *)data; }

void bench_limit(const Bench *bench, const char *name, Contender ours, double limit_ms) {
    bench_pair(bench, name, "ms", ours, (Contender){constant, &limit_ms}, "the limit");
}

const char *bench_write(Bench *bench, const char *name, const char *bytes, size_t size) {
    const char *path = path_join(&bench->arena, bench->folder, name);
    FILE *file = fopen(path, "w");
    if (!file || fwrite(bytes, 1, size, file) != size || fclose(file) != 0)
        bench_fail(path);
    return path;
}

const char *bench_empty_game(Bench *bench) {
    static const char map[] = "............\n............\n";
    static const char game[] = "[game]\nplugins = textmap, life\nmap = room.txt\n"
                               "[terrain floor]\n[legend]\nfloor = .\n"
                               "[kind hero]\nseat = player\n[kind game]\ncarries = hero\n";
    folder_make(path_join(&bench->arena, bench->folder, "empty"));
    bench_write(bench, "empty/room.txt", map, strlen(map));
    return bench_write(bench, "empty/game.ini", game, strlen(game));
}

static void copy_as(Bench *bench, const char *path, const char *name) {
    Text bytes = {0};
    Report report = {0};
    if (!file_read(path, &bytes, &report))
        bench_fail(report_text(&report));
    bench_write(bench, name, bytes.items, bytes.count);
    VEC_FREE(bytes);
}

static void install_as(Bench *bench, const char *build, const char *name) {
    copy_as(bench, arena_format(&bench->arena, "%s/tests/%s.so", bench->build, build), name);
}

void bench_install(Bench *bench, const char *build) { install_as(bench, build, "mods/load.so"); }

void bench_do(Match *match, const char *line) {
    Reply reply = {0};
    command_run(match, NULL, line, NULL, &reply);
    if (!reply.ok)
        bench_fail(report_text(&reply.error));
    text_cut(&match->said, 0);
    reply_free(&reply);
}

double bench_time(Match *match, const char *line) {
    const double start = bench_cpu_ns();
    bench_do(match, line);
    return bench_cpu_ns() - start;
}

void bench_undo(Match *match, uint64_t before) {
    bench_do(match, "undo");
    if (engine_hash(match_engine(match)) != before)
        bench_fail("an undo did not bring back the hash");
}

void *bench_symbol(const OpenGame *opened, const char *plugin, const char *name) {
    return dlsym(builds_find(&opened->reloader.builds, plugin)->handle, name);
}

const char *bench_new_save(Bench *bench) {
    return path_unused(&bench->arena, path_join(&bench->arena, bench->folder, "row.save"), "new");
}

static void open_match(Bench *bench, OpenGame *opened, const char *game, const char *mods,
                       const char *save) {
    Arena *arena = &bench->arena;
    MatchOptions options = {.game = game, .level = 1, .save = save, .access = SAVE_OR_NEW};
    options.reloader = (ReloaderOptions){
        .abi = &host_abi,
        .game_file = strchr(game, '/')
                         ? game
                         : arena_format(arena, "%s/games/%s/game.ini", bench->build, game),
        .bundled_plugins = path_join(arena, bench->build, "plugins"),
        .user_file = "",
        .probe_ms = 10000};
    if (mods)
        VEC_PUSH_IN(arena, options.reloader.mod_folders, mods);
    Report report = {0};
    game_init(opened, &options, &bench->store);
    if (!game_open(opened, &report))
        bench_fail(report_text(&report));
}

const char *bench_mod_folder(Bench *bench, const char *plugin) {
    const char *folder = path_join(&bench->arena, bench->folder, plugin);
    folder_make(folder);
    if (strchr(plugin, '.'))
        copy_as(bench, path_join(&bench->arena, BENCH_SOURCES "/plugins", plugin),
                path_join(&bench->arena, plugin, plugin));
    else
        install_as(bench, plugin, arena_format(&bench->arena, "%s/%s.so", plugin, plugin));
    return folder;
}

void bench_open_game(Bench *bench, OpenGame *opened, const char *game, const char *plugin,
                     const char *save) {
    open_match(bench, opened, game, plugin ? bench_mod_folder(bench, plugin) : NULL, save);
}

void bench_open(Bench *bench, OpenGame *opened, int objects, const char *save) {
    open_match(bench, opened, "dungeon", path_join(&bench->arena, bench->folder, "mods"), save);
    if (objects)
        bench_do(&opened->match,
                 arena_format(&bench->arena, "send game populate count=%d", objects));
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
        printf("%-20s %9s %9s %-3s %6s  %s\n", "row", "ours", "peer", "", "ratio", "the peer is");
    EACH (suite, suites) {
        bench_install(&bench, "load");
        (*suite)(&bench);
    }
    build_store_close(&bench.store);
    nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    arena_free(&bench.arena);
    return 0;
}
