/* text_format has its own way with the commonest conversions, which must be the C library's. */
#include "base/text.h"

#include <limits.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>

#include <cmocka.h>

#define AGREES(...)                                                                                \
    do {                                                                                           \
        Text text = {0};                                                                           \
        char wanted[256] = "a";                                                                    \
        snprintf(wanted + 1, sizeof wanted - 1, __VA_ARGS__);                                      \
        text_add(&text, "a");                                                                      \
        text_format(&text, __VA_ARGS__);                                                           \
        assert_string_equal(text.items, wanted);                                                   \
        assert_int_equal(text.count, strlen(wanted));                                              \
        VEC_FREE(text);                                                                            \
    } while (0)

static void formats_as_printf_does(void **state) {
    (void)state;
    AGREES("no conversion");
    AGREES("%s", "");
    AGREES("%s#%u%s", "rat", 12U, "%d");
    AGREES("%d,%d,%d,%d,%d", 0, -1, 10, INT_MIN, INT_MAX);
    AGREES("%u %u.", 0U, UINT_MAX);
    AGREES("%d%%s %s", 5, "of");
    AGREES("%s %3d %.2s %lld", "mixed", 7, "cut", LLONG_MIN);
    AGREES("%s and %s", "a text that outgrows the room that it starts with",
           "another that does so a second time, being longer than the first was");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(formats_as_printf_does)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
