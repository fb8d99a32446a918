/* The commands that plugins add. */
#include "base/json.h"
#include "support/rig.h"

static tw_status reach(tw_ctx *tw, const tw_query *query) {
    tw_value cell;
    if (query->count != 1)
        return TW_REFUSED;
    if (tw_parse(tw, query->words[0], TW_CELL, &cell) != TW_OK)
        return TW_REFUSED;
    char text[16];
    snprintf(text, sizeof text, "%d",
             tw_distance(tw, tw_where(tw, query->actor), tw_to_cell(cell)));
    return tw_answer(tw, text, text);
}

static tw_status echo(tw_ctx *tw, const tw_query *query) {
    return tw_answer(tw, query->words[0], query->count > 1 ? query->words[1] : NULL);
}

static tw_status vandalise(tw_ctx *tw, const tw_query *query) {
    tw_delete(tw, query->actor);
    return TW_OK;
}

static void setup(tw_ctx *tw) {
    TW_COMMAND(tw, .name = "reach", .usage = "X,Y", .summary = "steps to a cell", .run = reach);
    TW_COMMAND(tw, .name = "echo", .run = echo);
    TW_COMMAND(tw, .name = "vandalise", .run = vandalise);
}

static void setup_twin(tw_ctx *tw) { TW_COMMAND(tw, .name = "undo", .run = echo); }

static void setup_idle(tw_ctx *tw) { TW_COMMAND(tw, .name = "idle"); }

static int open_match(void **state) {
    *state = rig_open(setup, "");
    return 0;
}

static void a_command_answers_or_refuses(void **state) {
    assert_string_equal(rig_do(*state, "Reach 4,1"), "3");
    rig_do(*state, "expect reach 4,2 > 3");
    assert_says(rig_refusal(*state, "reach there"), "'there'");
    assert_says(rig_refusal(*state, "reach"), "write: reach X,Y");
    assert_says(rig_refusal(*state, "raech 1,1"), "did you mean 'reach'?");
    assert_says(rig_refusal(*state, "preview reach 1,1"), "not a command that changes");
}

static void a_command_cannot_write(void **state) {
    assert_says(rig_refusal(*state, "vandalise"), "command 'vandalise': tw_delete cannot");
    assert_string_equal(rig_do(*state, "find kind=hero"), "hero");
}

static void commands_are_listed(void **state) {
    Arena arena = {0};
    const Words names = command_names(*state, &arena);
    assert_true(words_have(&names, "reach") && words_have(&names, "use"));
    assert_says(rig_do(*state, "help"), "steps to a cell");
    arena_free(&arena);
}

static void bad_declarations_are_refused(void **state) {
    Report report = {0};
    assert_says(rig_load_errors(setup_idle, ""), "has no `run`");
    rig_swap(*state, setup_twin, "");
    assert_false(command_check_names(match_engine(*state)->world.catalog, &report));
    assert_says(report_text(&report), "the host has a command 'undo'");
    report_free(&report);
}

static void only_json_gets_through(void **state) {
    static const char *const good[] = {"null", "-0.5e+3", " [ ] ", "\"\\u00e9\\n é\"",
                                       "{\"a\": [1, {\"b\": true}], \"c\": {}}"};
    static const char *const bad[] = {"",    "01",      "1.",       "[1,]",     "[1",  "{\"a\"}",
                                      "{",   "{1:2}",   "\"a",      "\"\\x\"",  "1 2", "\"\\",
                                      "nan", "[1,\n2]", "\"\xff\"", "\"\\u12\""};
    for (size_t i = 0; i < COUNT_OF(good); i++)
        assert_true(is_json_line(good[i]));
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_false(is_json_line(bad[i]));
    assert_says(rig_refusal(*state, "echo a [1,"), "give one JSON value");
    Reply reply = {0};
    command_run(*state, NULL, "echo \"two words\"", NULL, &reply);
    assert_string_equal(text_string(&reply.json), "\"two words\"");
    reply_free(&reply);
}

static void a_filter_leaves_no_name_behind(void **state) {
    const Names *names = &((Match *)*state)->pool->names;
    assert_string_equal(rig_do(*state, "count name=nobody"), "0");
    assert_says(rig_refusal(*state, "count nonsense"), "nonsense");
    assert_true(names_entry(names, names_find(names, "nobody"))->temporary);
    assert_true(names_entry(names, names_find(names, "nonsense"))->temporary);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_command_answers_or_refuses), TEST(a_command_cannot_write),
        TEST(commands_are_listed),          TEST(bad_declarations_are_refused),
        TEST(only_json_gets_through),       TEST(a_filter_leaves_no_name_behind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
