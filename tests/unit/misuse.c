/* Every function of the ABI, from every sort of callback, and with each argument spoilt in turn.
 * What is wrong fails with a message, what is harmless passes, and nothing crashes. */
#include "bots/search.h"
#include "content/content.h"
#include "match/migration/migrate.h"
#include "match/seat_views.h"
#include "support/abi_calls.h"
#include "support/rig.h"
#include "view/behaviour_abi.h"
#include "view/panel_abi.h"

static const char ini[] = "[game]\nturns = order\n"
                          "[patch kind hero]\nparts += purse\nabilities += act, poke, pick\n"
                          "[kind pebble]\nparts = purse\n"
                          "[sound clink]\nfile = clink.wav\n"
                          "[music tune]\nfile = tune.ogg\n"
                          "[probe one]\nkey = 1\n";

static Props props;
static const AbiCall *call;
static Attempt attempt;
static bool armed, made;
static uint32_t revision;
static size_t wrong;

static tw_status arrive(tw_ctx *tw, Stage stage) {
    if (armed && !made && stage == attempt.stage) {
        made = true;
        call->make(tw, &props, &attempt);
    }
    return TW_OK;
}

#define ARRIVAL(name, Given, stage)                                                                \
    static tw_status name(tw_ctx *tw, const Given *given) {                                        \
        (void)given;                                                                               \
        return arrive(tw, stage);                                                                  \
    }
ARRIVAL(at_action, tw_act, AT_ACTION)
ARRIVAL(at_refresh, tw_use, AT_REFRESH)
ARRIVAL(at_processor, tw_process, AT_PROCESSOR)
ARRIVAL(at_listener, tw_heard, AT_LISTENER)
ARRIVAL(at_map_format, tw_map, AT_MAP_FORMAT)
ARRIVAL(at_bulk, tw_process, AT_BULK)
ARRIVAL(at_check, tw_use, AT_CHECK)
ARRIVAL(at_candidates, tw_use, AT_CANDIDATES)
ARRIVAL(at_try, tw_use, AT_TRY)
ARRIVAL(at_question, tw_heard, AT_QUESTION)
ARRIVAL(at_allows, tw_turn, AT_ALLOWS)
ARRIVAL(at_command, tw_query, AT_COMMAND)
ARRIVAL(at_look, tw_gaze, AT_LOOK)
ARRIVAL(at_shows, tw_gaze, AT_SHOWS)
ARRIVAL(at_mask, tw_masking, AT_MASK)
ARRIVAL(at_behaviour, tw_frame, AT_BEHAVIOUR)
ARRIVAL(at_panel, tw_panel, AT_PANEL)
ARRIVAL(at_bot, tw_thought, AT_BOT)
ARRIVAL(at_migration, tw_migration, AT_MIGRATION)
ARRIVAL(at_section, tw_section, AT_SECTION)

static tw_status at_wrapper(tw_ctx *tw, const tw_use *use) {
    (void)use;
    return attempt.stage == AT_WRAPPER ? arrive(tw, AT_WRAPPER) : tw_inner(tw);
}

static tw_status at_turn_order(tw_ctx *tw, const tw_turn *turn) {
    (void)turn;
    tw_give_turn(tw, tw_seat(tw, 0), 0);
    return arrive(tw, AT_TURN_ORDER);
}

static tw_status at_use(tw_ctx *tw, const tw_use *use) {
    tw_add(tw, use->actor, props.purse);
    tw_yield(tw, props.action, TW_GAME, NULL);
    tw_queue_refresh(tw, TW_YIELD, use->actor, 0);
    TW_RUN(tw, .phase = props.phase);
    tw_send(tw, use->actor, props.event, NULL, 0);
    tw_ask(tw, use->actor, (tw_event){tw_intern(tw, "worth")}, "coins", 0);
    tw_try(tw,
           TW_REQUEST(.ability = tw_intern(tw, "pick"), .actor = use->actor,
                      .targets = {{.direction = 1}}),
           at_try, NULL);
    return arrive(tw, AT_USE);
}

