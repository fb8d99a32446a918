/* A controller's dead zone and repeat, and that its four ways reach every target. */
#include "view/pad.h"
#include "ui/aim.h"

#include "support/rig.h"

/* "" for no press. */
static void expect(Pad *pad, double now, const char *key) {
    const Input input = pad_next(pad, now);
    assert_string_equal(input.key, key);
    assert_int_equal(input.sort, *key ? INPUT_KEY : INPUT_NONE);
}

static void push(Pad *pad, float x, float y) {
    pad_set_axis(pad, PAD_LEFT_X, x);
    pad_set_axis(pad, PAD_LEFT_Y, y);
}

static void quick_presses_are_kept_in_order_and_only_a_direction_repeats(void **state) {
    (void)state;
    Pad pad = {0};
    pad_set_button(&pad, PAD_B, true);
    pad_set_button(&pad, PAD_B, false);
    pad_set_button(&pad, PAD_A, true);
    pad_set_button(&pad, PAD_A, true);
    expect(&pad, 0, "pad-b");
    expect(&pad, 0, "pad-a");
    expect(&pad, 5000, "");
    pad_set_button(&pad, PAD_LEFT, true);
    assert_false(pad_next(&pad, 5000).repeated);
    expect(&pad, 5349, "");
    assert_true(pad_next(&pad, 5350).repeated);
    expect(&pad, 5459, "");
    expect(&pad, 9000, "pad-left");
    expect(&pad, 9000, ""); /* the repeats that a slow frame missed are not made up */
    pad_set_button(&pad, PAD_LEFT, false);
    expect(&pad, 20000, "");
}

static void a_stick_that_drifts_or_wavers_presses_nothing_more(void **state) {
    (void)state;
    Pad pad = {0};
    push(&pad, 0.35F, -0.35F);
    expect(&pad, 0, "");
    push(&pad, 0.6F, 0);
    expect(&pad, 0, "pad-right");
    const float wavering[][2] = {{0.5F, 0}, {0.6F, 0}, {0.6F, 0.7F}, {0.7F, 0.6F}};
    for (size_t i = 0; i < COUNT_OF(wavering); i++) {
        push(&pad, wavering[i][0], wavering[i][1]);
        expect(&pad, 1, "");
    }
    assert_int_equal(pad_next(&pad, 350).diagonal, COMPASS_DOWN_RIGHT);
    push(&pad, 0.1F, 0.9F);
    expect(&pad, 351, "pad-down");
    assert_int_equal(pad_next(&pad, 1000).diagonal, NO_COMPASS);
    push(&pad, 0, 0.3F);
    expect(&pad, 9000, "");
    pad_set_axis(&pad, PAD_RIGHT_Y, -1);
    expect(&pad, 9000, "pad-look-up");
}

enum { TARGETS = 6 };

/* A bit for each of the cells that the arrows lead to from one, in any number of presses. */
static unsigned reached(Geometry geometry, const tw_cell *cells, int from, unsigned seen) {
    seen |= 1U << from;
    for (Compass way = COMPASS_UP; way <= COMPASS_LEFT; way++) {
        int next = from;
        for (int i = 0; i < TARGETS; i++)
            if (distance_toward(geometry, cells[from], cells[i], way) <
                distance_toward(geometry, cells[from], cells[next], way))
                next = i;
        seen = seen & 1U << next ? seen : reached(geometry, cells, next, seen);
    }
    return seen;
}

static void four_ways_reach_every_target_on_every_grid(void **state) {
    (void)state;
    const Geometry grids[] = {SQUARE_4, SQUARE_8, HEX_ODD_ROWS, HEX_EVEN_COLUMNS};
    uint64_t random = 1;
    for (size_t round = 0; round < 4000; round++) {
        tw_cell cells[TARGETS];
        uint64_t taken = 0;
        for (int i = 0; i < TARGETS;) {
            random = random * 6364136223846793005U + 1442695040888963407U;
            const int place = (int)(random >> 58);
            cells[i] = (tw_cell){place % 8, place / 8, 0};
            i += !(taken >> place & 1);
            taken |= 1ULL << place;
        }
        assert_int_equal(reached(grids[round % COUNT_OF(grids)], cells, 0, 0), (1 << TARGETS) - 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(quick_presses_are_kept_in_order_and_only_a_direction_repeats),
        cmocka_unit_test(a_stick_that_drifts_or_wavers_presses_nothing_more),
        cmocka_unit_test(four_ways_reach_every_target_on_every_grid)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
