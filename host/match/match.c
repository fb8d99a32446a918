#include "match/match.h"

#include "base/file.h"
#include "match/command.h"
#include "match/ingredients.h"
#include "match/lens.h"
#include "match/migrate.h"

void match_init(Match *match, const MatchOptions *options, const Store *store) {
    *match = (Match){.options = *options};
    pool_init(&match->pool);
    library_open(&match->library, &options->library, &match->pool, store);
}

void match_close(Match *match) {
    if (match->running)
        match_abandon(match);
    lenses_drop(match);
    record_free(&match->open);
    save_close(match->save);
    state_free(match->state);
    library_close(&match->library);
    pool_free(&match->pool);
    VEC_FREE(match->said);
}

static void publish(const Match *match, const Catalog *catalog, bool replaces) {
    if (match->options.publish)
        match->options.publish(match->options.publish_data, catalog, replaces);
}

static bool can_move_to(void *data, Catalog *catalog, Report *report) {
    const Match *match = data;
    if (!command_check_names(catalog, report))
        return false;
    publish(match, catalog, false);
    return !match->state ||
           ((!match->options.lossless || migrate_is_lossless(match->state, catalog, report)) &&
            migrate_check(match->state, catalog, report));
}

void match_reset_spectator(Match *match) {
    lenses_drop(match);
    if (match->spectator.reset)
        match->spectator.reset(match->spectator.data);
}

void match_adopt(Match *match, State *state) {
    if (match->state && match->state->catalog == state->catalog)
        match->state->catalog = NULL;
    state_free(match->state);
    match->state = state;
    match_reset_spectator(match);
}

static bool write_snapshot(Match *match, State *state, SnapshotReason reason, Report *report) {
    Arena arena = {0};
    const Ingredients ingredients = ingredients_of(match, &arena);
    bool ok = !match->save || save_snapshot(match->save, state, reason, &ingredients, report);
    arena_free(&arena);
    match->unsaved &= !ok;
    return ok;
}

bool match_catch_up(Match *match, Report *report) {
    return !match->unsaved || write_snapshot(match, match->state, SNAPSHOT_CHANGE, report);
}

static void move_to(Match *match, Catalog *catalog) {
    if (!migrate_apply(match->state, catalog))
        notices_add(&match->library.notices, false,
                    "the commands so far can no longer be undone: their values do not carry over");
    publish(match, catalog, true);
    match_reset_spectator(match);
    match->unsaved = true;
}

static bool read_map(Setup *setup, const char *path, Report *report) {
    Text text = {0};
    bool ok = file_read_text(path, &text, DECODE_LENIENT, report);
    setup->map_path = mem_string(path);
    setup->map_text = text.items;
    setup->map_on_disk = true;
    return ok;
}

/* Null if the level has none. */
static const char *own_map(const Match *match, const Catalog *catalog, int32_t level,
                           Arena *arena) {
    const LevelSetup *own = level_setup(catalog, level);
    const char *map = own && own->map ? own->map : catalog->content->map;
    return map ? path_join(arena, path_folder(arena, match->options.library.game_file), map) : NULL;
}

const char *match_map_path(const Match *match, Arena *arena) {
    return match->options.map ? match->options.map
                              : own_map(match, match->state->catalog,
                                        engine_match(match_engine(match))->level, arena);
}

/* The game's own map is read afresh; one that the player gave is kept, since a save holds it. */
static bool choose_map(const Match *match, const Catalog *catalog, Setup *setup, Report *report) {
    if (setup->map_given)
        return setup->map_text || read_map(setup, match->options.map, report);
    Arena arena = {0};
    const char *map = own_map(match, catalog, setup->level, &arena);
    bool ok = !map || read_map(setup, map, report);
    arena_free(&arena);
    return ok;
}

/* Takes the set-up over, but not the catalog if it fails. */
static State *started(const Match *match, Catalog *catalog, Setup setup, Report *report) {
    State *state = state_new(catalog, match->options.pulse);
    state->setup = setup;
    if (choose_map(match, catalog, &state->setup, report) && state_start(state, report))
        return state;
    state->catalog = NULL;
    state_free(state);
    return NULL;
}

