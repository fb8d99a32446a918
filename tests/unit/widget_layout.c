/* Where rows, columns, areas and images go on a screen; scrolling; and moving the focus. */
#include "view/terminal/terminal.h"
#include "view/view.h"

#include "support/rig.h"

typedef struct Scene {
    Screen screen;
    Metrics metrics;
    Match *match;
    ViewState state;
    View view;
    Widgets widgets;
} Scene;

static Scene scene;

#define ADD(...) VEC_PUSH(scene.widgets, (tw_widget){.size = sizeof(tw_widget), __VA_ARGS__})

static Metrics measure(Screen *screen, float scale) {
    (void)screen;
    Metrics metrics = scene.metrics;
    metrics.scale = scale > 0 && metrics.scale > 0 ? scale : metrics.scale;
    return metrics;
}

static tw_status draw(tw_ctx *tw, const tw_panel *panel) {
    (void)panel;
    EACH (widget, scene.widgets)
        tw_show(tw, widget);
    return TW_OK;
}

static void setup(tw_ctx *tw) { TW_PANEL(tw, .name = "test", .place = TW_SCREEN, .draw = draw); }

static int open_scene(void **state) {
    (void)state;
    scene = (Scene){.screen = {.measure = measure,
                               .text_width = terminal_text_width,
                               .line_length = terminal_line_length},
                    {960, 600, 1, {20, 20, 20, 20, 20, 20}},
                    rig_open(setup, "[sheet wide]\nfile = wide.png\nsize = 200x100\n"
                                    "[visual wide]\nsprite = wide\n")};
    view_open(&scene.view, &scene.screen, scene.match, &scene.state);
    return 0;
}

static int close_scene(void **state) {
    (void)state;
    VEC_FREE(scene.widgets);
    notices_clear(&scene.screen.problems);
    view_close(&scene.view);
    rig_close(scene.match);
    return 0;
}

static void lay_out(void) { view_lay_out(&scene.view, &(Overlay){.aim = TW_NOWHERE}); }

/* Of the widget that was added at this index; empty if it is out of sight. */
static Box box_of(size_t index) {
    EACH (hotspot, scene.view.canvas.hotspots)
        if (hotspot->widget == &scene.view.panels.places[TW_SCREEN].items[index])
            return hotspot->box;
    return (Box){0};
}

#define assert_box(box, ...) assert_memory_equal(((Box[]){box}), (&(Box){__VA_ARGS__}), sizeof(Box))

static tw_name wide(void) { return names_find(&scene.match->pool->names, "wide"); }

static void a_row_shares_its_width_and_a_column_its_height(void **state) {
    (void)state;
    ADD(TW_ROW, .flags = TW_GROWS);
    ADD(TW_IMAGE, .visual = wide(), .width = 200);
    ADD(TW_COLUMN, .flags = TW_GROWS);
    ADD(TW_END);
    ADD(TW_COLUMN, .height = 50);
    ADD(TW_END);
    ADD(TW_END);
    ADD(TW_BUTTON, "Go", .command = "undo", .width = 100);
    lay_out();
    assert_box(box_of(0), 32, 24, 896, 508);
    assert_box(box_of(1), 32, 228, 200, 100);
    assert_box(box_of(2), 244, 24, 336, 508);
    assert_box(box_of(4), 592, 24, 336, 50);
    assert_box(box_of(7), 430, 538, 100, 38);
}

static void an_area_centres_each_at_its_place_and_a_backdrop_covers(void **state) {
    (void)state;
    ADD(TW_IMAGE, .visual = wide(), .flags = TW_BACKDROP);
    ADD(TW_AREA, .visual = wide(), .width = 800);
    ADD(TW_BUTTON, "Go", .command = "undo", .width = 100, .x = 250, .y = 500);
    ADD(TW_BUTTON, "Edge", .command = "undo", .width = 100, .x = 1000, .y = 1000);
    lay_out();
    assert_box(scene.view.canvas.strokes.items[1].box, -120, 0, 1200, 600);
    assert_box(box_of(1), 80, 24, 800, 400);
    assert_box(box_of(2), 230, 205, 100, 38);
    assert_box(box_of(3), 780, 386, 100, 38);
}

static void a_column_scrolls_to_the_focus_and_no_further_than_its_end(void **state) {
    (void)state;
    ADD(TW_COLUMN, .flags = TW_SCROLLS);
    for (int i = 0; i < 40; i++)
        ADD(TW_BUTTON, "Go", .command = "undo");
    for (int terminal = 0; terminal < 2; terminal++) {
        scene.metrics = terminal ? (Metrics){40, 12, 0, {1, 1, 1, 1, 1, 1, 1}} : scene.metrics;
        lay_out();
        for (size_t i = 1; i <= 40; i++) {
            const Box box = box_of(i);
            assert_int_equal(scene.view.focus, i - 1);
            assert_true(box.h && box.y + box.h <= scene.metrics.height);
            assert_int_equal(box_of(1).h > 0, i <= 12);
            focus_move(&scene.view, COMPASS_DOWN);
            lay_out();
        }
        assert_true(box_of(1).h);
    }
    for (int i = 0; i < 9; i++)
        view_scroll(&scene.view, false, false);
    lay_out();
    assert_true(box_of(29).h && box_of(40).h && !box_of(28).h);
}

