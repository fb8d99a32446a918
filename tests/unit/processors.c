/* Processors: their order, their ways of being run, and what is wrong with them at load. */
#include "support/rig.h"
#include "world/journal.h"

typedef struct {
    int32_t n;
} Count;

static tw_part count;
static tw_phase phase;
static tw_processor add, grow;
static tw_filter reds;
static Text order;
static uint32_t longest_run;

static tw_status note(tw_ctx *tw, const tw_process *process) {
    (void)tw;
    text_add(&order, process->user);
    return TW_OK;
}

static tw_status add_step(tw_ctx *tw, const tw_process *process) {
    ((Count *)tw_edit(tw, process->object, count))->n += ((const Count *)process->params)->n;
    /* One that has lost the part by its turn must be passed over. */
    if (tw_read_name(tw, process->object, TW_CALLED) == tw_intern(tw, "thief"))
        tw_remove(tw, tw_named(tw, tw_intern(tw, "victim")), count);
    return TW_OK;
}

static tw_status double_all(tw_ctx *tw, const tw_process *run) {
    const Count *old = tw_bulk_get(tw, count);
    Count *all = tw_bulk_edit(tw, count);
    for (uint32_t i = 0; i < run->count; i++)
        all[i].n = 2 * old[i].n;
    longest_run = GREATER(longest_run, run->count);
    return TW_OK;
}

static tw_status start(tw_ctx *tw, const tw_heard *heard) {
    tw_value how = tw_get_arg(tw, "how");
    for (int i = 0; how == 5 && i < 700; i++)
        TW_SPAWN(tw, 0, TW_NOWHERE, {"count.n", i});
    return how == 0   ? TW_RUN(tw, .phase = phase)
           : how == 1 ? TW_RUN(tw, .phase = phase, .only = heard->object)
           : how == 2 ? TW_RUN(tw, .processor = add, .filter = reds, .params = TW_ARGS({"n", 50}))
           : how == 4 ? TW_RUN(tw, .processor = grow, .filter = reds)
                      : TW_RUN(tw, .processor = grow);
}

static void setup(tw_ctx *tw) {
    count = TW_PART(tw, "count", Count, TW_FIELD(Count, n, 0));
    phase = tw_declare_phase(tw, "main");
    reds = tw_make_filter(tw, "side=red");
    TW_EVENT(tw, .name = "go", .fields = "how");
    TW_LISTEN(tw, .event = "go", .hear = start);
    TW_PROCESSOR(tw, .name = "z", .phase = "main", .each = note, .user = "z");
    TW_PROCESSOR(tw, .name = "b", .phase = "main", .after = "z, absent?", .each = note,
                 .user = "b");
    TW_PROCESSOR(tw, .name = "m", .phase = "main", .after = "z", .before = "b", .each = note,
                 .user = "m");
    TW_PROCESSOR(tw, .name = "c", .phase = "main", .each = note, .user = "c");
    add = TW_PROCESSOR(tw, .name = "add", .phase = "main", .filter = "count", .each = add_step,
                       .params = TW_SCHEMA(Count, TW_FIELD(Count, n, 1)));
    grow = TW_PROCESSOR(tw, .name = "grow", .filter = "count", .bulk = double_all);
}

static int open_match(void **state) {
    *state = rig_open(
        setup, "[kind thing]\nparts = count\n[processor add]\nn = 3\n[level 2]\noff = m, add\n");
    rig_do(*state, "spawn thing 2,2 as first");
    rig_do(*state, "spawn thing 3,3 as second");
    text_cut(&order, 0);
    return 0;
}

static void a_phase_goes_by_before_and_after_then_by_name(void **state) {
    rig_do(*state, "send game go how=0");
    assert_string_equal(text_string(&order), "czmb");
    assert_string_equal(rig_do(*state, "get second.count.n"), "3");
}

static void a_level_switches_processors_off(void **state) {
    rig_do(*state, "set game.match.level = 2");
    rig_do(*state, "send game go how=0");
    assert_string_equal(text_string(&order), "czb");
    assert_string_equal(rig_do(*state, "get second.count.n"), "0");
}

static void a_run_may_take_one_object_or_a_filter_and_parameters(void **state) {
    rig_do(*state, "send first go how=1");
    rig_do(*state, "set second.object.side = red");
    rig_do(*state, "send game go how=2");
    assert_string_equal(text_string(&order), "");
    assert_string_equal(rig_do(*state, "get first.count.n"), "3");
    assert_string_equal(rig_do(*state, "get second.count.n"), "50");
}

