/* The visibility filter, case by case. */
#include "match/preview.h"
#include "match/seat_views.h"
#include "support/fog_game.h"

static const char rooms[] = "#########\n"
                            "#@..+.!o#\n"
                            "#h..#...#\n"
                            "#########\n";
static const char debug_off[] = "[game]\ndebug = off\n";

static Match *open_rooms(void **state, const char *ini) { return *state = fog_open(rooms, 5, ini); }

static tw_fog fog_at(Match *match, int32_t x, int32_t y) {
    return world_fog(&match_seen(match)->world, (tw_cell){x, y, 1});
}

static const char *said_by(Match *match, const char *line) {
    text_cut(&match->said, 0);
    rig_do(match, line);
    return text_string(&match->said);
}

static void memory_keeps_a_cell_as_it_was_last_seen(void **state) {
    Match *match = open_rooms(state, "[game]\nno_undo_after =\n");
    assert_int_equal(fog_at(match, 4, 1), TW_IN_SIGHT);
    assert_int_equal(fog_at(match, 6, 1), TW_UNSEEN);
    rig_do(match, "use open 4,1,1");
    assert_int_equal(fog_at(match, 6, 1), TW_IN_SIGHT);
    rig_do(match, "use open 4,1,1");
    rig_do(match, "delete potion@6,1,1");
    assert_int_equal(fog_at(match, 6, 1), TW_REMEMBERED);
    assert_int_equal(world_fog(&match_engine(match)->world, (tw_cell){7, 2, 1}), TW_IN_SIGHT);
    rig_do(match, "expect seen count kind=potion at=6,1,1 == 1");
    rig_do(match, "expect recall 6,1,1 == floor");
    assert_string_equal(rig_do(match, "recall 7,1,1"), "");
    rig_do(match, "use open 4,1,1");
    rig_do(match, "expect seen count kind=potion at=6,1,1 == 0");
    rig_do(match, "undo 4");
    assert_int_equal(fog_at(match, 6, 1), TW_UNSEEN);
}

static void a_wide_view_holds_every_cell(void **state) {
    enum { SIDE = 41 };
    static char field[SIDE * (SIDE + 1) + 1];
    for (int i = 0; i < SIDE * (SIDE + 1); i++)
        field[i] = i % (SIDE + 1) == SIDE ? '\n' : '.';
    field[(size_t)SIDE / 2 * (SIDE + 2)] = '@';
    Match *match = *state = fog_open(field, 0, "");
    assert_int_equal(fog_at(match, 0, 0), TW_UNSEEN);
    rig_do(match, "set hero.sight.radius = 30");
    for (int i = 0; i < SIDE * SIDE; i++)
        assert_int_equal(fog_at(match, i % SIDE, i / SIDE), TW_IN_SIGHT);
}

static void a_remembered_landmark_is_no_target(void **state) {
    Match *match =
        open_rooms(state, "[game]\ndebug = off\n[ability take]\ntargets = kind=potion !inside\n");
    rig_do(match, "use open 4,1,1");
    assert_says(rig_do(match, "legal"), "use take");
    rig_do(match, "use open 4,1,1");
    assert_null(strstr(rig_do(match, "legal"), "use take"));
    assert_says(rig_refusal(match, "use take 6,1,1"), "is out of sight");
}

static void an_object_appears_at_the_action_that_shows_it(void **state) {
    Match *match = *state = fog_open("@.+.o\n", 0, debug_off);
    Witness witness;
    witness_open(&witness, match);
    text_cut(&witness.heard, 0);
    rig_do(match, "use descend");
    const char *first = strstr(text_string(&witness.heard), "step ");
    const char *second = strstr(first + 1, "step ");
    assert_non_null(second);
    assert_null(strstr(second + 1, "step "));
    /* The potion below is in sight, with its parts, for that one action only. */
    const char *arrives = strstr(first, "object.kind");
    assert_true(arrives && arrives < second);
    assert_says(first, "landmark");
    assert_null(strstr(first, "ogre"));
    rig_do(match, "expect count kind=potion at=0,0,2 == 1");
    rig_do(match, "expect count landmark kind=potion !inside == 0");
    assert_int_equal(witness.resets, 1);
    witness_close(&witness);
}

