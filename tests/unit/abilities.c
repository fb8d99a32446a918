/* Abilities: targets, items, derivation, wrapping, refreshing, trying, and misuse of the ABI. */
#include "support/rig.h"

typedef struct {
    int32_t n;
} Count;

typedef struct {
    int32_t power, range;
} Params;

static tw_part count;
static tw_name hit;
static tw_action echo;
static tw_dice dice;
static tw_field own_abilities;
static int checks;

static int32_t *counter(tw_ctx *tw, tw_object object) {
    return &((Count *)tw_add(tw, object, count))->n;
}

static tw_status check_hit(tw_ctx *tw, const tw_use *use) {
    checks++;
    const Count *own = tw_get(tw, use->targets[0].object, count);
    return own->n < 100 ? TW_OK : tw_refuse(tw, "it has %d", own->n);
}

static tw_status use_hit(tw_ctx *tw, const tw_use *use) {
    *counter(tw, use->targets[0].object) += ((const Params *)use->params)->power;
    if (use->item)
        tw_delete(tw, use->item);
    return tw_yield(tw, echo, use->targets[0].object, NULL);
}

static tw_status run_echo(tw_ctx *tw, const tw_act *act) {
    tw_cause cause = tw_get_cause(tw);
    *counter(tw, act->owner) +=
        cause.actor == tw_named(tw, tw_intern(tw, "hero")) && cause.ability ? 10 : 1000;
    return TW_OK;
}

static tw_status twice(tw_ctx *tw, const tw_use *use) {
    tw_inner(tw);
    *counter(tw, use->targets[0].object) *= 2;
    return TW_OK;
}

static tw_status plus_power(tw_ctx *tw, const tw_use *use) {
    tw_inner(tw);
    *counter(tw, use->targets[0].object) += (int32_t)tw_get_arg(tw, "power");
    return TW_OK;
}

static tw_status use_carry(tw_ctx *tw, const tw_use *use) {
    return tw_move(tw, use->targets[0].object, use->targets[1].cell);
}

static tw_status use_balk(tw_ctx *tw, const tw_use *use) {
    *counter(tw, use->actor) = 5;
    tw_spawn(tw, 0, TW_NOWHERE);
    return tw_refuse(tw, "on second thoughts");
}

static tw_status shrug(tw_ctx *tw, const tw_use *use) {
    (void)use;
    return tw_inner(tw) == TW_REFUSED ? TW_OK : TW_FAILED;
}

static tw_status refresh(tw_ctx *tw, const tw_use *use) {
    *counter(tw, use->actor) = 77;
    return TW_OK;
}

static tw_status look(tw_ctx *tw, const tw_use *use) {
    *(int32_t *)use->user = ((const Count *)tw_get(tw, use->targets[0].object, count))->n;
    return TW_OK;
}

/* Holds a pointer across a try, and across enough spawning to make the page dense. */
static tw_status use_guess(tw_ctx *tw, const tw_use *use) {
    int32_t *own = counter(tw, use->actor);
    int32_t seen = 0;
    tw_status status =
        tw_try(tw, TW_REQUEST(.ability = hit, .actor = use->actor, .targets = {use->targets[0]}),
               look, &seen);
    for (int i = 0; i < 600; i++)
        counter(tw, tw_spawn(tw, 0, TW_NOWHERE));
    *own = seen;
    return status;
}

static tw_status use_later(tw_ctx *tw, const tw_use *use) {
    const tw_request *request =
        TW_REQUEST(.ability = hit, .actor = use->actor, .targets = {use->targets[0]});
    for (int i = 0; i < 30; i++)
        tw_queue_use(tw, TW_APPEND, request, (tw_trigger){0});
    return TW_OK;
}

static tw_status use_roll(tw_ctx *tw, const tw_use *use) {
    int seen[6] = {0};
    for (int i = 0; i < 6000; i++)
        seen[tw_roll(tw, dice, 1, 6) - 1]++;
    for (int face = 0; face < 6; face++)
        assert_in_range(seen[face], 880, 1120);
    *counter(tw, use->actor) = tw_roll(tw, dice, INT32_MIN, INT32_MAX);
    return TW_OK;
}

static tw_status check_writes(tw_ctx *tw, const tw_use *use) {
    *counter(tw, use->actor) = 1;
    return TW_OK;
}

