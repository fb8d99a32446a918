/* Bindings of events to behaviours, their timing, and what they leave to be drawn. */
#include "support/rig.h"
#include "view/playback.h"
#include "world/journal.h"

#include <math.h>

static const char ini[] =
    "[kind ant]\nparts = shell\n[patch kind hero]\nabilities = bite, gnaw\n"
    "[ability gnaw]\nextends = bite\n"
    "[visual hero]\non.used.bite = strike\n"
    "[visual ant]\non.harm = tell\non.harm.fire = tell 1000\non.deleted = dim\n"
    "on.harm.madness = rave\n"
    "[visual gnaw]\non.harm = tell 50 delay=100 easing=in\n";

typedef struct {
    int32_t hp;
} Shell;

typedef struct {
    int32_t extra;
} Tell;

static tw_part shell;
static tw_event harm;

static tw_status bite(tw_ctx *tw, const tw_use *use) {
    return TW_SEND(tw, use->targets[0].object, harm, {"amount", 3});
}

static tw_status take_harm(tw_ctx *tw, const tw_heard *heard) {
    Shell *own = tw_edit(tw, heard->object, shell);
    if (tw_get_arg(tw, "amount") == 13)
        return tw_refuse(tw, "unlucky");
    tw_amend(tw, "amount", tw_get_arg(tw, "amount") - 1);
    if ((own->hp -= (int32_t)tw_get_arg(tw, "amount")) <= 0)
        tw_delete(tw, heard->object);
    return TW_OK;
}

static tw_status strike(tw_ctx *tw, const tw_frame *frame) {
    frame->pose->x += (float)(frame->cue->to.x - frame->cue->from.x) * frame->time;
    tw_done_at(tw, frame, 0.5F);
    return TW_OK;
}

static tw_status tell(tw_ctx *tw, const tw_frame *frame) {
    float number = (float)(frame->cue->amount + ((const Tell *)frame->params)->extra);
    tw_draw(tw, TW_DESC(tw_pose, .x = number, .y = frame->progress, .angle = tw_scatter(tw)));
    tw_done_at(tw, frame, 0);
    return TW_OK;
}

static tw_status dim(tw_ctx *tw, const tw_frame *frame) {
    frame->pose->opacity = 1 - frame->time;
    tw_done_at(tw, frame, 1);
    return TW_OK;
}

static tw_status rave(tw_ctx *tw, const tw_frame *frame) {
    *frame->pose = (tw_pose){sizeof(tw_pose), .x = NAN,          .y = 1e30F, .scale = -1e30F,
                             .opacity = NAN,  .angle = INFINITY, .glow = 9};
    tw_draw(tw, frame->pose);
    tw_done_at(tw, frame, 0);
    return TW_OK;
}

static void setup(tw_ctx *tw) {
    shell = TW_PART(tw, "shell", Shell, TW_FIELD(Shell, hp, 4));
    harm = TW_EVENT(tw, .name = "harm", .fields = "amount: int, type: name");
    TW_LISTEN(tw, .event = "harm", .filter = "shell", .hear = take_harm);
    TW_ABILITY(tw, .name = "bite", .targets = "shell", .use = bite);
    TW_BEHAVIOUR(tw, .name = "strike", .frame = strike, .duration = 200);
    TW_BEHAVIOUR(tw, .name = "rave", .frame = rave, .duration = 200);
    TW_BEHAVIOUR(tw, .name = "dim", .frame = dim, .duration = 400, .flags = TW_BESIDE);
    TW_BEHAVIOUR(tw, .name = "tell", .frame = tell, .duration = 200, .flags = TW_BESIDE,
                 .params = TW_SCHEMA(Tell, TW_FIELD(Tell, extra, 0)));
}

static Playback playback;
static tw_object hero, ant;

static int open_match(void **state) {
    Match *match = *state = rig_open(setup, ini);
    rig_do(match, "spawn ant 3,1 as ant");
    hero = world_named(&match_engine(match)->world, names_find(&match->pool->names, "hero"));
    ant = world_named(&match_engine(match)->world, names_find(&match->pool->names, "ant"));
    playback_open(&playback, match);
    return 0;
}

