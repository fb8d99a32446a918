/* Events, questions, observed fields, interfaces and messages. */
#include "support/rig.h"

static tw_event poke, ping, might, alike;
static tw_field level;
static tw_message ouch;
static Text heard_log;

static tw_status note(tw_ctx *tw, const tw_heard *heard) {
    (void)tw;
    text_add(&heard_log, heard->user);
    return TW_OK;
}

static tw_status halve(tw_ctx *tw, const tw_heard *heard) {
    (void)heard;
    tw_amend(tw, "amount", tw_get_arg(tw, "amount") / 2);
    return TW_OK;
}

static tw_status block(tw_ctx *tw, const tw_heard *heard) {
    tw_delete(tw, heard->item);
    return tw_refuse(tw, "blocked");
}

/* In two writes, of which an observer should hear as one. */
static tw_status take(tw_ctx *tw, const tw_heard *heard) {
    tw_write(tw, heard->object, level,
             tw_read(tw, heard->object, level) - tw_get_arg(tw, "amount") - 50);
    TW_SAY(tw, 0, ouch, {"who", heard->object}, {"amount", tw_get_arg(tw, "amount")});
    return tw_write(tw, heard->object, level, tw_read(tw, heard->object, level) + 50);
}

static tw_status observe(tw_ctx *tw, const tw_heard *heard) {
    text_format(&heard_log, "[%d>%d]", (int)tw_get_arg(tw, "old"), (int)tw_get_arg(tw, "new"));
    if (tw_get_arg(tw, "new") > 1000)
        tw_write(tw, heard->object, level, tw_get_arg(tw, "new") + 1);
    return tw_get_arg(tw, "new") < 0 ? tw_write(tw, heard->object, level, 0) : TW_OK;
}

static tw_status resend(tw_ctx *tw, const tw_heard *heard) {
    return tw_send(tw, heard->object, ping, NULL, 0);
}

static tw_status delete_again(tw_ctx *tw, const tw_heard *heard) {
    tw_delete(tw, heard->object);
    tw_delete(tw, tw_read(tw, heard->object, TW_INSIDE));
    return note(tw, heard);
}

static tw_status write_in_question(tw_ctx *tw, const tw_heard *heard) {
    return tw_write(tw, heard->object, level, 1);
}

static tw_status dig(tw_ctx *tw, const tw_heard *heard) {
    tw_cell below = {2, 0, tw_add_level(tw, 3, 1)};
    tw_set_terrain(tw, below, tw_intern(tw, "floor"));
    tw_set_terrain(tw, tw_where(tw, heard->object), 0);
    return tw_move(tw, heard->object, below);
}

static tw_status note_alike(tw_ctx *tw, const tw_heard *heard) {
    (void)heard;
    text_format(&heard_log, "%d %d %d %d", (int)tw_get_arg(tw, "D"), (int)tw_get_arg(tw, "dam"),
                (int)tw_get_arg(tw, tw_text(tw, tw_intern(tw, "damage"))),
                (int)tw_get_arg(tw, "dame"));
    return TW_OK;
}

static void setup(tw_ctx *tw) {
    poke = TW_EVENT(tw, .name = "poke", .fields = "amount: int = 4");
    ping = TW_EVENT(tw, .name = "ping");
    might = TW_EVENT(tw, .name = "might", .fields = "amount: int = 40", .flags = TW_QUESTION);
    TW_INTERFACE(tw, .name = "pokeable", .takes = "poke", .shows = "level: int");
    level = tw_need_field(tw, "pokeable.level");
    ouch = tw_declare_message(tw, "ouch", "{who: object} loses {amount}");
    TW_LISTEN(tw, .event = "poke", .order = 5, .hear = note, .user = "c");
    TW_LISTEN(tw, .event = "poke", .order = -500, .hear = note, .user = "a");
    TW_LISTEN(tw, .event = "poke", .order = -500, .hear = note, .user = "b");
    TW_LISTEN(tw, .name = "take", .event = "poke", .filter = "pokeable", .hear = take);
    TW_LISTEN(tw, .event = "poke", .order = -10, .held = "kind=pad", .hear = halve);
    TW_LISTEN(tw, .event = "poke", .order = -200, .held = "kind=shield", .hear = block);
    TW_LISTEN(tw, .event = "might", .held = "kind=pad", .hear = halve);
    TW_LISTEN(tw, .event = "might", .held = "kind=shield", .hear = write_in_question);
    TW_LISTEN(tw, .changed = "pokeable.level", .hear = observe);
    alike = TW_EVENT(tw, .name = "alike", .fields = "d, dam, damage, dame", .flags = TW_QUESTION);
    TW_LISTEN(tw, .event = "alike", .hear = note_alike);
    TW_EVENT(tw, .name = "dig");
    TW_LISTEN(tw, .event = "dig", .hear = dig);
    TW_LISTEN(tw, .event = "ping", .hear = resend);
    TW_LISTEN(tw, .event = "spawned", .filter = "kind=chest|gem", .hear = note, .user = "+");
    TW_LISTEN(tw, .event = "moved", .filter = "kind=chest|gem", .hear = note, .user = ">");
    TW_LISTEN(tw, .event = "deleted", .filter = "kind=chest|gem", .hear = delete_again,
              .user = "-");
}

