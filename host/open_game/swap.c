#include "open_game/swap.h"

#include "base/hash.h"
#include "commands/command.h"
#include "match/migration/migrate.h"
#include "open_game/object_names.h"

enum { MOST_NAMED = 20 };

void swap_publish(const OpenGame *game, const Catalog *catalog, bool replaces) {
    if (game->options.publish)
        game->options.publish(game->options.publish_data, catalog, replaces);
}

/* A visibility is code, so it cannot lie dormant and go on hiding things while its plugin is away.
 */
static bool keeps_hiding(const OpenGame *game, const Catalog *catalog, Report *report) {
    const NameList *lost = &catalog_rules(catalog)->lost_visibilities;
    const bool contested = game->options.served || (!catalog_content(catalog)->debug &&
                                                    catalog_nth(catalog, TW_SPACE_SEAT, 1));
    if (!lost->count || !contested)
        return true;
    const char *name = catalog_text(catalog, lost->items[0]);
    return report_add(report, NO_ORIGIN,
                      "seats would see what the visibility '%s' hides in this match; load its "
                      "plugin, or open the save with debug on and give 'discard %s'",
                      name, name);
}

bool swap_is_possible(void *data, Catalog *catalog, Report *report) {
    OpenGame *game = data;
    if (!command_check_names(catalog, report) || !command_check_needs(catalog, report))
        return false;
    object_names_check(catalog, NULL, &game->reloader.remarks);
    swap_publish(game, catalog, false);
    return !game->match.state ||
           ((!game->options.lossless || migrate_is_lossless(game->match.state, catalog, report)) &&
            migrate_check(game->match.state, catalog, NULL, report) &&
            (game->options.replica || keeps_hiding(game, catalog, report)));
}

void swap_to(OpenGame *game, Catalog *catalog) {
    const size_t lost = migrate_apply(game->match.state, catalog);
    if (lost)
        notices_add(&game->match.notices, false,
                    "%zu command%s can no longer be undone or redone: old values do not carry over",
                    lost, lost == 1 ? "" : "s");
    CLEANUP(arena_free) Arena arena = {0};
    const char *outside = migrate_out_of_range(game->match.state, &arena);
    if (outside)
        notices_add(&game->match.notices, false,
                    "%s is outside its field's range; it is kept, and can only move toward that",
                    outside);
    swap_publish(game, catalog, true);
    match_reset_spectator(&game->match);
    game->unsaved = true;
    game->stalled_at = 0;
}

Catalog *swap_rebuild(OpenGame *game, Report *report) {
    Catalog *catalog = reloader_rebuild(&game->reloader, report);
    if (catalog)
        swap_publish(game, catalog, false);
    return catalog;
}

void swap_notice_dormant(OpenGame *game) {
    CLEANUP(arena_free) Arena arena = {0};
    CLEANUP(vec_free) Text names = {0};
    uint64_t digest = 0;
    const DormantList list = dormant_list(game->match.state, false, &arena);
    EACH (each, list) {
        digest += hash_pair(0, each->sort, each->name);
        if (each < list.items + MOST_NAMED)
            text_format(&names, "%s%s %s", names.count ? ", " : "", dormant_sort_name(each->sort),
                        each->text);
    }
    if (list.count > MOST_NAMED)
        text_format(&names, " and %zu more", list.count - MOST_NAMED);
    if (list.count && digest != game->dormant_noticed)
        notices_add(&game->match.notices, false, "kept dormant until declared again: %s",
                    text_string(&names));
    game->dormant_noticed = digest;
}

bool swap_discard(void *data, const DormantList *list, Report *report) {
    OpenGame *game = data;
    CLEANUP(vec_free) NameList names = {0};
    EACH (each, *list)
        VEC_PUSH(names, each->name);
    Catalog *catalog = match_catch_up(&game->match, report) ? swap_rebuild(game, report) : NULL;
    const bool ok = catalog && migrate_check(game->match.state, catalog, &names, report);
    if (!ok) {
        swap_publish(game, game->match.state->catalog, true);
        catalog_free(catalog);
        return false;
    }
    dormant_erase(game->match.state, list);
    swap_to(game, catalog);
    game_save_swap(game);
    return true;
}

void game_reload(OpenGame *game, Refresh refresh) {
    if (game->match.running) {
        watch_remind(&game->reloader.watch, 100);
        return;
    }
    CLEANUP(report_free) Report report = {0};
    Catalog *catalog = reloader_refresh(&game->reloader, refresh, swap_is_possible, game, &report);
    if (catalog)
        swap_to(game, catalog);
    else
        swap_publish(game, game->match.state->catalog, true);
    if (catalog && (catalog->has_dormant || game->dormant_noticed))
        swap_notice_dormant(game);
    game_poll_language(game, true);
    game->save_next = game->unsaved;
    if (refresh == REFRESH_ASKED)
        game_save_swap(game);
    /* The old catalog's lists are now garbage. A collection reads the whole catalog, which costs
     * little beside building it, so its size counts as growth: a small world is collected every
     * swap or two, and a large one more seldom. */
    if (catalog)
        game->pool.growth += arena_size(&catalog->arena);
    if (game->pool.growth > game->pool.cost)
        match_sweep_garbage(&game->match);
}

/* Starting the probe, the swap and its snapshot take a call each, so that frames can be drawn in
 * between. */
void game_poll(OpenGame *game, bool wait) {
    game_tend_save(game);
    game_poll_language(game, wait);
    bool saving = game->save_next && !game->match.running;
    if (saving)
        game_save_swap(game);
    if ((wait || !saving) && reloader_is_due(&game->reloader, wait))
        game_reload(game, wait ? REFRESH_WATCHED : REFRESH_IN_BACKGROUND);
}
