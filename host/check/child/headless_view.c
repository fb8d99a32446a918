/* A view with no screen and a clock of its own, so that behaviours and panels run too. */
#include "check/child/runner.h"
#include "open_game/art_files.h"
#include "view/audio.h"

enum { FRAME_MS = 40, MOST_FRAMES = 100, HALF_WIDTH = 12, HALF_HEIGHT = 8 };

typedef struct HeadlessView {
    Playback playback;
    double now;
} HeadlessView;

void headless_open(Runner *runner) {
    CLEANUP(report_free) Report missing = {0};
    art_files(runner->game.match.state->catalog, &runner->arena, &missing);
    if (missing.count)
        runner_stop(runner, FAILURE, "%s", report_text(&missing));
    runner->view = ARENA_NEW(&runner->arena, HeadlessView);
    playback_open(&runner->view->playback, &runner->game.match);
}

/* A stretch of the level around the actor, with the pointer somewhere in it. */
static tw_panel panel_view(Runner *runner, const Engine *shown) {
    const World *world = &shown->world;
    tw_panel view = {.game = runner->wanted.game,
                     .actor = seat_first_actor(shown),
                     .from = TW_NOWHERE,
                     .to = TW_NOWHERE,
                     .pointer = TW_NOWHERE};
    tw_cell centre = world_where(world, view.actor);
    centre = world_cell(world, centre) ? centre : (tw_cell){0};
    if (!world_cell(world, centre))
        return view;
    const tw_extent extent = world->levels.items[centre.level].extent;
    view.from = view.pointer = (tw_cell){GREATER(centre.x - HALF_WIDTH, 0),
                                         GREATER(centre.y - HALF_HEIGHT, 0), centre.level};
    view.to = (tw_cell){LESSER(centre.x + HALF_WIDTH, extent.width - 1),
                        LESSER(centre.y + HALF_HEIGHT, extent.height - 1), centre.level};
    view.pointer.x += (int32_t)runner_draw(runner, (size_t)(view.to.x - view.from.x) + 1);
    view.pointer.y += (int32_t)runner_draw(runner, (size_t)(view.to.y - view.from.y) + 1);
    return view;
}

/* Each time, one of the panels is the one that the player has opened. */
static void draw_panels(Runner *runner) {
    Engine *shown = &runner->view->playback.shown;
    const Catalog *catalog = shown->world.catalog;
    const Decl *opened = catalog_nth(
        catalog, SPACE_PANEL, runner_draw(runner, catalog->spaces[SPACE_PANEL].in_order.count + 1));
    const tw_panel view = panel_view(runner, shown);
    CLEANUP(arena_free) Arena arena = {0};
    PanelOutput showing = {
        .arena = &arena, .opened = opened ? opened->id : 0, .music = music_of_level(shown)};
    for (tw_panel_place place = 0; place < PLACE_COUNT; place++)
        panels_run(shown, place, view, &showing);
    if (showing.failures.count)
        runner_stop(runner, FAILURE, "%s", report_text(&showing.failures));
}

void headless_catch_up(Runner *runner) {
    HeadlessView *view = runner->view;
    for (int frame = 0; frame < MOST_FRAMES && (!frame || playback_busy(&view->playback)); frame++)
        playback_advance(&view->playback, view->now += FRAME_MS);
    if (playback_busy(&view->playback))
        playback_skip(&view->playback);
    EACH (failure, view->playback.animations.failures)
        runner_stop(runner, FAILURE, "%s", failure->text);
    draw_panels(runner);
}
