#include "support/rig.h"

#include "abi/host_abi.h"
#include "match/migration/migrate.h"
#include "open_game/game.h"
#include "os/file.h"
#include "world/journal.h"

#include <dlfcn.h>

static const char base[] =
    "[terrain floor]\n[kind hero]\nname = hero\nseat = player\nside = good\n";

static void (*test_setup)(tw_ctx *tw);
static Text last;

static tw_status make_level(tw_ctx *tw, const tw_heard *heard) {
    (void)heard;
    tw_add_level(tw, 8, 8);
    for (int i = 0; i < 64; i++)
        tw_set_terrain(tw, (tw_cell){i % 8, i / 8, 0}, tw_intern(tw, "floor"));
    tw_spawn(tw, tw_intern(tw, "hero"), (tw_cell){1, 1, 0});
    return TW_OK;
}

/* The test program is its own plugin. */
void tw_setup(tw_ctx *tw) {
    TW_LISTEN(tw, .event = "started", .hear = make_level);
    if (test_setup)
        test_setup(tw);
}

void rig_set_up_plugin(tw_ctx *tw, const char *name) {
    Arena arena = {0};
    char *program = realpath("/proc/self/exe", NULL);
    void *plugin = dlopen(path_join(&arena, path_folder(&arena, program),
                                    arena_format(&arena, "../plugins/%s.so", name)),
                          RTLD_NOW);
    assert_non_null(plugin);
    ((void (*)(tw_ctx *))dlsym(plugin, "tw_setup_ids_"))(tw);
    ((void (*)(tw_ctx *))dlsym(plugin, "tw_setup"))(tw);
    free(program);
    arena_free(&arena);
}

Catalog *rig_load(Pool *pool, void (*setup)(tw_ctx *tw), const char *ini, Report *report) {
    static Build build = {.file = "test.so", .manifest = {.name = "test", .version = "1.0.0"}};
    Build *builds[] = {&build};
    IniLayer layers[] = {{"base.ini", base, strlen(base), TIER_GAME},
                         {"test.ini", ini, strlen(ini), TIER_GAME}};
    build.handle = dlopen(NULL, RTLD_NOW);
    test_setup = setup;
    return load_plan_run(
        pool, &(LoadPlan){.abi = &host_abi, .builds = {builds, 1, 1}, .ini.layers = {layers, 2, 2}},
        NULL, report);
}

Match *rig_open(void (*setup)(tw_ctx *tw), const char *ini) {
    OpenGame *game = mem_zeroed(1, sizeof *game);
    Match *match = &game->match;
    Report report = {0};
    game_init(game, &(MatchOptions){.game = "test"}, NULL);
    Catalog *catalog = rig_load(match->pool, setup, ini, &report);
    assert_string_equal(report_text(&report), "");
    State *state = state_new(catalog, NULL);
    state->setup.level = 1;
    state_start(state, &report);
    assert_string_equal(report_text(&report), "");
    match_adopt(match, state);
    return match;
}

void rig_swap(Match *match, void (*setup)(tw_ctx *tw), const char *ini) {
    Report report = {0};
    Catalog *catalog = rig_load(match->pool, setup, ini, &report);
    assert_true(catalog && migrate_check(match->state, catalog, NULL, &report));
    migrate_apply(match->state, catalog);
    match_reset_spectator(match);
}

void rig_close(Match *match) {
    const Engine *engine = match_engine(match);
    if (!match->running)
        assert_int_equal(engine_hash(engine),
                         world_hash(&engine->world) +
                             queue_hash(&engine->queue, engine->world.catalog));
    OpenGame *game = match->loader.data;
    game_close(game);
    free(game);
}

int rig_teardown(void **state) {
    rig_close(*state);
    return 0;
}

static const char *keep(const char *text) {
    text_cut(&last, 0);
    text_add(&last, text);
    return text_string(&last);
}

const char *rig_load_errors(void (*setup)(tw_ctx *tw), const char *ini) {
    Pool pool;
    Report report = {0};
    pool_init(&pool);
    assert_null(rig_load(&pool, setup, ini, &report));
    keep(report_text(&report));
    report_free(&report);
    pool_free(&pool);
    return text_string(&last);
}

static const char *run(Match *match, const char *line, bool ok) {
    Reply reply = {0};
    command_run(match, NULL, line, NULL, &reply);
    if (reply.ok != ok)
        fail_msg("'%s' %s %s", line, ok ? "failed:" : "was not refused", report_text(&reply.error));
    keep(ok ? text_string(&reply.text) : report_text(&reply.error));
    reply_free(&reply);
    return text_string(&last);
}

const char *rig_do(Match *match, const char *line) { return run(match, line, true); }

const char *rig_refusal(Match *match, const char *line) { return run(match, line, false); }

uint32_t rig_random(uint64_t *state, uint32_t bound) {
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)((*state >> 32) * bound >> 32);
}
