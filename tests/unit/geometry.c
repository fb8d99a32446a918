/* What holds on every geometry, as a plugin sees it. The hexes are held to the plane: a pointed one
 * is 2 half cells wide, and its rows are √3 of those apart. */
#include "support/rig.h"

enum { SIDE = 8, CELLS = SIDE * SIDE };

static const char *const games[] = {"[game]\nneighbours = 4\n",
                                    "[game]\nneighbours = 8\n",
                                    "[game]\nneighbours = 6\n",
                                    "[game]\nneighbours = 6\nstagger = even_rows\n",
                                    "[game]\nneighbours = 6\nstagger = odd_columns\n",
                                    "[game]\nneighbours = 6\nstagger = even_columns\n"};

static void setup(tw_ctx *tw) { (void)tw; }

static void on_every_geometry(void (*check)(Match *match, tw_ctx *tw)) {
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        Match *match = rig_open(setup, games[i]);
        check(match, &match_engine(match)->abi);
        rig_close(match);
    }
}

static tw_cell cell_number(int i) { return (tw_cell){i % SIDE, i / SIDE, 0}; }

/* Around 0,0, since cells off the grid have neighbours too. */
static tw_cell about_origin(int i) { return (tw_cell){i % SIDE - 3, i / SIDE - 3, 0}; }

/* The dot product of the ways from one cell to two others, in the plane. */
static int dot(tw_shape shape, tw_cell from, tw_cell a, tw_cell b) {
    const tw_point o = tw_position(shape, from), p = tw_position(shape, a),
                   q = tw_position(shape, b);
    const float across = 4 * (p.x - o.x) * (q.x - o.x), down = 4 * (p.y - o.y) * (q.y - o.y);
    return (int)(shape == TW_SQUARES      ? across + down
                 : shape < TW_ODD_COLUMNS ? 4 * across + 3 * down
                                          : 3 * across + 4 * down);
}

static void check_directions(Match *match, tw_ctx *tw) {
    const tw_shape shape = tw_grid_shape(tw);
    const int32_t count = tw_directions(tw);
    for (int i = 0; i < CELLS; i++) {
        const tw_cell cell = about_origin(i);
        const tw_point here = tw_position(shape, cell);
        for (tw_direction way = 1; way <= count; way++) {
            const tw_cell next = tw_neighbour(tw, cell, way);
            const tw_point there = tw_position(shape, next);
            const tw_point on = tw_position(shape, tw_neighbour(tw, cell, tw_turned(tw, way, 1)));
            const char *name = direction_name(match_engine(match)->world.geometry, way);
            assert_int_equal(tw_direction_named(tw, name), way);
            assert_int_equal(COMPARE(there.x, here.x),
                             !!strstr(name, "right") - !!strstr(name, "left"));
            assert_int_equal(COMPARE(there.y, here.y),
                             !!strstr(name, "down") - !!strstr(name, "up"));
            assert_true(count != 6 || dot(shape, cell, next, next) == 16);
            assert_int_equal(tw_toward(tw, cell, next), way);
            assert_true(tw_same_cell(
                tw_neighbour(tw, next, tw_turned(tw, way, tw_directions(tw) / 2)), cell));
            assert_true((there.x - here.x) * (on.y - here.y) >
                        (there.y - here.y) * (on.x - here.x));
            assert_int_equal(tw_turned(tw, tw_turned(tw, way, 1), -1 - 3 * count), way);
        }
    }
    assert_int_equal(tw_turned(tw, 0, 1), 0);
}

static void directions_point_as_they_are_named_and_turn_clockwise(void **state) {
    (void)state;
    on_every_geometry(check_directions);
}

/* Zero only at the goal, and else one more than the best neighbour's: so it counts the steps. */
static void check_distances(Match *match, tw_ctx *tw) {
    (void)match;
    for (int i = 0; i < CELLS * CELLS; i++) {
        const tw_cell a = about_origin(i % CELLS), b = about_origin(i / CELLS);
        const int32_t distance = tw_distance(tw, a, b);
        const tw_direction toward = tw_toward(tw, a, b);
        int32_t least = TW_FAR;
        for (tw_direction way = 1; way <= tw_directions(tw); way++) {
            const tw_cell next = tw_neighbour(tw, a, way);
            least = LESSER(least, tw_distance(tw, next, b));
            if (tw_directions(tw) == 6)
                assert_true(dot(tw_grid_shape(tw), a, next, b) <=
                            dot(tw_grid_shape(tw), a, tw_neighbour(tw, a, toward), b));
        }
        assert_int_equal(distance, tw_same_cell(a, b) ? 0 : least + 1);
        assert_int_equal(distance, tw_distance(tw, b, a));
        assert_int_equal(tw_toward(tw, b, a), tw_turned(tw, toward, tw_directions(tw) / 2));
        for (int k = i % 7; k < CELLS; k += 7)
            assert_true(distance <=
                        tw_distance(tw, a, about_origin(k)) + tw_distance(tw, about_origin(k), b));
    }
}

