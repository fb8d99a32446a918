/* Targets that are names or numbers, finding the actor of a use with no `by`, and notation. */
#include "bots/perft.h"
#include "support/rig.h"

#include <turnwise/plugin.h>

typedef struct {
    int32_t chips;
    tw_name suit;
} Purse;

static tw_part purse;
static tw_name bet, name_suit;
static const char *odd_notation; /* for `name_suit` to give, if not null */

static tw_status check_bet(tw_ctx *tw, const tw_use *use) {
    const Purse *own = tw_get(tw, use->actor, purse);
    return tw_from_target(use->targets[0]) <= own->chips ? TW_OK : tw_refuse(tw, "too few chips");
}

static tw_status use_bet(tw_ctx *tw, const tw_use *use) {
    ((Purse *)tw_edit(tw, use->actor, purse))->chips -= (int32_t)tw_from_target(use->targets[0]);
    return TW_OK;
}

static tw_status use_suit(tw_ctx *tw, const tw_use *use) {
    ((Purse *)tw_edit(tw, use->actor, purse))->suit = (tw_name)tw_from_target(use->targets[0]);
    return TW_OK;
}

static const char *write_suit(tw_ctx *tw, const tw_use *use) {
    const char *suit = tw_text(tw, (tw_name)tw_from_target(use->targets[0]));
    return odd_notation ? odd_notation : *suit == 'h' ? "H" : *suit == 's' ? "1 nt" : "h";
}

/* Of these, only the bet of 2 is good. */
static tw_status queue_bets(tw_ctx *tw, const tw_use *use) {
    const tw_value amounts[] = {2, 0, 6, ((tw_value)1 << 32) + 1};
    for (size_t i = 0; i < COUNT_OF(amounts); i++)
        tw_queue_use(
            tw, TW_APPEND,
            TW_REQUEST(.ability = bet, .actor = use->actor, .targets = {tw_to_target(amounts[i])}),
            (tw_trigger){0});
    return tw_queue_use(
        tw, TW_APPEND,
        TW_REQUEST(.ability = name_suit, .actor = use->actor, .targets = {tw_to_target(-7)}),
        (tw_trigger){0});
}

typedef struct {
    int32_t least, most;
} Stakes;

static void setup(tw_ctx *tw) {
    purse =
        TW_PART(tw, "purse", Purse, TW_FIELD(Purse, chips, 3), TW_FIELD_AS(Purse, suit, "name"));
    bet = TW_ABILITY(
        tw, .name = "bet", .targets = "number $least..$most", .check = check_bet, .use = use_bet,
        .params = TW_SCHEMA(Stakes, TW_FIELD(Stakes, least, 1), TW_FIELD(Stakes, most, 5)));
    name_suit = TW_ABILITY(tw, .name = "name_suit", .targets = "one of hearts spades clubs",
                           .use = use_suit, .notation = write_suit);
    TW_ABILITY(tw, .name = "queue_bets", .use = queue_bets);
}

#define INI                                                                                        \
    "[patch kind hero]\nparts += purse\nabilities = bet, name_suit\n"                              \
    "[kind friend]\nparts = purse\nabilities = bet\nseat = player\npurse.chips = 5\n"

static int open_match(void **state) {
    odd_notation = NULL;
    *state = rig_open(setup, INI);
    return 0;
}

static void values_are_listed_previewed_and_used(void **state) {
    assert_string_equal(rig_do(*state, "legal"),
                        "use bet 1\nuse bet 2\nuse bet 3\nuse name_suit hearts\n"
                        "use name_suit spades\nuse name_suit clubs");
    assert_says(rig_do(*state, "preview use bet 2"), "3 -> 1");
    rig_do(*state, "use bet 2");
    rig_do(*state, "use name_suit Spades");
    assert_string_equal(rig_do(*state, "get hero.purse.chips"), "1");
    assert_string_equal(rig_do(*state, "get hero.purse.suit"), "spades");
}

static void a_wrong_value_is_refused_with_the_right_ones(void **state) {
    assert_says(rig_refusal(*state, "use bet 4"), "too few chips");
    assert_says(rig_refusal(*state, "use bet 6"), "give a number from 1 to 5");
    assert_says(rig_refusal(*state, "use bet 4294967297"), "give a number from 1 to 5");
    assert_says(rig_refusal(*state, "use bet left"), "give a number from 1 to 5");
    assert_says(rig_refusal(*state, "use bet"), "write: use bet NUMBER");
    assert_says(rig_refusal(*state, "use name_suit hero"), "give one of hearts, spades, clubs");
}

static void a_queued_value_is_checked_when_it_runs(void **state) {
    rig_do(*state, "set hero.abilities.own += queue_bets");
    rig_do(*state, "set hero.purse.chips = 20");
    rig_do(*state, "use queue_bets");
    assert_string_equal(rig_do(*state, "get hero.purse.chips"), "18");
    assert_string_equal(rig_do(*state, "get hero.purse.suit"), "none");
}

