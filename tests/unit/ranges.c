/* A field's range holds however a plugin writes it, and a value already outside stops nothing. */
#include "support/rig.h"

typedef struct {
    int32_t fuel;
    tw_fixed heat;
    int32_t gauges[2];
    tw_direction way;
    tw_name cargo;
    uint32_t paint;
    tw_cell home;
    tw_list marks;
} Tank;

typedef struct {
    int32_t litres;
} Pour;

static tw_part tank;
static tw_field fuel, marks;
static tw_action pour;
static tw_processor refill;

/* What the ability `act` does. */
static tw_status (*request)(tw_ctx *tw, tw_object hero);
static Tank written;
static tw_cell far;
static int32_t step;

static tw_status act(tw_ctx *tw, const tw_use *use) { return request(tw, use->actor); }

static tw_status run_pour(tw_ctx *tw, const tw_act *pouring) {
    ((Tank *)tw_edit(tw, pouring->owner, tank))->fuel += ((const Pour *)pouring->args)->litres;
    return TW_OK;
}

static tw_status refill_all(tw_ctx *tw, const tw_process *run) {
    Tank *all = tw_bulk_edit(tw, tank);
    for (uint32_t i = 0; i < run->count; i++)
        all[i].fuel += step;
    return TW_OK;
}

static void declare(tw_ctx *tw, const char *fuel_type) {
    tank = TW_PART(tw, "tank", Tank, TW_FIELD_AS(Tank, fuel, fuel_type),
                   TW_FIELD_AS(Tank, heat, "fixed 0..1"), TW_FIELD_AS(Tank, gauges, "int 0..5"),
                   TW_FIELD_AS(Tank, way, "direction"), TW_FIELD_AS(Tank, cargo, "name of kind"),
                   TW_FIELD_AS(Tank, paint, "colour"), TW_FIELD_AS(Tank, home, "cell"),
                   TW_FIELD_AS(Tank, marks, "list of int 1..6"));
    fuel = tw_need_field(tw, "tank.fuel");
    marks = tw_need_field(tw, "tank.marks");
    pour = TW_ACTION(tw, .name = "pour", .run = run_pour,
                     .args = TW_SCHEMA(Pour, TW_FIELD_AS(Pour, litres, "int 1..4")));
    refill = TW_PROCESSOR(tw, .name = "refill", .filter = "tank", .bulk = refill_all);
    TW_ABILITY(tw, .name = "act", .use = act);
}

static void setup(tw_ctx *tw) { declare(tw, "int 0..9 = 3"); }

static void setup_with_room(tw_ctx *tw) { declare(tw, "int 0..99 = 3"); }

static const char ini[] =
    "[patch kind hero]\nparts += tank\nabilities += act\n[kind drum]\nparts = tank\n";

static int open_match(void **state) {
    *state = rig_open(setup, ini);
    return 0;
}

static void assert_taken_back(Match *match, const char *words) {
    const uint64_t before = engine_hash(match_engine(match));
    assert_says(rig_refusal(match, "use act"), words);
    assert_int_equal(engine_hash(match_engine(match)), before);
}

static tw_status overwrite(tw_ctx *tw, tw_object hero) {
    *(Tank *)tw_edit(tw, hero, tank) = written;
    return TW_OK;
}

static void each_sort_of_field_is_checked_in_a_struct(void **state) {
    Match *match = *state;
    const struct {
        Tank tank;
        const char *error;
    } cases[] = {
        {{.fuel = 10},
         "tank.fuel cannot hold 10, in the chain: use act by hero; keep it within the field's "
         "range, 0 to 9"},
        {{.fuel = -1}, "tank.fuel cannot hold -1"},
        {{.heat = TW_ONE * 3 / 2}, "tank.heat cannot hold 1.5"},
        {{.gauges = {0, 6}}, "tank.gauges cannot hold 6"},
        {{.way = 99}, "tank.way cannot hold 99"},
        {{.cargo = names_intern(&match->pool->names, "drun")}, "did you mean 'drum'?"},
        {{.cargo = 0x7ffffff0}, "tank.cargo cannot hold"},
        {{.paint = 0x7f000000}, "tank.paint cannot hold"},
        {{.home = {1 << 24, 1, 0}}, "tank.home cannot hold a cell so far"},
        {{.marks = {5, 0x7ffffff0}}, "tank.marks cannot hold"},
    };
    request = overwrite;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        written = cases[i].tank;
        assert_taken_back(match, cases[i].error);
    }
    written = (Tank){9,        TW_ONE,     {5, 5}, 8, names_find(&match->pool->names, "drum"),
                     0xffffff, {-1, 2, 3}, {0}};
    rig_do(match, "use act");
    assert_string_equal(rig_do(match, "get hero.tank.fuel"), "9");
}

