/* The queue: order, cancelling, refusal, the budget, choices and step mode. */
#include "support/rig.h"

typedef struct {
    int32_t digit;
} Digit;

typedef struct {
    int64_t numbers[6];
    tw_name word;
} Long;

typedef struct {
    int64_t digits;
} Trace;

static tw_part trace;
static tw_action mark, nest, balk, spin, wide, answer, stop;
static tw_trigger halt;

static const tw_trigger never;

static tw_status write_digit(tw_ctx *tw, int64_t digit) {
    Trace *own = tw_add(tw, TW_GAME, trace);
    own->digits = own->digits * 10 + digit;
    return TW_OK;
}

static tw_status run_mark(tw_ctx *tw, const tw_act *act) {
    return write_digit(tw, ((const Digit *)act->args)->digit);
}

static tw_status put(tw_ctx *tw, tw_when when, tw_object owner, int digit, tw_trigger unless) {
    return tw_queue(tw, when, mark, owner, &(Digit){digit}, unless);
}

static tw_status run_nest(tw_ctx *tw, const tw_act *act) {
    put(tw, TW_APPEND, act->owner, 8, never);
    put(tw, TW_YIELD, act->owner, 4, never);
    put(tw, TW_YIELD, act->owner, 5, never);
    return put(tw, TW_URGENT, act->owner, 3, never);
}

static tw_status run_balk(tw_ctx *tw, const tw_act *act) {
    write_digit(tw, 9);
    run_nest(tw, act);
    return tw_refuse(tw, "no");
}

static tw_status run_spin(tw_ctx *tw, const tw_act *act) {
    write_digit(tw, 0);
    return tw_yield(tw, spin, act->owner, NULL);
}

static tw_status run_wide(tw_ctx *tw, const tw_act *act) {
    const Long *args = act->args;
    return write_digit(tw, args->numbers[5] + (args->word == tw_intern(tw, "fire")));
}

static tw_status run_answer(tw_ctx *tw, const tw_act *act) {
    return write_digit(tw, act->answer == tw_intern(tw, "yes") ? 1 : 2);
}

static tw_status run_stop(tw_ctx *tw, const tw_act *act) {
    tw_raise(tw, act->owner, halt);
    put(tw, TW_YIELD, act->owner, 9, halt);
    tw_lower(tw, act->owner, halt);
    return put(tw, TW_APPEND, act->owner, 3, halt);
}

static tw_status use_order(tw_ctx *tw, const tw_use *use) {
    put(tw, TW_APPEND, use->actor, 7, never);
    put(tw, TW_YIELD, use->actor, 2, never);
    tw_yield(tw, nest, use->actor, NULL);
    tw_yield(tw, balk, use->actor, NULL);
    put(tw, TW_YIELD, use->actor, 6, never);
    return put(tw, TW_URGENT, use->actor, 1, never);
}

static tw_status use_cancel(tw_ctx *tw, const tw_use *use) {
    tw_object other = tw_spawn(tw, 0, TW_NOWHERE);
    tw_object doomed = tw_spawn(tw, 0, TW_NOWHERE);
    put(tw, TW_APPEND, use->actor, 9, halt);
    put(tw, TW_APPEND, other, 1, halt);
    put(tw, TW_APPEND, doomed, 9, never);
    put(tw, TW_APPEND, use->actor, 2, never);
    tw_delete(tw, doomed);
    tw_delete(tw, doomed);
    return tw_yield(tw, stop, use->actor, NULL);
}

static tw_status use_spin(tw_ctx *tw, const tw_use *use) {
    return tw_yield(tw, spin, use->actor, NULL);
}

static tw_status use_ask(tw_ctx *tw, const tw_use *use) {
    put(tw, TW_YIELD, use->actor, 5, never);
    TW_ASK_SEAT(tw, .seat = tw_seat(tw, 1), .prompt = "Well?", .options = "yes, no", .then = answer,
                .owner = use->actor);
    TW_ASK_SEAT(tw, .seat = tw_seat(tw, 0), .options = "yes", .then = answer, .owner = use->actor);
    return tw_append(tw, wide, use->actor, &(Long){{[5] = 6}, tw_intern(tw, "fire")});
}

static tw_status use_ask_to_spin(tw_ctx *tw, const tw_use *use) {
    return TW_ASK_SEAT(tw, .seat = tw_seat(tw, 0), .options = "yes", .then = spin,
                       .owner = use->actor);
}