static void refusals_name_nothing_unseen(void **state) {
    Match *match = open_rooms(state, "");
    assert_string_equal(rig_refusal(match, "use step down"), "something unseen prevents it");
    assert_says(rig_do(match, "legal"), "use step down");
    assert_says(rig_do(match, "preview use step down"), "hero.object.at");
    assert_string_equal(rig_refusal(match, "use hit 7,1,1"), "there is nothing at 7,1,1");
    assert_string_equal(rig_refusal(match, "use step up"), "a wall");
    rig_do(match, "set hero.object.at = 0,0,1");
    assert_string_equal(rig_refusal(match, "use dig up"), "too hard");
}

static void secret_parts_and_pockets_are_hidden(void **state) {
    Match *match =
        open_rooms(state, "[secret health]\nfrom = all\n[kind torch]\nparts = conspicuous\n"
                          "[kind clock]\nparts = revealed\n");
    rig_do(match, "spawn ogre 2,1,1 as thug");
    rig_do(match, "spawn potion thug as loot");
    rig_do(match, "spawn torch thug as flame");
    rig_do(match, "spawn clock nowhere as clock");
    rig_do(match, "spawn potion nowhere as prize");
    rig_do(match, "seen get hero.mind.thought");
    rig_do(match, "expect seen find inside=thug == flame");
    rig_do(match, "seen show clock");
    assert_says(rig_refusal(match, "seen get thug.mind.thought"), "has no mind");
    assert_says(rig_refusal(match, "seen get hero.health.hp"), "has no health");
    assert_says(rig_refusal(match, "seen show prize"), "no object is called");
    assert_says(rig_refusal(match, "seen delete thug"), "cannot follow 'seen'");
    assert_says(rig_refusal(match, "seen seen find"), "write: seen QUERY");
    assert_says(rig_load_errors(fog_setup, fog_ini("[secret helth]\n")), "did you mean 'health'?");
    assert_says(rig_load_errors(fog_setup, fog_ini("[secret turn]\n")), "cannot be a secret");
    assert_says(rig_load_errors(fog_setup, fog_ini("[secret health]\nfrom = me\n")), "from = all");
}

static void a_preview_rolls_other_dice(void **state) {
    Match *match = open_rooms(state, "");
    char previewed[64];
    snprintf(previewed, sizeof previewed, "%s",
             strrchr(rig_do(match, "preview use gamble"), ' ') + 1);
    rig_do(match, "use gamble");
    assert_true(atoi(previewed) > 0);
    assert_string_not_equal(rig_do(match, "get hero.mind.thought"), previewed);
    rig_do(match, "expect seen get game.match.seed == 0");
}

static void other_dice_take_nothing_from_the_true_seed(void **state) {
    Match *matches[] = {open_rooms(state, ""), fog_open(rooms, 6, "")};
    uint64_t other_seeds[COUNT_OF(matches)];
    for (size_t i = 0; i < COUNT_OF(matches); i++) {
        Engine *engine = match_engine(matches[i]);
        Record record = {0};
        const Transaction transaction = preview_begin(matches[i], engine, &record);
        other_seeds[i] = engine_match(engine)->seed;
        engine_flush(engine);
        assert_int_equal(record.changes.count, 0);
        engine_rollback(engine, &transaction);
        assert_int_equal(engine_match(engine)->seed, 5 + i);
        assert_int_not_equal(other_seeds[i], 5 + i);
        record_free(&record);
    }
    assert_int_equal(other_seeds[0], other_seeds[1]);
    rig_close(matches[1]);
}

