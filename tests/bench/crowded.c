/* A turn of the dungeon with many monsters awake, and a match that goes on and on. */
#include "abi/host_abi.h"
#include "bench/bench.h"
#include "bench/growth.h"
#include "os/file.h"

enum { MONSTERS = 1000, PACK = 8, ROOM = 8, ROOMS_ACROSS = 16 };
enum { HISTORY = 10000 }; /* the default of `[game] history` */

/* No one dies, and each monster acts once a turn. */
static const char tuning[] =
    "[game]\nbudget = 10000000\n[legend]\ncaptive = C\n[patch kind rat]\nenergy.speed = 100\n"
    "[kind captive]\nparts = solid, life\nside = heroes\nlife.hp = 1000000\nlife.max = 1000000\n"
    "[patch kind hero]\nlife.hp = 1000000\nlife.max = 1000000\n";

typedef struct Throng {
    int monsters;
    const char *tuning, *save;
    OpenGame opened;
} Throng;

/* The glyphs of the map, and 0 beyond it: rooms with a pillar, the first for the hero. In each of
 * the others, a pack sees a captive. */
static char rooms(int x, int y, int monsters) {
    static const char *const room[ROOM] = {"########", "#.g...r.", "#....#..", "#g......",
                                           "#...Cg..", "#...r..g", "#.r.....", "#.....g."};
    int number = y / ROOM * ROOMS_ACROSS + x / ROOM;
    if (x > ROOMS_ACROSS * ROOM || y > (monsters / PACK / ROOMS_ACROSS + 1) * ROOM)
        return 0;
    if (x == ROOMS_ACROSS * ROOM || number > monsters / PACK)
        return '#';
    const char glyph = room[y % ROOM][x % ROOM];
    if (number || glyph == '#')
        return glyph;
    return glyph == 'C' ? '@' : '.';
}

static void open_throng(Bench *bench, Throng *throng) {
    Arena *arena = &bench->arena;
    Text map = {0};
    for (int y = 0; rooms(0, y, throng->monsters); y++) {
        for (int x = 0; rooms(x, y, throng->monsters); x++)
            text_format(&map, "%c", rooms(x, y, throng->monsters));
        text_add(&map, "\n");
    }
    const char *mods = path_join(arena, bench->folder, "throng");
    const char *ini = arena_format(arena, "%s%s", tuning, throng->tuning ? throng->tuning : "");
    folder_make(mods);
    bench_write(bench, "throng/throng.ini", ini, strlen(ini));
    MatchOptions options = {.game = "dungeon",
                            .level = 1,
                            .save = throng->save,
                            .access = SAVE_OR_NEW,
                            .map = bench_write(bench, "throng.txt", map.items, map.count)};
    options.reloader =
        (ReloaderOptions){.abi = &host_abi,
                          .game_file = path_join(arena, bench->build, "games/dungeon/game.ini"),
                          .bundled_plugins = path_join(arena, bench->build, "plugins"),
                          .user_file = ""};
    VEC_PUSH_IN(arena, options.reloader.mod_folders, mods);
    VEC_FREE(map);
    Report report = {0};
    game_init(&throng->opened, &options, &bench->store);
    if (!game_open(&throng->opened, &report))
        bench_fail(report_text(&report));
    bench_do(&throng->opened.match,
             arena_format(arena, "expect count side=monsters == %d", throng->monsters));
    bench_do(&throng->opened.match, "use wait"); /* in which they notice, and shout */
}

/* In the last command. */
static int steps_and_blows(const Match *match) {
    const History *history = state_history(match->state);
    const Record *record = &history->records.items[history->done - 1];
    const FieldPath *life =
        catalog_find(match_engine(match)->world.catalog, TW_SPACE_FIELD, "life.hp");
    int count = 0;
    EACH (change, record->changes)
        count +=
            change->op == CHANGE_FIELD && (change->id == ATTR_AT || change->id == life->decl.id);
    return count;
}

/* The same turn each time. */
static double turn_ms(void *data) {
    Throng *throng = data;
    const uint64_t before = engine_hash(match_engine(&throng->opened.match));
    const double spent = bench_time(&throng->opened.match, "use wait");
    if (steps_and_blows(&throng->opened.match) < throng->monsters * 3 / 4)
        bench_fail("turn: many monsters neither moved nor struck");
    bench_undo(&throng->opened.match, before);
    return spent / 1e6;
}

