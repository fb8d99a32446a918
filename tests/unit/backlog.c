/* Commands whose changes stay in the journal until they are read: a match that defers them must
 * agree in all things with one that flushes each action. */
#include "support/rig.h"

typedef struct {
    int32_t n;
} Count;

typedef struct {
    int64_t values[9];
} Wide;

static tw_part count, wide;
static tw_name thing;
static tw_filter counted;
static tw_dice dice;
static tw_action churn;
static tw_processor grow;
static tw_message news;

/* Slots are reused from one action to the next, and the wide rows stay in sparse pages. */
static tw_status run_churn(tw_ctx *tw, const tw_act *act) {
    const tw_objects all = tw_find(tw, counted, 0);
    const int32_t how = all.count < 20 ? 0 : tw_roll(tw, dice, 0, 8);
    for (size_t i = 0; i < 20; i++) {
        const tw_object one =
            all.count ? all.items[tw_roll(tw, dice, 0, (int32_t)all.count - 1)] : 0;
        if (how == 0)
            tw_spawn(tw, thing, TW_NOWHERE);
        else if (how == 1)
            tw_delete(tw, one);
        else if (how <= 3)
            ((Wide *)tw_add(tw, one, wide))->values[i % 9] += how;
        else if (how <= 5)
            tw_remove(tw, one, wide);
        else
            ((Count *)tw_edit(tw, one, count))->n += (int32_t)i % 3;
    }
    TW_SAY(tw, 0, news, {"how", how});
    if (act->owner == TW_GAME)
        return tw_refuse(tw, "no");
    return how >= 7 ? TW_RUN(tw, .processor = grow) : TW_OK;
}

static tw_status add_one(tw_ctx *tw, const tw_process *run) {
    Count *all = tw_bulk_edit(tw, count);
    for (uint32_t i = 0; i < run->count; i++)
        all[i].n++;
    return TW_OK;
}

static tw_status stir(tw_ctx *tw, const tw_use *use) {
    for (int i = 0; i < 6; i++)
        tw_append(tw, churn, i == 2 ? TW_GAME : use->actor, NULL);
    return TW_OK;
}

static tw_status spoil(tw_ctx *tw, const tw_use *use) {
    tw_spawn(tw, thing, TW_NOWHERE);
    return stir(tw, use) == TW_OK ? tw_fail(tw, "spoilt") : TW_OK;
}

static void setup(tw_ctx *tw) {
    count = TW_PART(tw, "count", Count, TW_FIELD(Count, n, 1));
    wide = TW_PART(tw, "wide", Wide, TW_FIELD_AS(Wide, values, "int64"));
    thing = tw_need(tw, TW_SPACE_KIND, "thing");
    counted = tw_make_filter(tw, "count");
    dice = tw_make_dice(tw, "churn");
    news = tw_declare_message(tw, "news", "it was {how}");
    churn = TW_ACTION(tw, .name = "churn", .run = run_churn);
    grow = TW_PROCESSOR(tw, .name = "grow", .filter = "count", .bulk = add_one);
    TW_ABILITY(tw, .name = "stir", .use = stir);
    TW_ABILITY(tw, .name = "spoil", .use = spoil);
}

#define INI "[patch kind hero]\nabilities += stir, spoil\n[kind thing]\nparts = count\n"

static void assert_same_history(const Match *lazy, const Match *eager) {
    const History *a = state_history(lazy->state);
    const History *b = state_history(eager->state);
    assert_int_equal(history_undoable(a), history_undoable(b));
    assert_int_equal(history_redoable(a), history_redoable(b));
    assert_int_equal(a->weight.undo, b->weight.undo);
    for (size_t i = a->first; i < a->records.count; i++) {
        const Changes *changes = &a->records.items[i].changes;
        assert_int_equal(changes->count, b->records.items[i].changes.count);
        assert_memory_equal(changes->items, b->records.items[i].changes.items,
                            changes->count * sizeof(Change));
    }
}

/* Returns the most commands that were ever unflushed at once. */
static size_t play_both(const char *ini, int commands, uint32_t reading_odds) {
    Match *both[] = {rig_open(setup, ini), rig_open(setup, ini)};
    const Engine *lazy = match_engine(both[0]);
    uint64_t random = 1;
    size_t most = 0;
    both[1]->audited = true;
    for (int command = 0; command < commands; command++) {
        const uint32_t next = rig_random(&random, reading_odds);
        char *answers[2];
        for (int i = 0; i < 2; i++) {
            rig_do(both[i], "use stir");
            if (command % 7 == 0)
                assert_says(rig_refusal(both[i], "use spoil"), "spoilt");
            most = GREATER(most, lazy->unflushed);
            if (next == 0)
                rig_swap(both[i], setup, command % 2 ? INI "count.n = 5\n" : INI);
            static const char *const readers[] = {"legal",
                                                  "hash",
                                                  "undo",
                                                  "preview use stir",
                                                  "spawn thing 2,2",
                                                  "why game.dice-churn.rolls"};
            answers[i] = mem_string(next < COUNT_OF(readers) ? rig_do(both[i], readers[next]) : "");
        }
        assert_string_equal(answers[0], answers[1]);
        assert_string_equal(text_string(&both[0]->said), text_string(&both[1]->said));
        free(answers[0]);
        free(answers[1]);
    }
    assert_says(text_string(&both[0]->said), "it was 8");
    assert_int_equal(match_engine(both[1])->backlog.count, 0);
    assert_same_history(both[0], both[1]);
    assert_int_equal(engine_hash(lazy), engine_hash(match_engine(both[1])));
    rig_close(both[0]);
    rig_close(both[1]);
    return most;
}

static void every_reader_finds_what_flushing_each_action_gives(void **state) {
    (void)state;
    assert_true(play_both(INI, 300, 30) > 10);
}

static void the_backlog_keeps_within_the_historys_limits(void **state) {
    (void)state;
    assert_int_equal(play_both("[game]\nhistory = 9\n" INI, 50, UINT32_MAX), 9);
    assert_in_range(play_both("[game]\nhistory_mb = 1\n" INI, 300, UINT32_MAX), 10, 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_reader_finds_what_flushing_each_action_gives),
        cmocka_unit_test(the_backlog_keeps_within_the_historys_limits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
