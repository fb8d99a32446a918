/* Kinds, fields of every type, filters at the console, and the errors of INI files and structs. */
#include "support/rig.h"

typedef struct {
    bool flag;
    int16_t slots[3];
    tw_fixed weight;
    tw_cell home;
    tw_name element, story;
    tw_direction way;
    tw_object friend;
    tw_list trail;
    uint64_t bits;
} All;

typedef struct {
    int32_t bonus;
} Settings;

static tw_field slots, trail;

static tw_status bite(tw_ctx *tw, const tw_use *use) {
    tw_value bonus = ((const Settings *)tw_settings(tw))->bonus;
    tw_list cells =
        tw_push(tw, tw_to_list(tw_read(tw, use->actor, trail)), tw_from_cell((tw_cell){-1, 7, 0}));
    tw_write(tw, use->actor, trail, tw_from_list(tw_splice(tw, cells, 0, 1, NULL, 0)));
    return tw_write_at(tw, use->actor, slots, 2, tw_read_at(tw, use->actor, slots, 2) + bonus);
}

static void setup(tw_ctx *tw) {
    TW_SETTINGS(tw, Settings, TW_FIELD_AS(Settings, bonus, "int 0..5 = 1"));
    slots = tw_need_field(tw, "all.slots");
    trail = tw_need_field(tw, "all.trail");
    TW_PART(tw, "all", All, TW_FIELD(All, flag, true),
            TW_FIELD_AS(All, slots, "int16 -9..9 = 1, 2, 3"),
            TW_FIELD_AS(All, weight, "fixed = 1.5"), TW_FIELD(All, home, 0),
            TW_FIELD_AS(All, element, "name = fire"), TW_FIELD_AS(All, story, "text"),
            TW_FIELD_AS(All, way, "direction"), TW_FIELD(All, friend, 0),
            TW_FIELD_AS(All, trail, "list of cell"), TW_FIELD(All, bits, 0));
    TW_ABILITY(tw, .name = "bite", .use = bite);
    TW_ABILITY(tw, .name = "flee");
    TW_ABILITY(tw, .name = "fly");
}

static int open_match(void **state) {
    *state = rig_open(
        setup,
        "[game]\nneighbours = 8\n[part life]\nhp = 10\n[part flying]\n[part undead]\n"
        "[patch kind ghost]\nabilities += fly\n"
        "[kind monster]\nside = evil\nlife.hp = 5\nabilities = bite\n[kind spirit]\nparts = "
        "undead, flying\n"
        "[kind ghost]\nextends = monster, spirit\nabilities += flee\n"
        "[kind zombie]\nextends = ghost\nparts -= flying\nabilities -= fly, flee\nlife.hp = 8\n"
        "[patch kind dragon]\noptional = yes\nlife.hp = 99\n[patch kind monster]\nwith = "
        "absent\nlife.hp = 1\n"
        "[side evil]\n[side elves]\n[side beasts]\n"
        "[side good]\nallied = elves\nneutral = beasts\n[patch kind hero]\nparts = all\n");
    return 0;
}

static void kinds_extend_and_are_patched(void **state) {
    rig_do(*state, "spawn ghost 2,2 as boo");
    rig_do(*state, "spawn zombie 4,4 as zed");
    assert_string_equal(rig_do(*state, "get boo.life.hp"), "5");
    assert_string_equal(rig_do(*state, "get boo.abilities.own"), "bite, flee, fly");
    assert_string_equal(rig_do(*state, "get zed.life.hp"), "8");
    assert_string_equal(rig_do(*state, "get zed.abilities.own"), "bite");
    assert_string_equal(rig_do(*state, "find life !flying undead|all side=evil kind=spirit"),
                        "zed");
    assert_says(rig_refusal(*state, "spawn ghost 3,3 as boo"), "another object is called 'boo'");
    assert_says(rig_refusal(*state, "spawn ghost 3,3 as left"), "a word of commands");
    assert_says(rig_refusal(*state, "spawn ghost 30,3"), "30,3 is off the map");
}

