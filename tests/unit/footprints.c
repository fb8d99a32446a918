/* Large objects against naive models, on every geometry, through random edits, undo and swaps. */
#include "../../plugins/movement/paths/paths.h"
#include "../../plugins/movement/space/space.h"
#include "match/seat_views.h"
#include "support/fog_game.h"
#include "visibility/seat_view_state.h"
#include "world/filter.h"
#include "world/journal.h"

/* Everything happens on level 1. */
enum { WIDTH = 15, HEIGHT = 13, CELLS = WIDTH * HEIGHT, MOST_CELLS_COVERED = 64 };

static const char *const geometries[] = {"neighbours = 4",
                                         "neighbours = 8",
                                         "neighbours = 6\nstagger = odd_rows",
                                         "neighbours = 6\nstagger = even_rows",
                                         "neighbours = 6\nstagger = odd_columns",
                                         "neighbours = 6\nstagger = even_columns"};
static const char *const sizes[] = {"1x1", "1x1", "2x2", "2x1", "1x2",
                                    "3x2", "1x3", "3x3", "8x1", "4x5"};

static tw_filter anything_solid, within_two;
static uint64_t dice;

static uint32_t roll(size_t bound) { return rig_random(&dice, (uint32_t)bound); }

static tw_cell cell_numbered(uint32_t number) {
    return (tw_cell){(int32_t)number % WIDTH, (int32_t)number / WIDTH, 1};
}

static bool is_on_map(tw_cell cell) {
    return cell.level == 1 && cell.x >= 0 && cell.x < WIDTH && cell.y >= 0 && cell.y < HEIGHT;
}

static tw_status build(tw_ctx *tw, const tw_heard *heard) {
    (void)heard;
    tw_add_level(tw, WIDTH, HEIGHT);
    for (uint32_t i = 0; i < CELLS; i++)
        tw_set_terrain(tw, cell_numbered(i),
                       tw_intern(tw, !roll(14)  ? "wall"
                                     : !roll(8) ? "mud"
                                                : "floor"));
    return tw_move(tw, tw_named(tw, tw_intern(tw, "hero")), (tw_cell){5, 5, 1});
}

static void setup(tw_ctx *tw) {
    rig_set_up_plugin(tw, "sight");
    rig_set_up_plugin(tw, "space");
    rig_set_up_plugin(tw, "paths");
    anything_solid = tw_make_filter(tw, "solid");
    within_two = tw_make_filter(tw, "within=2");
    TW_LISTEN(tw, .event = "started", .order = 1, .hear = build);
}

static const char *content(Arena *arena, const char *geometry, const char *size) {
    return arena_format(
        arena,
        "[game]\n%s\n[terrain wall]\nparts = solid, opaque\n[terrain mud]\nrough.cost = 3\n"
        "[patch kind hero]\nparts = solid\nsight.radius = 3\n"
        "[kind beast]\nparts = solid\nsize = %s\nsight.radius = 3\n"
        "[kind house]\nparts = landmark, opaque\nsize = 2x2\n[kind gem]\nparts = landmark\n",
        geometry, size);
}

typedef struct Body {
    size_t count;
    tw_cell items[MOST_CELLS_COVERED];
} Body;

/* By steps from cell to cell, where the host does sums on axial coordinates. */
static Body body_at(tw_ctx *tw, tw_name size, tw_cell at) {
    const tw_shape shape = tw_grid_shape(tw);
    const tw_direction along =
        tw_direction_named(tw, shape >= TW_ODD_COLUMNS ? "down-right" : "right");
    const tw_direction down = tw_direction_named(
        tw, shape == TW_ODD_ROWS || shape == TW_EVEN_ROWS ? "down-right" : "down");
    const char *text = size ? tw_text(tw, size) : "1x1";
    Body body = {0};
    for (int row = 0; at.level >= 0 && row < text[2] - '0';
         row++, at = tw_neighbour(tw, at, down)) {
        tw_cell cell = at;
        for (int column = 0; column < text[0] - '0'; column++, cell = tw_neighbour(tw, cell, along))
            body.items[body.count++] = cell;
    }
    return body;
}

static Body body_of(tw_ctx *tw, tw_object object) {
    return body_at(tw, tw_read_name(tw, object, TW_SIZE), tw_to_cell(tw_read(tw, object, TW_AT)));
}

static int32_t steps_between(tw_ctx *tw, const Body *a, const Body *b) {
    int32_t least = TW_FAR;
    EACH (from, *a)
        EACH (to, *b)
            least = LESSER(least, tw_distance(tw, *from, *to));
    return least;
}

