/* A game opened from files, with a save and the mod `scribe`: the freeing of text, and a swap whose
 * probe runs while the game goes on. */
#include "abi/host_abi.h"
#include "open_game/game.h"
#include "os/file.h"
#include "support/rig.h"

#include <poll.h>

/* A line is over 1 KB, so this is several times what makes a collection due. */
enum { LINES = 5000, MOST_LIVE_NAMES = 2500 };

typedef struct Desk {
    Arena arena;
    Store store;
    OpenGame game;
    Match *match;
    const char *settings, *save, *set_aside, *gate;
} Desk;

static void put(const char *path, const char *text) {
    FILE *file = fopen(path, "w");
    assert_true(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

static void set_history(Desk *desk, int commands) {
    put(desk->settings, arena_format(&desk->arena,
                                     "[game]\ndebug = on\nhistory = %d\n"
                                     "[patch kind game]\nparts += page\n"
                                     "page.line = history %d\n",
                                     commands, commands));
}

static void open_game(Desk *desk) {
    const char *build = getenv("TURNWISE_BUILD");
    assert_non_null(build);
    MatchOptions options = {
        .game = "reversi",
        .level = 1,
        .save = desk->save,
        .access = SAVE_OR_NEW,
        .reloader = {.abi = &host_abi,
                     .game_file = path_join(&desk->arena, build, "games/reversi/game.ini"),
                     .bundled_plugins = path_join(&desk->arena, build, "plugins"),
                     .user_file = desk->settings,
                     .probe_ms = 60000}};
    VEC_PUSH_IN(&desk->arena, options.reloader.mod_files,
                path_join(&desk->arena, build, "tests/scribe.so"));
    Report report = {0};
    game_init(&desk->game, &options, &desk->store);
    game_open(&desk->game, &report);
    assert_string_equal(report_text(&report), "");
    desk->match = &desk->game.match;
}

static int set_up(void **state) {
    Desk *desk = *state = mem_zeroed(1, sizeof *desk);
    assert_true(build_store_open(&desk->store, &(Report){0}));
    desk->settings = path_join(&desk->arena, desk->store.folder, "settings.ini");
    desk->save = path_join(&desk->arena, desk->store.folder, "match.save");
    desk->set_aside = path_join(&desk->arena, desk->store.folder, "aside.save");
    desk->gate = path_join(&desk->arena, desk->store.folder, "gate");
    setenv("SCRIBE_GATE", desk->gate, true);
    set_history(desk, 4);
    open_game(desk);
    return 0;
}

static int tear_down(void **state) {
    Desk *desk = *state;
    game_close(&desk->game);
    build_store_close(&desk->store);
    arena_free(&desk->arena);
    free(desk);
    return 0;
}

static void scribble(Match *match, int first, int last) {
    for (int number = first; number <= last; number++) {
        char line[64];
        snprintf(line, sizeof line, "send game scribble number=%d", number);
        rig_do(match, line);
    }
}

static void assert_line(Match *match, int number) {
    char text[64];
    snprintf(text, sizeof text, "line %d ", number);
    assert_says(rig_do(match, "get game.page.line"), text);
    snprintf(text, sizeof text, "book%d", number);
    assert_string_equal(rig_do(match, "get game.object.visual"), text);
    assert_says(rig_do(match, "get game.page.firsts"), "in a list");
}

static void collect(Match *match) {
    names_begin_collection(&match->pool->names);
    match_sweep_garbage(match);
}

static void new_text_on_every_command_takes_bounded_memory(void **state) {
    Desk *desk = *state;
    const Names *names = &desk->game.pool.names;
    const size_t before = names->live.count;
    for (int number = 1; number <= LINES; number++) {
        scribble(desk->match, number, number);
        assert_in_range(names->live.count - before, 1, MOST_LIVE_NAMES);
    }
    assert_in_range(desk->game.save->names.number_of.used, 1,
                    before + 2UL * (unsigned long)MOST_LIVE_NAMES);
    assert_line(desk->match, LINES);
}

static void a_freed_name_never_means_other_text(void **state) {
    Desk *desk = *state;
    const Names *names = &desk->game.pool.names;
    scribble(desk->match, 1, LINES);
    collect(desk->match);
    assert_int_equal(names_find(names, "book3000"), 0);
    const tw_name freed = names_find(names, "book5000");
    assert_true(names_has(names, freed));
    scribble(desk->match, LINES + 1, 2 * LINES);
    assert_false(names_has(names, freed));
    assert_string_equal(names_text(names, freed), "");
}

static void undo_a_swap_and_reopening_find_their_text(void **state) {
    Desk *desk = *state;
    scribble(desk->match, 1, LINES);
    scribble(desk->match, 7, 8); /* which were freed, and so are in the save's table twice */
    collect(desk->match);
    rig_do(desk->match, "undo 3");
    assert_line(desk->match, LINES - 1);
    collect(desk->match);
    rig_do(desk->match, "redo 2");
    assert_line(desk->match, 7);

    put(desk->settings, "[game]\ndebug = on\nhistory = 4\n[visual book8]\nglyph = b\n");
    rig_do(desk->match, "reload");
    collect(desk->match);
    rig_do(desk->match, "redo");
    assert_line(desk->match, 8);
    const tw_value visual =
        world_attribute(&match_engine(desk->match)->world, TW_GAME, ATTR_VISUAL);
    assert_non_null(catalog_get(desk->match->state->catalog, TW_SPACE_VISUAL, (tw_name)visual));

    const uint64_t hash = engine_hash(match_engine(desk->match));
    game_close(&desk->game);
    open_game(desk);
    collect(desk->match);
    assert_int_equal(engine_hash(match_engine(desk->match)), hash);
    assert_line(desk->match, 8);
    rig_do(desk->match, "undo 2");
    assert_line(desk->match, LINES);
}

static void what_a_plugin_keeps_stays_valid(void **state) {
    Desk *desk = *state;
    scribble(desk->match, 1, LINES);
    rig_do(desk->match, "send game recite");
    assert_says(rig_do(desk->match, "get game.page.line"),
                "in a static, in kept memory, by a pointer");
}

static void another_match_on_the_catalog_keeps_its_text(void **state) {
    Desk *desk = *state;
    State *borrowed = state_new(desk->match->state->catalog, NULL);
    borrowed->borrows_catalog = true;
    borrowed->setup = setup_copy(&desk->match->state->setup);
    assert_true(state_start(borrowed, &(Report){0}));
    Match other = {.pool = desk->match->pool};
    match_adopt(&other, borrowed);
    scribble(&other, 1, LINES);
    names_begin_collection(&other.pool->names);
    match_mark_held(&other);
    match_sweep_garbage(desk->match);
    assert_int_equal(names_find(&other.pool->names, "book3000"), 0);
    rig_do(&other, "undo 4");
    assert_line(&other, LINES - 4);
    match_close(&other);
}

/* Edits the settings, and leaves the probe of that held at the gate. */
static void begin_swap(Desk *desk, int history) {
    put(desk->gate, "");
    set_history(desk, history);
    game_reload(&desk->game, REFRESH_IN_BACKGROUND);
    assert_true(desk->game.reloader.probe_child.process.id);
}

static void the_game_goes_on_during_a_probe_and_takes_the_latest_files(void **state) {
    Desk *desk = *state;
    begin_swap(desk, 5);
    rig_do(desk->match, "use place 3,2");
    game_poll(&desk->game, false);
    assert_says(rig_do(desk->match, "get game.page.line"), "history 4");
    set_history(desk, 6);
    file_remove(desk->gate);
    while (desk->game.reloader.probe_child.probe) {
        poll(NULL, 0, 1);
        game_poll(&desk->game, false);
    }
    assert_says(rig_do(desk->match, "get game.page.line"), "history 6");
    rig_do(desk->match, "undo");
}

static void reload_and_a_scripts_next_line_wait_for_a_probe(void **state) {
    Desk *desk = *state;
    begin_swap(desk, 5);
    file_remove(desk->gate);
    rig_do(desk->match, "reload");
    assert_says(rig_do(desk->match, "get game.page.line"), "history 5");
    begin_swap(desk, 6);
    file_remove(desk->gate);
    game_poll(&desk->game, true);
    assert_says(rig_do(desk->match, "get game.page.line"), "history 6");
}

static void an_edit_that_is_taken_back_during_its_probe_changes_nothing(void **state) {
    Desk *desk = *state;
    const Catalog *catalog = desk->match->state->catalog;
    begin_swap(desk, 5);
    set_history(desk, 4);
    file_remove(desk->gate);
    game_poll(&desk->game, true);
    assert_ptr_equal(desk->match->state->catalog, catalog);
    assert_null(desk->game.reloader.probe_child.probe);
}

/* As another Turnwise would, between this one's look for the save and its making of one. */
static bool bring_save(void *data, Catalog *catalog, Report *report) {
    (void)catalog, (void)report;
    const Desk *desk = data;
    return file_rename(desk->set_aside, desk->save);
}

static void a_save_that_comes_while_the_game_loads_is_not_started_anew(void **state) {
    Desk *desk = *state;
    rig_do(desk->match, "use place 3,2");
    const uint64_t played = engine_hash(match_engine(desk->match));
    MatchOptions options = desk->game.options;
    options.reloader.overrides = (Words){0};
    options.accepts = bring_save;
    options.accepts_data = desk;
    game_close(&desk->game);
    assert_true(file_rename(desk->save, desk->set_aside));
    CLEANUP(report_free) Report report = {0};
    game_init(&desk->game, &options, &desk->store);
    assert_false(game_open(&desk->game, &report));
    assert_says(report_text(&report), "while this game was loading");
    game_close(&desk->game);
    open_game(desk);
    assert_int_equal(engine_hash(match_engine(desk->match)), played);
}

#define DESK_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        DESK_TEST(new_text_on_every_command_takes_bounded_memory),
        DESK_TEST(a_freed_name_never_means_other_text),
        DESK_TEST(undo_a_swap_and_reopening_find_their_text),
        DESK_TEST(what_a_plugin_keeps_stays_valid),
        DESK_TEST(another_match_on_the_catalog_keeps_its_text),
        DESK_TEST(the_game_goes_on_during_a_probe_and_takes_the_latest_files),
        DESK_TEST(reload_and_a_scripts_next_line_wait_for_a_probe),
        DESK_TEST(a_save_that_comes_while_the_game_loads_is_not_started_anew),
        DESK_TEST(an_edit_that_is_taken_back_during_its_probe_changes_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