static void the_focus_moves_by_position(void **state) {
    (void)state;
    for (int row = 0; row < 2; row++) {
        ADD(TW_ROW);
        for (int i = 0; i < 3; i++)
            ADD(TW_BUTTON, "Go", .command = "undo");
        ADD(TW_END);
    }
    const Compass ways[] = {COMPASS_RIGHT, COMPASS_DOWN, COMPASS_LEFT, COMPASS_UP, COMPASS_UP};
    const int reached[] = {1, 4, 3, 0, 5};
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        lay_out();
        focus_move(&scene.view, ways[i]);
        assert_int_equal(scene.view.focus, reached[i]);
    }
}

static void a_screen_shrinks_until_it_fits_a_small_window(void **state) {
    (void)state;
    scene.metrics.width = 640;
    scene.metrics.height = 400;
    for (int i = 0; i < 15; i++)
        ADD(TW_BUTTON, "Go", .command = "undo");
    lay_out();
    assert_in_range(box_of(14).y + box_of(14).h, 300, 400);
}

static void assert_fails(const char *reason) {
    lay_out();
    assert_int_equal(scene.screen.problems.count, 1);
    assert_says(scene.screen.problems.items[0].text, reason);
    notices_clear(&scene.screen.problems);
    scene.widgets.count = 0;
}

static void a_bad_layout_is_told(void **state) {
    (void)state;
    ADD(TW_END);
    assert_fails("no row, column or area to end");
    for (int i = 0; i < 9; i++)
        ADD(TW_ROW);
    assert_fails("8 deep");
    ADD(TW_ROW, .flags = TW_SCROLLS);
    assert_fails("only a column can scroll");
    ADD(TW_IMAGE, .width = -1);
    assert_fails("from 0 to 4096");
    ADD(TW_ENTRY, .command = "save");
    assert_fails("cannot write a file");
}

static bool shows(const char *text) {
    EACH (stroke, scene.view.canvas.strokes)
        if (stroke->text && same(stroke->text, text))
            return true;
    return false;
}

static void a_controller_shows_its_buttons_in_place_of_keys(void **state) {
    (void)state;
    ADD(TW_BUTTON, "Back", .command = "view close", .key = "escape");
    ADD(TW_BUTTON, "Quit", .command = "view quit", .key = "q");
    for (int by_pad = 0; by_pad < 2; by_pad++) {
        scene.screen.pad_in_use = by_pad;
        lay_out();
        assert_int_equal(shows("B"), by_pad);
        assert_int_equal(shows("esc") + shows("q"), by_pad ? 0 : 2);
    }
}

static void a_phone_stacks_a_crowded_row_and_parts_buttons(void **state) {
    (void)state;
    scene.metrics.width = 420;
    scene.metrics.height = 800;
    ADD(TW_ROW, .height = 30);
    ADD(TW_COLUMN, .height = 50);
    ADD(TW_END);
    ADD(TW_COLUMN, .width = 300, .height = 50);
    ADD(TW_END);
    ADD(TW_END);
    lay_out();
    assert_box(box_of(1), 14, 6, 392, 50);
    assert_box(box_of(3), 60, 62, 300, 50);
    ADD(TW_AREA, .visual = wide());
    ADD(TW_BUTTON, "One", .command = "undo", .width = 150, .x = 350, .y = 500);
    ADD(TW_BUTTON, "Two", .command = "undo", .width = 150, .x = 650, .y = 500);
    lay_out();
    assert_true(box_of(7).w > 100 && box_of(8).w > 100 && !boxes_meet(box_of(7), box_of(8)));
}

static void a_page_offers_no_way_to_quit_and_touch_shows_no_keys(void **state) {
    (void)state;
    ADD(TW_BUTTON, "Back", .command = "view close", .key = "escape");
    ADD(TW_BUTTON, "Leave", .command = "view quit");
    for (int in_page = 0; in_page < 2; in_page++) {
        scene.screen.cannot_quit = scene.screen.has_touch = in_page;
        lay_out();
        assert_true(shows("Back"));
        assert_int_equal(shows("Leave") + shows("esc"), in_page ? 0 : 2);
    }
}

#define IN_SCENE(name) cmocka_unit_test_setup_teardown(name, open_scene, close_scene)

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SCENE(a_row_shares_its_width_and_a_column_its_height),
        IN_SCENE(an_area_centres_each_at_its_place_and_a_backdrop_covers),
        IN_SCENE(a_column_scrolls_to_the_focus_and_no_further_than_its_end),
        IN_SCENE(the_focus_moves_by_position),
        IN_SCENE(a_screen_shrinks_until_it_fits_a_small_window),
        IN_SCENE(a_controller_shows_its_buttons_in_place_of_keys),
        IN_SCENE(a_phone_stacks_a_crowded_row_and_parts_buttons),
        IN_SCENE(a_page_offers_no_way_to_quit_and_touch_shows_no_keys),
        IN_SCENE(a_bad_layout_is_told)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
