/* Playback: the picture follows the record, and waits for behaviours. */
#include "view/playback.h"

#include "support/rig.h"
#include "world/journal.h"

static const char ini[] = "[kind ant]\n[kind plain]\n[visual ant]\nbehaviours = glide, stall\n";

static tw_behaviour glide, stall;
static tw_action hop;

static tw_status run_glide(tw_ctx *tw, const tw_frame *frame) {
    frame->pose->x = (float)frame->cue->from.x + frame->elapsed / 100;
    if (frame->elapsed >= 100)
        tw_done(tw);
    return TW_OK;
}

static tw_status run_stall(tw_ctx *tw, const tw_frame *frame) {
    if (frame->cue->flags & TW_BESIDE)
        tw_delete(tw, frame->cue->object);
    return TW_OK;
}

static tw_status run_hop(tw_ctx *tw, const tw_act *act) {
    tw_cell from = tw_where(tw, act->owner);
    tw_cell to = {from.x + 1, from.y, 0};
    TW_CUE(tw, .behaviour = tw_read(tw, act->owner, TW_FACING) ? stall : glide,
           .object = act->owner, .from = from, .to = to,
           .flags = tw_read(tw, act->owner, TW_SIDE) ? 0 : TW_BESIDE);
    return tw_move(tw, act->owner, to);
}

static tw_status march(tw_ctx *tw, const tw_heard *heard) {
    (void)heard;
    tw_objects all = tw_find_near(tw, (tw_cell){0, 0, 0}, 20, (tw_filter){0}, 0);
    for (int round = 0; round < 2; round++)
        for (size_t i = 1; i < all.count; i++)
            tw_yield(tw, hop, all.items[i], NULL);
    return TW_OK;
}

static void setup(tw_ctx *tw) {
    glide = TW_BEHAVIOUR(tw, .name = "glide", .frame = run_glide);
    stall = TW_BEHAVIOUR(tw, .name = "stall", .frame = run_stall);
    hop = TW_ACTION(tw, .name = "hop", .run = run_hop);
    TW_EVENT(tw, .name = "march");
    TW_LISTEN(tw, .event = "march", .hear = march);
}

static int open_match(void **state) {
    *state = rig_open(setup, ini);
    return 0;
}

/* Plays a march at 20 frames a second, and returns how long it took. */
static int play(Match *match, Playback *playback) {
    playback_open(playback, match);
    rig_do(match, "send game march");
    int now = 0;
    for (playback_advance(playback, 0); playback_busy(playback); playback_advance(playback, now))
        now += 50;
    assert_int_equal(world_hash(&playback->shown.world), engine_world_hash(match_engine(match)));
    return now;
}

static void the_picture_waits_for_each_done_trigger(void **state) {
    rig_do(*state, "spawn ant 2,2 as ant");
    tw_object ant = world_named(&match_engine(*state)->world,
                                names_find(&((Match *)*state)->pool->names, "ant"));
    Playback playback;
    playback_open(&playback, *state);
    rig_do(*state, "send game march");
    assert_string_equal(rig_do(*state, "get ant.object.at"), "4,2");
    static const float places[] = {2, 2.5F, 3, 3.5F, 4};
    for (int frame = 0; frame < 5; frame++) {
        playback_advance(&playback, frame * 50);
        assert_float_equal(playback_pose(&playback, ant).x, places[frame], 0.001);
        assert_int_equal(world_where(&playback.shown.world, ant).x, frame < 2 ? 3 : 4);
    }
    assert_false(playback_busy(&playback));
    playback_close(&playback);
}

static void cues_beside_each_other_take_the_time_of_one(void **state) {
    Playback playback;
    rig_do(*state, "spawn plain 2,2");
    assert_int_equal(play(*state, &playback), 0);
    playback_close(&playback);
    for (int i = 0; i < 40; i++)
        rig_do(*state, "spawn ant 0,3");
    assert_int_equal(play(*state, &playback), 200);
    playback_close(&playback);
    rig_do(*state, "set ant#20.object.side = alone");
    assert_int_equal(play(*state, &playback), 500);
    playback_close(&playback);
}

static void a_behaviour_cannot_write_and_times_out_by_name(void **state) {
    Playback playback;
    rig_do(*state, "spawn ant 2,2 as ant");
    rig_do(*state, "set ant.object.facing = up");
    assert_int_equal(play(*state, &playback), 0);
    assert_says(playback.animations.failures.items[0].text,
                "behaviour 'stall': tw_delete cannot be called here");
    playback_close(&playback);
    rig_do(*state, "set ant.object.side = alone");
    assert_true(play(*state, &playback) > 2 * BEHAVIOUR_TIMEOUT_MS);
    assert_says(playback.animations.failures.items[0].text, "the behaviour 'stall' was not done");
    playback_close(&playback);
}