static tw_object any_object(tw_ctx *tw) {
    const tw_objects all = tw_find(tw, (tw_filter){0}, 0);
    return all.items[1 + roll(all.count - 1)];
}

/* What does not fit on the map is refused, and changes nothing. */
static tw_status meddle(Engine *engine, void *data) {
    static const char *const kinds[] = {"beast", "beast", "house", "gem"};
    (void)data;
    tw_ctx *tw = &engine->abi;
    for (int i = 0; i < 3; i++) {
        const tw_object object = any_object(tw);
        const bool is_hero = tw_read(tw, object, TW_SEAT);
        switch (roll(9)) {
        case 0:
        case 1:
            tw_move(tw, tw_spawn(tw, tw_intern(tw, kinds[roll(COUNT_OF(kinds))]), TW_NOWHERE),
                    cell_numbered(roll(CELLS)));
            break;
        case 2: tw_write(tw, object, TW_SIZE, tw_intern(tw, sizes[roll(COUNT_OF(sizes))])); break;
        case 3: tw_move(tw, object, cell_numbered(roll(CELLS))); break;
        case 4: tw_delete(tw, is_hero ? 0 : object); break;
        case 5: tw_move_into(tw, is_hero ? 0 : object, any_object(tw)); break;
        case 6: tw_move(tw, tw_named(tw, tw_intern(tw, "hero")), cell_numbered(roll(CELLS))); break;
        default:
            tw_move(tw, object,
                    tw_neighbour(tw, tw_where(tw, object),
                                 1 + (tw_direction)roll((size_t)tw_directions(tw))));
        }
    }
    return TW_OK;
}

typedef void (*Check)(Match *match, tw_ctx *tw);

/* Runs a check after each of some changes, in a game on each geometry. */
static void for_random_worlds(Check check, int changes) {
    const size_t games = COUNT_OF(geometries) * (getenv("TURNWISE_SOAK") ? 40 : 1);
    for (size_t game = 0; game < games; game++) {
        Arena arena = {0};
        dice = game;
        Match *match =
            rig_open(setup, content(&arena, geometries[game % COUNT_OF(geometries)], "2x2"));
        match->any_undo = true;
        for (int change = 0; change < changes; change++) {
            const uint32_t sort = roll(16);
            Reply reply = {0};
            if (sort < 3)
                command_run(match, NULL, sort ? "undo" : "redo", NULL, &reply);
            else if (sort == 3)
                rig_swap(match, setup,
                         content(&arena, geometries[(game + !roll(4)) % COUNT_OF(geometries)],
                                 sizes[roll(COUNT_OF(sizes))]));
            else
                fog_edit(match, meddle, NULL);
            reply_free(&reply);
            check(match, &match_engine(match)->abi);
        }
        rig_close(match);
        arena_free(&arena);
    }
}

/* `found` must be those that stand within `radius` of `centre`, in order. */
static void assert_found(tw_ctx *tw, tw_objects found, const Body *centre, int32_t radius) {
    const tw_objects all = tw_find(tw, (tw_filter){0}, 0);
    size_t count = 0;
    for (size_t i = 0; i < all.count; i++) {
        const Body body = body_of(tw, all.items[i]);
        if (steps_between(tw, centre, &body) > radius)
            continue;
        assert_true(count < found.count);
        assert_int_equal(found.items[count++], all.items[i]);
    }
    assert_int_equal(count, found.count);
}

static bool overhangs(tw_ctx *tw) {
    const tw_objects all = tw_find(tw, (tw_filter){0}, 0);
    for (size_t i = 0; i < all.count; i++) {
        const Body body = body_of(tw, all.items[i]);
        EACH (cell, body)
            if (!is_on_map(*cell))
                return true;
    }
    return false;
}