static void filters_know_sides_and_distances(void **state) {
    const char *const lines[] = {"spawn monster 2,2 as foe", "spawn monster 3,3 as elf",
                                 "spawn monster 4,4 as deer", "set elf.object.side = elves",
                                 "set deer.object.side = beasts"};
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        rig_do(*state, lines[i]);
    assert_string_equal(rig_do(*state, "find hostile"), "foe");
    assert_string_equal(rig_do(*state, "find allied=hero other"), "elf");
    assert_string_equal(rig_do(*state, "find life neutral=good"), "deer");
    assert_string_equal(rig_do(*state, "find hostile=elves"), "foe\ndeer");
    assert_string_equal(rig_do(*state, "find life within=2"), "foe\nelf");
    assert_string_equal(rig_do(*state, "find life !within=2"), "deer");
    assert_string_equal(rig_do(*state, "find within=1 at=4,3"), "elf\ndeer");
    assert_string_equal(rig_do(*state, "find seat=*"), "hero");
    assert_says(rig_refusal(*state, "find monster"), "write kind=monster");
    assert_string_equal(rig_do(*state, "find hero"), "hero");
}

static void every_type_reads_back_as_written(void **state) {
    static const char *const cases[][3] = {
        {"flag", "OFF", "false"},
        {"slots", "4", "4, 4, 4"},
        {"slots[1]", "-9", "-9"},
        {"weight", "-0.1", "-0.1"},
        {"weight", "12.07", "12.07"},
        {"home", "3,4,1", "3,4,1"},
        {"element", "Ice", "ice"},
        {"story", "\"a # b\"", "a # b"},
        {"story", "két  szó", "két  szó"},
        {"story", "\"a\" and \"b\"", "\"a\" and \"b\""},
        {"way", "up-left", "up-left"},
        {"friend", "game", "game"},
        {"trail", "1,2, 3,4", "1,2, 3,4"},
        {"bits", "18446744073709551615", "18446744073709551615"}};
    assert_says(rig_do(*state, "show hero"),
                "all flag=true slots=1, 2, 3 weight=1.5 home=nowhere element=fire story= way=none");
    Arena arena = {0};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        rig_do(*state, arena_format(&arena, "set hero.all.%s = %s", cases[i][0], cases[i][1]));
        assert_string_equal(rig_do(*state, arena_format(&arena, "get hero.all.%s", cases[i][0])),
                            cases[i][2]);
    }
    rig_do(*state, "set hero.all.trail -= 1,2");
    rig_do(*state, "expect get hero.all.trail == 3,4");
    assert_says(rig_refusal(*state, "set hero.all.slots[1] = 10"), "from -9 to 9");
    assert_says(rig_refusal(*state, "set hero.all.slots[3] = 1"), "no element [3]");
    assert_says(rig_refusal(*state, "set hero.all.weight = 1,5"), "with a point for decimals");
    assert_says(rig_refusal(*state, "set hero.all.weight = 40000"), "cannot be '40000'");
    arena_free(&arena);
}

static void a_plugin_has_settings_and_reaches_arrays_and_lists_by_name(void **state) {
    assert_says(rig_load_errors(setup, "[test]\nbonus = 6\n"), "test.ini:2: bonus cannot be '6'");
    rig_swap(*state, setup, "[patch kind hero]\nparts = all\nabilities = bite\n");
    rig_do(*state, "set hero.all.trail = 1,1, 2,2");
    rig_do(*state, "use bite");
    assert_string_equal(rig_do(*state, "get hero.all.trail"), "2,2, -1,7");
    rig_swap(*state, setup,
             "[test]\nbonus = 5\n[patch kind hero]\nparts = all\nabilities = bite\n");
    rig_do(*state, "use bite");
    assert_string_equal(rig_do(*state, "get hero.all.slots"), "1, 2, 9");
    assert_says(rig_refusal(*state, "use bite"), "all.slots cannot hold 14");
}

static void all_of_a_files_errors_come_together_with_line_and_hint(void **state) {
    (void)state;
    const char *errors =
        rig_load_errors(setup, "[kind a]\nall.wieght = 1\nall.flag = maybe\nparts = al\nabilities "
                               "= btie\nsied = x\nextends = b\n"
                               "[kind b]\nextends = a\n[kind hero]\n[patch kind hreo]\n[knid "
                               "c]\n[game]\nbudget = 0\n[kind d]\ncarries = d\n"
                               "[ability bite]\nspeed = 3\n[ability loop]\nextends = loop\n[visual "
                               "v]\ncolour = red\n[text]\nhello = hi\n");
    static const char *const wanted[] = {
        "test.ini:2: the part 'all' has no field 'wieght'; did you mean 'weight'?",
        "test.ini:3: all.flag cannot be 'maybe'; give true or false",
        "test.ini:4: no part is called 'al'; did you mean 'all'?",
        "test.ini:5: no ability is called 'btie'; did you mean 'bite'?",
        "test.ini:6: this section has no key 'sied'; did you mean 'side'?",
        "test.ini:9: 'b' extends 'a', which leads back to it",
        "test.ini:10: [kind hero] is already defined at base.ini:2",
        "test.ini:11: there is no [kind hreo] to patch; did you mean 'hero'?",
        "test.ini:12: no section is called 'knid'; did you mean 'kind'?",
        "test.ini:14: budget cannot be '0'",
        "test.ini:15: what the kind 'd' carries nests without end",
        "test.ini:18: this section has no key 'speed'",
        "test.ini:20: the ability 'loop' extends itself",
        "test.ini:22: colour cannot be 'red'",
        "test.ini:24: no message is called 'hello'"};
    for (size_t i = 0; i < COUNT_OF(wanted); i++)
        assert_says(errors, wanted[i]);
}