/* The stale handle's slot is taken again, by an object with the same parts. */
static tw_status started(tw_ctx *tw, const tw_heard *heard) {
    (void)heard;
    props.hero = tw_named(tw, tw_intern(tw, "hero"));
    props.stale = tw_spawn(tw, tw_intern(tw, "pebble"), (tw_cell){2, 2, 0});
    tw_delete(tw, props.stale);
    return TW_OK;
}

typedef struct Coins {
    int32_t coins;
} Coins;
#define COINS TW_SCHEMA(Coins, TW_FIELD(Coins, coins, 0))

static void setup(tw_ctx *tw) {
    TW_INTERFACE(tw, .name = "wealthy");
    props.purse = tw_declare_part(
        tw,
        TW_DESC(tw_part_desc, .name = "purse", .implements = "wealthy", .migrate = at_migration,
                .revision = revision,
                .fields = TW_SCHEMA(
                    Purse, TW_FIELD(Purse, coins, 0), TW_FIELD_AS(Purse, owner, "name"),
                    TW_FIELD_AS(Purse, debts, "list of name"), TW_FIELD_AS(Purse, way, "direction"),
                    TW_FIELD_AS(Purse, colour, "colour"), TW_FIELD(Purse, friend, 0))));
    props.coins = tw_need_field(tw, "purse.coins");
    props.filter = tw_make_filter(tw, "purse !hostile within=3");
    props.dice = tw_make_dice(tw, "luck");
    props.action = TW_ACTION(tw, .name = "pay", .args = COINS, .run = at_action);
    props.trigger = tw_declare_trigger(tw, "alarm");
    props.phase = tw_declare_phase(tw, "dusk");
    props.processor = TW_PROCESSOR(tw, .name = "each", .phase = "dusk", .filter = "purse",
                                   .params = COINS, .each = at_processor);
    TW_PROCESSOR(tw, .name = "bulk", .phase = "dusk", .filter = "purse wealthy", .params = COINS,
                 .bulk = at_bulk);
    props.event = TW_EVENT(tw, .name = "paid", .fields = "coins: int");
    TW_EVENT(tw, .name = "worth", .flags = TW_QUESTION, .fields = "coins: int");
    TW_LISTEN(tw, .event = "paid", .hear = at_listener);
    TW_LISTEN(tw, .event = "worth", .hear = at_question);
    TW_LISTEN(tw, .event = "started", .order = 1, .hear = started);
    props.message = tw_declare_message(tw, "told", "{coins: int}");
    props.cue = TW_BEHAVIOUR(tw, .name = "wobble", .params = COINS, .frame = at_behaviour);
    tw_offer(tw, "bank/1", &props, 0);
    props.slot = tw_need_table(tw, "bank/1");
    TW_ABILITY(tw, .name = "act", .params = COINS, .check = at_check, .use = at_use,
               .refresh = at_refresh);
    TW_WRAP(tw, .ability = "act", .use = at_wrapper);
    TW_ABILITY(tw, .name = "poke", .targets = "purse within=1, cell within=2, direction");
    TW_ABILITY(tw, .name = "pick", .params = COINS, .targets = "direction",
               .candidates = at_candidates);
    tw_allow_sealed_moves(tw);
    TW_TURN_ORDER(tw, .name = "order", .next = at_turn_order, .allows = at_allows);
    TW_COMMAND(tw, .name = "stranger", .run = at_command);
    TW_VISIBILITY(tw, .name = "eyes", .look = at_look, .shows = at_shows);
    TW_MASK(tw, .part = "purse", .edit = at_mask);
    TW_PANEL(tw, .name = "pane", .params = COINS, .draw = at_panel);
    TW_BOT(tw, .name = "robot", .think = at_bot);
    TW_MAP_FORMAT(tw, .name = "format", .load = at_map_format);
    TW_SECTION(tw, .name = "probe", .declare = at_section);
    if (!same(call->name, "TW_SETTINGS"))
        TW_SETTINGS(tw, Coins, TW_FIELD(Coins, coins, 0));
    arrive(tw, AT_SETUP);
}

static void *declared(Engine *engine, tw_space space, const char *name) {
    return catalog_find(engine->world.catalog, space, name);
}

