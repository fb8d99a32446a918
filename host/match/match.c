#include "match/match.h"

#include "base/finished_file.h"
#include "match/ingredients.h"
#include "match/lens.h"
#include "match/overrides.h"
#include "match/swap.h"

#include <inttypes.h>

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
    arena_free(&match->arena);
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

static bool read_map(Setup *setup, const char *path, Report *report) {
    Text text = {0};
    bool ok = file_await_text(path, &text, DECODE_LENIENT, NULL, report);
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
    /* What lies dormant is this match's, and no part of the next. */
    Catalog *present = match->state->catalog;
    Catalog *catalog = present->has_dormant ? swap_rebuild(match, report) : present;
    if (!catalog)
        return false;
    const Setup *old = &match->state->setup;
    Setup setup = old->map_given ? setup_copy(old) : (Setup){0};
    setup.level = level;
    setup.seed = seed;
    State *state = started(match, catalog, setup, report);
    const bool ok = state && write_snapshot(match, state, SNAPSHOT_START, report);
    if (catalog != present)
        swap_publish(match, ok ? catalog : present, true);
    if (ok) {
        match_adopt(match, state);
        match->dormant_told = 0;
        return true;
    }
    if (state)
        state->catalog = NULL;
    state_free(state);
    if (catalog != present)
        catalog_free(catalog);
    return false;
}

static bool open_save(Match *match, Report *report) {
    match->save = save_open(match->options.save, match->options.access, &match->pool, report);
    return match->save;
}

static bool load_save(Match *match, const Ingredients *saved, Report *report) {
    if (!ingredients_check_game(match, saved, report))
        return false;
    size_t errors = report->count;
    match->state = save_load(match->save, match->options.pulse, report);
    match->continued = match->state != NULL;
    return report->count == errors;
}

/* A new save is made last, so that a game which will not load leaves none behind. */
static bool start_new_match(Match *match, Catalog *catalog, Report *report) {
    const MatchOptions *options = &match->options;
    swap_publish(match, catalog, true);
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

static void tell_of_opening(Match *match, const Ingredients *saved) {
    ingredients_compare(match, saved);
    swap_tell_dormant(match);
    if (match->save->mended)
        notices_add(&match->library.notices, false,
                    "the save had been damaged at command %" PRId64
                    " by a refused undo or retry; every command in it has been recovered",
                    match->save->mended);
}

bool match_open(Match *match, Report *report) {
    const char *path = match->options.save;
    if (path && (file_exists(path) || folder_exists(path)) && !open_save(match, report))
        return false;
    Arena arena = {0};
    const Ingredients saved =
        match->save ? save_ingredients(match->save, &arena) : (Ingredients){0};
    Catalog *catalog = !match->save || load_save(match, &saved, report)
                           ? overrides_load_game(match, &saved, swap_is_possible, report)
                           : NULL;
    const Seating *seating = match->options.seating;
    if (catalog && seating && !seating_check(seating, catalog, report)) {
        catalog_free(catalog);
        catalog = NULL;
    }
    bool ok = catalog;
    if (catalog && match->state) {
        swap_to(match, catalog);
        if (!match->options.resumed)
            tell_of_opening(match, &saved);
        ok = match_catch_up(match, report);
    } else if (catalog) {
        ok = start_new_match(match, catalog, report);
    }
    arena_free(&arena);
    return ok;
}

void match_sweep_lists(Match *match) {
    state_mark_lists(match->state);
    record_mark_lists(&match->open, &match->pool);
    lenses_mark_lists(match);
    if (match->companion)
        state_mark_lists(match->companion);
    if (match->spectator.mark_lists)
        match->spectator.mark_lists(match->spectator.data);
    pool_sweep(&match->pool);
}

void match_collect_lists(Match *match) {
    if (pool_collection_due(&match->pool))
        match_sweep_lists(match);
}
