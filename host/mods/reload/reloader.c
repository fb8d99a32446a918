#include "mods/reload/steps.h"

#include "base/hash.h"
#include "os/file.h"

enum { PROBE_RECHECK_MS = 2 };

void reloader_open(Reloader *reloader, const ReloaderOptions *options, Pool *pool,
                   const Store *store, Notices *notices) {
    static const char *const for_play[] = {PLUGIN_SUFFIX, ".ini", NULL};
    static const char *const for_dev[] = {PLUGIN_SUFFIX, ".ini", ".c", ".h", NULL};
    *reloader = (Reloader){.options = *options, .pool = pool, .store = store, .notices = notices};
    watch_open(&reloader->watch, options->dev ? for_dev : for_play);
}

void reloader_close(Reloader *reloader) {
    probe_cancel(&reloader->probe_child);
    EACH (watched, reloader->files)
        watched_free(*watched);
    VEC_FREE(reloader->files);
    VEC_FREE(reloader->builds);
    VEC_FREE(reloader->overlooked);
    report_free(&reloader->remarks);
    report_free(&reloader->remarks_told);
    compiler_stop(&reloader->compiler);
    watch_close(&reloader->watch);
}

bool reloader_is_due(Reloader *reloader, bool wait) {
    const bool due = watch_due(&reloader->watch, wait);
    if (wait)
        return due || reloader->probe_child.probe;
    if (!due || !probe_is_running(&reloader->probe_child, reloader->options.probe_ms))
        return due;
    watch_remind(&reloader->watch, PROBE_RECHECK_MS);
    return false;
}

/* A plugin that the game lists, and lacked, may have come. */
static bool game_plugins_have_changed(Reloader *reloader) {
    CLEANUP(arena_free) Arena arena = {0};
    const Words names = folder_list(&arena, reloader_game_plugins(reloader, &arena), "");
    const uint64_t before = reloader->game_plugins;
    reloader->game_plugins = 0;
    EACH (name, names)
        reloader->game_plugins += hash_bytes(*name, strlen(*name));
    return reloader->game_plugins != before;
}

static void tell_of_stale_builds(Reloader *reloader) {
    CLEANUP(arena_free) Arena arena = {0};
    EACH (build, reloader->builds) {
        const char *source = plugin_newer_source(&arena, (*build)->file);
        if (source)
            notices_add(reloader->notices, false,
                        "%s is older than %s; add --dev, or use turnwise build", (*build)->file,
                        source);
    }
}

Catalog *reloader_refresh(Reloader *reloader, Refresh refresh, CatalogTest test, void *data,
                          Report *report) {
    const bool patient = refresh != REFRESH_ASKED;
    /* Each is watched before it is read, so that no change can fall between the two. */
    scan_watch_files(reloader);
    if (reloader->options.dev && !reloader->options.refuses_native)
        autobuild_run(reloader, !patient);
    scan_read_files(reloader, patient);
    bool changed =
        !reloader->loaded || reloader->probe_child.probe || (reloader->held_back && !patient);
    changed |= game_plugins_have_changed(reloader);
    EACH (each, reloader->files) {
        WatchedFile *watched = *each;
        if (watched->reverted)
            notices_add(reloader->notices, false, "%s is as it was again",
                        path_name(watched->path));
        watched->reverted = false;
        if (watched->latest && watched->latest->problem && reloader_may_refuse(reloader, watched))
            watched_refuse(watched, watched->latest->problem);
        changed |= watched->fresh && !watched->refusal;
    }
    Report errors = {0};
    reloader->held_back &= !changed;
    Catalog *catalog = changed ? reloader_choose_changes(reloader, refresh == REFRESH_IN_BACKGROUND,
                                                         test, data, &errors)
                               : NULL;
    if (reloader->probe_child.probe) {
        watch_remind(&reloader->watch, PROBE_RECHECK_MS);
        return NULL;
    }
    if (!catalog && !reloader->loaded)
        report_add_all(report, &errors);
    if (!reloader_accept_changes(reloader, catalog != NULL) && reloader->loaded) {
        catalog_free(catalog);
        catalog = NULL;
    }
    if (catalog && !reloader->loaded && !reloader->options.dev)
        tell_of_stale_builds(reloader);
    reloader->loaded |= catalog != NULL;
    report_free(&errors);
    return catalog;
}

Catalog *reloader_rebuild(Reloader *reloader, Report *report) {
    CLEANUP(arena_free) Arena arena = {0};
    LoadPlan plan;
    reloader->rebuilding = true;
    Catalog *catalog = reloader_make_plan(reloader, &arena, &plan, report)
                           ? load_plan_run(reloader->pool, &plan, reloader->options.loading, report)
                           : NULL;
    reloader->rebuilding = false;
    return catalog;
}

const WatchedFile *reloader_refused_mod(const Reloader *reloader) {
    EACH (watched, reloader->files)
        if ((*watched)->is_mod && !(*watched)->of_user && (*watched)->refusal &&
            !((*watched)->latest && (*watched)->latest->banned))
            return *watched;
    return NULL;
}