static void check_index(Match *match, tw_ctx *tw) {
    (void)match;
    const tw_cell corner = cell_numbered(roll(CELLS));
    const uint64_t block = tw_match_block(tw, corner, anything_solid, 0);
    for (uint32_t i = 0; i < CELLS; i++) {
        const Body cell = {1, {cell_numbered(i)}};
        const tw_objects here = tw_find_near(tw, cell.items[0], 0, (tw_filter){0}, 0);
        assert_found(tw, here, &cell, 0);
        assert_int_equal(tw_first_at(tw, cell.items[0], (tw_filter){0}, 0),
                         here.count ? here.items[0] : 0);
        const uint32_t x = (uint32_t)(cell.items[0].x - corner.x),
                       y = (uint32_t)(cell.items[0].y - corner.y);
        if (x < 8 && y < 8)
            assert_int_equal(block >> (y * 8 + x) & 1,
                             tw_first_at(tw, cell.items[0], anything_solid, 0) != 0);
    }
    const tw_object object = any_object(tw), other = any_object(tw);
    const Body body = body_of(tw, object), other_body = body_of(tw, other);
    if (!body.count || !other_body.count)
        return;
    const tw_cells cells = tw_cells_of(tw, object);
    assert_int_equal(cells.count, body.count);
    assert_memory_equal(cells.items, body.items, body.count * sizeof(tw_cell));
    const tw_gap gap = tw_gap_between(tw, object, other);
    assert_int_equal(gap.distance, steps_between(tw, &body, &other_body));
    assert_int_equal(gap.distance, tw_distance(tw, gap.from, gap.to));
    assert_true(tw_includes_cell(cells, gap.from) &&
                tw_includes_cell(tw_cells_of(tw, other), gap.to));
    /* The index has no cells off the map, where an edit of a kind can leave some of an object. */
    if (overhangs(tw))
        return;
    const int32_t radius = (int32_t)roll(7);
    assert_found(tw, tw_find_near(tw, corner, radius, (tw_filter){0}, 0), &(Body){1, {corner}},
                 radius);
    assert_found(tw, tw_find_around(tw, object, radius, (tw_filter){0}, 0), &body, radius);
    assert_found(tw, tw_find(tw, within_two, object), &body, 2);
}

static void searches_agree_with_a_look_at_every_object(void **state) {
    (void)state;
    for_random_worlds(check_index, 50);
}

/* What it costs to put the mover's top left cell there: 0 for a wall, and -1 if it is blocked. */
static tw_value cost_of_place(tw_ctx *tw, tw_object mover, tw_cell at) {
    const Body body = body_at(tw, tw_read_name(tw, mover, TW_SIZE), at);
    tw_value cost = TW_ONE;
    bool blocked = false;
    EACH (cell, body) {
        const char *terrain = tw_text(tw, tw_terrain(tw, *cell));
        if (!*terrain || same(terrain, "wall"))
            return 0;
        cost = same(terrain, "mud") ? (tw_value)3 * TW_ONE : cost;
        const tw_objects there = tw_find_near(tw, *cell, 0, anything_solid, 0);
        for (size_t i = 0; i < there.count; i++)
            blocked |= there.items[i] != mover;
    }
    return blocked ? -1 : cost;
}

static tw_value cost_in(const tw_value *costs, tw_cell cell) {
    return is_on_map(cell) ? costs[cell.y * WIDTH + cell.x] : 0;
}

/* Bellman and Ford's, with every step as long as any other. */
static void find_all_totals(tw_ctx *tw, const tw_value *costs, tw_cell start, tw_value *totals) {
    for (uint32_t i = 0; i < CELLS; i++)
        totals[i] = tw_same_cell(cell_numbered(i), start) ? 0 : PATHS_NO_WAY;
    for (bool better = true; better;) {
        better = false;
        for (uint32_t i = 0; i < CELLS; i++) {
            const tw_cell from = cell_numbered(i);
            for (tw_direction way = 1; totals[i] != PATHS_NO_WAY && way <= tw_directions(tw);
                 way++) {
                const tw_cell to = tw_neighbour(tw, from, way);
                const bool cuts =
                    tw_directions(tw) == 8 && (!cost_in(costs, (tw_cell){from.x, to.y, 1}) ||
                                               !cost_in(costs, (tw_cell){to.x, from.y, 1}));
                if (cost_in(costs, to) > 0 && !cuts &&
                    totals[i] + cost_in(costs, to) < cost_in(totals, to)) {
                    totals[to.y * WIDTH + to.x] = totals[i] + cost_in(costs, to);
                    better = true;
                }
            }
        }
    }
}

static size_t routes_walked;

