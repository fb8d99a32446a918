/* The match that inputs are tried on. Its plugins are loaded once. */
#include "base/json.h"
#include "fuzz.h"
#include "match/seat_views.h"
#include "mods/reload/steps.h"
#include "options/options.h"

enum { MOST_MOVES = 6 };

static struct {
    bool open;
    Options options;
    Store store;
    OpenGame opened;
    LoadPlan plan;
} own;

static void close_match(void) {
    game_close(&own.opened);
    build_store_close(&own.store);
    arena_free(&own.options.arena);
}

Match *table_match(const Table *table) {
    Options *options = &own.options;
    Match *match = &own.opened.match;
    if (own.open)
        return match;
    *options = (Options){
        .subcommand = "run", .map = table->map, .seed = 1, .no_user = true, .unsupervised = true};
    /* A runaway chain is to end soon, whatever the input says. */
    VEC_PUSH_IN(&options->arena, options->overrides, "game.budget=3000");
    if (table->override)
        VEC_PUSH_IN(&options->arena, options->overrides, table->override);
    Report report = {0};
    MatchOptions wanted;
    PROMISE(match_options(options, table->game, &wanted, &report) &&
                build_store_open(&own.store, &report),
            report_text(&report));
    wanted.served = table->served;
    game_init(&own.opened, &wanted, &own.store);
    PROMISE(game_open(&own.opened, &report) &&
                reloader_make_plan(&own.opened.reloader, &options->arena, &own.plan, &report),
            report_text(&report));
    own.open = true;
    atexit(close_match);
    return match;
}

Catalog *table_rebuild(Match *match, Bytes layer) {
    seat_views_drop(match);
    record_free(&match->open);
    state_free(match->state);
    match->state = NULL;
    match->watching = match->watcher = 0;
    pool_free(match->pool);
    pool_init(match->pool);
    Arena arena = {0};
    Report report = {0};
    LoadPlan plan = own.plan;
    plan.ini.layers.capacity = plan.ini.layers.count; /* so that it is copied */
    VEC_PUSH_IN(&arena, plan.ini.layers,
                (IniLayer){"input.ini", layer.bytes, layer.size, TIER_MODS});
    Catalog *catalog = load_plan_run(match->pool, &plan, NULL, &report);
    if (catalog && !command_check_needs(catalog, &report)) {
        catalog_free(catalog);
        catalog = NULL;
    }
    PROMISE(!catalog == (report.count > 0), report_text(&report));
    report_free(&report);
    arena_free(&arena);
    return catalog;
}

void table_set_script(const char *text) {
    EACH (build, own.plan.builds)
        if ((*build)->script)
            (*build)->script->sources.items[0].text = text;
}

Match *table_restart(const Table *table) {
    Match *match = table_match(table);
    if (match->running)
        match_abandon(match);
    match->stepping = false;
    /* Names are kept for the life of a match, and inputs make them without end. */
    if (match->pool->names.live.count > MOST_NAMES) {
        match->state = state_new(table_rebuild(match, (Bytes){"", 0}), NULL);
        match->state->setup.map_given = table->map;
    }
    Report report = {0};
    PROMISE(game_restart(&own.opened, 1, 1, &report), report_text(&report));
    notices_clear(&match->notices);
    return match;
}

bool table_start(Match *match, Catalog *catalog, const char *map, const char *files) {
    Report report = {0};
    match->state = state_new(catalog, NULL);
    match->state->setup = (Setup){.seed = 1,
                                  .level = 1,
                                  .map_path = mem_string("map"),
                                  .map_text = map ? mem_string(map) : NULL,
                                  .map_files = files ? mem_string(files) : NULL};
    bool started = state_start(match->state, &report);
    PROMISE(started || *report_text(&report), "a start failed for no reason");
    report_free(&report);
    return started;
}

static void ask(Match *match, const char *line, Reply *reply) {
    bool between = !match->running;
    uint64_t hash = engine_hash(match_engine(match));
    command_run(match, NULL, line, NULL, reply);
    PROMISE(reply->ok || *report_text(&reply->error), line);
    PROMISE(!reply->ok || !reply->json.count || is_json_line(text_string(&reply->json)), line);
    /* An expectation that fails has still run its command. */
    if (between && !reply->ok && !strstr(report_text(&reply->error), "expected") &&
        !strstr(report_text(&reply->error), "compares numbers"))
        PROMISE(hash == engine_hash(match_engine(match)), line);
    text_cut(&match->said, 0);
    notices_clear(&match->notices);
}

bool table_command(Match *match, const char *line) {
    Reply reply = {0};
    ask(match, line, &reply);
    bool ok = reply.ok;
    reply_free(&reply);
    return ok;
}

void table_play(Match *match, Arena *arena) {
    uint64_t hash = engine_hash(match_engine(match));
    table_command(match, "show game");
    table_command(match, "show hero");
    Reply legal = {0};
    ask(match, "legal", &legal);
    const Words moves = split(arena, text_string(&legal.text), "\n");
    reply_free(&legal);
    size_t done = table_command(match, "send hero damage amount=1");
    const char *last = "";
    for (size_t i = moves.count, tried = 0; i-- > 0 && tried < MOST_MOVES;) {
        const Words words = split(arena, moves.items[i], " ");
        if (words.count < 2 || same(words.items[1], last))
            continue;
        last = words.items[1];
        done += table_command(match, moves.items[i]);
        tried++;
    }
    if (done && table_command(match, arena_format(arena, "undo %zu", done)))
        PROMISE(hash == engine_hash(match_engine(match)), "undo left another state");
}
