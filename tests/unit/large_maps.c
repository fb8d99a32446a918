/* A command costs what it touches: nothing copies or scans a grid anew. A far cell is marked behind
 * the journal's back, and a grid that still has the mark has not been made again. */
#include "bots/bot.h"
#include "match/seat_views.h"
#include "support/fog_game.h"
#include "view/playback.h"
#include "visibility/seat_view_state.h"
#include "world/journal.h"

/* The host has types of these names too. */
#define Frame TiledFrame
#define Sheet TiledSheet
#include "../../plugins/maps/tiled/layout.c" // NOLINT(bugprone-suspicious-include)
#include "../../plugins/maps/tiled/mask.c"   // NOLINT(bugprone-suspicious-include)

enum { SIDE = 100 };

static const tw_cell far = {SIDE - 1, SIDE - 1, 1};

static int open_match(void **state) {
    Text map = {0};
    for (int y = 0; y < SIDE; y++, text_add(&map, "\n"))
        for (int x = 0; x < SIDE; x++)
            text_add(&map, x == 9 && y == 9 ? "@" : x == 40 && y == 9 ? "B" : ".");
    Match *match = *state = fog_open(text_string(&map), 1, "");
    match->any_undo = true;
    VEC_FREE(map);
    return 0;
}

static tw_name named(Match *match, const char *name) {
    return names_intern(&match->pool->names, name);
}

static void the_grids_outlast_undo_retry_refusal_and_another_watcher(void **state) {
    static const char *const lines[] = {
        "use step right",     "use step down", "undo 2", "redo 2",        "retry",
        "use pass",           "undo 3",        "redo 3", "use step left", "use pass",
        "preview use step up"};
    Match *match = *state;
    Playback playback;
    playback_open(&playback, match);
    const tw_name mark = named(match, "moss");
    const tw_name player = named(match, "player");
    world_cell(&playback.shown.world, far)->terrain = mark;
    world_cell(&match_seat_view_of(match, player)->engine.world, far)->terrain = mark;
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        rig_do(match, lines[i]);
    rig_refusal(match, "use open 9,9,1");
    rig_refusal(match, "set hero.object.inside = hero");
    playback_skip(&playback);
    assert_int_equal(match_watcher(match), player);
    assert_int_equal(world_cell(&playback.shown.world, far)->terrain, mark);
    assert_int_equal(world_hash(&playback.shown.world), world_hash(&match_seen(match)->world));
    playback_close(&playback);
}

static tw_name thought_of;

static tw_status think(tw_ctx *tw, const tw_thought *thought) {
    (void)thought;
    thought_of = tw_terrain(tw, far);
    return TW_OK;
}

static void setup_with_bot(tw_ctx *tw) {
    fog_setup(tw);
    TW_BOT(tw, .name = "surveyor", .think = think);
}

static void a_bot_thinks_on_the_grid_that_its_seat_has(void **state) {
    Match *match = *state;
    Report report = {0};
    rig_swap(match, setup_with_bot, fog_ini(""));
    world_cell(&match_seen(match)->world, far)->terrain = named(match, "moss");
    assert_true(
        bot_try(match, catalog_find(match->state->catalog, SPACE_BOT, "surveyor"), 1, &report));
    assert_int_equal(thought_of, named(match, "moss"));
}

static size_t recalls;

static tw_name count_recall(tw_ctx *tw, tw_name seat, tw_cell cell) {
    recalls++;
    return visibility_table.recall(tw, seat, cell);
}

static void assert_tiled_asks_only_of_what_is_known(Match *match) {
    tw_ctx *tw = &match_engine(match)->abi;
    const tw_name seat = named(match, "player");
    Scenery scenery = {
        .level = 1, .width = SIDE, .height = SIDE, .tile_width = 1, .tile_height = 1};
    tw_list known = {0};
    for (int i = 0; i < SIDE * SIDE; i++) {
        scenery.terrains = tw_push(tw, scenery.terrains, named(match, "floor"));
        if (tw_recall(tw, seat, (tw_cell){i % SIDE, i / SIDE, 1}))
            known = tw_push(tw, known, i);
    }
    tw_visibility_1 counting = visibility_table;
    counting.recall = count_recall;
    tw->visibility = &counting;
    recalls = 0;
    assert_int_equal(mask_scenery(tw, &(tw_masking){.seat = seat, .row = &scenery}, NULL), TW_OK);
    tw->visibility = &visibility_table;
    assert_in_range(known.count, 50, 200);
    assert_int_equal(recalls, known.count);
    assert_int_equal(scenery.cells.count, known.count);
    assert_memory_equal(list_items(match->pool, scenery.cells), list_items(match->pool, known),
                        known.count * sizeof(tw_value));
    assert_int_equal(tw_recall_all(tw, 0, 1).count, SIDE * SIDE);
}

static void the_mask_of_a_tiled_map_costs_what_the_seat_has_seen(void **state) {
    static const char *const lines[] = {"use step right", "preview use step down", "use step down",
                                        "undo 2", "redo"};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        rig_do(*state, lines[i]);
        assert_tiled_asks_only_of_what_is_known(*state);
    }
    rig_swap(*state, setup_with_bot, fog_ini(""));
    assert_tiled_asks_only_of_what_is_known(*state);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(the_grids_outlast_undo_retry_refusal_and_another_watcher),
        TEST(a_bot_thinks_on_the_grid_that_its_seat_has),
        TEST(the_mask_of_a_tiled_map_costs_what_the_seat_has_seen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