static void the_view_passes_to_the_seat_to_move(void **state) {
    Match *match = *state = fog_open("@.#.B\n", 0, debug_off);
    Witness witness;
    witness_open(&witness, match);
    rig_do(match, "use ponder");
    assert_string_equal(rig_do(match, "legal"), "choose yes\nchoose no");
    assert_says(rig_do(match, "preview choose yes"), "hero.health.hp: 1000 -> 1001");
    assert_string_equal(said_by(match, "choose yes"), "");
    assert_string_equal(said_by(match, "use pass"), "hero has decided\n");
    assert_int_equal(witness.resets, 2);
    rig_do(match, "expect count kind=hero == 0");
    match_watch_as(match, names_find(&match->pool->names, "player"));
    rig_do(match, "expect count kind=scout == 0");
    assert_string_equal(rig_do(match, "legal"), "");
    assert_string_equal(rig_refusal(match, "use pass"), "it is the move of 'blue'");
    match_watch_as(match, WATCH_EVERYTHING);
    assert_ptr_equal(match_seen(match), match_engine(match));
    assert_int_equal(witness.resets, 4);
    witness_close(&witness);
}

static void debug_off_bars_what_would_tell(void **state) {
    Match *match = open_rooms(state, "[game]\ndebug = off\nno_undo_after =\n");
    char before[32];
    assert_says(rig_refusal(match, "why hero.health.hp"), "debug = off");
    assert_says(rig_refusal(match, "restart"), "until the game is over");
    assert_says(rig_refusal(match, "level 1"), "until the game is over");
    snprintf(before, sizeof before, "%s", rig_do(match, "hash"));
    rig_do(match, "use open 4,1,1");
    assert_string_not_equal(rig_do(match, "hash"), before);
    rig_do(match, "undo");
    assert_string_equal(rig_do(match, "hash"), before);
}

static tw_status gossip(Engine *engine, void *names) {
    tw_ctx *tw = &engine->abi;
    const char *const *name = names;
    TW_SAY(tw, 0, (tw_message){tw_intern(tw, "hits")}, {"a", tw_named(tw, tw_intern(tw, name[0]))},
           {"b", tw_named(tw, tw_intern(tw, name[1]))});
    for (int32_t x = 4; x < 6; x++)
        TW_SAY(tw, 0, (tw_message){tw_intern(tw, "creaks")},
               {"at", tw_from_cell((tw_cell){x, 1, 1})});
    return TW_OK;
}

static void a_message_leaves_out_what_is_unseen(void **state) {
    Match *match = open_rooms(state, "");
    rig_do(match, "spawn ogre 5,2,1 as thug");
    fog_edit(match, gossip, (const char *[]){"thug", "hero"});
    fog_edit(match, gossip, (const char *[]){"thug", "thug"});
    assert_string_equal(text_string(&match->said),
                        "something hits hero\na door creaks at 4,1,1\na door creaks at 4,1,1\n");
}

static tw_status call_roll(Engine *engine, void *names) {
    tw_ctx *tw = &engine->abi;
    tw_list who = {0}, where = {0};
    for (const char *const *name = names; *name; name++) {
        const tw_object object = tw_named(tw, tw_intern(tw, *name));
        who = tw_push(tw, who, object);
        where = tw_push(tw, where, tw_from_cell(tw_where(tw, object)));
    }
    TW_SAY(tw, 0, (tw_message){tw_intern(tw, "roll")}, {"who", tw_from_list(who)},
           {"where", tw_from_list(where)});
    return TW_OK;
}

static void and_so_does_a_list_in_one(void **state) {
    Match *match = open_rooms(
        state, "[message roll]\ntext = {who: list of object} at {where: list of cell}\n");
    rig_do(match, "spawn ogre 5,2,1 as thug");
    rig_do(match, "spawn ogre 2,1,1 as guard");
    fog_edit(match, call_roll, (const char *[]){"thug", NULL});
    fog_edit(match, call_roll, (const char *[]){"hero", "thug", NULL});
    fog_edit(match, call_roll, (const char *[]){"hero", "guard", NULL});
    assert_string_equal(text_string(&match->said),
                        "something at somewhere\nhero, guard at 1,1,1, 2,1,1\n");
}