static void distance_is_a_metric_that_counts_steps(void **state) {
    (void)state;
    on_every_geometry(check_distances);
}

static void check_lines(Match *match, tw_ctx *tw) {
    (void)match;
    const tw_shape shape = tw_grid_shape(tw);
    for (int i = 0; i < CELLS * CELLS * 2; i++) {
        const tw_cell a = about_origin(i % CELLS), b = about_origin(i / CELLS % CELLS);
        const bool lean = i >= CELLS * CELLS;
        const int32_t steps = tw_line_steps(tw, a, b);
        assert_true(tw_directions(tw) == 4 || steps == tw_distance(tw, a, b));
        assert_true(tw_same_cell(tw_line_cell(tw, a, b, 0, lean), a));
        assert_true(tw_same_cell(tw_line_cell(tw, a, b, steps, lean), b));
        for (int32_t step = 0; steps && step <= steps + 2; step++) {
            const tw_cell cell = tw_line_cell(tw, a, b, step, lean);
            const int along = dot(shape, a, cell, b), length = dot(shape, a, b, b);
            assert_int_equal(tw_line_steps(tw, tw_line_cell(tw, a, b, step - 1, lean), cell), 1);
            assert_true(tw_same_cell(cell, tw_line_cell(tw, b, a, steps - step, lean)));
            /* No further from the true line than half the way to a neighbour. */
            assert_true(dot(shape, a, cell, cell) * length - along * along <=
                        (shape ? 4 : 1) * length);
        }
    }
    assert_int_equal(tw_line_steps(tw, cell_number(0), TW_NOWHERE), TW_FAR);
    assert_int_equal(tw_line_cell(tw, cell_number(0), (tw_cell){INT32_MAX, 0, 0}, 1, false).level,
                     -1);
}

static void lines_are_connected_straight_and_the_same_both_ways(void **state) {
    (void)state;
    on_every_geometry(check_lines);
}

static void check_discs(Match *match, tw_ctx *tw) {
    (void)match;
    for (int i = 0; i < CELLS; i++)
        if (i != SIDE + 1) /* where the hero is */
            tw_spawn(tw, 0, cell_number(i));
    for (int i = 0; i < CELLS * 7; i++) {
        const tw_cell centre = {i % SIDE * 3 / 2 - 2, i / SIDE % SIDE * 3 / 2 - 2, 0};
        const int32_t radius = i / CELLS - 1;
        const tw_cells cells = tw_cells_within(tw, centre, radius);
        size_t count = 0;
        for (int k = 0; k < CELLS; k++)
            if (tw_distance(tw, centre, cell_number(k)) <= radius)
                assert_true(count < cells.count &&
                            tw_same_cell(cells.items[count++], cell_number(k)));
        assert_int_equal(cells.count, count);
        assert_int_equal(tw_find_near(tw, centre, radius, (tw_filter){0}, 0).count, count);
    }
    assert_int_equal(tw_cells_within(tw, cell_number(0), INT32_MAX).count, CELLS);
}

static tw_status run_check_discs(Engine *engine, void *match) {
    check_discs(match, &engine->abi);
    return TW_OK;
}

static void check_discs_in_a_command(Match *match, tw_ctx *tw) {
    (void)tw;
    const CommandRequest request = {.text = "edit", .body = run_check_discs, .data = match};
    assert_int_equal(match_do(match, &request, NULL), TW_OK);
}

static void a_radius_takes_the_cells_within_so_many_steps(void **state) {
    (void)state;
    on_every_geometry(check_discs_in_a_command);
}