static tw_status walk_route(Engine *engine, void *data) {
    tw_ctx *tw = &engine->abi;
    const tw_object mover = *(const tw_object *)data;
    const paths_table *paths = tw_table(tw, (tw_slot){tw_intern(tw, PATHS_TABLE)});
    const space_table *space = tw_table(tw, (tw_slot){tw_intern(tw, SPACE_TABLE)});
    const tw_cell start = tw_where(tw, mover);
    const paths_query *query =
        PATHS_QUERY(.mover = mover, .blockers = anything_solid, .diagonal = TW_ONE);
    tw_value costs[CELLS], totals[CELLS];
    for (uint32_t i = 0; i < CELLS; i++)
        costs[i] = cost_of_place(tw, mover, cell_numbered(i));
    if (cost_in(costs, start) <= 0)
        return TW_OK;
    find_all_totals(tw, costs, start, totals);
    paths_route last = {0};
    for (int i = 0; i < 10; i++) {
        const tw_cell goal = cell_numbered(roll(CELLS));
        if (cost_in(costs, goal) < 0)
            continue;
        const paths_route route = paths->find(tw, query, start, goal);
        const paths_map map = paths->distances(tw, query, &goal, 1);
        assert_int_equal(route.cost, cost_in(totals, goal));
        assert_int_equal(paths_cost(&map, start), route.cost);
        last = route.count ? route : last;
    }
    for (uint32_t i = 1; i < last.count; i++) {
        const space_step step =
            space_look(tw, space, mover, tw_toward(tw, last.cells[i - 1], last.cells[i]));
        assert_true(space_is_free(step) && tw_same_cell(step.to, last.cells[i]));
        assert_int_equal(tw_move(tw, mover, step.to), TW_OK);
    }
    routes_walked += last.count > 2;
    return TW_OK;
}

static void check_paths(Match *match, tw_ctx *tw) {
    tw_object mover = any_object(tw);
    if (tw_read(tw, mover, TW_SIZE) && body_of(tw, mover).count)
        fog_edit(match, walk_route, &mover);
}

static void paths_agree_with_a_naive_search_and_can_be_walked(void **state) {
    (void)state;
    for_random_worlds(check_paths, 50);
    assert_true(routes_walked >= 10);
}

static tw_fixed cost_on_own_level(tw_ctx *tw, const paths_query *query, tw_cell cell,
                                  tw_fixed usual) {
    assert_int_equal(cell.level, tw_where(tw, query->mover).level);
    return usual;
}

static size_t goals_elsewhere;

static tw_status head_for_another_level(Engine *engine, void *data) {
    tw_ctx *tw = &engine->abi;
    const paths_table *paths = tw_table(tw, (tw_slot){tw_intern(tw, PATHS_TABLE)});
    const paths_query *query = PATHS_QUERY(.mover = *(tw_object *)data, .cost = cost_on_own_level);
    assert_int_equal(paths_step_toward(tw, paths, query, (tw_cell){1, 1, 0}, 1), 0);
    goals_elsewhere++;
    return TW_OK;
}

static void check_other_level(Match *match, tw_ctx *tw) {
    tw_object mover = any_object(tw);
    if (tw_read(tw, mover, TW_SIZE) && tw_where(tw, mover).level == 1)
        fog_edit(match, head_for_another_level, &mover);
}

static void a_cost_is_asked_only_about_the_level_of_its_mover(void **state) {
    (void)state;
    for_random_worlds(check_other_level, 5);
    assert_true(goals_elsewhere > 0);
}

/* A view with no ids: a sum over its objects' kinds, sizes and places. */
static uint64_t digest(const World *view) {
    uint64_t sum = 0;
    EACH_SLOT (slot, &view->alive) {
        const uint64_t own =
            ((uint64_t)tw_from_cell(world_where(view, handle_at(view, slot))) * 1000003 +
             world_label(view, slot, ATTR_KIND)) *
                1000003 +
            world_label(view, slot, ATTR_SIZE);
        sum += own * own;
    }
    return sum;
}

static bool has_cell_in_sight(const World *view, const Body *body) {
    EACH (cell, *body)
        if (world_fog(view, *cell) == TW_IN_SIGHT)
            return true;
    return false;
}

static size_t seen_in_part, remembered;

