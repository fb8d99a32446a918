/* What the window costs: a crowded frame, and a game that is left alone. */
#include "abi/host_abi.h"
#include "bench/bench.h"
#include "os/clock.h"
#include "os/file.h"
#include "view/view.h"

#include <SDL.h>
#include <signal.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { ACROSS = 100, DOWN = 50, TILE = 16, SPRITES = 200, FRAMES = 10 };
enum { WIDTH = ACROSS * TILE, HEIGHT = DOWN * TILE + 30 };

/* An opaque tile, and a sprite with clear corners. */
static const char *write_game(Bench *bench) {
    Text ini = {0};
    Text map = {0};
    text_add(&ini,
             "[game]\nplugins = textmap, slide\nmap = frame.txt\n[terrain floor]\n[kind ant]\n"
             "[legend]\nfloor = .\n[view]\ntile = 16\nscale = 1\n[visual floor]\nsprite = all 0,0\n"
             "[visual ant]\nsprite = all 1,0\non.moved = slide duration=10000\n"
             "[sheet all]\npalette = .:none f:#303840 a:#c08040\n");
    for (int row = 0; row < TILE; row++)
        text_format(&ini, "row += ffffffffffffffff%s\n",
                    row % 15 ? "..aaaaaaaaaaaa.." : "................");
    for (int cell = 1; cell <= ACROSS * DOWN; cell++)
        text_add(&map, cell % ACROSS ? "." : ".\n");
    Report report = {0};
    const char *path = path_join(&bench->arena, bench->folder, "frame.ini");
    if (!file_create(path, ini.items, ini.count, &report) ||
        !file_create(path_join(&bench->arena, bench->folder, "frame.txt"), map.items, map.count,
                     &report))
        bench_fail(report_text(&report));
    VEC_FREE(ini);
    VEC_FREE(map);
    return path;
}

static double our_frame(void *data) {
    View *view = data;
    double start = bench_cpu_ns();
    for (int frame = 0; frame < FRAMES; frame++) {
        playback_advance(&view->playback, view->clock += 16);
        view_lay_out(view, &(const Overlay){.aim = TW_NOWHERE});
        view->canvas.screen->draw(view->canvas.screen, &view->canvas.strokes);
    }
    size_t figures = 0;
    EACH (stroke, view->canvas.strokes)
        figures += stroke->sprite.sheet != NULL;
    if (figures != ACROSS * DOWN + SPRITES || view->playback.animations.running.count != SPRITES ||
        view->canvas.screen->problems.count)
        bench_fail("the frame does not have all its tiles and moving sprites");
    return (bench_cpu_ns() - start) / 1e6 / FRAMES;
}

typedef struct Bare {
    SDL_Renderer *renderer;
    SDL_Texture *tile;
} Bare;

static double bare_frame(void *data) {
    const Bare *bare = data;
    double start = bench_cpu_ns();
    for (int frame = 0; frame < FRAMES; frame++) {
        SDL_RenderClear(bare->renderer);
        for (int i = 0; i < ACROSS * DOWN + SPRITES; i++)
            if (SDL_RenderCopy(
                    bare->renderer, bare->tile, NULL,
                    &(const SDL_Rect){i % ACROSS * TILE, i / ACROSS % DOWN * TILE, TILE, TILE}))
                bench_fail(SDL_GetError());
        SDL_RenderPresent(bare->renderer);
    }
    return (bench_cpu_ns() - start) / 1e6 / FRAMES;
}

