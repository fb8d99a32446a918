/* What the benchmarks share: measuring two things in turn, and printing their ratio. */
#ifndef TESTS_BENCH_BENCH_H
#define TESTS_BENCH_BENCH_H

#include "match/command.h"

typedef struct Bench {
    bool json;
    Words only; /* the rows asked for; none for all */
    Arena arena;
    const char *build, *folder; /* where the program is; a temporary folder */
    Store store;
} Bench;

typedef struct Contender {
    double (*measure)(void *data);
    void *data;
} Contender;

bool bench_wants(const Bench *bench, const char *name);
/* Prints the medians of runs that take turns. */
void bench_pair(const Bench *bench, const char *name, const char *unit, Contender ours,
                Contender peer, const char *peer_is);
/* The same against a fixed limit, for what has no peer. */
void bench_limit(const Bench *bench, const char *name, Contender ours, double limit_ms);

/* The game of the plugin `load`, with these objects, in this process. The save may be null. */
void bench_open(Bench *bench, Match *match, int objects, const char *save);
/* Puts one of the two builds of `load` in the mods folder. */
void bench_install(Bench *bench, const char *build);
void bench_do(Match *match, const char *line);
_Noreturn void bench_fail(const char *what);

void bench_queue(Bench *bench);
void bench_recovery(Bench *bench);

#endif
