/* The strokes that a board comes to: picking, the order of depth, sprites and what is around them.
 */
#include "view/terminal/terminal.h"
#include "view/view.h"

#include "support/rig.h"
#include "world/footprint.h"

enum { WIDTH = 640, HEIGHT = 400 };

static const char art[] =
    "[sheet tiles]\nfile = tiles.png\n"
    "[sheet tall]\nfile = tall.png\nsize = 16x24\n"
    "[sheet wide]\nfile = wide.png\nsize = 48x32\ncell = 16\n"
    "[terrain wall]\n[kind pine]\n[kind oak]\n[kind ant]\n"
    "[kind giant]\nname = giant\nsize = 2x2\n[visual giant]\nsprite = tiles 6,0\n"
    "[visual floor]\nsprite = tiles 0,0\n"
    "[visual wall]\nsprite = tiles 1,0\nface = tiles 2,0\n"
    "[visual hero]\nsprite = tiles 3,0\nfacing = mirror\nlayer = 2\n"
    "[visual ant]\nsprite = tiles 4,0\n"
    "[visual badge]\nsprite = tiles 5,0\n"
    "[visual pine]\nsprite = tall 0,0\n"
    "[visual oak]\nsprite = wide 0,0\nanchor = 8,24\nfacing = mirror\n";

#define ISOMETRIC "[view]\nprojection = isometric\n"

static const char *const boards[] = {"",
                                     "[view]\ntile = 24x16\n",
                                     ISOMETRIC,
                                     "[game]\nneighbours = 6\n",
                                     ("[game]\nneighbours = 6\nstagger = even_rows\n" ISOMETRIC),
                                     "[game]\nneighbours = 6\nstagger = odd_columns\n",
                                     "[game]\nneighbours = 6\nstagger = even_columns\n"};

typedef struct Scene {
    Screen screen;
    Metrics metrics;
    Match *match;
    ViewState state;
    View view;
    Overlay overlay;
} Scene;

static Scene scene;

static Metrics measure(Screen *screen, float scale) {
    (void)screen, (void)scale;
    return scene.metrics;
}

static tw_status build_walls(tw_ctx *tw, const tw_use *use) {
    (void)use;
    tw_set_terrain(tw, (tw_cell){1, 0, 0}, tw_intern(tw, "wall"));
    tw_set_terrain(tw, (tw_cell){1, 2, 0}, tw_intern(tw, "wall"));
    return TW_OK;
}

static void setup(tw_ctx *tw) { TW_ABILITY(tw, .name = "build", .use = build_walls); }

static void open_scene(const char *ini, bool terminal) {
    Text all = {0};
    text_format(&all, "%s%s[patch kind hero]\nabilities = build\n", art, ini);
    scene = (Scene){{.measure = measure,
                     .text_width = terminal_text_width,
                     .line_length = terminal_line_length},
                    terminal ? (Metrics){20, 9, 0, {1, 1, 1, 1, 1, 1}}
                             : (Metrics){WIDTH, HEIGHT, 1, {20, 20, 20, 20, 20, 20}},
                    rig_open(setup, text_string(&all)),
                    .overlay.aim = TW_NOWHERE};
    view_open(&scene.view, &scene.screen, scene.match, &scene.state);
    VEC_FREE(all);
}

static void close_scene(void) {
    VEC_FREE(scene.overlay.marks);
    view_close(&scene.view);
    rig_close(scene.match);
}

static void lay_out(const char *command) {
    if (command)
        rig_do(scene.match, command);
    playback_skip(&scene.view.playback);
    view_lay_out(&scene.view, &scene.overlay);
}

static bool shows(const Stroke *stroke, const char *visual) {
    return stroke->visual && same(stroke->visual->decl.name, visual);
}

static int count_of(const char *visual) {
    int count = 0;
    EACH (stroke, scene.view.canvas.strokes)
        count += shows(stroke, visual);
    return count;
}

/* Counting from 0. */
static const Stroke *stroke_of(const char *visual, int number) {
    EACH (stroke, scene.view.canvas.strokes)
        if (shows(stroke, visual) && number-- == 0)
            return stroke;
    fail_msg("'%s' is not drawn", visual);
    abort();
}

static bool covers(const Stroke *stroke, int x, int y) {
    const Box box = stroke->box;
    return box_holds(box, x, y) &&
           (!stroke->facet ||
            box_holds(outline_row(&stroke->facet->outline, y - box.y), x - box.x, y - box.y));
}

static Box cell_box(int x, int y) {
    return projection_cell_box(&scene.view.camera.projection, (tw_cell){x, y, 0});
}