static tw_status use_badly(tw_ctx *tw, const tw_use *use) {
    int32_t how = *counter(tw, use->actor);
    *counter(tw, use->actor) = -1;
    if (how == 1)
        tw_get(tw, use->actor, (tw_part){0});
    if (how == 2)
        TW_LABEL(tw, "late");
    if (how == 3)
        tw_spawn(tw, tw_intern(tw, "dumy"), TW_NOWHERE);
    if (how == 4)
        tw_can(tw, &(tw_request){.ability = hit});
    if (how == 5)
        tw_inner(tw);
    if (how == 6)
        tw_use_now(tw, TW_REQUEST(.ability = use->ability,
                                  .actor = (*counter(tw, use->actor) = 6, use->actor)));
    return how == 7 ? 42 : TW_OK;
}

static tw_status offer_near(tw_ctx *tw, const tw_use *use) {
    (void)use;
    tw_candidate(tw, (tw_target){.object = tw_named(tw, tw_intern(tw, "near"))});
    return TW_OK;
}

static tw_status forbid(tw_ctx *tw, const tw_use *use) {
    (void)use;
    return tw_refuse(tw, "forbidden");
}

static tw_status check_like_gone(tw_ctx *tw, const tw_use *use) {
    return tw_can(tw, TW_REQUEST(.ability = tw_intern(tw, "gone"), .actor = use->actor));
}

static tw_status list_gone(tw_ctx *tw, const tw_use *use) {
    const tw_list known = tw_to_list(tw_read(tw, use->actor, own_abilities));
    return tw_write(tw, use->actor, own_abilities,
                    tw_from_list(tw_push(tw, known, tw_intern(tw, "gone"))));
}

static void setup(tw_ctx *tw) {
    count = TW_PART(tw, "count", Count, TW_FIELD(Count, n, 0));
    dice = tw_make_dice(tw, "test");
    echo = TW_ACTION(tw, .name = "echo", .run = run_echo);
    hit = TW_ABILITY(tw, .name = "hit", .targets = "count hostile within=$range",
                     .check = check_hit, .use = use_hit, .refresh = refresh,
                     .params =
                         TW_SCHEMA(Params, TW_FIELD(Params, power, 1), TW_FIELD(Params, range, 1)));
    TW_ABILITY(tw, .name = "carry", .targets = "count within=1, cell within=1 without count",
               .use = use_carry);
    TW_ABILITY(tw, .name = "balk", .use = use_balk);
    TW_ABILITY(tw, .name = "guess", .targets = "count", .use = use_guess);
    TW_ABILITY(tw, .name = "later", .targets = "count", .use = use_later);
    TW_ABILITY(tw, .name = "roll", .use = use_roll);
    TW_ABILITY(tw, .name = "sneak", .check = check_writes);
    TW_ABILITY(tw, .name = "bungle", .use = use_badly);
    TW_ABILITY(tw, .name = "shrug", .use = use_balk);
    own_abilities = tw_need_field(tw, "abilities.own");
    TW_ABILITY(tw, .name = "like_gone", .check = check_like_gone);
    TW_ABILITY(tw, .name = "list_gone", .use = list_gone);
    TW_ABILITY(tw, .name = "tap", .flags = TW_EXACT, .targets = "count", .candidates = offer_near,
               .check = check_hit);
    TW_WRAP(tw, .ability = "rap", .actor = "count", .check = forbid);
    TW_WRAP(tw, .ability = "shrug", .use = shrug);
    TW_WRAP(tw, .ability = "smite", .use = twice);
    TW_WRAP(tw, .ability = "smite", .use = plus_power);
}

static int open_match(void **state) {
    *state =
        rig_open(setup, "[ability smite]\nextends = hit\npower = 3\nrange = 4\n[ability "
                        "doom]\nextends = smite\npower = 5\n[ability rap]\nextends = tap\n"
                        "[kind dummy]\nparts = count\nside = evil\n[kind wand]\ngrants = doom\n"
                        "[patch kind hero]\nabilities = hit\n");
    rig_do(*state, "spawn dummy 2,1 as near");
    rig_do(*state, "spawn dummy 4,1 as far");
    return 0;
}