static void setup(tw_ctx *tw) {
    trace = TW_PART(tw, "trace", Trace, TW_FIELD(Trace, digits, 0));
    halt = (tw_trigger){tw_need(tw, TW_SPACE_PART, "halt")};
    tw_declare_trigger(tw, "halt");
    mark = TW_ACTION(tw, .name = "mark", .run = run_mark,
                     .args = TW_SCHEMA(Digit, TW_FIELD(Digit, digit, 0)));
    nest = TW_ACTION(tw, .name = "nest", .run = run_nest);
    balk = TW_ACTION(tw, .name = "balk", .run = run_balk);
    spin = TW_ACTION(tw, .name = "spin", .run = run_spin);
    stop = TW_ACTION(tw, .name = "stop", .run = run_stop);
    answer = TW_ACTION(tw, .name = "answer", .run = run_answer);
    wide = TW_ACTION(tw, .name = "wide", .run = run_wide,
                     .args = TW_SCHEMA(Long, TW_FIELD_AS(Long, numbers, "int64"),
                                       TW_FIELD_AS(Long, word, "name")));
    TW_ABILITY(tw, .name = "order", .use = use_order);
    TW_ABILITY(tw, .name = "cancel", .use = use_cancel);
    TW_ABILITY(tw, .name = "loop", .use = use_spin);
    TW_ABILITY(tw, .name = "dare", .use = use_ask_to_spin);
    TW_ABILITY(tw, .name = "ask", .use = use_ask);
}

static int open_match(void **state) {
    *state =
        rig_open(setup, "[game]\nseats = player, rival\nbudget = 5000\n[kind game]\nparts = trace\n"
                        "[patch kind hero]\nabilities = order, cancel, loop, ask, dare\n");
    return 0;
}

static void urgent_then_yielded_then_appended_and_a_refusal_leaves_nothing(void **state) {
    rig_do(*state, "use order");
    assert_string_equal(rig_do(*state, "get game.trace.digits"), "12345678");
}

static void triggers_and_deleted_owners_drop_only_their_own(void **state) {
    rig_do(*state, "use cancel");
    assert_string_equal(rig_do(*state, "get game.trace.digits"), "123");
}

static void an_endless_expansion_is_stopped_rolled_back_and_reported(void **state) {
    uint64_t before = engine_hash(match_engine(*state));
    const char *error = rig_refusal(*state, "use loop");
    assert_says(error, "plugin 'test', action 'spin'");
    assert_says(error, "budget of 5000");
    assert_says(error, "spin for hero (and so on, 4998 more) <- use loop by hero");
    assert_int_equal(engine_hash(match_engine(*state)), before);
    assert_string_equal(rig_do(*state, "queue"), "");
    assert_says(rig_refusal(*state, "undo"), "nothing to undo");
}

static void a_choice_holds_the_queue_through_undo_and_redo(void **state) {
    Match *match = *state;
    uint64_t hashes[4] = {engine_hash(match_engine(match))};
    rig_do(match, "use ask");
    hashes[1] = engine_hash(match_engine(match));
    assert_string_equal(rig_do(match, "legal"), "choose yes\nchoose no");
    assert_says(rig_refusal(match, "use order"), "rival must choose one of: yes, no");
    assert_says(rig_refusal(match, "choose maybe"), "no option");
    assert_string_equal(rig_do(match, "preview choose yes"), "game.trace.digits: 5 -> 51");
    rig_do(match, "choose no");
    hashes[2] = engine_hash(match_engine(match));
    rig_do(match, "choose yes");
    hashes[3] = engine_hash(match_engine(match));
    assert_string_equal(rig_do(match, "get game.trace.digits"), "5217");
    for (int move = 1; move <= 6; move++) {
        rig_do(match, move <= 3 ? "undo" : "redo");
        assert_int_equal(engine_hash(match_engine(match)), hashes[abs(3 - move)]);
    }
    rig_do(match, "undo 2");
    rig_do(match, "choose yes");
    assert_string_equal(rig_do(match, "get game.trace.digits"), "51");
    assert_says(rig_refusal(match, "redo"), "nothing to redo");
}

static void a_chain_does_not_reach_back_across_a_choice(void **state) {
    rig_do(*state, "use ask");
    rig_do(*state, "choose no");
    assert_string_equal(rig_do(*state, "why game.trace.digits"),
                        "5 -> 52\nby answer for hero\nin the command: choose no");
    rig_do(*state, "undo 2");
    rig_do(*state, "use dare");
    assert_says(rig_refusal(*state, "choose yes"),
                "in the chain: spin for hero (and so on, 4999 more) <- spin for hero;");
    assert_string_equal(rig_do(*state, "legal"), "choose yes");
}

static tw_status use_aim(tw_ctx *tw, const tw_use *use) {
    return write_digit(tw, use->targets[0].cell.x);
}