static int close_match(void **state) {
    playback_close(&playback);
    return rig_teardown(state);
}

static int shown_hp(void) {
    return ((const Shell *)world_get(&playback.shown.world, ant, shell.id))->hp;
}

static void a_blow_lands_when_the_strike_is_done_and_the_strike_goes_on(void **state) {
    rig_do(*state, "use bite ant");
    playback_advance(&playback, 0);
    playback_advance(&playback, 99);
    assert_int_equal(shown_hp(), 4);
    playback_advance(&playback, 100);
    assert_int_equal(shown_hp(), 2);
    assert_false(playback_busy(&playback));
    playback_advance(&playback, 150);
    assert_float_equal(playback_pose(&playback, hero).x, 2.5, 0.001);
    playback_advance(&playback, 200);
    assert_float_equal(playback_pose(&playback, hero).x, 1, 0);
}

static void an_event_shows_its_amended_amount_by_its_detail_unless_vetoed(void **state) {
    const Poses *drawn = &playback.animations.drawn;
    rig_do(*state, "send ant harm amount=2 type=cold");
    rig_do(*state, "send ant harm amount=3 type=fire");
    playback_advance(&playback, 0);
    assert_int_equal(drawn->count, 2);
    assert_float_equal(drawn->items[0].x, 1, 0);
    assert_float_equal(drawn->items[1].x, 1002, 0);
    float scattered = drawn->items[0].angle;
    assert_true(scattered != drawn->items[1].angle);
    playback_advance(&playback, 50);
    assert_true(scattered == drawn->items[0].angle);
    playback_skip(&playback);
    rig_do(*state, "send ant harm amount=13");
    playback_advance(&playback, 60);
    assert_int_equal(drawn->count, 0);
}

static void the_causing_abilitys_visual_plays_too_with_its_own_timing(void **state) {
    const Poses *drawn = &playback.animations.drawn;
    rig_do(*state, "use gnaw ant");
    playback_advance(&playback, 0);
    assert_int_equal(shown_hp(), 4); /* it strikes as the ability that it extends does */
    playback_advance(&playback, 100);
    assert_int_equal(drawn->count, 1);
    playback_advance(&playback, 250);
    assert_int_equal(drawn->count, 2);
    assert_float_equal(drawn->items[1].x, 52, 0);
    assert_float_equal(drawn->items[1].y, 0.0625, 0.0001);
}

static void the_last_figure_is_rubbed_out(void **state) {
    rig_do(*state, "send ant harm amount=2");
    playback_advance(&playback, 0);
    playback_advance(&playback, 200);
    assert_int_equal(playback.animations.drawn.count, 1);
    playback.dirty = false;
    playback_advance(&playback, 216);
    assert_true(playback.dirty);
    assert_int_equal(playback.animations.drawn.count, 0);
}

static void what_is_deleted_stays_until_it_has_faded(void **state) {
    rig_do(*state, "send ant harm amount=9");
    playback_advance(&playback, 0);
    playback_advance(&playback, 100);
    assert_false(world_alive(&playback.shown.world, ant));
    const PosedObject *ghost = posed_find(&playback.animations.posed_objects, ant);
    assert_float_equal(ghost->pose.opacity, 0.75, 0.001);
    assert_float_equal(ghost->pose.x, 3, 0);
    playback_advance(&playback, 400);
    assert_null(posed_find(&playback.animations.posed_objects, ant));
}

static void any_frame_rate_or_a_skip_ends_in_the_games_own_state(void **state) {
    double now = 0;
    for (int frame_ms = 1; frame_ms <= 1000; frame_ms *= 10) {
        rig_do(*state, "use bite ant");
        rig_do(*state, "use gnaw ant");
        while (playback_busy(&playback))
            playback_advance(&playback, now += frame_ms);
        assert_int_equal(world_hash(&playback.shown.world),
                         engine_world_hash(match_engine(*state)));
        rig_do(*state, "undo");
        rig_do(*state, "undo");
        playback_skip(&playback);
        assert_int_equal(shown_hp(), 4);
    }
}