static tw_message greeting;

/* A seat sees the left half of the level. */
static tw_status look(tw_ctx *tw, const tw_gaze *unused) {
    (void)unused;
    for (int i = 0; i < 32; i++)
        tw_reveal_cell(tw, (tw_cell){i % 4, i / 4, 0}, TW_IN_SIGHT);
    return TW_OK;
}

static tw_status populate(tw_ctx *tw, const tw_heard *heard) {
    (void)heard;
    for (int32_t x = 2; x < 8; x++)
        TW_SAY(tw, 0, greeting, {"who", tw_spawn(tw, tw_intern(tw, "ant"), (tw_cell){x, 2, 0})});
    return TW_OK;
}

static void setup_opening(tw_ctx *tw) {
    setup(tw);
    greeting = tw_declare_message(tw, "greeting", "{who: object} is here");
    TW_LISTEN(tw, .event = "started", .order = 1, .hear = populate);
    TW_VISIBILITY(tw, .name = "half", .look = look);
}

static void the_start_is_played_once_as_far_as_the_seat_sees_it(void **state) {
    (void)state;
    Match *match = rig_open(setup_opening, "[kind ant]\n[visual ant]\non.spawned = glide\n"
                                           "[visual hero]\non.started = glide\n"
                                           "[visual game]\non.started = glide\n");
    Playback playback;
    playback_open(&playback, match);
    for (int again = 0; again < 2; again++) {
        playback_play_opening(&playback);
        playback_advance(&playback, 0);
        assert_int_equal(playback.animations.running.count, 4);
        assert_int_equal(playback.log.count, 2);
    }
    playback_advance(&playback, 100);
    assert_false(playback_busy(&playback));
    rig_do(match, "restart");
    playback_play_opening(&playback);
    playback_advance(&playback, 200);
    assert_int_equal(playback.animations.running.count, 4);
    playback_close(&playback);
    rig_close(match);
}

typedef struct {
    int16_t frames;
} OldState;

typedef struct {
    int32_t bonus;
    int64_t ticks;
} NewState;

static tw_status count_frames(tw_ctx *tw, const tw_frame *frame) {
    (void)tw;
    frame->pose->angle = ++((OldState *)frame->state)->frames;
    return TW_OK;
}

static tw_status count_ticks(tw_ctx *tw, const tw_frame *frame) {
    (void)tw;
    NewState *own = frame->state;
    frame->pose->angle = (float)(++own->ticks + own->bonus);
    return TW_OK;
}

static void setup_old(tw_ctx *tw) {
    setup(tw);
    TW_BEHAVIOUR(tw, .name = "glide", .flags = TW_REPLACES, .frame = count_frames,
                 .state = TW_SCHEMA(OldState, TW_FIELD(OldState, frames, 0)));
}

static void setup_new(tw_ctx *tw) {
    setup(tw);
    TW_BEHAVIOUR(tw, .name = "glide", .flags = TW_REPLACES, .frame = count_ticks,
                 .state = TW_SCHEMA(NewState, TW_FIELD(NewState, bonus, 100),
                                    TW_FIELD(NewState, ticks, 0, .was = "frames")));
}

static void a_running_animation_goes_on_in_new_code_with_its_state(void **state) {
    Playback playback;
    rig_swap(*state, setup_old, ini);
    rig_do(*state, "spawn ant 2,2");
    playback_open(&playback, *state);
    rig_do(*state, "send game march");
    for (int frame = 0; frame < 3; frame++)
        playback_advance(&playback, frame);
    assert_float_equal(playback.animations.posed_objects.items[0].pose.angle, 3, 0);
    rig_swap(*state, setup_new, ini);
    playback_advance(&playback, 4);
    assert_float_equal(playback.animations.posed_objects.items[0].pose.angle, 104, 0);
    playback_close(&playback);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(the_picture_waits_for_each_done_trigger),
        TEST(cues_beside_each_other_take_the_time_of_one),
        cmocka_unit_test(the_start_is_played_once_as_far_as_the_seat_sees_it),
        TEST(a_running_animation_goes_on_in_new_code_with_its_state),
        TEST(a_behaviour_cannot_write_and_times_out_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