static Pixel middle_of(Box box) { return (Pixel){box.x + box.w / 2, box.y + box.h / 2}; }

static void assert_picks_what_is_drawn(void) {
    const Camera *camera = &scene.view.camera;
    int in_view = 0;
    for (int i = 0; i < 64; i++) {
        const Box box = cell_box(i % 8, i / 8);
        const Pixel middle = middle_of(box);
        if (!box_holds(camera->box, middle.x, middle.y))
            continue;
        in_view++;
        assert_true(
            tw_same_cell(camera_cell(camera, middle.x, middle.y), (tw_cell){i % 8, i / 8, 0}));
        int floors = 0;
        EACH (stroke, scene.view.canvas.strokes)
            floors += shows(stroke, "floor") && covers(stroke, middle.x, middle.y);
        assert_int_equal(floors, 1);
    }
    assert_true(in_view > 0);
    assert_true(camera_cell(camera, camera->bounds.x - 1, camera->bounds.y).level < 0);
}

static void a_click_picks_the_cell_that_is_drawn_there_at_any_zoom(void **state) {
    (void)state;
    for (size_t i = 0; i < 2 * COUNT_OF(boards); i++) {
        open_scene(boards[i / 2], i % 2);
        for (int zoom = -4; zoom <= 6; zoom += 2) {
            scene.state.zoom = zoom;
            lay_out(zoom % 4 ? "set hero.object.at = 7,6" : "set hero.object.at = 2,3");
            assert_picks_what_is_drawn();
        }
        close_scene();
    }
}

static void a_wall_is_in_its_place_in_depth_and_leaves_the_middle_behind_it_in_sight(void **state) {
    (void)state;
    for (size_t i = 2; i < COUNT_OF(boards); i++) {
        open_scene(boards[i], false);
        lay_out("use build");
        const Stroke *hero = stroke_of("hero", 0);
        const Pixel middle = middle_of(cell_box(1, 1));
        assert_true(count_of("wall") >= 6);
        EACH (stroke, scene.view.canvas.strokes) {
            if (!shows(stroke, "wall"))
                continue;
            assert_int_equal(stroke > hero, stroke >= stroke_of("wall", count_of("wall") / 2));
            assert_false(covers(stroke, middle.x, middle.y));
        }
        assert_true(stroke_of("wall", 0)->box.y < stroke_of("wall", count_of("wall") - 1)->box.y);
        close_scene();
    }
}

static void what_is_nearer_is_drawn_later_whatever_its_layer(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(boards); i++) {
        open_scene(boards[i], false);
        rig_do(scene.match, "spawn ant 1,1");
        lay_out("spawn pine 1,2");
        assert_true(stroke_of("ant", 0) < stroke_of("hero", 0));
        assert_true(stroke_of("hero", 0) < stroke_of("pine", 0));
        close_scene();
    }
}

static void a_sprite_has_its_own_size_and_stands_on_its_anchor(void **state) {
    (void)state;
    open_scene("", false);
    rig_do(scene.match, "spawn oak 4,4 as oak");
    lay_out("spawn pine 2,2");
    const Box cell = cell_box(2, 2);
    const Box pine = {cell.x, cell.y - cell.h / 2, cell.w, cell.h * 3 / 2};
    assert_memory_equal(&stroke_of("pine", 0)->box, &pine, sizeof pine);
    const Box oak = {cell_box(4, 3).x, cell_box(4, 3).y, 3 * cell.w, 2 * cell.h};
    assert_memory_equal(&stroke_of("oak", 0)->box, &oak, sizeof oak);
    lay_out("set oak.object.facing = left");
    assert_true(stroke_of("oak", 0)->mirrored);
    assert_int_equal(stroke_of("oak", 0)->box.x, cell_box(2, 3).x);
    close_scene();
}

static void a_sprite_shows_while_its_cell_is_off_the_screen(void **state) {
    (void)state;
    open_scene("[view]\ntile = 96\n", false);
    lay_out("spawn oak 1,4");
    assert_false(camera_sees(&scene.view.camera, (tw_cell){1, 4, 0}));
    assert_true(boxes_meet(stroke_of("oak", 0)->box, scene.view.camera.box));
    close_scene();
}

static void a_figure_faces_the_way_that_it_went_on_the_screen(void **state) {
    (void)state;
    open_scene(ISOMETRIC, false);
    lay_out("set hero.object.at = 1,2");
    assert_true(stroke_of("hero", 0)->mirrored);
    lay_out("set hero.object.at = 2,3"); /* straight down the screen */
    assert_true(stroke_of("hero", 0)->mirrored);
    lay_out("set hero.object.at = 2,2");
    assert_false(stroke_of("hero", 0)->mirrored);
    close_scene();
}

