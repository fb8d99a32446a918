/* tw_cancel, and how far a cause that tw_set_cause gives reaches. */
#include "support/rig.h"

typedef struct {
    int32_t digit;
} Digit;

typedef struct {
    int64_t digits;
} Trace;

static tw_part trace;
static tw_action mark, befall, cancel, note_cause;
static tw_event poked;
static tw_status (*request)(tw_ctx *tw, tw_object hero);

static tw_status write_digit(tw_ctx *tw, int64_t digit) {
    Trace *own = tw_add(tw, TW_GAME, trace);
    own->digits = own->digits * 10 + digit;
    return TW_OK;
}

static tw_status run_mark(tw_ctx *tw, const tw_act *act) {
    return write_digit(tw, ((const Digit *)act->args)->digit);
}

static tw_status put(tw_ctx *tw, tw_when when, tw_object owner, int digit) {
    return tw_queue(tw, when, mark, owner, &(Digit){digit}, (tw_trigger){0});
}

static tw_status run_cancel(tw_ctx *tw, const tw_act *act) {
    if (act->answer != tw_intern(tw, "no"))
        tw_cancel(tw, act->owner);
    return TW_OK;
}

/* 1 for the hero, 2 for the game. */
static tw_status write_cause(tw_ctx *tw) {
    return write_digit(tw, tw_get_cause(tw).actor == TW_GAME ? 2 : 1);
}

static tw_status run_note_cause(tw_ctx *tw, const tw_act *act) {
    (void)act;
    return write_cause(tw);
}

static tw_status blame_the_game(tw_ctx *tw, const tw_heard *heard) {
    tw_set_cause(tw, TW_DESC(tw_cause, .actor = TW_GAME));
    write_cause(tw);
    return tw_yield(tw, note_cause, heard->object, NULL);
}

static tw_status act(tw_ctx *tw, const tw_use *use) { return request(tw, use->actor); }

static tw_status balk(tw_ctx *tw, const tw_use *use) {
    tw_cancel(tw, use->actor);
    return tw_refuse(tw, "no");
}

static void setup(tw_ctx *tw) {
    const tw_schema digit = TW_SCHEMA(Digit, TW_FIELD(Digit, digit, 0));
    trace = TW_PART(tw, "trace", Trace, TW_FIELD(Trace, digits, 0));
    mark = TW_ACTION(tw, .name = "mark", .args = digit, .run = run_mark);
    befall = TW_ACTION(tw, .name = "befall", .flags = TW_PASSIVE, .args = digit, .run = run_mark);
    cancel = TW_ACTION(tw, .name = "cancel", .run = run_cancel);
    note_cause = TW_ACTION(tw, .name = "note_cause", .run = run_note_cause);
    poked = TW_EVENT(tw, .name = "poked");
    TW_LISTEN(tw, .event = "poked", .hear = blame_the_game);
    TW_ABILITY(tw, .name = "act", .use = act);
    TW_ABILITY(tw, .name = "balk", .use = balk);
}

static int open_match(void **state) {
    *state = rig_open(setup, "[patch kind hero]\nabilities += act, balk\n");
    return 0;
}

static const char *digits_after(Match *match, const char *command) {
    rig_do(match, command);
    return rig_do(match, "get game.trace.digits");
}

static tw_status cancel_midway(tw_ctx *tw, tw_object hero) {
    for (tw_when when = TW_YIELD; when <= TW_URGENT; when++) {
        put(tw, when, hero, 9);
        put(tw, when, TW_GAME, 1);
        tw_queue(tw, when, befall, hero, &(Digit){2}, (tw_trigger){0});
        TW_ASK_SEAT(tw, .seat = tw_seat(tw, 0), .options = "yes", .owner = hero, .then = befall,
                    .when = when);
    }
    tw_cancel(tw, hero);
    for (tw_when when = TW_YIELD; when <= TW_URGENT; when++)
        put(tw, when, hero, 3);
    return TW_OK;
}

static void it_spares_others_what_is_passive_and_what_comes_later(void **state) {
    request = cancel_midway;
    assert_string_equal(digits_after(*state, "use act"), "123123123");
}

static tw_status cancel_and_refuse(tw_ctx *tw, tw_object hero) {
    put(tw, TW_APPEND, hero, 2);
    put(tw, TW_YIELD, hero, 1);
    tw_use_now(tw, TW_REQUEST(.ability = tw_intern(tw, "balk"), .actor = hero));
    return TW_OK;
}

static void a_refusal_takes_it_back(void **state) {
    request = cancel_and_refuse;
    assert_string_equal(digits_after(*state, "use act"), "12");
}

static tw_status ask_first(tw_ctx *tw, tw_object hero) {
    TW_ASK_SEAT(tw, .seat = tw_seat(tw, 0), .options = "yes, no", .owner = hero, .then = cancel);
    for (int digit = 1; digit <= 5; digit++)
        put(tw, TW_APPEND, digit % 2 ? TW_GAME : hero, digit);
    return TW_OK;
}

static void undo_brings_back_what_waited_since_an_earlier_command(void **state) {
    Match *match = *state;
    request = ask_first;
    rig_do(match, "use act");
    const uint64_t waiting = engine_hash(match_engine(match));
    assert_string_equal(digits_after(match, "choose yes"), "135");
    rig_do(match, "undo");
    assert_int_equal(engine_hash(match_engine(match)), waiting);
    assert_string_equal(digits_after(match, "choose no"), "12345");
}

static tw_status poke(tw_ctx *tw, tw_object hero) {
    tw_send(tw, hero, poked, NULL, 0);
    write_cause(tw);
    return tw_yield(tw, note_cause, hero, NULL);
}

static void a_listeners_cause_goes_with_what_it_queues_and_not_back_to_the_sender(void **state) {
    request = poke;
    assert_string_equal(digits_after(*state, "use act"), "2121");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(it_spares_others_what_is_passive_and_what_comes_later),
        TEST(a_refusal_takes_it_back),
        TEST(undo_brings_back_what_waited_since_an_earlier_command),
        TEST(a_listeners_cause_goes_with_what_it_queues_and_not_back_to_the_sender),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
