/* The reasons that plugins give for refusing and failing reach the host as whole characters. */
#include "support/rig.h"

#include <turnwise/loader.h>

#define CUT_EURO "\xe2\x82"

static tw_status refuse_at_length(tw_ctx *tw, const tw_use *use) {
    (void)use;
    return tw_refuse(tw, "%507s€€€", "");
}

static tw_status refuse_technically(tw_ctx *tw, const tw_use *use) {
    (void)use;
    return tw_refuse_technically(tw, "€" CUT_EURO);
}

static tw_status fail_and_add(tw_ctx *tw, const tw_use *use) {
    (void)use;
    tw_fail(tw, "€" CUT_EURO);
    tw_add_to_failure(tw, tw_format(tw, " and %d" CUT_EURO, 2));
    return TW_FAILED;
}

static void setup(tw_ctx *tw) {
    TW_ABILITY(tw, .name = "long", .check = refuse_at_length);
    TW_ABILITY(tw, .name = "technical", .check = refuse_technically);
    TW_ABILITY(tw, .name = "broken", .use = fail_and_add);
}

static int open_match(void **state) {
    *state = rig_open(setup, "[patch kind hero]\nabilities += long, technical, broken\n");
    return 0;
}

static void a_cut_character_is_replaced(void **state) {
    assert_says(rig_refusal(*state, "use long"), " \uFFFD...");
    assert_says(rig_refusal(*state, "use technical"), "€\uFFFD\uFFFD");
    assert_says(rig_refusal(*state, "use broken"), "€\uFFFD\uFFFD and 2\uFFFD\uFFFD");
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(a_cut_character_is_replaced)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
