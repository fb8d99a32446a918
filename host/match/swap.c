#include "match/swap.h"

#include "base/hash.h"
#include "match/command.h"
#include "match/migrate.h"
#include "match/object_names.h"

enum { MOST_NAMED = 20 };

void swap_publish(const Match *match, const Catalog *catalog, bool replaces) {
    if (match->options.publish)
        match->options.publish(match->options.publish_data, catalog, replaces);
}

/* A visibility is code, so nothing can stand in for it while it is away. */
static bool keeps_hiding(const Match *match, const Catalog *catalog, Report *report) {
    const NameList *lost = &catalog->rules->lost_visibilities;
    const bool rivals = match->options.served ||
                        (!catalog->content->debug && catalog_nth(catalog, TW_SPACE_SEAT, 1));
    if (!lost->count || !rivals)
        return true;
    const char *name = catalog_text(catalog, lost->items[0]);
    return report_add(report, NO_ORIGIN,
                      "seats would see what the visibility '%s' hides in this match; load its "
                      "plugin, or open the save with debug on and give 'discard %s'",
                      name, name);
}

bool swap_is_possible(void *data, Catalog *catalog, Report *report) {
    Match *match = data;
    if (!command_check_names(catalog, report) || !command_check_needs(catalog, report))
        return false;
    object_names_check(catalog, &match->library.remarks);
    swap_publish(match, catalog, false);
    return !match->state ||
           ((!match->options.lossless || migrate_is_lossless(match->state, catalog, report)) &&
            migrate_check(match->state, catalog, report) &&
            (match->options.mirror || keeps_hiding(match, catalog, report)));
}

void swap_to(Match *match, Catalog *catalog) {
    const size_t lost = migrate_apply(match->state, catalog);
    if (lost)
        notices_add(&match->library.notices, false,
                    "%zu command%s can no longer be undone or redone: old values do not carry over",
                    lost, lost == 1 ? "" : "s");
    Arena arena = {0};
    const char *stray = migrate_out_of_range(match->state, &arena);
    if (stray)
        notices_add(&match->library.notices, false,
                    "%s is outside its field's range; it is kept, and can only move toward that",
                    stray);
    arena_free(&arena);
    swap_publish(match, catalog, true);
    match_reset_spectator(match);
    match->unsaved = true;
}

Catalog *swap_rebuild(Match *match, Report *report) {
    Catalog *catalog = library_rebuild(&match->library, report);
    if (catalog)
        swap_publish(match, catalog, false);
    return catalog;
}

void swap_tell_dormant(Match *match) {
    Arena arena = {0};
    Text names = {0};
    uint64_t digest = 0;
    const DormantList list = dormant_list(match->state, false, &arena);
    EACH (each, list) {
        digest += hash_pair(0, each->sort, each->name);
        if (each < list.items + MOST_NAMED)
            text_format(&names, "%s%s %s", names.count ? ", " : "", dormant_sort_name(each->sort),
                        catalog_text(match->state->catalog, each->name));
    }
    if (list.count > MOST_NAMED)
        text_format(&names, " and %zu more", list.count - MOST_NAMED);
    if (list.count && digest != match->dormant_told)
        notices_add(&match->library.notices, false, "kept dormant until declared again: %s",
                    text_string(&names));
    match->dormant_told = digest;
    VEC_FREE(names);
    arena_free(&arena);
}

bool swap_discard(Match *match, const DormantList *list, Report *report) {
    NameList names = {0};
    EACH (each, *list)
        VEC_PUSH(names, each->name);
    Catalog *catalog = match_catch_up(match, report) ? swap_rebuild(match, report) : NULL;
    const bool ok = catalog && migrate_check_without(match->state, catalog, &names, report);
    VEC_FREE(names);
    if (!ok) {
        swap_publish(match, match->state->catalog, true);
        catalog_free(catalog);
        return false;
    }
    dormant_erase(match->state, list);
    swap_to(match, catalog);
    match_save_swap(match);
    return true;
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
    Catalog *catalog = library_refresh(&match->library, patient, swap_is_possible, match, &report);
    if (catalog)
        swap_to(match, catalog);
    else
        swap_publish(match, match->state->catalog, true);
    if (catalog && (catalog->has_dormant || match->dormant_told))
        swap_tell_dormant(match);
    match->save_next = match->unsaved;
    if (!patient)
        match_save_swap(match);
    /* Each catalog leaves its lists behind. Beside a swap, a small world's collection is free. */
    if (match->pool.growth > match->pool.cost)
        match_sweep_lists(match);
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
