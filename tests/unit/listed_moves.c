/* The short ways that a search takes give what the long ways do: playing a move that was listed,
 * tw_can_any while moves are listed, and the quick form of a filter. */
#include "support/rig.h"
#include "turn/run.h"
#include "turn/seat.h"

typedef struct {
    int32_t story; /* a digest of all that has happened, in order */
} Tale;

static tw_part tale;
static tw_name step, leap;
static tw_action echo;
static int checks;

static void tell(tw_ctx *tw, int32_t what) {
    Tale *own = tw_add(tw, TW_GAME, tale);
    own->story = (own->story * 31 + what) % 1000003;
}

/* Two are off the map. */
static tw_status offer_steps(tw_ctx *tw, const tw_use *use) {
    const tw_cell from = tw_where(tw, use->actor);
    for (int32_t x = -1; from.y < 4 && x <= 8; x++)
        tw_candidate(tw, (tw_target){.cell = {x, from.y + 1, 0}});
    return TW_OK;
}

static tw_status check_step(tw_ctx *tw, const tw_use *use) {
    checks++;
    tw_scratch(tw, 10000);
    return use->targets[0].cell.x % 3 ? TW_OK : tw_refuse(tw, "not there");
}

static tw_status use_step(tw_ctx *tw, const tw_use *use) {
    const tw_target to = use->targets[0];
    tell(tw, to.cell.x * 10 + to.direction + (tw_get_cause(tw).ability == step));
    tw_move(tw, use->actor, to.cell);
    tw_yield(tw, echo, use->actor, NULL);
    if (to.cell.x == 4)
        return tw_redirect(tw, TW_REQUEST(.ability = leap, .actor = use->actor));
    return to.cell.x == 5 ? tw_refuse(tw, "on second thoughts") : TW_OK;
}

static tw_status check_pass(tw_ctx *tw, const tw_use *use) {
    return tw_can_any(tw, use->actor, step) ? tw_refuse(tw, "you can step") : TW_OK;
}

static tw_status check_leap(tw_ctx *tw, const tw_use *use) {
    return tw_where(tw, use->actor).x == 4 ? TW_OK : tw_refuse(tw, "not from here");
}

static tw_status run_echo(tw_ctx *tw, const tw_act *act) {
    tell(tw, tw_get_cause(tw).actor == act->owner ? 7 : 8);
    return TW_OK;
}

static tw_status next(tw_ctx *tw, const tw_turn *turn) {
    tell(tw, turn->cost);
    return TW_OK;
}

static const char *const filters[] = {"allied",
                                      "hostile",
                                      "neutral",
                                      "!allied",
                                      "!hostile !neutral",
                                      "tale",
                                      "tale !tale",
                                      "kind=pawn",
                                      "kind=pawn allied",
                                      "tale kind=rook hostile",
                                      "kind=piece",
                                      "!kind=rook allied",
                                      "allied=red tale",
                                      "allied hostile"};

static void setup(tw_ctx *tw) {
    tale = TW_PART(tw, "tale", Tale, TW_FIELD(Tale, story, 0));
    echo = TW_ACTION(tw, .name = "echo", .run = run_echo);
    step = TW_ABILITY(tw, .name = "step", .targets = "cell", .candidates = offer_steps,
                      .check = check_step, .use = use_step);
    leap = TW_ABILITY(tw, .name = "leap", .check = check_leap);
    TW_ABILITY(tw, .name = "pass", .check = check_pass);
    TW_TURN_ORDER(tw, .name = "told", .next = next);
    for (size_t i = 0; i < COUNT_OF(filters); i++)
        tw_make_filter(tw, filters[i]);
}

#define INI                                                                                        \
    "[patch kind hero]\nabilities = step, pass, leap\n[ability leap]\ncost = 3\n"                  \
    "[kind piece]\n[kind pawn]\nextends = piece\n[kind rook]\nextends = piece\nparts = tale\n"

static int open_match(void **state) {
    *state = rig_open(setup, INI);
    return 0;
}

static int32_t story(const Engine *engine) {
    return ((const Tale *)world_get(&engine->world, TW_GAME, tale.id))->story;
}