static void targets_are_checked_and_named_in_any_way(void **state) {
    assert_string_equal(rig_refusal(*state, "use hit far"), "far is out of range");
    assert_string_equal(rig_refusal(*state, "use hit hero"), "hero has no count");
    assert_string_equal(rig_refusal(*state, "use hit down"), "there is nothing at down");
    assert_says(rig_refusal(*state, "use hit"), "write: use hit OBJECT");
    assert_says(rig_refusal(*state, "use hit far by near"), "near is not under the seat to move");
    assert_says(rig_refusal(*state, "use carry near 1,2"), "hero has no ability 'carry'");
    const char *const ways[] = {"use hit near", "use hit right", "use hit 2,1",
                                "use hit dummy@2,1 by hero", "use hit dummy#2"};
    checks = 0;
    for (size_t i = 0; i < COUNT_OF(ways); i++)
        rig_do(*state, ways[i]);
    assert_int_equal(checks, COUNT_OF(ways)); /* nothing was enumerated to validate them */
    assert_string_equal(rig_do(*state, "get near.count.n"), "55");
    rig_do(*state, "set near.count.n = 100");
    assert_string_equal(rig_refusal(*state, "use hit near"), "it has 100");
    assert_string_equal(rig_do(*state, "legal"), "");
}

static void several_targets_are_enumerated_together(void **state) {
    rig_do(*state, "set hero.abilities.own = carry");
    assert_string_equal(
        rig_do(*state, "legal"),
        "use carry near 1,0\nuse carry near 0,1\nuse carry near 1,1\nuse carry near 1,2");
    assert_says(rig_refusal(*state, "use carry near 2,1"), "2,1 already has count");
    assert_string_equal(rig_do(*state, "preview use carry near down"),
                        "near.object.at: 2,1 -> 1,2");
    assert_string_equal(rig_do(*state, "get near.object.at"), "2,1");
}

static void an_item_grants_a_derived_ability_with_its_wrappers(void **state) {
    rig_do(*state, "spawn wand hero as ash");
    rig_do(*state, "spawn wand hero as oak");
    assert_string_equal(
        rig_do(*state, "legal"),
        "use hit near\nuse doom near\nuse doom far\nuse doom near with oak\nuse doom far with oak");
    rig_do(*state, "use doom far with oak");
    assert_string_equal(rig_do(*state, "get far.count.n"),
                        "25"); /* 5, doubled, plus 5, plus the echo */
    assert_string_equal(rig_do(*state, "find inside=hero"), "ash");
    rig_do(*state, "set ash.object.at = 5,5");
    assert_says(rig_refusal(*state, "use doom far"), "no ability 'doom'");
}

static void a_use_that_refuses_leaves_no_trace(void **state) {
    rig_do(*state, "set hero.abilities.own = balk");
    uint64_t before = engine_hash(match_engine(*state));
    assert_string_equal(rig_refusal(*state, "use balk"), "on second thoughts");
    assert_int_equal(engine_hash(match_engine(*state)), before);
    rig_do(*state, "set hero.abilities.own = shrug");
    rig_do(*state, "use shrug");
    assert_string_equal(rig_do(*state, "count"), "4");
}

static void a_try_sees_the_outcome_and_takes_it_back(void **state) {
    rig_do(*state, "set hero.abilities.own += guess");
    assert_string_equal(rig_refusal(*state, "use guess far"), "far is out of range");
    rig_do(*state, "use guess near");
    assert_string_equal(rig_do(*state, "get hero.count.n"), "11");
    assert_string_equal(rig_do(*state, "get near.count.n"), "0");
}

static void a_queued_use_is_checked_when_it_runs(void **state) {
    rig_do(*state, "set hero.abilities.own += later");
    rig_do(*state, "use later near");
    assert_string_equal(rig_do(*state, "get near.count.n"), "110");
    rig_do(*state, "refresh hit side=good");
    assert_string_equal(rig_do(*state, "get hero.count.n"), "77");
}