bool match_restart(Match *match, int32_t level, uint64_t seed, Report *report) {
    const Setup *old = &match->state->setup;
    Setup setup = old->map_given ? setup_copy(old) : (Setup){0};
    setup.level = level;
    setup.seed = seed;
    State *state = started(match, match->state->catalog, setup, report);
    if (state && write_snapshot(match, state, SNAPSHOT_START, report)) {
        match_adopt(match, state);
        return true;
    }
    if (state)
        state->catalog = NULL;
    state_free(state);
    return false;
}

static bool open_save(Match *match, Report *report) {
    match->save = save_open(match->options.save, match->options.access, &match->pool, report);
    return match->save;
}

static bool load_save(Match *match, const Ingredients *saved, Report *report) {
    const char *game = ingredients_game(saved);
    if (game && !match->options.autosave && !same(game, match->options.game))
        return report_add(report, (Origin){match->options.save, 0},
                          "is a save of '%s', not of '%s'; open it with that game", game,
                          match->options.game);
    size_t errors = report->count;
    match->state = save_load(match->save, match->options.pulse, report);
    match->continued = match->state != NULL;
    return report->count == errors;
}

/* A new save is made last, so that a game which will not load leaves none behind. */
static bool start_new_match(Match *match, Catalog *catalog, Report *report) {
    const MatchOptions *options = &match->options;
    publish(match, catalog, true);
    if (options->mirror) {
        match->state = state_new(catalog, options->pulse);
        return true;
    }
    match->state = started(
        match, catalog,
        (Setup){.seed = options->seed, .level = options->level, .map_given = options->map != NULL},
        report);
    if (!match->state)
        catalog_free(catalog);
    return match->state && (match->save || !options->save || open_save(match, report)) &&
           write_snapshot(match, match->state, SNAPSHOT_START, report);
}

bool match_open(Match *match, Report *report) {
    const char *path = match->options.save;
    if (path && (file_exists(path) || folder_exists(path)) && !open_save(match, report))
        return false;
    Arena arena = {0};
    const Ingredients saved =
        match->save ? save_ingredients(match->save, &arena) : (Ingredients){0};
    Catalog *catalog = !match->save || load_save(match, &saved, report)
                           ? library_refresh(&match->library, false, can_move_to, match, report)
                           : NULL;
    const Seating *seating = match->options.seating;
    if (catalog && seating && !seating_check(seating, catalog, report)) {
        catalog_free(catalog);
        catalog = NULL;
    }
    bool ok = catalog;
    if (catalog && match->state) {
        move_to(match, catalog);
        if (!match->options.resumed)
            ingredients_compare(match, &saved);
        ok = match_catch_up(match, report);
    } else if (catalog) {
        ok = start_new_match(match, catalog, report);
    }
    arena_free(&arena);
    return ok;
}

static void collect_lists(Match *match) {
    state_mark_lists(match->state);
    record_mark_lists(&match->open, &match->pool);
    lenses_mark_lists(match);
    if (match->companion)
        state_mark_lists(match->companion);
    if (match->spectator.mark_lists)
        match->spectator.mark_lists(match->spectator.data);
    pool_sweep(&match->pool);
}

void match_save_swap(Match *match) {
    Report report = {0};
    match->save_next = false;
    if (!match_catch_up(match, &report))
        notices_add(&match->library.notices, true, "%s", report_text(&report));
    report_free(&report);
}

void match_reload(Match *match, bool patient) {
    if (match->running) {
        watch_remind(&match->library.watch, 100);
        return;
    }
    Report report = {0};
    Catalog *catalog = library_refresh(&match->library, patient, can_move_to, match, &report);
    if (catalog)
        move_to(match, catalog);
    else
        publish(match, match->state->catalog, true);
    match->save_next = match->unsaved;
    if (!patient)
        match_save_swap(match);
    /* Each catalog leaves its lists behind. Beside a swap, a small world's collection is free. */
    if (match->pool.growth > match->pool.cost)
        collect_lists(match);
    report_free(&report);
}

/* A swap and its snapshot take a call each, so that a frame can be drawn between the two. */
void match_poll(Match *match, bool wait) {
    match_tend_save(match);
    bool saving = match->save_next && !match->running;
    if (saving)
        match_save_swap(match);
    if ((wait || !saving) && watch_due(&match->library.watch, wait))
        match_reload(match, true);
}

void match_collect_lists(Match *match) {
    if (pool_collection_due(&match->pool))
        collect_lists(match);
}