/* Returns how many moves it has compared. */
static int compare_below(Engine *engine, Moves *moves, int depth) {
    const size_t first = moves->count;
    int compared = 0;
    assert_int_equal(seat_legal(engine, moves), TW_OK);
    assert_true(moves->count > first);
    for (size_t i = first; i < moves->count; i++, compared++) {
        const Move move = moves->items[i];
        Transaction transaction = engine_begin(engine, NULL);
        const tw_status status = seat_play(engine, &move);
        const int32_t told = story(engine);
        const int64_t budget = engine->budget;
        engine_rollback(engine, &transaction);
        transaction = engine_begin(engine, NULL);
        checks = 0;
        assert_int_equal(seat_play_listed(engine, &move), status);
        assert_int_equal(checks, 0);
        assert_int_equal(story(engine), told);
        assert_int_equal(engine->budget, budget);
        if (status == TW_OK && depth)
            compared += compare_below(engine, moves, depth - 1);
        engine_rollback(engine, &transaction);
    }
    moves->count = first;
    return compared;
}

/* Three steps down, only `pass` is left; the moves of earlier positions must not hide that. */
static void a_listed_move_does_what_a_checked_one_does(void **state) {
    Moves moves = {0};
    assert_true(compare_below(match_engine(*state), &moves, 3) > 150);
    VEC_FREE(moves);
}

static void a_pass_is_listed_only_where_no_step_is(void **state) {
    Engine *engine = match_engine(*state);
    Moves moves = {0};
    checks = 0;
    assert_int_equal(seat_legal(engine, &moves), TW_OK);
    assert_int_equal(moves.count, 5);
    assert_int_equal(checks, 8);
    rig_do(*state, "set hero.object.at = 1,4");
    assert_int_equal(seat_legal(engine, &moves), TW_OK);
    assert_int_equal(moves.count, 6);
    assert_string_equal(moves.items[5].use.ability->decl.name, "pass");
    VEC_FREE(moves);
}

static void compare_filter(World *world, const Filter *filter, tw_object origin) {
    Objects found = {0};
    tw_object first[64] = {0};
    uint64_t cells = 0;
    size_t next = 0;
    filter_find(world, filter, origin, &found);
    EACH_SLOT (slot, &world->alive) {
        const tw_object object = handle_at(world, slot);
        const bool taken = !filter_failed_term(world, filter, object, origin);
        const tw_cell at = tw_to_cell(world->objects.items[slot].at);
        assert_int_equal(filter_matches(world, filter, object, origin), taken);
        assert_int_equal(next < found.count && found.items[next] == object, taken);
        next += taken;
        if (taken && !at.level && !first[at.y * 8 + at.x]) {
            first[at.y * 8 + at.x] = object;
            cells |= (uint64_t)1 << (at.y * 8 + at.x);
        }
    }
    for (int32_t i = 0; i < 64; i++)
        assert_int_equal(filter_first_at(world, filter, origin, (tw_cell){i % 8, i / 8, 0}),
                         first[i]);
    assert_int_equal(filter_block(world, filter, origin, &(tw_cell){0}), cells);
    VEC_FREE(found);
}

static void compare_filters(Match *match) {
    World *world = &match_engine(match)->world;
    for (size_t i = 0; i < COUNT_OF(filters); i++)
        for (uint32_t slot = 0; slot < 8; slot++)
            compare_filter(world, catalog_find(world->catalog, SPACE_FILTER, filters[i]),
                           slot ? handle_at(world, slot) : 0);
}

static void a_filters_quick_form_agrees_with_its_terms(void **state) {
    static const char *const sides[] = {"none", "red", "blue", "green"};
    uint64_t random = 1;
    for (int i = 0; i < 90; i++) {
        char line[80];
        snprintf(line, sizeof line, "spawn %s %u,%u as p%d", i % 3 ? "pawn" : "rook",
                 rig_random(&random, 8), rig_random(&random, 4), i);
        rig_do(*state, line);
        snprintf(line, sizeof line, "set p%d.object.side = %s", i, sides[i % 4]);
        rig_do(*state, line);
    }
    compare_filters(*state);
    rig_do(*state, "undo 20");
    compare_filters(*state);
    rig_swap(
        *state, setup,
        INI "[side red]\nallied = blue\n[side blue]\nneutral = green\n[side green]\n[side good]\n");
    compare_filters(*state);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_listed_move_does_what_a_checked_one_does),
        TEST(a_pass_is_listed_only_where_no_step_is),
        TEST(a_filters_quick_form_agrees_with_its_terms),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