static int open_match(void **state) {
    *state = rig_open(
        setup,
        "[part flesh]\nhp = 20\nimplements = pokeable level=hp\n[part wood]\nlevel = int16 = 9\n"
        "implements = pokeable\n[kind door]\nparts = wood\ntitle = the door\n[kind pad]\n[kind "
        "shield]\n[kind gem]\n"
        "[kind chest]\ncarries = gem, gem\n[patch kind hero]\nparts = flesh\n[text]\nouch = "
        "{amount} off {who}\n");
    text_cut(&heard_log, 0);
    return 0;
}

static void listeners_go_in_order_and_items_amend(void **state) {
    rig_do(*state, "spawn pad hero");
    rig_do(*state, "spawn pad hero");
    rig_do(*state, "send hero poke amount=12");
    assert_string_equal(text_string(&heard_log), "abc[20>17]");
    assert_string_equal(text_string(&((Match *)*state)->said), "3 off hero\n");
    assert_says(rig_do(*state, "why hero.flesh.hp"), "by listener take on poke for hero");
    assert_string_equal(rig_do(*state, "ask hero might"), "10");
}

static void fields_are_told_apart_however_alike_their_names(void **state) {
    Engine *engine = match_engine(*state);
    tw_ctx *tw = &engine->abi;
    tw_arg args[] = {{"DAMAGE", 3}, {tw_text(tw, tw_intern(tw, "dam")), 2}, {"d", 1}, {"dame", 4}};
    assert_int_equal(tw_send(tw, TW_GAME, alike, args, COUNT_OF(args)), TW_OK);
    assert_string_equal(text_string(&heard_log), "1 2 3 4");
}

static void a_veto_stops_delivery_and_keeps_its_own_work(void **state) {
    rig_do(*state, "spawn shield hero");
    assert_says(rig_refusal(*state, "ask hero might"), "may only read");
    assert_string_equal(rig_do(*state, "send hero poke"), "vetoed: blocked");
    assert_string_equal(text_string(&heard_log), "ab");
    assert_string_equal(rig_do(*state, "count kind=shield"), "0");
}

static void an_interface_reaches_any_implementer(void **state) {
    rig_do(*state, "spawn door 3,3 as door");
    assert_string_equal(rig_do(*state, "find pokeable"), "hero\ndoor");
    rig_do(*state, "send door poke");
    assert_string_equal(rig_do(*state, "get door.wood.level"), "5");
    assert_string_equal(text_string(&((Match *)*state)->said), "4 off the door\n");
    assert_says(rig_refusal(*state, "get game.pokeable.level"), "game has no pokeable");
}

static void observers_hear_net_changes_and_each_other(void **state) {
    rig_do(*state, "send hero poke amount=0");
    rig_do(*state, "set hero.flesh.hp = -5");
    rig_do(*state, "undo");
    assert_string_equal(text_string(&heard_log), "abc[20>-5][-5>0]");
    assert_says(rig_refusal(*state, "set hero.flesh.hp = 2000"), "changed flesh.hp 64 times over");
    assert_string_equal(rig_do(*state, "get hero.flesh.hp"), "20");
}

static void endless_events_stop_at_a_depth(void **state) {
    assert_says(rig_refusal(*state, "send hero ping"),
                "over 64 deep, in the chain: listener test on ping for hero (and so on, 63 more)");
}

static void contents_are_announced_travel_and_die_with_their_holder(void **state) {
    rig_do(*state, "spawn chest 2,2 as chest");
    rig_do(*state, "set chest.object.at = 5,5");
    assert_says(rig_refusal(*state, "set chest.object.inside = gem#3"), "inside itself");
    assert_string_equal(rig_do(*state, "find inside=chest"), "gem#3\ngem#4");
    rig_do(*state, "delete chest");
    assert_string_equal(text_string(&heard_log), "+++>---");
    assert_string_equal(rig_do(*state, "spawn gem 1,1"), "gem#2:2");
    assert_says(rig_refusal(*state, "delete chest#2"), "does not exist");
}

static void a_holder_may_be_deleted_by_its_dying_content(void **state) {
    rig_do(*state, "spawn chest 2,2");
    rig_do(*state, "delete gem#3");
    assert_string_equal(text_string(&heard_log), "+++---");
    assert_string_equal(rig_do(*state, "find kind=chest|gem"), "");
}

static void a_level_made_in_play_is_undone_and_redone(void **state) {
    uint64_t before = engine_hash(match_engine(*state));
    assert_string_equal(
        rig_do(*state, "preview send hero dig"),
        "add level 1\n2,0,1: none -> floor\n1,1: floor -> none\nhero.object.at: 1,1 -> 2,0,1");
    rig_do(*state, "send hero dig");
    assert_string_equal(rig_do(*state, "map"), "  h");
    assert_string_equal(rig_do(*state, "find at=2,0 within=9"), "");
    rig_do(*state, "undo");
    assert_int_equal(engine_hash(match_engine(*state)), before);
    assert_says(rig_refusal(*state, "map 1"), "no level 1");
    rig_do(*state, "redo");
    assert_string_equal(rig_do(*state, "find at=2,0,1"), "hero");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(listeners_go_in_order_and_items_amend),
        TEST(fields_are_told_apart_however_alike_their_names),
        TEST(a_veto_stops_delivery_and_keeps_its_own_work),
        TEST(an_interface_reaches_any_implementer),
        TEST(observers_hear_net_changes_and_each_other),
        TEST(endless_events_stop_at_a_depth),
        TEST(a_holder_may_be_deleted_by_its_dying_content),
        TEST(a_level_made_in_play_is_undone_and_redone),
        TEST(contents_are_announced_travel_and_die_with_their_holder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