static tw_status add_to_game(tw_ctx *tw, tw_object hero) {
    (void)hero;
    ((Tank *)tw_add(tw, TW_GAME, tank))->fuel = 12;
    return TW_OK;
}

static tw_status run_bulk(tw_ctx *tw, tw_object hero) {
    (void)hero;
    return TW_RUN(tw, .processor = refill);
}

static tw_status pour_thrice(tw_ctx *tw, tw_object hero) {
    for (int i = 0; i < 3; i++)
        tw_append(tw, pour, hero, &(Pour){step});
    return TW_OK;
}

static tw_status push_mark(tw_ctx *tw, tw_object hero) {
    return tw_write(tw, hero, marks,
                    tw_from_list(tw_push(tw, tw_to_list(tw_read(tw, hero, marks)), step)));
}

static void so_is_every_other_way_to_write(void **state) {
    Match *match = *state;
    request = add_to_game;
    assert_taken_back(match, "tank.fuel cannot hold 12");
    for (int i = 0; i < 200; i++)
        rig_do(match, i == 150 ? "spawn drum nowhere as full" : "spawn drum nowhere");
    rig_do(match, "set full.tank.fuel = 9");
    request = run_bulk, step = 1;
    assert_taken_back(match, "tank.fuel cannot hold 10");
    request = pour_thrice, step = 4;
    assert_taken_back(match, "tank.fuel cannot hold 11");
    step = 5;
    assert_taken_back(match, "litres cannot hold 5");
    request = push_mark, step = 6;
    rig_do(match, "use act");
    step = 7;
    assert_taken_back(match, "tank.marks cannot hold 7");
}

static tw_status overshoot_and_settle(tw_ctx *tw, tw_object hero) {
    ((Tank *)tw_edit(tw, hero, tank))->fuel = 50;
    ((Tank *)tw_edit(tw, hero, tank))->fuel = 9;
    return TW_OK;
}

static void only_what_an_action_leaves_counts(void **state) {
    request = overshoot_and_settle;
    rig_do(*state, "use act");
    assert_string_equal(rig_do(*state, "get hero.tank.fuel"), "9");
}

static tw_status write_step(tw_ctx *tw, tw_object hero) {
    return tw_write(tw, hero, fuel, tw_read(tw, hero, fuel) + step);
}

static void a_value_that_a_swap_left_outside_may_stay_or_come_nearer(void **state) {
    Match *match = *state;
    rig_swap(match, setup_with_room, ini);
    rig_do(match, "set hero.tank.fuel = 20");
    rig_swap(match, setup, ini);
    request = push_mark, step = 1;
    rig_do(match, "use act");
    request = run_bulk, step = -1;
    rig_do(match, "use act");
    request = write_step;
    rig_do(match, "use act");
    assert_string_equal(rig_do(match, "get hero.tank.fuel"), "18");
    step = 1;
    assert_taken_back(match, "cannot hold 19");
    step = -19;
    assert_taken_back(match, "cannot hold -1");
    rig_do(match, "undo 4");
    rig_do(match, "redo");
    assert_string_equal(rig_do(match, "get hero.tank.fuel"), "20");
}

static tw_status move_far(tw_ctx *tw, tw_object hero) { return tw_move(tw, hero, far); }

static void no_cell_wraps_onto_the_map(void **state) {
    const tw_cell cells[] = {
        {1 << 24, 2, 0}, {2, 2 - (1 << 24), 0}, {2, 2, 1 << 16}, {0, 0, 0xffff}, {INT32_MIN, 2, 0}};
    request = move_far;
    for (size_t i = 0; i < COUNT_OF(cells); i++) {
        far = cells[i];
        assert_taken_back(*state, "off the map");
    }
    far = (tw_cell){-(1 << 23), (1 << 23) - 1, INT16_MAX};
    assert_true(tw_same_cell(tw_to_cell(tw_from_cell(far)), far));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(each_sort_of_field_is_checked_in_a_struct),
        TEST(so_is_every_other_way_to_write),
        TEST(only_what_an_action_leaves_counts),
        TEST(a_value_that_a_swap_left_outside_may_stay_or_come_nearer),
        TEST(no_cell_wraps_onto_the_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