static void each_match_is_checked_again_at_its_turn(void **state) {
    rig_do(*state, "set first.object.name = thief");
    rig_do(*state, "set second.object.name = victim");
    rig_do(*state, "send game go how=0");
    assert_string_equal(rig_do(*state, "find count"), "thief");
}

static void bulk_work_takes_runs_and_is_undone(void **state) {
    rig_do(*state, "send game go how=5");
    rig_do(*state, "delete object#300");
    uint64_t before = engine_hash(match_engine(*state));
    rig_do(*state, "send game go how=3");
    assert_int_equal(longest_run, PAGE_SLOTS);
    assert_string_equal(rig_do(*state, "get object#301.count.n"), "1188");
    assert_string_equal(rig_do(*state, "get object#703.count.n"), "2796");
    rig_do(*state, "undo");
    assert_int_equal(engine_hash(match_engine(*state)), before);
}

static void bulk_work_leaves_out_what_an_extra_filter_does(void **state) {
    rig_do(*state, "send game go how=5");
    rig_do(*state, "set object#64.object.side = red");
    rig_do(*state, "set object#66.object.side = red");
    rig_do(*state, "send game go how=4");
    assert_string_equal(rig_do(*state, "get object#64.count.n"), "240");
    assert_string_equal(rig_do(*state, "get object#65.count.n"), "122");
    assert_string_equal(rig_do(*state, "get object#66.count.n"), "248");
}

static void a_run_is_one_entry_of_the_journal_and_is_rolled_back(void **state) {
    Engine *engine = match_engine(*state);
    rig_do(*state, "send game go how=5");
    rig_do(*state, "delete object#64");
    rig_do(*state, "delete object#66");
    const uint64_t before = world_hash(&engine->world);
    const Transaction transaction = engine_begin(engine, NULL);
    engine_queue(engine, TW_APPEND, ACT_SWEEP, grow.id, TW_GAME);
    assert_int_equal(engine_run(engine), TW_OK);
    assert_int_equal(engine->world.journal.count, 5); /* three pages, and two gaps in the first */
    assert_int_not_equal(world_hash(&engine->world), before);
    engine_rollback(engine, &transaction);
    assert_int_equal(world_hash(&engine->world), before);
}

static void misspell(tw_ctx *tw) {
    setup(tw);
    TW_PROCESSOR(tw, .name = "x", .phase = "mian", .filter = "cuont", .each = note);
    TW_PROCESSOR(tw, .name = "y", .phase = "main", .after = "ad", .each = note);
    TW_LISTEN(tw, .event = "og", .hear = start);
}

static void make_cycle(tw_ctx *tw) {
    setup(tw);
    TW_PROCESSOR(tw, .name = "x", .phase = "main", .after = "b", .before = "z", .each = note);
}

static void misspellings_and_impossible_orders_are_load_errors(void **state) {
    (void)state;
    const char *errors = rig_load_errors(misspell, "");
    assert_says(errors, "test.so: no phase is called 'mian'; did you mean 'main'?");
    assert_says(errors,
                "test.so: in the filter 'cuont': no part is called 'cuont'; did you mean 'count'?");
    assert_says(errors, "test.so: no processor is called 'ad'; did you mean 'add'?");
    assert_says(errors, "test.so: no event is called 'og'; did you mean 'go'?");
    assert_says(rig_load_errors(make_cycle, ""),
                "the phase 'main' has no possible order: 'b' (plugin 'test') after 'z' (plugin "
                "'test') after 'x' (plugin 'test') after 'b'");
    assert_says(rig_load_errors(setup, "[processor z]\n\nafter += b\n"),
                "test.ini:3: the phase 'main' has no possible order");
    assert_says(rig_load_errors(setup, "[level 3]\noff = grwo\n"),
                "test.ini:2: no processor is called 'grwo'");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_phase_goes_by_before_and_after_then_by_name),
        TEST(a_level_switches_processors_off),
        TEST(a_run_may_take_one_object_or_a_filter_and_parameters),
        TEST(each_match_is_checked_again_at_its_turn),
        TEST(bulk_work_takes_runs_and_is_undone),
        TEST(bulk_work_leaves_out_what_an_extra_filter_does),
        TEST(a_run_is_one_entry_of_the_journal_and_is_rolled_back),
        cmocka_unit_test(misspellings_and_impossible_orders_are_load_errors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
