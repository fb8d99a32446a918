/* An error that comes again on every frame is told once. */
#include "base/notices.h"

#include "support/rig.h"

static void repeats_neither_show_nor_crowd_out_another_error(void **state) {
    (void)state;
    Notices shown = {0}, told = {0};
    for (int frame = 0; frame < 1000; frame++)
        notices_add_once(&shown, &told, "the panel failed");
    notices_add_once(&shown, &told, "so did another");
    assert_int_equal(shown.count, 2);
    assert_string_equal(shown.items[1].text, "so did another");
    notices_clear(&shown);
    notices_clear(&told);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(repeats_neither_show_nor_crowd_out_another_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