static void bench_frame(Bench *bench) {
    Report report = {0};
    OpenGame opened;
    MatchOptions options = {.game = "frame", .level = 1};
    options.reloader =
        (ReloaderOptions){.abi = &host_abi,
                          .game_file = write_game(bench),
                          .bundled_plugins = path_join(&bench->arena, bench->build, "plugins"),
                          .user_file = ""};
    ViewState state = {.place = {0, 0, WIDTH, HEIGHT}};
    game_init(&opened, &options, &bench->store);
    setenv("SDL_VIDEODRIVER", "dummy", true);
    Screen *screen = game_open(&opened, &report) ? window_open(&state.place, &report) : NULL;
    unsetenv("SDL_VIDEODRIVER");
    if (!screen)
        bench_fail(report_text(&report));
    View view;
    view_open(&view, screen, &opened.match, &state);
    for (int i = 0; i < SPRITES; i++) {
        bench_do(&opened.match,
                 arena_format(&bench->arena, "spawn ant %d,%d as a%d", i % 20 * 5, i / 20 * 5, i));
        bench_do(&opened.match, arena_format(&bench->arena, "set a%d.object.at = %d,%d", i,
                                             i % 20 * 5 + 4, i / 20 * 5 + 3));
    }
    SDL_Window *window = SDL_CreateWindow("bare", 0, 0, WIDTH, HEIGHT, 0);
    Bare bare = {SDL_CreateRenderer(window, -1, SDL_RENDERER_SOFTWARE), NULL};
    bare.tile = SDL_CreateTexture(bare.renderer, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_STATIC,
                                  TILE, TILE);
    bench_pair(bench, "frame", "ms", (Contender){our_frame, &view}, (Contender){bare_frame, &bare},
               "a bare SDL loop");
    SDL_DestroyRenderer(bare.renderer);
    SDL_DestroyWindow(window);
    view_close(&view);
    screen->close(screen);
    game_close(&opened);
}

/* The CPU time of a process, with its threads and its children. */
static double cpu_ms(pid_t pid) {
    clockid_t clock;
    struct timespec time = {0};
    char path[64];
    if (clock_getcpuclockid(pid, &clock) != 0 || clock_gettime(clock, &time) != 0)
        bench_fail("the game has ended");
    double total = (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
    Arena arena = {0};
    Words all = folder_list(&arena, "/proc", "");
    EACH (process, all) {
        char line[512] = "";
        snprintf(path, sizeof path, "%s/stat", *process);
        FILE *file = is_digit(*path_name(*process)) ? fopen(path, "r") : NULL;
        const char *state = file && fgets(line, sizeof line, file) ? strrchr(line, ')') : NULL;
        if (state && strtol(state + strlen(") S"), NULL, 10) == pid)
            total += cpu_ms((pid_t)strtol(line, NULL, 10));
        if (file)
            fclose(file);
    }
    arena_free(&arena);
    return total;
}

static double idle_share(void *data) {
    double start = clock_ms();
    double used = cpu_ms(*(const pid_t *)data);
    usleep(300000);
    return 100 * (cpu_ms(*(const pid_t *)data) - used) / (clock_ms() - start);
}

static double one_per_cent(void *data) {
    (void)data;
    return 1;
}

static void end_process(pid_t pid) {
    kill(pid, SIGTERM);
    waitpid(pid, NULL, 0);
}

/* On a real X server, since SDL's stand-ins for one poll. */
static void bench_idle(Bench *bench) {
    int ends[2];
    char display[16] = ":";
    pid_t server = pipe(ends) == 0 ? fork() : -1;
    if (!server) {
        execlp("Xvfb", "Xvfb", "-displayfd", arena_format(&bench->arena, "%d", ends[1]), "-screen",
               "0", "1280x800x24", NULL);
        _exit(1);
    }
    if (server < 0 || close(ends[1]) != 0 || read(ends[0], display + 1, sizeof display - 2) <= 0)
        bench_fail("idle: Xvfb does not start");
    display[strcspn(display, "\n")] = '\0';
    pid_t game = fork();
    if (!game) {
        setenv("DISPLAY", display, true);
        execl(path_join(&bench->arena, bench->build, "turnwise"), "turnwise", "play", "dungeon",
              "--no-user", "--save", path_join(&bench->arena, bench->folder, "idle.save"), NULL);
        _exit(1);
    }
    sleep(2);
    if (game < 0 || waitpid(game, NULL, WNOHANG) != 0)
        bench_fail("idle: the game does not start");
    bench_pair(bench, "idle", "%", (Contender){idle_share, &game}, (Contender){one_per_cent, NULL},
               "the limit");
    end_process(game);
    end_process(server);
    close(ends[0]);
}

static void bench_view(Bench *bench) {
    if (bench_wants(bench, "frame"))
        bench_frame(bench);
    if (bench_wants(bench, "idle"))
        bench_idle(bench);
}

BENCH_SUITE(bench_view)
