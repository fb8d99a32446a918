#include "bench/growth.h"

#include "base/hash.h"
#include "bench/survey.h"

#include <malloc.h>
#include <math.h>
#include <unistd.h>

enum { OBJECTS = 1000000, BATCH = 10000, WAITING = 100000, SIDE = 512 };

double bench_resident_bytes(void) {
    char line[128];
    malloc_trim(0);
    FILE *file = fopen("/proc/self/statm", "r");
    if (!file || !fgets(line, sizeof line, file) || fclose(file) != 0)
        bench_fail("cannot read /proc/self/statm");
    return strtod(line + strcspn(line, " "), NULL) * (double)sysconf(_SC_PAGESIZE);
}

void growth_print(Bench *bench, const Growth *growth) {
    const char *name = arena_format(&bench->arena, "tenfold_%s", growth->name);
    const double sizes[2] = {10.0 * growth->size, growth->size};
    const char *peer_is = arena_format(&bench->arena, "%s among %d, not %d0", growth->each,
                                       growth->size, growth->size);
    bench_row(bench, name, "ns", growth->ns[0] / sizes[0], growth->ns[1] / sizes[1], peer_is);
    if (growth->bytes[1] > 0)
        bench_row(bench, arena_format(&bench->arena, "%s_bytes", name), "B",
                  growth->bytes[0] / sizes[0], growth->bytes[1] / sizes[1], peer_is);
}

typedef struct Trial {
    Bench *bench;
    int size;
    double *bytes;
} Trial;

static void compare_sizes(Bench *bench, Growth growth, double (*measure)(void *trial)) {
    bench_medians((Contender){measure, &(Trial){bench, 10 * growth.size, &growth.bytes[0]}},
                  (Contender){measure, &(Trial){bench, growth.size, &growth.bytes[1]}}, 1,
                  growth.ns);
    growth_print(bench, &growth);
}

static double make_objects(void *data) {
    const Trial *trial = data;
    OpenGame opened;
    bench_open_game(trial->bench, &opened, bench_empty_game(trial->bench), "load", NULL);
    const char *line = arena_format(&trial->bench->arena, "send game populate count=%d", BATCH);
    const double before = bench_resident_bytes();
    double spent = 0;
    for (int made = 0; made < trial->size; made += BATCH)
        spent += bench_time(&opened.match, line);
    history_clear(state_history(opened.match.state)); /* which has a bound of its own */
    *trial->bytes = bench_resident_bytes() - before;
    bench_do(&opened.match,
             arena_format(&trial->bench->arena, "expect count kind=ballast == %d", trial->size));
    game_close(&opened);
    return spent;
}

/* One command, with its record. */
static double run_queue(void *data) {
    const Trial *trial = data;
    Arena *arena = &trial->bench->arena;
    OpenGame opened;
    bench_open_game(trial->bench, &opened, bench_empty_game(trial->bench), "load", NULL);
    bench_do(&opened.match, "send game populate count=1");
    bench_do(&opened.match, arena_format(arena, "set game.flood.count = %d", trial->size));
    const double before = bench_resident_bytes();
    const double spent = bench_time(&opened.match, "use flood");
    *trial->bytes = bench_resident_bytes() - before;
    bench_do(&opened.match,
             arena_format(arena, "expect get ballast@2,1.counter.count == %d", trial->size));
    game_close(&opened);
    return spent;
}

/* From corner to corner of a map on which one cell in five is a wall. */
static double cross_map(void *data) {
    static const char ini[] =
        "[game]\nplugins = space, paths, sight, textmap\nneighbours = 8\nmap = wide.txt\n"
        "[terrain floor]\n[terrain wall]\nparts = solid\n[legend]\nfloor = .\nwall = #\n";
    const Trial *trial = data;
    const int side = (int)lround(sqrt(trial->size));
    Text map = {0};
    for (int y = 0; y < side; y++) {
        for (int x = 0; x < side; x++)
            text_add(&map,
                     hash_pair(x, y, 0) % 5 || x + y < 8 || x + y > 2 * side - 10 ? "." : "#");
        text_add(&map, "\n");
    }
    bench_write(trial->bench, "wide.txt", map.items, map.count);
    VEC_FREE(map);
    OpenGame opened;
    bench_open_game(trial->bench, &opened, bench_write(trial->bench, "wide.ini", ini, strlen(ini)),
                    "survey", NULL);
    Question question = {.to = {side - 1, side - 1, 0}};
    const double start = bench_cpu_ns();
    survey_ask(&opened.match, &(Survey){.questions = &question, .count = 1});
    const double spent = bench_cpu_ns() - start;
    if (question.cost < (tw_value)side * TW_ONE || question.cost > (tw_value)2 * side * TW_ONE)
        bench_fail("tenfold: the way across the map is wrong");
    game_close(&opened);
    return spent;
}

void survey_ask(Match *match, const Survey *survey) {
    char line[32];
    snprintf(line, sizeof line, "survey %p", (const void *)survey);
    bench_do(match, line);
}

static void bench_growth(Bench *bench) {
    if (!bench_wants(bench, "tenfold"))
        return;
    compare_sizes(bench, (Growth){.name = "objects", .each = "an object", .size = OBJECTS},
                  make_objects);
    compare_sizes(bench, (Growth){.name = "queue", .each = "an action", .size = WAITING},
                  run_queue);
    compare_sizes(bench, (Growth){.name = "path", .each = "a cell", .size = SIDE * SIDE},
                  cross_map);
}

BENCH_SUITE(bench_growth)
