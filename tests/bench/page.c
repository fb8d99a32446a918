/* The dungeon's exported page in Chromium, which tests/web/measure_page.py drives. */
#include "bench/bench.h"
#include "os/file.h"

static void bench_page(Bench *bench) {
    static const struct {
        const char *name, *unit;
        double limit;
    } rows[] = {{"page_size", "kB", 2000}, {"page_ready", "ms", 2000}, {"page_frame", "ms", 16}};
    Arena *arena = &bench->arena;
    const bool is_built = file_exists(path_join(arena, bench->build, "web/turnwise.wasm"));
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        if (!is_built)
            bench_skip(bench, rows[i].name, "the web runtime is not built; ./run bench builds it");
        if (!is_built || !bench_wants(bench, rows[i].name))
            continue;
        const char *output = bench_write(bench, "page.out", "", 0);
        // NOLINTNEXTLINE(cert-env33-c)
        if (system(arena_format(
                arena, "TURNWISE_BUILD='%s' python3 -B '%s/../web/measure_page.py' %s >'%s'",
                path_real(arena, bench->build), BENCH_SOURCES, rows[i].name, output)))
            bench_fail("the page could not be measured");
        bench_row(bench, rows[i].name, rows[i].unit,
                  strtod(file_contents(arena, output, NULL).items, NULL), rows[i].limit,
                  "the limit");
    }
}

BENCH_SUITE(bench_page)