static void declare_badly(tw_ctx *tw) {
    typedef struct {
        int32_t told, untold;
    } Gap;
    typedef struct {
        float ratio;
    } Real;
    struct {
        tw_part_desc known;
        uint64_t future;
    } later = {{.size = sizeof later, .name = "later"}, 1};
    TW_PART(tw, "gap", Gap, TW_FIELD(Gap, told, 0));
    TW_PART(tw, "real", Real, TW_FIELD(Real, ratio, 0));
    TW_LABEL(tw, "twice");
    TW_LABEL(tw, "twice");
    TW_LABEL(tw, "turn");
    tw_declare_part(tw, &later.known);
    tw_spawn(tw, 0, TW_NOWHERE);
}

static void declare_for_other_versions(tw_ctx *tw) {
    struct {
        tw_part_desc known;
        uint64_t future;
    } later = {{.size = sizeof later, .name = "later"}, 0};
    tw_declare_part(tw, &later.known);
    tw_declare_part(tw, &(tw_part_desc){.size = offsetof(tw_part_desc, fields),
                                        .name = "earlier",
                                        .implements = "unread"});
    TW_PART(tw, "replaced", struct { int32_t old; },
            {.size = sizeof(tw_field_desc), .name = "old", .width = 4, .type = TW_INT32});
    tw_declare_part(tw, TW_DESC(tw_part_desc, .name = "replaced", .flags = TW_REPLACES));
}

static void descriptors_are_checked_and_may_be_of_other_sizes(void **state) {
    (void)state;
    const char *errors = rig_load_errors(declare_badly, "");
    assert_says(errors, "the part 'gap': no field describes the member at or after byte 4");
    assert_says(errors, "the type of 'ratio' cannot be told from C");
    assert_says(errors,
                "the part 'twice' is defined by both plugin 'test' (test.so) and plugin 'test'");
    assert_says(errors, "the part 'turn' is the host's own");
    assert_says(errors, "uses members of a later ABI");
    assert_says(errors, "tw_spawn cannot be called here: no world exists during set-up");
    Match *match = rig_open(declare_for_other_versions,
                            "[patch kind hero]\nparts = later, earlier, replaced\n");
    assert_string_equal(rig_do(match, "find later earlier replaced"), "hero");
    assert_says(rig_refusal(match, "get hero.replaced.old"), "no field is called 'replaced.old'");
    rig_close(match);
}

static void expect_fails_when_it_should(void **state) {
    rig_do(*state, "expect get hero.all.weight > 1.25");
    assert_says(rig_refusal(*state, "expect get hero.all.weight == 2"),
                "expected 'get hero.all.weight' == 2, and it is 1.5");
    rig_refusal(*state, "expect get hero.all.weight < 1.5");
    rig_refusal(*state, "expect get hero.all.weight != 1.50");
    rig_refusal(*state, "expect find all lacks hero");
    rig_refusal(*state, "expect find all has game");
    rig_refusal(*state, "expect get nobody.all.weight != 1");
    assert_says(rig_refusal(*state, "expect refused \"\" hash"), "and it was not");
    assert_says(rig_refusal(*state, "expect refused \"fuel\" use bite"),
                "and it says: hero has no ability");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(kinds_extend_and_are_patched),
        TEST(filters_know_sides_and_distances),
        TEST(a_plugin_has_settings_and_reaches_arrays_and_lists_by_name),
        TEST(every_type_reads_back_as_written),
        cmocka_unit_test(all_of_a_files_errors_come_together_with_line_and_hint),
        cmocka_unit_test(descriptors_are_checked_and_may_be_of_other_sizes),
        TEST(expect_fails_when_it_should),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
