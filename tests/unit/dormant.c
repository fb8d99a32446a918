/* What lies dormant, where it meets bulk processors, seats' views and hexes. */
#include "support/rig.h"

typedef struct {
    int32_t n;
} Narrow;

typedef struct {
    int32_t n, extra;
} Wide;

static tw_part count;
static tw_processor grow;

static tw_status double_all(tw_ctx *tw, const tw_process *run) {
    Narrow *all = tw_bulk_edit(tw, count);
    for (uint32_t i = 0; i < run->count; i++)
        all[i].n *= 2;
    return TW_OK;
}

static tw_status populate(tw_ctx *tw, const tw_heard *heard) {
    (void)heard;
    for (int i = 0; i < 600; i++)
        TW_SPAWN(tw, 0, TW_NOWHERE, {"count.n", i}, {"count.extra", 1000 + i});
    return TW_OK;
}

static tw_status run_grow(tw_ctx *tw, const tw_heard *heard) {
    (void)heard;
    return TW_RUN(tw, .processor = grow);
}

static void setup_wide(tw_ctx *tw) {
    count = TW_PART(tw, "count", Wide, TW_FIELD(Wide, n, 0), TW_FIELD(Wide, extra, 0));
    TW_LISTEN(tw, .event = "go", .hear = populate);
}

static void setup_narrow(tw_ctx *tw) {
    count = TW_PART(tw, "count", Narrow, TW_FIELD(Narrow, n, 0));
    grow = TW_PROCESSOR(tw, .name = "grow", .filter = "count", .bulk = double_all);
    TW_LISTEN(tw, .event = "go", .hear = run_grow);
}

static void bulk_work_steps_over_dormant_fields(void **state) {
    Match *match = *state = rig_open(setup_wide, "[event go]\n");
    rig_do(match, "send game go");
    rig_swap(match, setup_narrow, "[event go]\n");
    rig_do(match, "send game go");
    rig_swap(match, setup_wide, "[event go]\n");
    rig_do(match, "expect get object#303.count.n == 602");
    rig_do(match, "expect get object#303.count.extra == 1301");
}

#define TWO_HANDS(fields)                                                                          \
    "[game]\ndebug = off\nseats = player, blue\n[part hand]\n" fields                              \
    "[patch kind hero]\nparts = hand\n[kind game]\ncarries = rival\n"                              \
    "[kind rival]\nname = rival\nseat = blue\nparts = hand\n"

static const char two_hands[] = TWO_HANDS("card = 7\n");

static void setup_secret(tw_ctx *tw) { tw_make_secret(tw, "hand", TW_FROM_OTHERS); }

static void a_secret_outlasts_its_declaration(void **state) {
    Match *match = *state = rig_open(setup_secret, two_hands);
    for (int swaps = 0; swaps < 2; swaps++) {
        rig_swap(match, NULL, two_hands);
        assert_says(rig_refusal(match, "get rival.hand.card"), "has no hand");
        rig_do(match, "expect get hero.hand.card == 7");
    }
}

static void and_the_absence_of_its_part(void **state) {
    Match *match = *state = rig_open(setup_secret, two_hands);
    rig_swap(match, NULL, "[game]\ndebug = off\nseats = player, blue\n");
    assert_says(rig_refusal(match, "get rival.hand.card"), "has no hand");
    rig_swap(match, NULL, two_hands);
    assert_says(rig_refusal(match, "get rival.hand.card"), "has no hand");
}

static tw_status blank_card(tw_ctx *tw, const tw_masking *masking) {
    (void)tw;
    *(int32_t *)masking->row = 0;
    return TW_OK;
}

static void setup_mask(tw_ctx *tw) {
    TW_MASK(tw, .part = "hand", .edit = blank_card);
    tw_make_secret(tw, "abilities", TW_FROM_OTHERS);
}

static void a_part_is_hidden_while_its_mask_is_away(void **state) {
    Match *match = *state = rig_open(setup_mask, two_hands);
    rig_swap(match, NULL, two_hands);
    assert_says(rig_refusal(match, "get rival.hand.card"), "has no hand");
    rig_swap(match, setup_mask, two_hands);
    rig_do(match, "expect get rival.hand.card == 0");
}

static tw_status point_down_left(tw_ctx *tw, const tw_heard *heard) {
    return tw_write(tw, heard->object, (tw_field){tw_intern(tw, "vane.way")},
                    tw_direction_named(tw, "down-left"));
}

static void setup_vane(tw_ctx *tw) {
    TW_LISTEN(tw, .event = "spawned", .filter = "vane", .hear = point_down_left);
}

#define VANE(fields) "[game]\nneighbours = 6\n[patch kind hero]\nparts = vane\n[part vane]\n" fields

/* On these hexes, down-left has the number that content has for down. */
static void a_direction_lies_dormant_on_hexes(void **state) {
    Match *match = *state = rig_open(setup_vane, VANE("way = direction = down\n"));
    rig_swap(match, NULL, VANE(""));
    rig_swap(match, NULL, VANE("way = direction = down\n"));
    rig_do(match, "expect get hero.vane.way == down-left");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(bulk_work_steps_over_dormant_fields, rig_teardown),
        cmocka_unit_test_teardown(a_secret_outlasts_its_declaration, rig_teardown),
        cmocka_unit_test_teardown(and_the_absence_of_its_part, rig_teardown),
        cmocka_unit_test_teardown(a_part_is_hidden_while_its_mask_is_away, rig_teardown),
        cmocka_unit_test_teardown(a_direction_lies_dormant_on_hexes, rig_teardown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