static void dice_are_even_and_repeat_after_undo_but_not_for_another_seed(void **state) {
    char first[20];
    rig_do(*state, "set hero.abilities.own = roll");
    rig_do(*state, "use roll");
    snprintf(first, sizeof first, "%s", rig_do(*state, "get hero.count.n"));
    rig_do(*state, "undo");
    rig_do(*state, "use roll");
    assert_string_equal(rig_do(*state, "get hero.count.n"), first);
    rig_do(*state, "undo");
    rig_do(*state, "set game.match.seed = 1");
    rig_do(*state, "use roll");
    assert_string_not_equal(rig_do(*state, "get hero.count.n"), first);
}

static void misuse_fails_the_command_by_name(void **state) {
    static const char *const errors[] = {"tw_get was given a part that was never set",
                                         "TW_PART cannot be called here",
                                         "no kind is called 'dumy'; did you mean 'dummy'?",
                                         "has no `size`",
                                         "only be called from a wrapper",
                                         "over 64 deep",
                                         "returned the status 42"};
    rig_do(*state, "set hero.abilities.own = sneak");
    assert_says(rig_refusal(*state, "use sneak"),
                "plugin 'test', check of 'sneak': tw_add cannot be called here");
    assert_says(rig_refusal(*state, "legal"), "may only read");
    rig_do(*state, "set hero.abilities.own = bungle");
    rig_do(*state, "use bungle");
    for (size_t i = 0; i < COUNT_OF(errors); i++) {
        char line[40];
        snprintf(line, sizeof line, "set hero.count.n = %zu", i + 1);
        rig_do(*state, line);
        uint64_t before = engine_hash(match_engine(*state));
        assert_says(rig_refusal(*state, "use bungle"), errors[i]);
        assert_int_equal(engine_hash(match_engine(*state)), before);
    }
}

static size_t moves_for_a_search(Match *match) {
    Moves moves = {0};
    assert_int_equal(seat_legal(match_engine(match), &moves), TW_OK);
    free(moves.items);
    return moves.count;
}

static void exact_candidates_spare_a_search_its_checks_but_are_held_to_their_word(void **state) {
    rig_do(*state, "set hero.abilities.own = tap");
    checks = 0;
    assert_int_equal(moves_for_a_search(*state), 1);
    assert_int_equal(checks, 0);
    assert_string_equal(rig_do(*state, "legal"), "use tap near");
    rig_do(*state, "set near.count.n = 100");
    assert_string_equal(rig_refusal(*state, "use tap near"), "it has 100");
    assert_says(rig_refusal(*state, "legal"),
                "plugin 'test', candidates of 'tap': it offered 'use tap near', which its check "
                "refuses (it has 100)");
}

static void a_wrapper_has_its_say_on_exact_candidates_for_its_own_actors(void **state) {
    rig_do(*state, "set hero.abilities.own = rap");
    assert_int_equal(moves_for_a_search(*state), 1);
    rig_do(*state, "use rap near");
    rig_do(*state, "set hero.abilities.own += roll");
    rig_do(*state, "use roll"); /* which gives the hero a count */
    rig_do(*state, "set hero.abilities.own = rap");
    assert_int_equal(moves_for_a_search(*state), 0);
    assert_string_equal(rig_refusal(*state, "use rap near"), "forbidden");
}

static void an_unknown_ability_is_a_fault_unless_the_actor_lists_it(void **state) {
    rig_do(*state, "set hero.abilities.own = like_gone, list_gone");
    assert_says(rig_refusal(*state, "use like_gone"), "tw_can: no ability is called 'gone'");
    rig_do(*state, "use list_gone");
    assert_string_equal(rig_refusal(*state, "use like_gone"),
                        "no plugin has the ability 'gone' now");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(targets_are_checked_and_named_in_any_way),
        TEST(several_targets_are_enumerated_together),
        TEST(an_item_grants_a_derived_ability_with_its_wrappers),
        TEST(a_use_that_refuses_leaves_no_trace),
        TEST(a_try_sees_the_outcome_and_takes_it_back),
        TEST(a_queued_use_is_checked_when_it_runs),
        TEST(dice_are_even_and_repeat_after_undo_but_not_for_another_seed),
        TEST(misuse_fails_the_command_by_name),
        TEST(exact_candidates_spare_a_search_its_checks_but_are_held_to_their_word),
        TEST(a_wrapper_has_its_say_on_exact_candidates_for_its_own_actors),
        TEST(an_unknown_ability_is_a_fault_unless_the_actor_lists_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
