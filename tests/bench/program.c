/* The program from outside: how soon its window shows the game, and how `arena` uses two cores. */
#include "bench/bench.h"
#include "os/clock.h"
#include "os/file.h"

#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { WIDTH = 1280, HEIGHT = 800, SAMPLE_EVERY = 97, PATIENCE_MS = 10000 };

/* An X server whose pixels can be read as they change. */
typedef struct Display {
    Bench *bench;
    char name[16];
    const volatile uint32_t *pixels;
} Display;

/* A bare screen or window has one colour. */
static bool shows_picture(const Display *display) {
    const uint32_t first = display->pixels[0];
    int others = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i += SAMPLE_EVERY)
        others += display->pixels[i] != first;
    return others > WIDTH * HEIGHT / SAMPLE_EVERY / 100;
}

static void await_picture(const Display *display, bool wanted) {
    for (double start = clock_ms(); shows_picture(display) != wanted; usleep(1000))
        if (clock_ms() - start > PATIENCE_MS)
            bench_fail("first_frame: the window does not come and go");
}

static void stop(pid_t pid) {
    kill(pid, SIGTERM);
    waitpid(pid, NULL, 0);
}

/* A new game, with a new save. Given a seed, it starts in the dungeon and not at the title. */
static double first_frame(void *data) {
    const Display *display = data;
    Bench *bench = display->bench;
    const char *program = path_join(&bench->arena, bench->build, "turnwise");
    const char *save = arena_format(&bench->arena, "%s/%.0f.save", bench->folder, clock_ms());
    await_picture(display, false);
    const double start = clock_ms();
    const pid_t game = fork();
    if (game < 0)
        bench_fail("cannot start the program");
    if (!game) {
        setenv("DISPLAY", display->name, true);
        execl(program, program, "play", "dungeon", "--no-user", "--seed", "1", "--save", save,
              NULL);
        _exit(127);
    }
    await_picture(display, true);
    const double spent = clock_ms() - start;
    stop(game);
    return spent;
}

static void bench_first_frame(Bench *bench) {
    Arena *arena = &bench->arena;
    Display display = {bench, ":", NULL};
    int ends[2];
    const pid_t server = pipe(ends) == 0 ? fork() : -1;
    if (!server) {
        execlp("Xvfb", "Xvfb", "-displayfd", arena_format(arena, "%d", ends[1]), "-noreset",
               "-fbdir", bench->folder, "-screen", "0",
               arena_format(arena, "%dx%dx24", WIDTH, HEIGHT), NULL);
        _exit(127);
    }
    if (server < 0 || close(ends[1]) != 0 ||
        read(ends[0], display.name + 1, sizeof display.name - 2) <= 0)
        bench_fail("first_frame: Xvfb does not start");
    display.name[strcspn(display.name, "\n")] = '\0';
    const int file = open(path_join(arena, bench->folder, "Xvfb_screen0"), O_RDONLY | O_CLOEXEC);
    const off_t size = file < 0 ? 0 : lseek(file, 0, SEEK_END);
    char *dump = mmap(NULL, size, PROT_READ, MAP_SHARED, file, 0);
    if (dump == MAP_FAILED)
        bench_fail("first_frame: Xvfb's screen cannot be read");
    display.pixels =
        (const uint32_t *)(dump + size) - (ptrdiff_t)WIDTH * HEIGHT; /* after a header */
    bench_limit(bench, "first_frame", (Contender){first_frame, &display}, 200);
    munmap(dump, size);
    close(file);
    stop(server);
    close(ends[0]);
}

typedef struct Tournament {
    Bench *bench;
    cpu_set_t cores;
    Text report;
} Tournament;

static double tournament(void *data) {
    Tournament *each = data;
    Bench *bench = each->bench;
    const char *program = path_join(&bench->arena, bench->build, "turnwise");
    const char *path = bench_write(bench, "arena.txt", "", 0);
    const double start = clock_ms();
    const pid_t pid = fork();
    if (!pid) {
        if (sched_setaffinity(0, sizeof each->cores, &each->cores) == 0 &&
            freopen(path, "w", stdout))
            execl(program, program, "arena", "reversi", "--no-user", "--seats", "mcts:5,mcts:5",
                  "--matches", "80", NULL);
        _exit(127);
    }
    int status = -1;
    if (pid < 0 || waitpid(pid, &status, 0) != pid || status != 0)
        bench_fail("arena: the program failed");
    const double spent = clock_ms() - start;
    Report report = {0};
    text_cut(&each->report, 0);
    if (!file_read(path, &each->report, &report))
        bench_fail(report_text(&report));
    return spent;
}

static void bench_arena(Bench *bench) {
    Tournament both = {.bench = bench};
    Tournament one = both;
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) != 0 || CPU_COUNT(&allowed) < 2) {
        bench_skip(bench, "arena", "there is only one core");
        return;
    }
    for (int core = 0; CPU_COUNT(&both.cores) < 2; core++) {
        one.cores = both.cores;
        if (CPU_ISSET(core, &allowed))
            CPU_SET(core, &both.cores);
    }
    double ms[2];
    bench_medians((Contender){tournament, &both}, (Contender){tournament, &one}, 5, ms);
    if (!both.report.count || !same(text_string(&both.report), text_string(&one.report)))
        bench_fail("arena: two cores give other results than one");
    bench_row(bench, "arena", "ms", ms[0], ms[1], "one core, not two");
    VEC_FREE(both.report);
    VEC_FREE(one.report);
}

static void bench_program(Bench *bench) {
    if (bench_wants(bench, "first_frame"))
        bench_first_frame(bench);
    if (bench_wants(bench, "arena"))
        bench_arena(bench);
}

BENCH_SUITE(bench_program)