static void check_fog(Match *match, tw_ctx *tw) {
    const sight_table *sight = fog_sight(match);
    SeatView *kept = match_seat_view(match, NULL);
    const World *view = &kept->engine.world;
    const tw_object hero = tw_named(tw, tw_intern(tw, "hero"));
    const tw_objects all = tw_find(tw, (tw_filter){0}, 0);
    for (const tw_object *each = all.items; each < all.items + all.count; each++) {
        const Body body = body_of(tw, *each);
        if (!body.count)
            continue;
        const bool shown = seat_view_shown(kept, *each);
        assert_int_equal(shown, has_cell_in_sight(view, &body));
        seen_in_part += shown && world_fog(view, body.items[0]) != TW_IN_SIGHT;
        if (same(tw_text(tw, tw_read_name(tw, *each, TW_KIND)), "beast"))
            assert_int_equal(sight->sees(tw, hero, *each), sight->sees(tw, *each, hero));
    }
    for (uint32_t i = 0; i < CELLS; i++)
        if (!sight->is_opaque(tw, cell_numbered(i)) &&
            (world_fog(view, cell_numbered(i)) == TW_IN_SIGHT) !=
                sight->sees_cell(tw, hero, cell_numbered(i)))
            fail_msg("fog and lines disagree on %u,%u from %s", i % WIDTH, i / WIDTH,
                     rig_do(match, "show hero"));
    EACH_SLOT (slot, &view->large) {
        if (seat_view_real(kept, handle_at(view, slot)))
            continue;
        const Body body = body_at(tw, world_label(view, slot, ATTR_SIZE),
                                  world_where(view, handle_at(view, slot)));
        assert_false(has_cell_in_sight(view, &body));
        remembered++;
    }
    SeatView *fresh = seat_view_new(match_engine(match), kept->seat, false);
    assert_int_equal(digest(view), digest(&fresh->engine.world));
    SeatView *borrower = seat_view_borrow(kept);
    assert_int_equal(world_hash(&borrower->engine.world), world_hash(&fresh->engine.world));
    check_index(match, &borrower->engine.abi);
    seat_view_give_back(borrower, kept);
    seat_view_free(fresh);
}

static void sight_is_symmetric_and_any_cell_in_sight_shows_an_object(void **state) {
    (void)state;
    for_random_worlds(check_fog, 40);
    assert_true(seen_in_part >= 10 && remembered >= 10);
}

static Match *open_square_game(void) {
    Arena arena = {0};
    Match *match = rig_open(setup, content(&arena, "neighbours = 8", "2x2"));
    arena_free(&arena);
    return match;
}

static size_t houses_in_view(Match *match) {
    const World *view = &match_seat_view(match, NULL)->engine.world;
    return world_group(view, ATTR_KIND, names_find(&match->pool->names, "house"))->count;
}

/* On level 0, which is open. */
static void a_large_landmark_is_remembered_and_forgotten_by_any_one_cell(void **state) {
    (void)state;
    Match *match = open_square_game();
    rig_do(match, "set hero.sight.radius = 1");
    rig_do(match, "set hero.object.at = 7,7,0");
    rig_do(match, "spawn house 2,2,0");
    assert_int_equal(houses_in_view(match), 0);
    rig_do(match, "set hero.object.at = 4,3,0");
    assert_int_equal(houses_in_view(match), 1);
    rig_do(match, "set hero.object.at = 7,7,0");
    rig_do(match, "delete house@3,3,0");
    assert_int_equal(houses_in_view(match), 1);
    assert_int_equal(world_fog(&match_seat_view(match, NULL)->engine.world, (tw_cell){2, 2, 0}),
                     TW_UNSEEN);
    rig_do(match, "set hero.object.at = 3,4,0");
    rig_do(match, "set hero.object.at = 7,7,0");
    assert_int_equal(houses_in_view(match), 0);
    rig_close(match);
}

static void a_bad_size_or_one_that_does_not_fit_is_refused(void **state) {
    (void)state;
    Match *match = open_square_game();
    assert_says(rig_refusal(match, "set hero.object.size = 9x1"),
                "'9x1' is no size; write WIDTHxHEIGHT");
    assert_says(rig_refusal(match, "spawn beast 7,3,0"),
                "2x2 cells from 7,3 would reach off the map");
    rig_do(match, "set hero.object.at = 6,6,0");
    assert_says(rig_refusal(match, "set hero.object.size = 3x1"), "would reach off the map");
    rig_do(match, "set hero.object.size = 2x2");
    assert_says(rig_refusal(match, "set hero.object.at = 6,7,0"), "would reach off the map");
    rig_do(match, "set hero.object.size = 1x1");
    assert_string_equal(rig_do(match, "get hero.object.size"), "none");
    rig_close(match);
    assert_says(rig_load_errors(NULL, "[kind a]\n\nsize = 2 by 2\n"),
                "test.ini:3: '2 by 2' is no size");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(searches_agree_with_a_look_at_every_object),
        cmocka_unit_test(paths_agree_with_a_naive_search_and_can_be_walked),
        cmocka_unit_test(a_cost_is_asked_only_about_the_level_of_its_mover),
        cmocka_unit_test(sight_is_symmetric_and_any_cell_in_sight_shows_an_object),
        cmocka_unit_test(a_large_landmark_is_remembered_and_forgotten_by_any_one_cell),
        cmocka_unit_test(a_bad_size_or_one_that_does_not_fit_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