static tw_name name_of(const char *text) { return names_find(&scene.match->pool->names, text); }

static void a_text_on_a_cell_is_in_front_of_a_picture_there(void **state) {
    (void)state;
    open_scene("", false);
    ADD_WIDGET(NULL, scene.overlay.marks, .cell = {3, 3, 0}, .text = "tag");
    ADD_WIDGET(NULL, scene.overlay.marks, .cell = {3, 3, 0}, .visual = name_of("badge"));
    lay_out(NULL);
    int in_front = 0;
    EACH (stroke, scene.view.canvas.strokes)
        in_front += stroke->sort == STROKE_TEXT && same(stroke->text, "tag") &&
                    stroke > stroke_of("badge", 0);
    assert_int_equal(in_front, 1);
    close_scene();
}

static void the_gauge_of_a_wide_sprite_is_no_wider_than_its_cell(void **state) {
    (void)state;
    enum { GAUGE = 0x123456 };
    open_scene("", false);
    lay_out("spawn oak 3,3 as oak");
    ADD_WIDGET(NULL, scene.overlay.marks, .value = 1, .max = 1, .colour = GAUGE,
               .object = world_named(scene.view.canvas.world, name_of("oak")));
    lay_out(NULL);
    const int cell = stroke_of("floor", 0)->box.w;
    int width = 0;
    EACH (stroke, scene.view.canvas.strokes)
        width += stroke->colour == GAUGE ? stroke->box.w : 0;
    assert_in_range(width, cell / 2, cell);
    close_scene();
}

static void gauges_icons_and_texts_lie_around_a_sprite_and_not_on_each_other(void **state) {
    (void)state;
    enum { GAUGE = 0x123456, EACH_SORT = 4 };
    for (size_t i = 0; i < COUNT_OF(boards); i++) {
        open_scene(boards[i], false);
        lay_out("spawn pine 3,3 as pine");
        const tw_object pine = world_named(scene.view.canvas.world, name_of("pine"));
        for (int n = 0; n < EACH_SORT; n++) {
            ADD_WIDGET(NULL, scene.overlay.marks, .object = pine, .text = "tag");
            ADD_WIDGET(NULL, scene.overlay.marks, .object = pine, .visual = name_of("badge"));
            ADD_WIDGET(NULL, scene.overlay.marks, .object = pine, .value = 1, .max = 1,
                       .colour = GAUGE);
        }
        lay_out(NULL);
        const Box sprite = stroke_of("pine", 0)->box;
        Box boxes[3 * EACH_SORT];
        size_t count = 0;
        EACH (stroke, scene.view.canvas.strokes) {
            if (stroke->colour != GAUGE && stroke->sort != STROKE_PLATE && !shows(stroke, "badge"))
                continue;
            assert_true(count < COUNT_OF(boxes));
            assert_true(stroke->box.x >= sprite.x &&
                        stroke->box.x + stroke->box.w <= sprite.x + sprite.w);
            assert_false(boxes_meet(stroke->box, box_inset(sprite, 0, sprite.h / 6)));
            for (size_t earlier = 0; earlier < count; earlier++)
                assert_false(boxes_meet(boxes[earlier], stroke->box));
            boxes[count++] = stroke->box;
        }
        assert_int_equal(count, COUNT_OF(boxes));
        close_scene();
    }
}

static void a_large_object_is_drawn_once_over_its_cells_and_marked_on_each(void **state) {
    (void)state;
    for (size_t i = 0; i < 2 * COUNT_OF(boards); i++) {
        open_scene(boards[i / 2], i % 2);
        lay_out("spawn giant 2,1");
        const World *world = scene.view.canvas.world;
        const tw_object giant = world_named(world, name_of("giant"));
        const Footprint footprint = footprint_of(world, giant);
        ADD_WIDGET(NULL, scene.overlay.marks, .object = giant, .colour = 0x123456);
        lay_out(NULL);
        assert_int_equal(count_of("giant"), i % 2 ? 4 : 1);
        Box all = cell_box(2, 1);
        for (int n = 0; n < 4; n++) {
            const Box box = cell_box(footprint.items[n].x, footprint.items[n].y);
            int marks = 0;
            EACH (stroke, scene.view.canvas.strokes)
                marks += stroke->colour == 0x123456 &&
                         covers(stroke, middle_of(box).x, middle_of(box).y);
            assert_int_equal(marks, 1);
            if (i % 2)
                assert_memory_equal(&stroke_of("giant", n)->box, &box, sizeof box);
            all = box_union(all, box);
        }
        if (i % 2 == 0) {
            assert_int_equal(stroke_of("giant", 0)->box.w, 2 * stroke_of("hero", 0)->box.w);
            assert_int_equal(middle_of(stroke_of("giant", 0)->box).x, middle_of(all).x);
        }
        close_scene();
    }
}

