#include "open_game/game.h"

#include "content/confine.h"
#include "open_game/levels.h"
#include "open_game/overrides.h"
#include "open_game/save_manifest.h"
#include "open_game/swap.h"
#include "os/huge_pages.h"

#include <inttypes.h>

static bool open_save(OpenGame *game, Report *report) {
    game->save = save_open(game->options.save, game->options.access, &game->pool, report);
    return game->save;
}

static bool load_save(OpenGame *game, const SaveManifest *saved, Report *report) {
    if (!save_manifest_check_game(&game->options, saved, report))
        return false;
    size_t errors = report->count;
    game->match.state = save_load(game->save, game->options.heartbeat, report);
    game->continued = game->match.state != NULL;
    return report->count == errors;
}

/* Another program may have put a match at the path since game_open looked. */
static bool open_new_save(OpenGame *game, Report *report) {
    CLEANUP(arena_free) Arena arena = {0};
    return open_save(game, report) &&
           (!save_snapshots(game->save, &arena).count ||
            report_add(report, (Origin){game->options.save, 0},
                       "was made by another program while this game was loading, and was left "
                       "alone; start again to continue it"));
}

/* A new save is made last, so that a game which will not load leaves none behind. */
static bool start_new_match(OpenGame *game, Catalog *catalog, Report *report) {
    const MatchOptions *options = &game->options;
    swap_publish(game, catalog, true);
    if (options->replica) {
        game->match.state = state_new(catalog, options->heartbeat);
        return true;
    }
    overrides_fix_seat_count(game, catalog);
    game->match.state = level_start_state(
        game, catalog,
        (Setup){.seed = options->seed, .level = options->level, .map_given = options->map != NULL},
        START_NEW_MATCH, report);
    if (!game->match.state)
        catalog_free(catalog);
    return game->match.state && (game->save || !options->save || open_new_save(game, report)) &&
           game_snapshot(game, game->match.state, SNAPSHOT_START, report);
}

static void notice_changes_since_save(OpenGame *game, const SaveManifest *saved) {
    save_manifest_compare(game, saved);
    swap_notice_dormant(game);
    if (game->save->repaired_at)
        notices_add(&game->match.notices, false,
                    "the save had been damaged at command %" PRId64
                    " by a refused undo or retry; every command in it has been recovered",
                    game->save->repaired_at);
}

bool game_open(OpenGame *game, Report *report) {
    const char *path = game->options.save;
    if (game->options.settings)
        settings_read(game->options.settings, &game->options.reloader.overrides,
                      game->options.language, &game->match.notices);
    if (path && (file_exists(path) || folder_exists(path)) && !open_save(game, report))
        return false;
    CLEANUP(arena_free) Arena arena = {0};
    const SaveManifest saved =
        game->save ? save_read_manifest(game->save, &arena) : (SaveManifest){0};
    Catalog *catalog = !game->save || load_save(game, &saved, report)
                           ? overrides_load_game(game, &saved, swap_is_possible, report)
                           : NULL;
    const CatalogTest accepts = game->options.accepts;
    const char *language = game->options.language;
    if (!language && game_has_catalog(game, SOURCE_LANGUAGE))
        language = SOURCE_LANGUAGE;
    if (catalog && ((accepts && !accepts(game->options.accepts_data, catalog, report)) ||
                    (language && !game_set_language(game, language, report)))) {
        catalog_free(catalog);
        catalog = NULL;
    }
    bool ok = catalog;
    if (catalog && game->match.state) {
        swap_to(game, catalog);
        if (!game->options.resumed)
            notice_changes_since_save(game, &saved);
        ok = match_catch_up(&game->match, report);
    } else if (catalog) {
        ok = start_new_match(game, catalog, report);
    }
    if (ok)
        game_write_profile(game);
    return ok;
}

static void on_reload(void *game) { game_reload(game, REFRESH_ASKED); }

static bool on_restart(void *game, int32_t level, uint64_t seed, bool again, Report *report) {
    return level_start(game, level, seed, again ? START_AGAIN : START_ONWARD, report);
}

static const char *find_image(void *data, const char *image, Arena *arena, Report *report) {
    const OpenGame *game = data;
    const MatchOptions *options = &game->options;
    const State *state = game->match.state;
    const char *map = state->setup.map_path;
    /* A replica reads no map, and a save may have been made in another copy of the game, so their
     * images are beside this copy of the map. */
    const int32_t level =
        options->replica ? engine_match(&state->engine)->level : state->setup.level;
    const char *own = game_map_path(game, state->catalog, level, arena);
    if (options->replica ||
        (map && own && !state->setup.map_given && same(path_name(map), path_name(own))))
        map = own;
    const char *path = map ? path_join(arena, path_folder(arena, map), image) : image;
    /* A client's images are a server's word, so giving the map opens no folder but its own. */
    if (options->replica ? map_may_show(state->catalog, map, path, NULL, options->map)
                         : map_may_show(state->catalog, map, path, options->map, options->save))
        return path;
    report_add(report, NO_ORIGIN,
               "the image %s is outside the folder of the game, mod or %s, so glyphs stand in "
               "for it; move it there%s",
               path, options->replica ? "map" : "save",
               options->replica ? "" : ", or give the map with --map");
    return NULL;
}

static void mark_statics(void *data) {
    OpenGame *game = data;
    EACH (build, game->reloader.builds)
        build_mark_statics(*build, &game->pool.names);
}

void game_init(OpenGame *game, const MatchOptions *options, const Store *store) {
    *game = (OpenGame){
        .options = *options,
        .match = {.pool = &game->pool,
                  .game_name = options->game,
                  .served = options->served,
                  .saver = game_saver(game),
                  .loader = {on_reload, on_restart, swap_discard, find_image, mark_statics, game}}};
    pool_init(&game->pool);
    game->pool.prefer_huge_pages = prefer_huge_pages;
    if (options->settings)
        game->options.reloader.mod_switches = &options->settings->chosen[SETTINGS_MODS];
    reloader_open(&game->reloader, &game->options.reloader, &game->pool, store,
                  &game->match.notices);
}

void game_close(OpenGame *game) {
    match_close(&game->match);
    save_close(game->save);
    languages_close(&game->languages);
    reloader_close(&game->reloader);
    pool_free(&game->pool);
    arena_free(&game->arena);
}
