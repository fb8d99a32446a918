/* What the benchmarks share: measuring two things in turn, and printing their ratio. */
#ifndef TESTS_BENCH_BENCH_H
#define TESTS_BENCH_BENCH_H

#include "commands/command.h"
#include "open_game/game.h"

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
/* Prints a row whose figures are known, or one whose peer is missing. */
void bench_row(const Bench *bench, const char *name, const char *unit, double ours, double peer,
               const char *peer_is);
void bench_skip(const Bench *bench, const char *name, const char *why);
/* The medians that bench_pair would print, of this many runs. */
void bench_medians(Contender ours, Contender peer, int runs, double medians[2]);
double bench_median(double *values, int count); /* sorts them */
/* This thread's CPU time, which other programs disturb less than they do the clock. */
double bench_cpu_ns(void);
double bench_children_cpu_ms(void); /* of all the processes that have been waited for */

/* A bundled game, or with a '/' in it the path of a game.ini. Its one mod is plugins/NAME.c, if a
 * name is given. The save may be null. */
void bench_open_game(Bench *bench, OpenGame *opened, const char *game, const char *plugin,
                     const char *save);
/* A folder of mods that holds only plugins/NAME.c, or that script if the name has a suffix. */
const char *bench_mod_folder(Bench *bench, const char *plugin);
/* What a loaded plugin exports under a name. */
void *bench_symbol(const OpenGame *opened, const char *plugin, const char *name);
const char *bench_new_save(Bench *bench); /* a path that no save has yet */
/* The path of a game of an open room and a seated `hero`, with no turn order and no sight. */
const char *bench_empty_game(Bench *bench);
/* Writes a file in the temporary folder, and returns its path. */
const char *bench_write(Bench *bench, const char *name, const char *bytes, size_t size);
/* The game of the plugin `load`, with these objects, in this process. The save may be null. */
void bench_open(Bench *bench, OpenGame *opened, int objects, const char *save);
/* Puts one of the two builds of `load` in the mods folder. */
void bench_install(Bench *bench, const char *build);
/* Gives a command as a seat does, and fails if it is refused. */
void bench_do(Match *match, const char *line);
double bench_time(Match *match, const char *line); /* the same, returning its CPU time in ns */
/* Gives `undo`, and fails unless that brings back the hash from before the command. */
void bench_undo(Match *match, uint64_t before);
_Noreturn void bench_fail(const char *what);

/* Has `bench` call a function that runs some rows. Files run in the order of their names. */
#define BENCH_SUITE(function)                                                                      \
    __attribute__((constructor)) static void add_##function(void) { bench_add_suite(function); }
void bench_add_suite(void (*suite)(Bench *bench));

#endif