static void a_large_block_or_square_covers_its_own_cells_and_no_others(void **state) {
    (void)state;
    for (size_t i = 0; i < 2 * COUNT_OF(boards); i++) {
        char ini[256];
        snprintf(ini, sizeof ini,
                 "%s[kind raft]\nname = raft\nsize = 3x2\n[visual raft]\nshape = %s\n",
                 boards[i / 2], i % 2 ? "block" : "square");
        open_scene(ini, false);
        lay_out("spawn raft 2,1");
        const World *world = scene.view.canvas.world;
        const Footprint footprint = footprint_of(world, world_named(world, name_of("raft")));
        for (int n = 0; n < 64 * 4; n++) {
            const tw_cell cell = {n / 4 % 8, n / 4 / 8, 0};
            const Box box = cell_box(cell.x, cell.y);
            const int x = middle_of(box).x + (n & 1 ? box.w : -box.w) / 5;
            const int y = middle_of(box).y + (n & 2 ? box.h : -box.h) / 5;
            int strokes = 0;
            EACH (stroke, scene.view.canvas.strokes)
                strokes += shows(stroke, "raft") && covers(stroke, x, y);
            assert_int_equal(strokes, footprint_has(&footprint, cell));
        }
        close_scene();
    }
}

static void a_large_object_is_behind_what_is_along_its_near_edges_or_on_it(void **state) {
    (void)state;
    static const struct {
        const char *cell;
        bool in_front;
    } cases[] = {{"4,2", true},  {"4,3", true},  {"2,4", true},  {"3,4", true}, {"2,2", true},
                 {"1,2", false}, {"1,3", false}, {"2,1", false}, {"3,1", false}};
    open_scene(ISOMETRIC, false);
    lay_out("spawn giant 2,2");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char command[32];
        snprintf(command, sizeof command, "set hero.object.at = %s", cases[i].cell);
        lay_out(command);
        assert_int_equal(stroke_of("hero", 0) > stroke_of("giant", 0), cases[i].in_front);
    }
    close_scene();
}

static void bad_sizes_and_anchors_are_errors_with_their_place(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"[sheet a]\nsize = 16x\nfile = a.png", "test.ini:2: '16x' is no size"},
        {"[sheet a]\nsize = 16x4097\nfile = a.png", "each from 1 to 4096"},
        {"[view]\ntile = 32x2", "test.ini:2: '32x2' is no tile"},
        {"[view]\nprojection = isometrik", "isometric"},
        {"[visual a]\nanchor = 3", "test.ini:2: '3' is no anchor"},
        {"[sheet a]\nfile = a.png\nsize = 17\ncell = 1\n[visual a]\nsprite = a",
         "test.ini:6: the visual 'a' reaches over 17 cells"},
        {"[sheet a]\nsize = 1x2\npalette = x:#ffffff\nrow += x\nrow += x\n[visual a]\nsprite = a "
         "0,1",
         "the sheet 'a' has 1 by 1"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_says(rig_load_errors(NULL, cases[i][0]), cases[i][1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_click_picks_the_cell_that_is_drawn_there_at_any_zoom),
        cmocka_unit_test(a_wall_is_in_its_place_in_depth_and_leaves_the_middle_behind_it_in_sight),
        cmocka_unit_test(what_is_nearer_is_drawn_later_whatever_its_layer),
        cmocka_unit_test(a_sprite_has_its_own_size_and_stands_on_its_anchor),
        cmocka_unit_test(a_sprite_shows_while_its_cell_is_off_the_screen),
        cmocka_unit_test(a_figure_faces_the_way_that_it_went_on_the_screen),
        cmocka_unit_test(a_text_on_a_cell_is_in_front_of_a_picture_there),
        cmocka_unit_test(the_gauge_of_a_wide_sprite_is_no_wider_than_its_cell),
        cmocka_unit_test(gauges_icons_and_texts_lie_around_a_sprite_and_not_on_each_other),
        cmocka_unit_test(a_large_object_is_drawn_once_over_its_cells_and_marked_on_each),
        cmocka_unit_test(a_large_block_or_square_covers_its_own_cells_and_no_others),
        cmocka_unit_test(a_large_object_is_behind_what_is_along_its_near_edges_or_on_it),
        cmocka_unit_test(bad_sizes_and_anchors_are_errors_with_their_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
