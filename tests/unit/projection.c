/* Properties of the projection, on every shape of grid and for cells of many proportions. */
#include "view/projection.h"

#include "support/rig.h"

enum { SIDE = 5, SIZES = 12 };

typedef void Property(const Projection *projection);

/* Squares and the four staggers, each plain, isometric, turned and both, at seeded sizes. */
static void for_every_projection(Property *check) {
    uint64_t seed = 1;
    for (int i = 0; i < 5 * 4 * SIZES; i++) {
        Projection projection =
            projection_make((Tiling){i % 5, i / 5 % 2, i / 10 % 2, 4 + (int)rig_random(&seed, 20),
                                     4 + (int)rig_random(&seed, 20), (int)rig_random(&seed, 24)});
        projection.origin =
            (Pixel){(int)rig_random(&seed, 200) - 100, (int)rig_random(&seed, 200) - 100};
        check(&projection);
    }
}

static void assert_cell(tw_cell found, tw_cell wanted) {
    assert_int_equal(found.x, wanted.x);
    assert_int_equal(found.y, wanted.y);
}

static void check_middles(const Projection *projection) {
    static const int32_t places[] = {0, 1, 2, 3, 1000, LONGEST_SIDE - 2, LONGEST_SIDE - 1};
    for (size_t i = 0; i < COUNT_OF(places) * COUNT_OF(places); i++) {
        const tw_cell cell = {places[i % COUNT_OF(places)], places[i / COUNT_OF(places)], 0};
        const Box box = projection_cell_box(projection, cell);
        assert_cell(projection_pick(projection, box.x + box.w / 2, box.y + box.h / 2), cell);
    }
}

static void the_cell_at_a_cells_middle_is_that_cell(void **state) {
    (void)state;
    for_every_projection(check_middles);
}

/* Without outline_row: 1 if the pixel's middle is inside, 0 if on an edge, and -1 if outside. */
static int side_of(const Outline *outline, int x, int y) {
    bool left = false;
    bool right = false;
    bool on_edge = false;
    for (int i = 0; i < outline->count; i++) {
        const Pixel a = outline->corners[i];
        const Pixel b = outline->corners[(i + 1) % outline->count];
        const int cross = (b.x - a.x) * (2 * (y - a.y) + 1) - (b.y - a.y) * (2 * (x - a.x) + 1);
        left |= cross < 0;
        right |= cross > 0;
        on_edge |= cross == 0 && (a.x != b.x || a.y != b.y);
    }
    return left && right ? -1 : !on_edge;
}

static void check_pixels(const Projection *projection) {
    const Box around = box_inset(projection_cell_box(projection, (tw_cell){2, 2, 0}), -2, -2);
    tw_cell from;
    tw_cell to;
    projection_range(projection, around, &from, &to);
    Outline outlines[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++)
        outlines[i] = projection_cell_outline(projection, (tw_cell){i % SIDE, i / SIDE, 0});
    for (int i = 0; i < around.w * around.h; i++) {
        const int x = around.x + i % around.w;
        const int y = around.y + i / around.w;
        const tw_cell picked = projection_pick(projection, x, y);
        const Outline outline = projection_cell_outline(projection, picked);
        assert_true(side_of(&outline, x, y) >= 0);
        assert_true(picked.x >= from.x && picked.y >= from.y && picked.x <= to.x &&
                    picked.y <= to.y);
        for (int other = 0; other < SIDE * SIDE; other++)
            if (box_holds(outline_row(&outlines[other], y), x, y) !=
                (other % SIDE == picked.x && other / SIDE == picked.y))
                fail_msg("the pixel %d,%d is drawn with one cell and picks another", x, y);
    }
}

static void every_pixel_belongs_to_the_one_cell_whose_outline_holds_it(void **state) {
    (void)state;
    for_every_projection(check_pixels);
}

static int shared_corners(const Outline *a, const Outline *b) {
    int shared = 0;
    for (int i = 0; i < a->count * b->count; i++)
        shared += memcmp(&a->corners[i / b->count], &b->corners[i % b->count], sizeof(Pixel)) == 0;
    return shared;
}

static void check_neighbours(const Projection *projection) {
    const tw_shape shape = projection->tiling.shape;
    const Geometry geometry = shape ? (Geometry)(SQUARE_8 + shape) : SQUARE_4;
    for (int i = 0; i < 4; i++) {
        const tw_cell cell = {1 + i % 2, 1 + i / 2, 0};
        const Outline own = projection_cell_outline(projection, cell);
        for (tw_direction way = 1; way <= geometry_neighbours(geometry); way++) {
            const Outline next =
                projection_cell_outline(projection, cell_neighbour(geometry, cell, way));
            assert_true(shared_corners(&own, &next) >= 2);
        }
    }
}

static void cells_that_are_neighbours_in_play_share_an_edge(void **state) {
    (void)state;
    for_every_projection(check_neighbours);
}

static void check_bounds(const Projection *projection) {
    Box all = projection_cell_box(projection, (tw_cell){0});
    for (int i = 0; i < SIDE * (SIDE - 1); i++)
        all = box_union(all, projection_cell_box(projection, (tw_cell){i % SIDE, i / SIDE, 0}));
    const Box bounds = projection_bounds(projection, (tw_extent){SIDE, SIDE - 1});
    assert_memory_equal(&bounds, &all, sizeof all);
}

static void the_bounds_of_a_level_are_those_of_its_cells(void **state) {
    (void)state;
    for_every_projection(check_bounds);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_cell_at_a_cells_middle_is_that_cell),
        cmocka_unit_test(every_pixel_belongs_to_the_one_cell_whose_outline_holds_it),
        cmocka_unit_test(cells_that_are_neighbours_in_play_share_an_edge),
        cmocka_unit_test(the_bounds_of_a_level_are_those_of_its_cells),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
