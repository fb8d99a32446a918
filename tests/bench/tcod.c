/* Paths and fields of view against libtcod, on the Moving AI maps. */
#include "bench/bench.h"
#include "bench/survey.h"
#include "os/file.h"

static void skip_both(const Bench *bench, const char *why) {
    bench_skip(bench, "path", why);
    bench_skip(bench, "sight", why);
}

#ifdef WITH_TCOD
#include <libtcod/fov.h>
#include <libtcod/path.h>
#include <math.h>

/* libtcod would need most of a minute for every problem, each run. They are in order of length. */
enum { ONE_PROBLEM_IN = 20, PATH_RUNS = 3, SIGHT_RUNS = 15, FIELDS_A_COMMAND = 32 };
enum { NEAR = 8, FAR = 20 };

/* A map, as both sides have it. */
typedef struct Site {
    OpenGame opened;
    int width, height;
    bool *open;
    VEC(Question) problems;
    VEC(double) lengths; /* as published */
    TCOD_path_t finder;
    bool any_cost;
    int radius;
    VEC(TCOD_Map *) crops; /* around each problem's start */
    TCOD_fov_algorithm_t algorithm;
} Site;

static bool is_open(const Site *site, int x, int y) {
    return x >= 0 && y >= 0 && x < site->width && y < site->height &&
           site->open[y * site->width + x];
}

static void read_site(Site *site, const char *map_path, const char *scenario_path) {
    FILE *map = fopen(map_path, "r");
    FILE *scenario = fopen(scenario_path, "r");
    // NOLINTBEGIN(cert-err34-c): a misread number fails the comparison of lengths
    if (!map || !scenario || fscanf(scenario, "version %*d") != 0 ||
        fscanf(map, "type octile height %d width %d map", &site->height, &site->width) != 2)
        bench_fail(map_path);
    site->open = mem_zeroed((size_t)site->width * site->height, sizeof(bool));
    char glyph;
    for (int i = 0; i < site->width * site->height && fscanf(map, " %c", &glyph) == 1; i++)
        site->open[i] = glyph == '.';
    Question next = {0};
    double length;
    for (int i = 0; fscanf(scenario, "%*d %*s %*d %*d %d %d %d %d %lf", &next.from.x, &next.from.y,
                           &next.to.x, &next.to.y, &length) == 5;
         i++) {
        if (i % ONE_PROBLEM_IN == ONE_PROBLEM_IN / 2) {
            VEC_PUSH(site->problems, next);
            VEC_PUSH(site->lengths, length);
        }
    }
    // NOLINTEND(cert-err34-c)
    fclose(map);
    fclose(scenario);
}

static void open_site(Bench *bench, Site *site, const char *map_path) {
    const char *ini =
        arena_format(&bench->arena,
                     "[game]\nplugins = space, paths, sight, movingai\nneighbours = 8\nmap = %s\n"
                     "[terrain floor]\n[terrain wall]\nparts = solid, opaque\n",
                     path_real(&bench->arena, map_path));
    bench_open_game(bench, &site->opened, bench_write(bench, "site.ini", ini, strlen(ini)),
                    "survey", NULL);
}

static void close_site(Site *site) {
    game_close(&site->opened);
    free(site->open);
    VEC_FREE(site->problems);
    VEC_FREE(site->lengths);
}

static double our_paths(void *data) {
    Site *site = data;
    double start = bench_cpu_ns();
    EACH (problem, site->problems)
        survey_ask(&site->opened.match,
                   &(Survey){.questions = problem, .count = 1, .any_cost = site->any_cost});
    double spent = bench_cpu_ns() - start;
    for (size_t i = 0; i < site->problems.count; i++)
        if (fabs((double)site->problems.items[i].cost / TW_ONE - site->lengths.items[i]) > 0.01)
            bench_fail("path: a length of ours is not the published one");
    return spent;
}

/* A TCOD_Map would let a path cut corners, which these problems forbid. */
static float step_cost(int from_x, int from_y, int x, int y, void *data) {
    const Site *site = data;
    const bool *row = site->open + (ptrdiff_t)y * site->width;
    return row[x] && row[from_x] && site->open[from_y * site->width + x] ? 1 : 0;
}

static double found_length(TCOD_path_t finder, tw_cell at) {
    double length = 0;
    for (int x, y; TCOD_path_walk(finder, &x, &y, false); at = (tw_cell){x, y, 0})
        length += x != at.x && y != at.y ? M_SQRT2 : 1;
    return length;
}

static double tcod_paths(void *data) {
    const Site *site = data;
    double spent = 0;
    for (size_t i = 0; i < site->problems.count; i++) {
        const Question *problem = &site->problems.items[i];
        double start = bench_cpu_ns();
        TCOD_path_compute(site->finder, problem->from.x, problem->from.y, problem->to.x,
                          problem->to.y);
        spent += bench_cpu_ns() - start;
        if (fabs(found_length(site->finder, problem->from) - site->lengths.items[i]) > 0.01)
            bench_fail("path: a length of libtcod's is not the published one");
    }
    return spent;
}

static double our_fields(void *data) {
    Site *site = data;
    double start = bench_cpu_ns();
    for (size_t i = 0; i < site->problems.count; i += FIELDS_A_COMMAND)
        survey_ask(&site->opened.match,
                   &(Survey){site->problems.items + i,
                             LESSER(site->problems.count - i, (size_t)FIELDS_A_COMMAND),
                             site->radius, NULL, false});
    return bench_cpu_ns() - start;
}