static void a_pose_is_kept_to_numbers_that_can_be_drawn(void **state) {
    rig_do(*state, "send ant harm amount=1 type=madness");
    playback_advance(&playback, 0);
    const tw_pose poses[] = {playback_pose(&playback, ant), playback.animations.drawn.items[0]};
    for (const tw_pose *pose = poses; pose < poses + COUNT_OF(poses); pose++) {
        assert_true(pose->x == -LONGEST_SIDE && pose->y == 2 * LONGEST_SIDE);
        assert_true(pose->scale == 0 && pose->opacity == 0 && pose->angle == 0 && pose->glow == 1);
    }
}

static void a_new_object_does_not_face_as_the_last_in_its_slot_did(void **state) {
    Match *match = *state;
    rig_do(match, "set ant.object.at = 2,1");
    playback_skip(&playback);
    assert_true(playback_heading(&playback, ant).last.x < 0);
    rig_do(match, "send ant harm amount=9");
    rig_do(match, "spawn ant 5,5 as heir");
    playback_skip(&playback);
    tw_object heir = world_named(&playback.shown.world, names_find(&match->pool->names, "heir"));
    assert_int_equal(slot_of(heir), slot_of(ant));
    assert_false(playback_heading(&playback, heir).last.x < 0);
    assert_int_equal(playback_heading(&playback, heir).direction, 0);
}

static void bad_bindings_and_art_are_refused_at_their_lines(void **state) {
    (void)state;
    const char *errors = rig_load_errors(
        setup,
        "[visual a]\non.hram = tell\non.harm = tel\non.spawned = tell extar=1\n"
        "on.moved = tell easing=bonce\non.used.bit = dim\nsprite = nothing 1,2\nfacing = up\n"
        "[sheet s]\npalette = r:red\nrow += rx\nrow += r\n[sound quiet]\n[panel nothing]\n"
        "[keys]\nleft right = undo\n] = undo\n");
    static const char *const wanted[] = {
        ":2: no event or cue is called 'hram'; did you mean 'harm'?",
        ":3: no behaviour is called 'tel'",
        ":4: this section has no key 'extar'; did you mean 'extra'?",
        ":5: no easing is called 'bonce'; did you mean 'bounce'?",
        ":6: no ability is called 'bit'",
        ":7: no sheet is called 'nothing'",
        ":8: 'up' is no facing; give none, mirror, rows or turn",
        ":10: a palette's colour cannot be 'red'",
        ":11: pixel 1 of this row is not in the palette",
        ":13: 'quiet' names no file",
        ":14: no panel is called 'nothing'",
        ":16: this section has no key 'left right'",
        ":17: the key ']' goes by its name; write rightbracket"};
    for (size_t i = 0; i < COUNT_OF(wanted); i++)
        assert_says(errors, wanted[i]);
}

#define PLAYED(name) cmocka_unit_test_setup_teardown(name, open_match, close_match)

int main(void) {
    const struct CMUnitTest tests[] = {
        PLAYED(a_blow_lands_when_the_strike_is_done_and_the_strike_goes_on),
        PLAYED(an_event_shows_its_amended_amount_by_its_detail_unless_vetoed),
        PLAYED(the_causing_abilitys_visual_plays_too_with_its_own_timing),
        PLAYED(the_last_figure_is_rubbed_out),
        PLAYED(what_is_deleted_stays_until_it_has_faded),
        PLAYED(any_frame_rate_or_a_skip_ends_in_the_games_own_state),
        PLAYED(a_pose_is_kept_to_numbers_that_can_be_drawn),
        PLAYED(a_new_object_does_not_face_as_the_last_in_its_slot_did),
        cmocka_unit_test(bad_bindings_and_art_are_refused_at_their_lines),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