static void give(Match *match, const char *line, Report *errors) {
    Reply reply = {0};
    const uint64_t before = engine_hash(match_engine(match));
    command_run(match, NULL, line, NULL, &reply);
    if (!reply.ok) {
        report_add(errors, NO_ORIGIN, "%s", report_text(&reply.error));
        assert_int_equal(engine_hash(match_engine(match)), before);
    }
    reply_free(&reply);
}

/* Brings the game to the attempt's stage, as the host would. */
static void drive(Match *match, Report *errors) {
    Engine *engine = match_engine(match);
    Arena arena = {0};
    tw_status status = TW_OK;
    if (attempt.stage == AT_MAP_FORMAT) {
        const Transaction transaction = engine_begin(engine, NULL);
        if (map_read(engine, "test.map", "\n", &(char *){NULL}, false, 1, &(tw_name){0}) ==
            TW_FAILED)
            report_add(errors, NO_ORIGIN, "%s", text_string(&engine->reason));
        engine_rollback(engine, &transaction);
    } else if (attempt.stage == AT_BEHAVIOUR) {
        const Behaviour *behaviour = declared(engine, TW_SPACE_BEHAVIOUR, "wobble");
        NameList sounds = {0};
        status = behaviour_run(
            engine, behaviour,
            (tw_frame){.params = behaviour->params.initial, .pose = &(tw_pose){0}},
            &(BehaviourOutput){.arena = &arena, .drawn = &(Poses){0}, .sounds = &sounds});
        VEC_FREE(sounds);
    } else if (attempt.stage == AT_PANEL) {
        PanelOutput showing = {.arena = &arena};
        VEC_PUSH_IN(&arena, showing.listings[TW_KEYS], (tw_widget){.size = sizeof(tw_widget)});
        panels_run(engine, TW_BESIDE_BOARD, (tw_panel){0}, &showing);
        *errors = showing.failures;
    } else if (attempt.stage == AT_BOT) {
        Search search;
        Decision decision = {0};
        assert_true(search_begin(&search, engine, &decision));
        search_iterate(&search, declared(engine, SPACE_BOT, "robot"), errors);
        search_end(&search);
        decision_free(&decision);
    } else if (attempt.stage == AT_MIGRATION) {
        revision = 1;
        Catalog *next = rig_load(match->pool, setup, ini, errors);
        migrate_check(match->state, next, NULL, errors);
        catalog_free(next);
    } else if (attempt.stage == AT_COMMAND || attempt.stage == AT_CANDIDATES) {
        give(match, attempt.stage == AT_COMMAND ? "stranger" : "legal", errors);
    } else {
        if (attempt.stage & (AT_SHOWS | AT_MASK))
            match_watch_as(match, names_find(&match->pool->names, "player"));
        give(match, "use act", errors);
        /* What a command does must not depend on who is watching, so these only make a notice. */
        EACH (notice, match->notices)
            report_add(errors, NO_ORIGIN, "%s", notice->text);
    }
    if (status == TW_FAILED)
        report_add(errors, NO_ORIGIN, "%s", text_string(&engine->reason));
    arena_free(&arena);
}

/* Makes the call, and returns the errors. */
static Report try_at(Stage stage, int spoil) {
    Report errors = {0};
    attempt = (Attempt){stage, spoil, .how = "a good call"};
    made = false;
    revision = 0;
    armed = stage & SETUP_STAGES;
    if (armed) {
        Pool pool;
        pool_init(&pool);
        catalog_free(rig_load(&pool, setup, ini, &errors));
        pool_free(&pool);
    } else {
        Match *match = rig_open(setup, ini);
        rig_do(match, "spawn pebble 2,2");
        armed = true;
        drive(match, &errors);
        armed = false;
        rig_close(match);
    }
    if (!made)
        fail_msg("%s was not called at the stage 1 << %d", call->name, __builtin_ctz(stage));
    return errors;
}

static void judge(Report errors, Outcome outcome, const char *must_say) {
    const char *said = report_text(&errors);
    if (getenv("TURNWISE_VERBOSE") && *said)
        print_message("%s, %s: %s\n", call->name, attempt.how, said);
    if (*said ? outcome == MUST_PASS || !strstr(said, must_say) : outcome == MUST_FAIL) {
        print_error("%s at the stage 1 << %d, %s: %s\n", call->name, __builtin_ctz(attempt.stage),
                    attempt.how, *said ? said : "no error");
        wrong++;
    }
    report_free(&errors);
}