static void undo_can_be_barred(void **state) {
    /* With a kind that is both invisible and solid, to look for room would be a reveal. */
    Match *match = open_rooms(
        state, "[game]\nno_undo_after = roll, reveal\n[patch kind hoard]\nparts -= solid\n");
    rig_do(match, "use summon right");
    rig_do(match, "undo");
    rig_do(match, "use gamble");
    rig_do(match, "use ponder");
    assert_says(rig_refusal(match, "undo 2"), "no undo after dice were rolled");
    rig_do(match, "undo");
    rig_do(match, "use open 4,1,1");
    assert_says(rig_refusal(match, "undo"), "no undo after something came into sight");
    rig_do(match, "use open 4,1,1");
    rig_do(match, "undo");
    rig_do(match, "set ogre@7,1,1.object.at = 5,1,1");
    assert_says(rig_refusal(match, "undo"), "came into sight");
    assert_says(rig_load_errors(fog_setup, fog_ini("[game]\nno_undo_after = death\n")),
                "give roll, reveal or both");
}

static tw_status tell_tale(tw_ctx *tw, const tw_heard *heard) {
    (void)heard;
    return tw_fail(tw, "the ogre is at 7,1");
}

static tw_status misplace(tw_ctx *tw, const tw_gaze *gaze) {
    if (gaze->part.id == tw_intern(tw, "health"))
        tw_reveal_object(tw, gaze->object);
    return TW_OK;
}

static void setup_faulty(tw_ctx *tw) {
    fog_setup(tw);
    TW_VISIBILITY(tw, .name = "faulty", .shows = misplace);
}

static void setup_failing(tw_ctx *tw) {
    fog_setup(tw);
    TW_LISTEN(tw, .event = "moved", .hear = tell_tale);
}

static void a_faulty_plugin_tells_nothing(void **state) {
    Match *match = open_rooms(state, debug_off);
    rig_swap(match, setup_faulty, fog_ini(debug_off));
    assert_says(rig_refusal(match, "get hero.health.hp"), "has no health");
    assert_says(match->notices.items[0].text, "belongs in `look`");
    rig_swap(match, setup_failing, fog_ini(debug_off));
    assert_says(rig_refusal(match, "use step right"), "a rule failed");
    rig_swap(match, setup_failing, fog_ini(""));
    assert_says(rig_refusal(match, "use step right"), "the ogre is at 7,1");
}

static void a_cell_with_no_level_is_on_the_actors(void **state) {
    Match *match = open_rooms(state, "[ability chart]\ntargets = cell\n");
    const History *history = state_history(match->state);
    rig_do(match, "spawn ogre 2,1");
    rig_do(match, "set ogre@2,1.health.hp = 9");
    rig_do(match, "use hit 2,1");
    rig_do(match, "use hit ogre@2,1");
    rig_do(match, "expect get ogre@2,1.health.hp == 7");
    rig_do(match, "expect get ogre@2,1,1.object.at == 2,1,1");
    rig_do(match, "expect recall 0,0 == wall");
    rig_do(match, "use chart 3,2,0");
    assert_string_equal(history->records.items[history->done - 1].command, "use chart 3,2,0");
}

static void setup_plain(tw_ctx *tw) { (void)tw; }

static const char two_hands[] = "[game]\ndebug = off\nseats = player, blue\n"
                                "[part hand]\ncard = 7\n[part stock]\ntop = 3\n"
                                "[patch kind hero]\nparts = hand, stock\n"
                                "[kind rival]\nname = rival\nseat = blue\nparts = hand\n"
                                "[kind game]\ncarries = rival\n";

static void setup_hands(tw_ctx *tw) {
    tw_make_secret(tw, "hand", TW_FROM_OTHERS);
    tw_make_secret(tw, "stock", TW_FROM_ALL);
    tw_make_secret(tw, "stock", TW_FROM_OTHERS);
}

