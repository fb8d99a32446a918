/* Looking translations up: values, forms, plurals, and catalogs that are wrong. */
#include "language/plural.h"
#include "language/wording.h"
#include "os/letters.h"
#include "os/po_file.h"
#include "support/rig.h"

static const char catalog[] =
    "msgid \"\"\nmsgstr \"Content-Type: text/plain; charset=UTF-8\\n"
    "Plural-Forms: nplurals=3; plural=n%10==1 && n%100!=11 ? 0 : n%10>=2 && n%10<=4 && "
    "(n%100<10 || n%100>=20) ? 1 : 2;\\n\"\n"
    "msgid \"rat\"\nmsgstr \"крыса\"\n"
    "msgctxt \"object\"\nmsgid \"rat\"\nmsgstr \"крысу\"\n"
    "msgid \"a turn\"\nmsgid_plural \"%d turns\"\n"
    "msgstr[0] \"%d ход\"\nmsgstr[1] \"%d хода\"\nmsgstr[2] \"%d ходов\"\n"
    "msgid \"%s bites %s\"\nmsgstr \"{2:object} кусает %1$s, %n 100%%\"\n"
    "msgid \"{a} of {b}\"\nmsgid_plural \"{a} of {b}\"\n"
    "msgstr[0] \"{b:count} one\"\nmsgstr[1] \"{b} few\"\nmsgstr[2] \"{b} many\"\n"
    "msgid \"no %s\"\nmsgstr \"%s%s%s\"\n"
    "msgid \"%s or %s\"\nmsgstr \"%s или %s\"\n"
    "msgid \"now or never\"\nmsgstr \"пора\"\n"
    "msgid \"not %s\"\nmsgstr \"не %s\"\n"
    "#, fuzzy\nmsgid \"bat\"\nmsgstr \"бита\"\n";

static void texts_are_translated_by_what_they_were_made_from(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"Rat", "Крыса"},
        {"a turn", "1 ход"},
        {"21 turns", "21 ход"},
        {"3 turns", "3 хода"},
        {"11 turns", "11 ходов"},
        {"some turns", "some turns"},
        {"1 of 5", "5 many"},
        {" rat 3\n", " крыса 3\n"},
        {"no rat", "no rat"},
        {"Not now or never", "Не пора"},
        {"rat: now or never", "крыса: пора"},
        {"rat, " TW_AS_TYPED("rat, rat or rat"), "крыса, " TW_AS_TYPED("rat, rat or rat")},
        {TW_AS_TYPED("a bites b") " bites rat",
         "крысу кусает " TW_AS_TYPED("a bites b") ", %n 100%"},
        {"rat, bat · 2 turns", "крыса, bat · 2 хода"},
        {"%n bites rat", "крысу кусает %n, %n 100%"}};
    Arena arena = {0};
    Report report = {0};
    PoFile po;
    void *letters = letters_open();
    Language *language = language_new(letters_capital, letters);
    assert_true(po_parse(catalog, "ru.po", &arena, &po, &report));
    EACH (entry, po.entries)
        if (entry->translation.wordings.count)
            language_add(language, &entry->translation, NO_ORIGIN, &report);
    assert_int_equal(report.count, 1);
    assert_non_null(strstr(report_text(&report), "'%s' is no value of \"no %s\""));
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(translate(language, &arena, cases[i][0]), cases[i][1]);
    language_free(language);
    letters_close(letters);
    report_free(&report);
    arena_free(&arena);
}

static void a_plural_rule_must_parse_and_cannot_fault(void **state) {
    (void)state;
    static const char *const wrong[] = {"", "n +", "(n", "n ? 1", "m", "n n"};
    uint64_t form;
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        assert_false(plural_form(wrong[i], 1, &form));
    assert_true(plural_form("n / 0 + n % 0 + 2 * 3 - !n", 7, &form));
    assert_int_equal(form, 6);
}

static void something_takes_no_article(void **state) {
    (void)state;
    Text text = {0};
    const char *values[] = {"something", "something", "something"};
    wording_fill(&text, "The {a} hits a {b}; bathe {c}", &(Words){values, 3, 3});
    assert_string_equal(text.items, "Something hits something; bathe something");
    VEC_FREE(text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(texts_are_translated_by_what_they_were_made_from),
        cmocka_unit_test(a_plural_rule_must_parse_and_cannot_fault),
        cmocka_unit_test(something_takes_no_article)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
