/* How long a player waits: for a swap, for recovery from a crash, and for a long save to open. */
#include "bench/bench.h"
#include "os/clock.h"
#include "os/file.h"

#include <poll.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

enum { OBJECTS = 10000, COMMANDS = 100000 };

typedef struct Swapping {
    Bench *bench;
    OpenGame opened;
    const char *other; /* the build that takes turns with the first */
    bool pause_only;
    int swaps;
} Swapping;

static double swap(void *data) {
    Swapping *s = data;
    Watch *watch = &s->opened.reloader.watch;
    bool other = ++s->swaps % 2;
    bench_install(s->bench, other ? s->other : "load");
    double closed = clock_ms();
    double pause = 0;
    for (notices_clear(&s->opened.match.notices);
         !s->opened.match.notices.count || s->opened.save_next;) {
        poll(&(struct pollfd){watch->fd, POLLIN, 0}, 1,
             s->opened.save_next ? 0 : watch_timeout(watch));
        double start = clock_ms();
        game_poll(&s->opened, false);
        pause = GREATER(pause, clock_ms() - start);
    }
    bench_do(&s->opened.match, "send game stamp");
    double running = clock_ms();
    bench_do(&s->opened.match,
             other ? "expect get game.counter.count == 2" : "expect get game.counter.count == 1");
    return s->pause_only ? pause : running - closed;
}

static void bench_swap(Bench *bench, const char *name, const char *other, bool pause_only,
                       double limit) {
    if (!bench_wants(bench, name))
        return;
    Swapping s = {.bench = bench, .other = other, .pause_only = pause_only};
    bench_open(bench, &s.opened, OBJECTS,
               arena_format(&bench->arena, "%s/%s.save", bench->folder, name));
    bench_limit(bench, name, (Contender){swap, &s}, limit);
    game_close(&s.opened);
    bench_install(bench, "load");
}

typedef struct Child {
    pid_t pid;
    FILE *in, *out;
} Child;

static Child start(Bench *bench, const char *save) {
    const char *program = path_join(&bench->arena, bench->build, "turnwise");
    const char *mods = path_join(&bench->arena, bench->folder, "mods");
    int in[2];
    int out[2];
    pid_t pid = pipe(in) == 0 && pipe(out) == 0 ? fork() : -1;
    if (pid < 0)
        bench_fail("cannot start the program");
    if (!pid) {
        dup2(in[0], STDIN_FILENO);
        dup2(out[1], STDOUT_FILENO);
        close(in[1]);
        setenv("XDG_STATE_HOME", bench->folder, 1);
        execl(program, program, "run", "dungeon", "--json", "--mods", mods, save ? "--save" : NULL,
              save, NULL);
        _exit(127);
    }
    close(in[0]);
    close(out[1]);
    return (Child){pid, fdopen(in[1], "w"), fdopen(out[0], "r")};
}

static void ask(const Child *child, const char *line, const char *wanted) {
    char answer[4096] = "no answer";
    fprintf(child->in, "%s\n", line);
    fflush(child->in);
    if (!fgets(answer, sizeof answer, child->out) || !strstr(answer, wanted))
        bench_fail(answer);
}

static void finish(const Child *child) {
    fclose(child->in);
    waitpid(child->pid, NULL, 0);
    fclose(child->out);
}

static double recover(void *data) {
    const Child child = start(data, NULL);
    ask(&child, "send game populate count=10000", "\"ok\":true");
    double start = clock_ms();
    ask(&child, "send game crash", "SIGABRT");
    ask(&child, "count life !energy", "10000");
    double spent = clock_ms() - start;
    finish(&child);
    return spent;
}

static double reopen(void *data) {
    Bench *bench = data;
    double begun = clock_ms();
    const Child child = start(bench, path_join(&bench->arena, bench->folder, "long.save"));
    ask(&child, "get hero.life.max", "1000000");
    double spent = clock_ms() - begun;
    finish(&child);
    return spent;
}

static void make_long_save(Bench *bench) {
    OpenGame opened;
    bench_open(bench, &opened, 0, path_join(&bench->arena, bench->folder, "long.save"));
    bench_do(&opened.match, "set hero.life.max = 1000000");
    bench_do(&opened.match, "set hero.life.hp = 1000000");
    bench_do(&opened.match,
             "use move right"); /* wakes a goblin, so that each turn has a blow in it */
    for (int i = 3; i < COMMANDS; i++)
        bench_do(&opened.match, "use wait");
    game_close(&opened);
}

static void bench_recovery(Bench *bench) {
    bench_swap(bench, "swap_latency", "load_again", false, 100);
    bench_swap(bench, "swap_pause", "load_again", true, 16);
    bench_swap(bench, "swap_pause_layout", "load_wide", true, 16);
    bench_limit(bench, "recovery", (Contender){recover, bench}, 250);
    if (bench_wants(bench, "open_save"))
        make_long_save(bench);
    bench_limit(bench, "open_save", (Contender){reopen, bench}, 1000);
}

BENCH_SUITE(bench_recovery)
