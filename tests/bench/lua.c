/* A command of the dungeon through an ability in Lua, against the same through C. */
#include "bench/bench.h"

enum { USES = 200 };

typedef struct Healer {
    OpenGame opened;
    uint64_t hash; /* after the last use */
} Healer;

/* The hero heals on the first level, and its monsters take their turns. No save dilutes it. */
static double uses_us(void *data) {
    Healer *healer = data;
    Match *match = &healer->opened.match;
    const uint64_t before = engine_hash(match_engine(match));
    double spent = 0;
    for (int i = 0; i < USES; i++)
        spent += bench_time(match, "use mend hero");
    healer->hash = engine_hash(match_engine(match));
    for (int i = 1; i < USES; i++)
        bench_do(match, "undo");
    bench_undo(match, before);
    return spent / USES / 1e3;
}

static void bench_lua(Bench *bench) {
    if (!bench_wants(bench, "lua"))
        return;
    Healer healers[2];
    for (int i = 0; i < 2; i++) {
        bench_open_game(bench, &healers[i].opened, "dungeon", i ? "medic" : "medic.lua", NULL);
        bench_do(&healers[i].opened.match, "set hero.life.max = 1000000");
        bench_do(&healers[i].opened.match, "set hero.life.hp = 500000");
    }
    bench_pair(bench, "lua", "us", (Contender){uses_us, &healers[0]},
               (Contender){uses_us, &healers[1]}, "the same ability in C");
    if (healers[0].hash != healers[1].hash)
        bench_fail("lua: the two abilities do not do the same");
    for (int i = 0; i < 2; i++)
        game_close(&healers[i].opened);
}

BENCH_SUITE(bench_lua)