static tw_status use_plan(tw_ctx *tw, const tw_use *use) {
    TW_ASK_SEAT(tw, .seat = tw_seat(tw, 0), .options = "yes", .then = answer, .owner = use->actor);
    return tw_queue_use(tw, TW_YIELD,
                        TW_REQUEST(.ability = tw_intern(tw, "aim"), .actor = use->actor,
                                   .targets = {{.cell = {6, 2, 0}}}),
                        never);
}

static void setup_more(tw_ctx *tw) {
    setup(tw);
    TW_ABILITY(tw, .name = "aim", .targets = "cell", .use = use_aim);
    TW_ABILITY(tw, .name = "plan", .use = use_plan);
}

static void a_waiting_use_keeps_its_targets_while_its_ability_is_gone(void **state) {
    const char *ini = "[patch kind hero]\nabilities = order\n";
    rig_swap(*state, setup_more, ini);
    rig_do(*state, "set hero.abilities.own = aim, plan");
    rig_do(*state, "use plan");
    uint64_t before = engine_hash(match_engine(*state));
    rig_swap(*state, setup, ini);
    rig_swap(*state, setup, ini);
    assert_int_equal(engine_hash(match_engine(*state)), before);
    rig_swap(*state, setup_more, ini);
    rig_do(*state, "choose yes");
    assert_string_equal(rig_do(*state, "get game.trace.digits"), "16");
}

static void step_mode_runs_one_action_at_a_time_to_the_same_end(void **state) {
    Match *match = *state;
    uint64_t before = engine_hash(match_engine(match));
    rig_do(match, "use order");
    uint64_t after = engine_hash(match_engine(match));
    rig_do(match, "undo");
    rig_do(match, "step on");
    rig_do(match, "use order");
    assert_string_equal(rig_do(match, "step"), "use order by hero");
    assert_says(rig_do(match, "queue"),
                "mark digit=1 for hero\nmark digit=2 for hero\nnest for hero");
    rig_do(match, "step");
    assert_string_equal(rig_do(match, "get game.trace.digits"), "1");
    assert_says(rig_refusal(match, "use order"), "in progress");
    rig_do(match, "undo");
    assert_int_equal(engine_hash(match_engine(match)), before);
    rig_do(match, "use order");
    rig_do(match, "step");
    rig_do(match, "step off");
    assert_int_equal(engine_hash(match_engine(match)), after);
}

static void push_or_pop_at_random(Queue *queue, uint64_t *random) {
    for (uint32_t count = rig_random(random, 40); count; count--) {
        uint32_t what = rig_random(random, 7);
        const Action action = {.op = ACT_REFRESH, .owner = rig_random(random, 1000)};
        if (what < 4)
            *(what < 2 ? queue_push_back(queue) : queue_push_front(queue)) = action;
        else if (queue_count(queue))
            queue_pop(queue);
    }
}

static void the_ring_rolls_back_commits_and_undoes_any_pushes_and_pops(void **state) {
    const Catalog *catalog = ((Match *)*state)->state->catalog;
    Queue queue = {0};
    uint64_t random = 3;
    for (int round = 0; round < 2000; round++) {
        uint64_t before = queue_hash(&queue, catalog);
        const QueueMark outer = queue_mark(&queue);
        push_or_pop_at_random(&queue, &random);
        uint64_t middle = queue_hash(&queue, catalog);
        const QueueMark inner = queue_mark(&queue);
        push_or_pop_at_random(&queue, &random);
        queue_rollback(&queue, &inner);
        assert_int_equal(queue_hash(&queue, catalog), middle);
        QueueDelta delta = {0};
        queue_commit(&queue, catalog, &outer, &delta);
        assert_int_equal(queue.hash, middle);
        assert_int_equal(queue_hash(&queue, catalog), middle);
        if (round % 8) {
            queue_apply(&queue, catalog, &delta, true);
            assert_int_equal(queue.hash, before);
            assert_int_equal(queue_hash(&queue, catalog), before);
        }
        queue_delta_free(&delta);
    }
    queue_free(&queue);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(urgent_then_yielded_then_appended_and_a_refusal_leaves_nothing),
        TEST(triggers_and_deleted_owners_drop_only_their_own),
        TEST(an_endless_expansion_is_stopped_rolled_back_and_reported),
        TEST(a_choice_holds_the_queue_through_undo_and_redo),
        TEST(a_chain_does_not_reach_back_across_a_choice),
        TEST(a_waiting_use_keeps_its_targets_while_its_ability_is_gone),
        TEST(step_mode_runs_one_action_at_a_time_to_the_same_end),
        TEST(the_ring_rolls_back_commits_and_undoes_any_pushes_and_pops),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
