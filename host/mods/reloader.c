#include "mods/reloader.h"

#include "os/clock.h"
#include "os/finished_file.h"

void reloader_open(Reloader *reloader, const ReloaderOptions *options, Pool *pool,
                   const Store *store, Notices *notices) {
    *reloader = (Reloader){.options = *options, .pool = pool, .store = store, .notices = notices};
    watch_open(&reloader->watch);
    reloader->watch.code = options->dev;
}

void reloader_close(Reloader *reloader) {
    free(reloader->unbuilt_plugin);
    EACH (source, reloader->sources)
        source_free(*source);
    VEC_FREE(reloader->sources);
    VEC_FREE(reloader->builds);
    VEC_FREE(reloader->overlooked);
    report_free(&reloader->remarks);
    report_free(&reloader->remarks_told);
    compiler_stop(&reloader->compiler);
    watch_close(&reloader->watch);
}

static void look_at(Reloader *reloader, Source *source, Patience patience) {
    const double wait = source_look(source, reloader->store, patience);
    EACH (place, source->library_places)
        watch_file(&reloader->watch, *place);
    reloader->watch.writing |= source->unfinished;
    if (wait > 0)
        watch_remind(&reloader->watch, wait);
    if (source->unfinished && !patience.can_return && !source->latest->problem)
        notices_add(reloader->notices, false,
                    "%s is still being written, and is read when it is finished", source->path);
}

Source *reloader_source(Reloader *reloader, const char *path, bool is_mod) {
    EACH (source, reloader->sources)
        if (same((*source)->path, path))
            return *source;
    Source *source = source_open(reloader->store, path, is_mod);
    VEC_PUSH(reloader->sources, source);
    watch_file(&reloader->watch, path);
    if (!is_mod) /* the game is asking for it, and needs an answer */
        look_at(reloader, source, (Patience){false, reloader->writers_deadline});
    return source;
}

static void look_at_files(Reloader *reloader, bool patient) {
    Arena arena = {0};
    /* Each is watched before it is read, so that no change can fall between the two. */
    watch_forget(&reloader->watch);
    mod_files_watch(reloader, &arena);
    EACH (source, reloader->sources)
        watch_file(&reloader->watch, (*source)->path);
    if (reloader->options.dev)
        autobuild_run(reloader, !patient);
    mod_files_list(reloader, &arena);
    reloader->writers_deadline = patient ? 0 : clock_ms() + WRITER_PATIENCE_MS;
    EACH (source, reloader->sources)
        look_at(reloader, *source, (Patience){patient, reloader->writers_deadline});
    /* These two are opened here so that they can be refused like any other change. */
    reloader_source(reloader, reloader->options.game_file, false);
    if (*reloader->options.user_file)
        reloader_source(reloader, reloader->options.user_file, false);
    arena_free(&arena);
}

bool reloader_may_refuse(const Reloader *reloader, const Source *source) {
    return source->is_mod || source->accepted ||
           (reloader->loaded && same(source->path, reloader->options.user_file));
}

Catalog *reloader_refresh(Reloader *reloader, bool patient, CatalogTest test, void *data,
                          Report *report) {
    look_at_files(reloader, patient);
    bool news = !reloader->loaded || (reloader->held_back && !patient);
    if (reloader->unbuilt_plugin && file_exists(reloader->unbuilt_plugin)) {
        free(reloader->unbuilt_plugin);
        reloader->unbuilt_plugin = NULL;
        news = true;
    }
    EACH (each, reloader->sources) {
        Source *source = *each;
        if (source->reverted)
            notices_add(reloader->notices, false, "%s is as it was again", path_name(source->path));
        source->reverted = false;
        if (source->latest && source->latest->problem && reloader_may_refuse(reloader, source))
            source_refuse(source, source->latest->problem);
        news |= source->fresh && !source->refusal;
    }
    Report errors = {0};
    reloader->held_back &= !news;
    Catalog *catalog = news ? reloader_admit(reloader, test, data, &errors) : NULL;
    if (!catalog && !reloader->loaded)
        report_add(report, NO_ORIGIN, "%s", report_text(&errors));
    if (!reloader_conclude(reloader, catalog != NULL) && reloader->loaded) {
        catalog_free(catalog);
        catalog = NULL;
    }
    reloader->loaded |= catalog != NULL;
    report_free(&errors);
    return catalog;
}

Catalog *reloader_rebuild(Reloader *reloader, Report *report) {
    Arena arena = {0};
    Recipe recipe;
    reloader->rebuilding = true;
    Catalog *catalog =
        reloader_recipe(reloader, &arena, &recipe, report)
            ? recipe_build(reloader->pool, &recipe, reloader->options.loading, report)
            : NULL;
    reloader->rebuilding = false;
    arena_free(&arena);
    return catalog;
}