static void bench_turn(Bench *bench, const char *name, const char *more, const char *save) {
    if (!bench_wants(bench, name))
        return;
    Throng throng = {.monsters = MONSTERS, .tuning = more, .save = save};
    open_throng(bench, &throng);
    bench_limit(bench, name, (Contender){turn_ms, &throng}, 2);
    game_close(&throng.opened);
}

static void bench_tenfold_turn(Bench *bench) {
    Throng throngs[2] = {{.monsters = 10 * MONSTERS}, {.monsters = MONSTERS}};
    Throng none = {0};
    Growth growth = {.name = "turn", .each = "a monster", .size = MONSTERS};
    double fixed = -bench_resident_bytes();
    open_throng(bench, &none);
    fixed += bench_resident_bytes();
    for (int i = 0; i < 2; i++) {
        double before = bench_resident_bytes();
        open_throng(bench, &throngs[i]);
        growth.bytes[i] = bench_resident_bytes() - before - fixed;
    }
    double ms[2];
    bench_medians((Contender){turn_ms, &throngs[0]}, (Contender){turn_ms, &throngs[1]}, 15, ms);
    for (int i = 0; i < 2; i++) {
        growth.ns[i] = ms[i] * 1e6;
        game_close(&throngs[i].opened);
    }
    game_close(&none.opened);
    growth_print(bench, &growth);
}

/* With a save, as in `play`. Blows are struck and told of, and objects come and go. */
static void bench_history(Bench *bench) {
    static const char *const round[] = {"use move left", "spawn bomb 1,1 as spare",
                                        "use move right", "delete spare", "use wait"};
    Throng throng = {.monsters = PACK,
                     .save = path_join(&bench->arena, bench->folder, "history.save")};
    const double before = bench_resident_bytes();
    double early = 0;
    open_throng(bench, &throng);
    for (int i = 0; i < 10 * HISTORY; i++) {
        bench_do(&throng.opened.match, round[i % COUNT_OF(round)]);
        early = i == 2 * HISTORY ? bench_resident_bytes() - before : early;
    }
    bench_row(bench, "history", "MB", (bench_resident_bytes() - before) / 1e6, early / 1e6,
              "after 20,000 commands, not 100,000");
    bench_do(&throng.opened.match, arena_format(&bench->arena, "undo %d", HISTORY));
    game_close(&throng.opened);
}

/* The hero walks to and fro on the first level, among its monsters. */
static double steps_us(void *data) {
    enum { STEPS = 200 };
    Match *match = data;
    const uint64_t before = engine_hash(match_engine(match));
    double spent = 0;
    for (int i = 0; i < STEPS; i++)
        spent += bench_time(match, i % 2 ? "use move left" : "use move right");
    for (int i = 1; i < STEPS; i++)
        bench_do(match, "undo");
    bench_undo(match, before);
    return spent / STEPS / 1e3;
}

static void bench_command(Bench *bench) {
    OpenGame games[2];
    for (int i = 0; i < 2; i++) {
        bench_open_game(bench, &games[i], "dungeon", NULL, i ? NULL : bench_new_save(bench));
        bench_do(&games[i].match, "set hero.life.max = 1000000");
        bench_do(&games[i].match, "set hero.life.hp = 1000000");
    }
    bench_pair(bench, "command", "us", (Contender){steps_us, &games[0].match},
               (Contender){steps_us, &games[1].match}, "the same steps with no save");
    for (int i = 0; i < 2; i++)
        game_close(&games[i]);
}

static void bench_crowded(Bench *bench) {
    bench_turn(bench, "turn", NULL, NULL);
    bench_turn(bench, "turn_saved", NULL, bench_new_save(bench));
    bench_turn(bench, "turn_chase", "[patch kind monster]\nparts -= hunt\nparts += chase\n", NULL);
    if (bench_wants(bench, "command"))
        bench_command(bench);
    if (bench_wants(bench, "tenfold"))
        bench_tenfold_turn(bench);
    if (bench_wants(bench, "history"))
        bench_history(bench);
}

BENCH_SUITE(bench_crowded)
