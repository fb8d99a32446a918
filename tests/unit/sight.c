/* The geometry of the plugin `sight`, on random maps. */
#include "support/fog_game.h"

enum { WIDTH = 19, HEIGHT = 14, CELLS = WIDTH * HEIGHT };

static const char *const hexes[] = {"[game]\nneighbours = 6\nstagger = odd_rows\n",
                                    "[game]\nneighbours = 6\nstagger = even_rows\n",
                                    "[game]\nneighbours = 6\nstagger = odd_columns\n",
                                    "[game]\nneighbours = 6\nstagger = even_columns\n"};

static tw_cell cell_number(int i) { return (tw_cell){i % WIDTH, i / WIDTH, 1}; }

/* From nearly open to half blocked, by walls and by doors. */
static Match *random_map(uint64_t seed, const char *ini) {
    Text map = {0};
    uint32_t blocked = 2 + (uint32_t)(seed % 8) * 6;
    for (int i = 0; i < CELLS; i++) {
        text_add(&map, rig_random(&seed, 100) >= blocked ? "." : rig_random(&seed, 4) ? "#" : "+");
        text_add(&map, i % WIDTH == WIDTH - 1 ? "\n" : "");
    }
    Match *match = fog_open(text_string(&map), 0, ini);
    VEC_FREE(map);
    return match;
}

static void check_pair(tw_ctx *tw, const sight_table *sight, const sight_field *fields, int radius,
                       int a, int b) {
    const tw_cell from = cell_number(a);
    const tw_cell to = cell_number(b);
    int x = to.x - from.x;
    int y = to.y - from.y;
    bool near = tw_directions(tw) == 6 ? tw_distance(tw, from, to) <= radius
                                       : x * x + y * y <= radius * radius + radius;
    bool clear = sight->is_clear(tw, from, to);
    bool seen = sight_field_has(&fields[a], to);
    assert_int_equal(clear, sight->is_clear(tw, to, from));
    if (sight->is_opaque(tw, to)) {
        assert_true(near ? seen || !clear : !seen);
        return;
    }
    assert_int_equal(seen, near && clear);
    if (!sight->is_opaque(tw, from))
        assert_int_equal(seen, sight_field_has(&fields[b], from));
}

static void sight_is_symmetric_and_agrees_with_lines(void **state) {
    (void)state;
    static const int radii[] = {0, 1, 3, 8, 40};
    for (uint64_t seed = 0; seed < 48; seed++) {
        Match *match = random_map(seed, seed < 40 ? "" : hexes[seed % 4]);
        tw_ctx *tw = &match_engine(match)->abi;
        sight_field fields[CELLS];
        const int radius = radii[seed < 40 ? seed % 5 : 2 + seed % 3];
        for (int i = 0; i < CELLS; i++)
            fields[i] = fog_sight(match)->field(tw, cell_number(i), radius);
        for (int a = 0; a < CELLS; a++)
            for (int b = 0; b < CELLS; b++)
                check_pair(tw, fog_sight(match), fields, radius, a, b);
        rig_close(match);
    }
}

/* So a rule that walks a line to a target in sight finds, in the seat's view, all of the way. */
static void a_clear_line_crosses_only_cells_that_are_shown(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 64; seed++) {
        Match *match = random_map(seed, seed < 16 ? "" : hexes[seed / 8 % 4]);
        tw_ctx *tw = &match_engine(match)->abi;
        const sight_table *sight = fog_sight(match);
        const tw_cell from = cell_number((int)(seed * 37 % CELLS));
        const sight_field field = sight->field(tw, from, 100);
        for (int i = 0; i < CELLS; i++) {
            const sight_line line = sight->line(tw, from, cell_number(i));
            assert_int_equal(line.count, tw_distance(tw, from, cell_number(i)));
            assert_int_equal(line.reach == line.count, sight->is_clear(tw, from, cell_number(i)));
            for (uint32_t k = 0; k < line.reach; k++) {
                assert_int_equal(tw_distance(tw, k ? line.cells[k - 1] : from, line.cells[k]), 1);
                assert_true(field.fog[line.cells[k].y * WIDTH + line.cells[k].x]);
                assert_true(k + 1 == line.reach || !sight->is_opaque(tw, line.cells[k]));
            }
            assert_true(!line.count || tw_same_cell(line.cells[line.count - 1], cell_number(i)));
        }
        rig_close(match);
    }
}

static void a_pillar_casts_a_widening_shadow(void **state) {
    (void)state;
    Match *match = fog_open("...........\n...........\n@.#........\n...........\n...........\n", 0,
                            "[game]\ndebug = off\n[patch kind hero]\nsight.radius = 9\n");
    tw_ctx *tw = &match_engine(match)->abi;
    const sight_field field = fog_sight(match)->field(tw, (tw_cell){0, 2, 1}, 9);
    Text rows = {0};
    for (tw_cell cell = {0, 0, 1}; cell.y < 5; cell.y++, text_add(&rows, "\n"))
        for (cell.x = 0; cell.x < 11; cell.x++)
            text_add(&rows, sight_field_has(&field, cell) ? "o" : ".");
    assert_string_equal(text_string(&rows), "ooooooooo..\n"
                                            "ooooo......\n"
                                            "ooo........\n"
                                            "ooooo......\n"
                                            "ooooooooo..\n");
    VEC_FREE(rows);
    rig_close(match);
}

static void what_is_off_the_grid_sees_nothing(void **state) {
    (void)state;
    Match *match = random_map(0, "");
    tw_ctx *tw = &match_engine(match)->abi;
    const sight_table *sight = fog_sight(match);
    const tw_cell here = cell_number(0);
    const tw_cell others[] = {TW_NOWHERE, {-1, 0, 1}, {INT32_MAX, INT32_MIN, 1}, {0, 0, 7}};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        assert_int_equal(sight->field(tw, others[i], 5).extent.width, 0);
        assert_false(sight->is_clear(tw, here, others[i]) ||
                     sight->line(tw, others[i], here).count);
    }
    assert_false(sight->is_clear(tw, here, (tw_cell){0, 0, 0}));
    assert_int_equal(sight->field(tw, here, -1).extent.width, 0);
    assert_int_equal(sight->field(tw, here, INT32_MAX).extent.width, WIDTH);
    rig_close(match);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sight_is_symmetric_and_agrees_with_lines),
        cmocka_unit_test(a_clear_line_crosses_only_cells_that_are_shown),
        cmocka_unit_test(a_pillar_casts_a_widening_shadow),
        cmocka_unit_test(what_is_off_the_grid_sees_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