static double tcod_fields(void *data) {
    const Site *site = data;
    double start = bench_cpu_ns();
    EACH (crop, site->crops)
        TCOD_map_compute_fov(*crop, site->radius, site->radius, site->radius, true,
                             site->algorithm);
    return bench_cpu_ns() - start;
}

static void crop(Site *site) {
    const int radius = site->radius;
    const int side = 2 * radius + 1;
    EACH (problem, site->problems) {
        TCOD_Map *map = TCOD_map_new(side, side);
        for (int i = 0; i < side * side; i++)
            TCOD_map_set_properties(map, i % side, i / side,
                                    is_open(site, problem->from.x - radius + i % side,
                                            problem->from.y - radius + i / side),
                                    true);
        VEC_PUSH(site->crops, map);
    }
}

/* The two light walls differently, and libtcod's circle is smaller. On the floor within it, libtcod
 * must see all that we do, and it may see a few cells more. */
static void compare_fields(Site *site) {
    const int radius = site->radius;
    const int side = 2 * radius + 1;
    bool *seen = mem_zeroed(site->problems.count, (size_t)side * side);
    survey_ask(&site->opened.match,
               &(Survey){site->problems.items, site->problems.count, radius, seen, false});
    int counts[2][2] = {0}; /* by whether we see a cell, and whether it does */
    const bool *ours = seen;
    EACH (crop, site->crops) {
        for (int i = 0; i < side * side; i++, ours++) {
            int x = i % side - radius;
            int y = i / side - radius;
            if (x * x + y * y < radius * radius &&
                TCOD_map_is_transparent(*crop, i % side, i / side))
                counts[*ours][TCOD_map_is_in_fov(*crop, i % side, i / side)]++;
        }
    }
    free(seen);
    if (counts[true][false] || counts[false][true] * 100 >= counts[true][true] * 3)
        bench_fail("sight: our fields differ from libtcod's");
}

/* Both sides' time over all the maps, and for how many questions. */
typedef struct Total {
    double ns[2];
    size_t count;
} Total;

static void add(Total *total, const Site *site, const double medians[2]) {
    total->ns[0] += medians[0];
    total->ns[1] += medians[1];
    total->count += site->problems.count;
}

static void measure_paths(Site *site, bool any_cost, Total *total) {
    double medians[2];
    site->any_cost = any_cost;
    site->finder =
        TCOD_path_new_using_function(site->width, site->height, step_cost, site, (float)M_SQRT2);
    bench_medians((Contender){our_paths, site}, (Contender){tcod_paths, site}, PATH_RUNS, medians);
    TCOD_path_delete(site->finder);
    add(total, site, medians);
}

/* Against the faster on this map of libtcod's two ways of casting shadows. */
static void measure_fields(Site *site, int radius, Total *total) {
    double medians[2][2];
    site->radius = radius;
    crop(site);
    for (int symmetric = 0; symmetric < 2; symmetric++) {
        site->algorithm = symmetric ? FOV_SYMMETRIC_SHADOWCAST : FOV_SHADOW;
        bench_medians((Contender){our_fields, site}, (Contender){tcod_fields, site}, SIGHT_RUNS,
                      medians[symmetric]);
    }
    compare_fields(site);
    add(total, site, medians[medians[1][1] < medians[0][1]]);
    EACH (each, site->crops)
        TCOD_map_delete(*each);
    VEC_FREE(site->crops);
}

static void print_total(const Bench *bench, const char *name, Total total, const char *peer_is) {
    if (total.count)
        bench_row(bench, name, "us", total.ns[0] / 1e3 / (double)total.count,
                  total.ns[1] / 1e3 / (double)total.count, peer_is);
}

static void bench_tcod(Bench *bench) {
    Arena *arena = &bench->arena;
    const char *outside = getenv("TURNWISE_OUTSIDE");
    const char *root = path_join(arena, outside ? outside : OUTSIDE, "movingai");
    const Words sets = folder_list(arena, path_join(arena, root, "maps"), "");
    if (!sets.count)
        skip_both(bench, "no Moving AI maps in $TURNWISE_OUTSIDE/movingai");
    if (!bench_wants(bench, "path") && !bench_wants(bench, "path_any_cost") &&
        !bench_wants(bench, "sight"))
        return;
    Total paths = {0};
    Total any_cost = {0};
    Total near = {0};
    Total far = {0};
    EACH (set, sets) {
        const Words maps = folder_list(arena, *set, ".map");
        EACH (map, maps) {
            Site site = {0};
            read_site(&site, *map,
                      arena_format(arena, "%s/scenarios/%s/%s.scen", root, path_name(*set),
                                   path_name(*map)));
            open_site(bench, &site, *map);
            if (bench_wants(bench, "path"))
                measure_paths(&site, false, &paths);
            if (bench_wants(bench, "path_any_cost"))
                measure_paths(&site, true, &any_cost);
            if (bench_wants(bench, "sight")) {
                measure_fields(&site, NEAR, &near);
                measure_fields(&site, FAR, &far);
            }
            close_site(&site);
        }
    }
    print_total(bench, "path", paths, "libtcod's A*");
    print_total(bench, "path_any_cost", any_cost, "libtcod's A*");
    const Total *const radii[] = {&near, &far};
    const bool worse = far.ns[0] * near.ns[1] > near.ns[0] * far.ns[1];
    print_total(bench, "sight", *radii[worse],
                arena_format(arena, "libtcod at radius %d (%.2f at %d)", worse ? FAR : NEAR,
                             radii[!worse]->ns[0] / radii[!worse]->ns[1], worse ? NEAR : FAR));
}
#else
static void bench_tcod(Bench *bench) { skip_both(bench, "libtcod is not installed"); }
#endif

BENCH_SUITE(bench_tcod)