static void a_bad_declaration_is_an_error(void **state) {
    (void)state;
    static const char *const cases[][2] = {{"number 5..1", "the smaller first"},
                                           {"number 1..x", "number LEAST..MOST"},
                                           {"number 0..3000000000", "32 bits"},
                                           {"number 0..10000", "limit of 10000 numbers"},
                                           {"one of", "one of NAME NAME"},
                                           {"one of a a", "each name once"},
                                           {"one of a by", "'by'"},
                                           {"one of a 2", "one of NAME NAME"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char ini[80];
        snprintf(ini, sizeof ini, "[ability bet]\ntargets = %s\n", cases[i][0]);
        assert_says(rig_load_errors(setup, ini), cases[i][1]);
    }
}

static void the_only_actor_that_can_needs_no_by(void **state) {
    rig_do(*state, "spawn friend 2,2 as ann");
    rig_do(*state, "use bet 1");
    assert_string_equal(rig_do(*state, "get hero.purse.chips"), "2");
    rig_do(*state, "spawn friend 3,3 as bob");
    assert_says(rig_refusal(*state, "use bet 4"), "as with 'by ann' or 'by bob'");
    rig_do(*state, "use bet 4 by ann");
    rig_do(*state, "use bet 4");
    assert_string_equal(rig_do(*state, "get bob.purse.chips"), "1");
    assert_says(rig_refusal(*state, "use bet 4"), "too few chips");
}

static void a_move_is_read_as_it_is_written(void **state) {
    assert_string_equal(rig_do(*state, "legal notation"), "bet 1\nbet 2\nbet 3\nH\n1 nt\nh");
    static const char *const cases[][2] = {
        {"play H", "hearts"}, {"play h", "clubs"}, {"play  1   NT # a comment", "spades"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        rig_do(*state, cases[i][0]);
        assert_string_equal(rig_do(*state, "get hero.purse.suit"), cases[i][1]);
    }
    assert_says(rig_do(*state, "preview play bet 3"), "3 -> 0");
    assert_says(rig_do(*state, "preview bet 3"), "3 -> 0");
    assert_says(rig_refusal(*state, "play AS"), "for the command, write: as SEAT COMMAND");
    assert_says(rig_refusal(*state, "play bet 4"), "'bet 4' is no legal move");
    assert_says(rig_refusal(*state, "play unod"), "did you mean 'undo'?");
    assert_says(rig_refusal(*state, "play"), "write: play TEXT");
}

static void a_typed_line_with_no_command_is_a_move(void **state) {
    Arena arena = {0};
    assert_string_equal(command_from_typed(*state, &arena, " 1 nt"), "play 1 nt");
    static const char *const moves[] = {"AS", "As", "as", "as kd", "MAP"};
    for (size_t i = 0; i < COUNT_OF(moves); i++)
        assert_string_equal(command_from_typed(*state, &arena, moves[i]),
                            arena_format(&arena, "play %s", moves[i]));
    static const char *const others[] = {
        "as player H", "as nobody play H", "map", "Undo 2", "view zoom in", "quit", "# H", ""};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        assert_ptr_equal(command_from_typed(*state, &arena, others[i]), others[i]);
    arena_free(&arena);
}

static void a_faulty_notation_is_named(void **state) {
    odd_notation = "x";
    assert_says(rig_refusal(*state, "play x"), "could be any of 3 moves");
    odd_notation = "two\nlines";
    assert_says(rig_refusal(*state, "legal notation"), "notation of 'name_suit'");
    rig_do(*state, "use name_suit clubs");
}

static void note_branch(const char *move, uint64_t count, void *text) {
    text_format(text, "%s:%d,", move, (int)count);
}

static void perft_counts_by_first_move(void **state) {
    Text text = {0};
    uint64_t total;
    assert_true(perft(*state, 2, note_branch, &text, &total, NULL));
    assert_string_equal(text_string(&text), "use bet 1:5,use bet 2:4,use bet 3:3,H:6,1 nt:6,h:6,");
    VEC_FREE(text);
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(values_are_listed_previewed_and_used),
                                       TEST(a_wrong_value_is_refused_with_the_right_ones),
                                       TEST(a_queued_value_is_checked_when_it_runs),
                                       TEST(a_bad_declaration_is_an_error),
                                       TEST(the_only_actor_that_can_needs_no_by),
                                       TEST(a_move_is_read_as_it_is_written),
                                       TEST(a_typed_line_with_no_command_is_a_move),
                                       TEST(a_faulty_notation_is_named),
                                       TEST(perft_counts_by_first_move)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