static void every_function_of_every_table_is_called(void **state) {
    (void)state;
    static const size_t sizes[] = {
        sizeof(tw_core_1),      sizeof(tw_world_1),      sizeof(tw_grid_1),   sizeof(tw_queue_1),
        sizeof(tw_abilities_1), sizeof(tw_processors_1), sizeof(tw_events_1), sizeof(tw_turns_1),
        sizeof(tw_view_1),      sizeof(tw_content_1),    sizeof(tw_panels_1), sizeof(tw_bots_1),
        sizeof(tw_commands_1),  sizeof(tw_visibility_1), sizeof(tw_maps_1)};
    assert_int_equal(COUNT_OF(sizes) * sizeof(void *), sizeof(tw_ctx));
    call = abi_calls;
    for (size_t table = 0; table < COUNT_OF(sizes); table++)
        for (size_t member = 0; member < sizes[table]; member += sizeof(void *), call++)
            if (call == abi_calls + abi_call_count || call->table != table * sizeof(void *) ||
                call->member != member)
                fail_msg("add the function that follows %s to abi_calls.c", call[-1].name);
}

static void a_call_passes_in_its_own_callbacks_and_is_named_in_all_others(void **state) {
    (void)state;
    wrong = 0;
    for (call = abi_calls; call < abi_calls + abi_call_count; call++) {
        for (uint32_t stage = 1; stage & ANY_STAGE; stage *= 2) {
            const Report errors = try_at(stage, 0);
            if (call->stages & stage)
                judge(errors, attempt.outcome, "");
            else
                judge(errors, MUST_FAIL, same(call->name, "tw_refuse") ? "no" : call->name);
        }
    }
    assert_int_equal(wrong, 0);
}

static void a_bad_argument_is_an_error_and_a_dead_handle_is_none(void **state) {
    (void)state;
    int count = 0;
    wrong = 0;
    for (call = abi_calls; call < abi_calls + abi_call_count; call++) {
        const Stage stage = call->stages & AT_USE ? AT_USE : call->stages & -call->stages;
        Report errors = try_at(stage, 0);
        report_free(&errors);
        for (int spoil = 1, ways = attempt.ways; spoil <= ways; spoil++, count++) {
            errors = try_at(stage, spoil);
            judge(errors, attempt.outcome, "test"); /* the plugin, or its file */
        }
    }
    print_message("%zu functions, %d spoilt calls\n", abi_call_count, count);
    assert_int_equal(wrong, 0);
}

static const char *loop;

static tw_status ask_again(tw_ctx *tw, const tw_use *use) {
    const tw_request *request = TW_REQUEST(.ability = use->ability, .actor = use->actor);
    return same(loop, "tw_can")       ? tw_can(tw, request)
           : same(loop, "tw_try")     ? tw_try(tw, request, NULL, NULL)
           : same(loop, "tw_can_any") ? tw_can_any(tw, use->actor, use->ability)
                                      : 77;
}

static void setup_loop(tw_ctx *tw) { TW_ABILITY(tw, .name = "loop", .check = ask_again); }

static void a_check_that_asks_itself_or_returns_no_status_fails(void **state) {
    (void)state;
    static const char *const cases[][2] = {{"tw_can", "over 64 deep"},
                                           {"tw_try", "over 64 deep"},
                                           {"tw_can_any", "over 64 deep"},
                                           {"none", "returned the status 77"}};
    Match *match = rig_open(setup_loop, "[patch kind hero]\nabilities += loop\n");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        loop = cases[i][0];
        assert_says(rig_refusal(match, "use loop"), cases[i][1]);
        assert_says(rig_refusal(match, "legal"), cases[i][1]);
    }
    loop = "tw_try";
    assert_says(rig_refusal(match, "use loop"), "no depth (in a try of 'loop' by hero)");
    rig_close(match);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_function_of_every_table_is_called),
        cmocka_unit_test(a_call_passes_in_its_own_callbacks_and_is_named_in_all_others),
        cmocka_unit_test(a_bad_argument_is_an_error_and_a_dead_handle_is_none),
        cmocka_unit_test(a_check_that_asks_itself_or_returns_no_status_fails),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