static void a_secret_needs_no_visibility(void **state) {
    Match *match = *state = rig_open(setup_hands, two_hands);
    rig_do(match, "expect get hero.hand.card == 7");
    assert_says(rig_refusal(match, "get rival.hand.card"), "has no hand");
    assert_says(rig_refusal(match, "get hero.stock.top"), "has no stock");
    assert_int_equal(world_fog(&match_seen(match)->world, (tw_cell){7, 7, 0}), TW_IN_SIGHT);
    assert_int_equal(match_engine(match)->world.levels.items[0].memories.count, 0);
}

static tw_status keep_row(tw_ctx *tw, const tw_masking *masking) {
    return tw && masking ? TW_OK : TW_FAILED;
}

static tw_status turn_over(tw_ctx *tw, const tw_masking *masking) {
    if (tw_read_name(tw, masking->object, TW_SEAT) != masking->seat)
        *(int32_t *)masking->row = 0;
    return TW_OK;
}

static void setup_backs(tw_ctx *tw) { TW_MASK(tw, .part = "hand", .edit = turn_over); }

static void setup_fog_mask(tw_ctx *tw) {
    TW_MASK(tw, .part = "hand", .flags = TW_ONLY_IN_FOG, .edit = turn_over);
}

static tw_status take_over_rival(Engine *engine, void *data) {
    tw_ctx *tw = &engine->abi;
    (void)data;
    return tw_write(tw, tw_named(tw, tw_intern(tw, "rival")), TW_SEAT, tw_seat(tw, 0));
}

static void a_mask_needs_no_visibility_unless_it_says_so(void **state) {
    Match *match = *state = rig_open(setup_backs, two_hands);
    rig_do(match, "expect get hero.hand.card == 7");
    rig_do(match, "expect get rival.hand.card == 0");
    fog_edit(match, take_over_rival, NULL);
    rig_do(match, "expect get rival.hand.card == 7");
    rig_close(match);
    match = *state = rig_open(setup_fog_mask, two_hands);
    assert_ptr_equal(match_seen(match), match_engine(match));
}

static tw_status hand_over(Engine *engine, void *holder) {
    tw_ctx *tw = &engine->abi;
    return tw_move_into(tw, tw_named(tw, tw_intern(tw, "box")),
                        tw_named(tw, tw_intern(tw, holder)));
}

static tw_status dig_cellar(Engine *engine, void *data) {
    tw_ctx *tw = &engine->abi;
    (void)data;
    tw_set_terrain(tw, (tw_cell){1, 1, tw_add_level(tw, 2, 2)}, tw_intern(tw, "floor"));
    return TW_OK;
}

static void a_view_with_no_fog_follows_every_change(void **state) {
    Text ini = {0};
    text_format(&ini,
                "%s[kind box]\nname = box\ncarries = ace\n[kind ace]\nname = ace\nparts = hand\n"
                "[patch kind rival]\ncarries = box\n",
                two_hands);
    Match *match = *state = rig_open(setup_hands, text_string(&ini));
    VEC_FREE(ini);
    assert_says(rig_refusal(match, "get ace.hand.card"), "has no hand");
    fog_edit(match, hand_over, "hero");
    rig_do(match, "expect get ace.hand.card == 7");
    fog_edit(match, hand_over, "rival");
    assert_says(rig_refusal(match, "get ace.hand.card"), "has no hand");
    fog_edit(match, dig_cellar, NULL);
    assert_true(world_cell(&match_seen(match)->world, (tw_cell){1, 1, 1})->terrain);
    rig_do(match, "undo");
    assert_int_equal(match_seen(match)->world.levels.count, 1);
    assert_int_equal(match_engine(match)->world.visible_sets.count, 0);
}

static tw_filter mines;
static tw_dice mine_dice;

static tw_status hide(tw_ctx *tw, const tw_masking *masking) {
    return tw && masking ? TW_REFUSED : TW_FAILED;
}

/* One guess in 900 has the mine where the hero digs. */
static tw_status guess_mine(tw_ctx *tw, const tw_sampling *sampling) {
    (void)sampling;
    const tw_cell at = {tw_roll(tw, mine_dice, 1, 900) == 900, 0, 0};
    tw_set_cause(tw, TW_DESC(tw_cause, .actor = tw_spawn(tw, tw_intern(tw, "mine"), at)));
    return TW_OK;
}