static void check_lattice(Match *match, tw_ctx *tw) {
    (void)match;
    const tw_lattice *lattice = tw_grid_lattice(tw);
    for (int i = 0; i < CELLS; i++) {
        const tw_cell cell = about_origin(i);
        const tw_step *ring = tw_ring(lattice, cell);
        const int32_t stride = lattice->touching / tw_directions(tw);
        int32_t sides = 0;
        for (int32_t turn = 0; turn < lattice->touching; turn++) {
            const tw_step step = ring[turn];
            const tw_cell next = {cell.x + step.x, cell.y + step.y, 0};
            const tw_axial offset = tw_offset(lattice->shape, cell, next);
            assert_true(turn % stride || step.direction == tw_turned(tw, 1, turn / stride));
            assert_true(tw_same_cell(tw_neighbour(tw, cell, step.direction), next));
            assert_true(tw_same_cell(tw_neighbour(tw, next, step.back), cell));
            assert_true(offset.q == step.q && offset.r == step.r);
            assert_int_equal(tw_length_squared(lattice, offset), 1 + step.at_corner);
            sides += !step.at_corner;

            tw_cell touched[3];
            assert_int_equal(tw_step_cells(tw, cell, step.direction, touched),
                             step.at_corner ? 3 : 1);
            assert_true(tw_same_cell(touched[0], next));
            for (int32_t by = -1; step.at_corner && by <= 1; by += 2) {
                const tw_cell flank =
                    tw_neighbour(tw, cell, ring[(turn + by) % lattice->touching].direction);
                assert_true(tw_same_cell(touched[1], flank) || tw_same_cell(touched[2], flank));
            }
        }
        assert_int_equal(sides, lattice->sides);
        for (int k = 0; k < CELLS; k++) {
            const tw_cell other = about_origin(k);
            const int64_t length =
                tw_length_squared(lattice, tw_offset(lattice->shape, cell, other));
            const tw_cell next = tw_neighbour(tw, cell, 1);
            assert_int_equal(length * dot(lattice->shape, cell, next, next),
                             dot(lattice->shape, cell, other, other));
        }
    }
}

static void the_lattice_agrees_with_the_neighbours_and_the_plane(void **state) {
    (void)state;
    on_every_geometry(check_lattice);
}

static void check_open_ground(Match *match, tw_ctx *tw) {
    (void)match;
    const tw_lattice *lattice = tw_grid_lattice(tw);
    for (int i = 0; i < CELLS * CELLS * 2; i++) {
        const tw_cell a = about_origin(i % CELLS), b = about_origin(i / CELLS % CELLS);
        const bool corners = i >= CELLS * CELLS;
        const tw_fixed corner = corners ? TW_ONE * 3 / 2 : 2 * TW_ONE;
        const tw_axial offset = tw_offset(lattice->shape, a, b);
        assert_true(tw_same_cell(tw_add_offset(lattice->shape, a, offset), b));
        assert_int_equal(
            tw_open_distance(lattice->shape, a, b, tw_directions(tw) == 4 ? 2 * TW_ONE : TW_ONE),
            tw_distance(tw, a, b) * TW_ONE);

        tw_leg legs[2];
        tw_legs(lattice, offset, corners, legs);
        tw_cell at = a;
        tw_value cost = 0;
        for (const tw_leg *leg = legs; leg < legs + 2; leg++) {
            for (int32_t step = 0; step < leg->steps; step++) {
                const bool at_corner = tw_ring(lattice, at)[leg->place].at_corner;
                assert_true(corners || !at_corner);
                cost += at_corner ? corner : TW_ONE;
                at = tw_ring_cell(lattice, at, leg->place);
            }
        }
        assert_true(tw_same_cell(at, b));
        assert_int_equal(cost, tw_open_distance(lattice->shape, a, b, corner));
    }
}

static void two_legs_make_a_shortest_way_over_open_ground(void **state) {
    (void)state;
    on_every_geometry(check_open_ground);
}

static const char *const point_names[] = {"up",       "right",      "down",      "left",
                                          "up-right", "down-right", "down-left", "up-left"};
static tw_direction kept[COUNT_OF(point_names)];

static void keep_directions(tw_ctx *tw) {
    for (size_t i = 0; i < COUNT_OF(kept); i++)
        kept[i] = tw_direction_named(tw, point_names[i]);
}