static tw_status dig(tw_ctx *tw, const tw_use *use) {
    return tw_first_at(tw, use->targets[0].cell, mines, 0)
               ? TW_OK
               : tw_move(tw, use->actor, use->targets[0].cell);
}

static void setup_mines(tw_ctx *tw) {
    mines = tw_make_filter(tw, "mine");
    mine_dice = tw_make_dice(tw, "mines");
    TW_MASK(tw, .part = "mine", .flags = TW_HIDES_OBJECT, .edit = hide);
    TW_SAMPLER(tw, .name = "mines", .fill = guess_mine);
    TW_ABILITY(tw, .name = "dig", .targets = "cell", .use = dig);
}

static const char minefield[] =
    "[part mine]\n[kind mine]\nparts = mine\n[patch kind hero]\nabilities = dig\n";

static void a_preview_is_sure_of_no_cell_that_a_guess_could_fill(void **state) {
    Match *match = *state = rig_open(setup_mines, minefield);
    assert_string_equal(rig_do(match, "preview use dig 1,0"), "the rest depends on what is hidden");
    assert_string_equal(rig_do(match, "preview use dig 2,0"), "hero.object.at: 1,1 -> 2,0");
}

static void a_guess_leaves_no_cause_behind(void **state) {
    Match *match = *state = rig_open(setup_mines, minefield);
    rig_do(match, "preview use dig 2,0");
    assert_int_equal(tw_get_cause(&match_seen(match)->abi).actor, 0);
}

static const char *masked_part;

static void setup_masking(tw_ctx *tw) { TW_MASK(tw, .part = masked_part, .edit = keep_row); }

static void what_cannot_be_hidden_is_an_error(void **state) {
    (void)state;
    static const char *const parts[] = {"object", "turn", "match", "vision", "shape"};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        char ini[64];
        masked_part = parts[i];
        assert_says(rig_load_errors(setup_masking, "[interface shape]\n"), "cannot have a mask");
        snprintf(ini, sizeof ini, "[interface shape]\n[secret %s]\n", parts[i]);
        assert_says(rig_load_errors(fog_setup, fog_ini(ini)), "cannot be a secret");
    }
}

static void a_game_that_hides_nothing_keeps_no_view(void **state) {
    Match *match = *state = rig_open(setup_plain, debug_off);
    rig_do(match, "legal");
    assert_ptr_equal(match_seen(match), match_engine(match));
    assert_int_equal(match->seat_views.count + match_engine(match)->world.visible_sets.count, 0);
}

#define CASE(name) cmocka_unit_test_teardown(name, rig_teardown)

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(memory_keeps_a_cell_as_it_was_last_seen),
        CASE(a_wide_view_holds_every_cell),
        CASE(a_remembered_landmark_is_no_target),
        CASE(an_object_appears_at_the_action_that_shows_it),
        CASE(refusals_name_nothing_unseen),
        CASE(secret_parts_and_pockets_are_hidden),
        CASE(a_preview_rolls_other_dice),
        CASE(other_dice_take_nothing_from_the_true_seed),
        CASE(the_view_passes_to_the_seat_to_move),
        CASE(debug_off_bars_what_would_tell),
        CASE(a_message_leaves_out_what_is_unseen),
        CASE(and_so_does_a_list_in_one),
        CASE(undo_can_be_barred),
        CASE(a_faulty_plugin_tells_nothing),
        CASE(a_cell_with_no_level_is_on_the_actors),
        CASE(a_secret_needs_no_visibility),
        CASE(a_mask_needs_no_visibility_unless_it_says_so),
        CASE(a_view_with_no_fog_follows_every_change),
        CASE(a_preview_is_sure_of_no_cell_that_a_guess_could_fill),
        CASE(a_guess_leaves_no_cause_behind),
        cmocka_unit_test(what_cannot_be_hidden_is_an_error),
        CASE(a_game_that_hides_nothing_keeps_no_view),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