static void a_direction_that_is_kept_from_set_up_leads_the_way_that_it_is_named(void **state) {
    (void)state;
    for (size_t game = 0; game < COUNT_OF(games); game++) {
        Match *match = rig_open(keep_directions, games[game]);
        tw_ctx *tw = &match_engine(match)->abi;
        const tw_shape shape = tw_grid_shape(tw);
        for (size_t i = 0; i < COUNT_OF(kept); i++) {
            const char *name = point_names[i];
            assert_int_equal(tw_compass_direction(tw, kept[i]), tw_direction_named(tw, name));
            /* Flat hexes have two directions to the right, for the three that squares have. */
            if (shape >= TW_ODD_COLUMNS && kept[i] == TW_COMPASS_DOWN_RIGHT)
                continue;
            const tw_point from = tw_position(shape, cell_number(0));
            const tw_point to = tw_position(shape, tw_neighbour(tw, cell_number(0), kept[i]));
            assert_true(!strstr(name, "right") || to.x > from.x);
            assert_true(!strstr(name, "left") || to.x < from.x);
            assert_true(!strstr(name, "down") || to.y > from.y);
            assert_true(!strstr(name, "up") || to.y < from.y);
        }
        rig_close(match);
    }
}

static tw_status face(tw_ctx *tw, const tw_use *use) {
    return tw_write(tw, use->actor, TW_FACING, use->targets[0].direction);
}

static void setup_facing(tw_ctx *tw) {
    keep_directions(tw);
    TW_ABILITY(tw, .name = "face", .targets = "direction", .use = face);
}

static tw_status face_kept_way(Engine *engine, void *way) {
    tw_ctx *tw = &engine->abi;
    return tw_use_now(tw, TW_REQUEST(.ability = tw_intern(tw, "face"),
                                     .actor = tw_named(tw, tw_intern(tw, "hero")),
                                     .targets = {{.direction = *(tw_direction *)way}}));
}

static void a_direction_that_is_kept_from_set_up_can_be_a_target_on_hexes(void **state) {
    Match *match = *state =
        rig_open(setup_facing, "[game]\nneighbours = 6\n[patch kind hero]\nabilities = face\n");
    const CommandRequest request = {"face", .body = face_kept_way, .data = &kept[7]};
    assert_int_equal(match_do(match, &request, NULL), TW_OK);
    rig_do(match, "expect get hero.object.facing == up-left");
}

static uint64_t bit_at(tw_cell cell) {
    return (uint32_t)cell.x < SIDE && (uint32_t)cell.y < SIDE ? 1ULL << (cell.y * SIDE + cell.x)
                                                              : 0;
}

static void check_block(Match *match, tw_ctx *tw) {
    (void)match;
    const uint64_t open = 0xf7ffbdffffdbff7fU;
    assert_int_equal(tw_block_directions(tw),
                     tw_grid_shape(tw) == TW_SQUARES ? tw_directions(tw) : 0);
    for (int i = 0; i < CELLS; i++) {
        const tw_cell cell = cell_number(i);
        assert_int_equal(tw_block_index(cell), i);
        assert_true(tw_same_cell(tw_block_cell(i), cell));
        assert_int_equal(tw_block_has(about_origin(i)), bit_at(about_origin(i)) != 0);
        assert_int_equal(tw_block_row(2) >> i & 1, cell.y == 2);
        if (tw_block_directions(tw) == 4)
            assert_int_equal(tw_block_distance(i, 29), tw_distance(tw, cell, cell_number(29)));
    }
    for (tw_compass way = 1; way <= tw_block_directions(tw); way++) {
        for (int i = 0; i < CELLS; i++) {
            tw_cell next = tw_neighbour(tw, cell_number(i), tw_compass_direction(tw, way));
            uint64_t ray = bit_at(next);
            assert_int_equal(tw_block_step(1ULL << i, way), ray);
            for (; bit_at(next) & open; ray |= bit_at(next))
                next = tw_neighbour(tw, next, way);
            assert_int_equal(tw_block_ray(1ULL << i, open, way), ray);
        }
    }
}

static void steps_on_a_bitboard_are_the_grids(void **state) {
    (void)state;
    on_every_geometry(check_block);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(directions_point_as_they_are_named_and_turn_clockwise),
        cmocka_unit_test(distance_is_a_metric_that_counts_steps),
        cmocka_unit_test(lines_are_connected_straight_and_the_same_both_ways),
        cmocka_unit_test(a_radius_takes_the_cells_within_so_many_steps),
        cmocka_unit_test(the_lattice_agrees_with_the_neighbours_and_the_plane),
        cmocka_unit_test(two_legs_make_a_shortest_way_over_open_ground),
        cmocka_unit_test(a_direction_that_is_kept_from_set_up_leads_the_way_that_it_is_named),
        cmocka_unit_test_teardown(a_direction_that_is_kept_from_set_up_can_be_a_target_on_hexes,
                                  rig_teardown),
        cmocka_unit_test(steps_on_a_bitboard_are_the_grids),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
