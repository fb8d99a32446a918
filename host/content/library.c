#include "content/library.h"

#include "base/clock.h"
#include "base/finished_file.h"

void library_open(Library *library, const LibraryOptions *options, Pool *pool, const Store *store,
                  Notices *notices) {
    *library = (Library){.options = *options, .pool = pool, .store = store, .notices = notices};
    watch_open(&library->watch);
    library->watch.code = options->dev;
}

void library_close(Library *library) {
    free(library->unbuilt_plugin);
    EACH (source, library->sources)
        source_free(*source);
    VEC_FREE(library->sources);
    VEC_FREE(library->builds);
    VEC_FREE(library->overlooked);
    report_free(&library->remarks);
    report_free(&library->remarks_told);
    compiler_stop(&library->compiler);
    watch_close(&library->watch);
}

static void look_at(Library *library, Source *source, Patience patience) {
    const double wait = source_look(source, library->store, patience);
    EACH (place, source->library_places)
        watch_file(&library->watch, *place);
    library->watch.writing |= source->unfinished;
    if (wait > 0)
        watch_remind(&library->watch, wait);
    if (source->unfinished && !patience.can_return && !source->latest->problem)
        notices_add(library->notices, false,
                    "%s is still being written, and is read when it is finished", source->path);
}

Source *library_source(Library *library, const char *path, bool is_mod) {
    EACH (source, library->sources)
        if (same((*source)->path, path))
            return *source;
    Source *source = source_open(library->store, path, is_mod);
    VEC_PUSH(library->sources, source);
    watch_file(&library->watch, path);
    if (!is_mod) /* the game is asking for it, and needs an answer */
        look_at(library, source, (Patience){false, library->writers_deadline});
    return source;
}

static void look_at_files(Library *library, bool patient) {
    Arena arena = {0};
    /* Each is watched before it is read, so that no change can fall between the two. */
    watch_forget(&library->watch);
    mod_files_watch(library, &arena);
    EACH (source, library->sources)
        watch_file(&library->watch, (*source)->path);
    if (library->options.dev)
        workshop_run(library, !patient);
    mod_files_list(library, &arena);
    library->writers_deadline = patient ? 0 : clock_ms() + WRITER_PATIENCE_MS;
    EACH (source, library->sources)
        look_at(library, *source, (Patience){patient, library->writers_deadline});
    /* These two are opened here so that they can be refused like any other change. */
    library_source(library, library->options.game_file, false);
    if (*library->options.user_file)
        library_source(library, library->options.user_file, false);
    arena_free(&arena);
}

bool library_may_refuse(const Library *library, const Source *source) {
    return source->is_mod || source->accepted ||
           (library->loaded && same(source->path, library->options.user_file));
}

Catalog *library_refresh(Library *library, bool patient, CatalogTest test, void *data,
                         Report *report) {
    look_at_files(library, patient);
    bool news = !library->loaded || (library->held_back && !patient);
    if (library->unbuilt_plugin && file_exists(library->unbuilt_plugin)) {
        free(library->unbuilt_plugin);
        library->unbuilt_plugin = NULL;
        news = true;
    }
    EACH (each, library->sources) {
        Source *source = *each;
        if (source->reverted)
            notices_add(library->notices, false, "%s is as it was again", path_name(source->path));
        source->reverted = false;
        if (source->latest && source->latest->problem && library_may_refuse(library, source))
            source_refuse(source, source->latest->problem);
        news |= source->fresh && !source->refusal;
    }
    Report errors = {0};
    library->held_back &= !news;
    Catalog *catalog = news ? library_admit(library, test, data, &errors) : NULL;
    if (!catalog && !library->loaded)
        report_add(report, NO_ORIGIN, "%s", report_text(&errors));
    if (!library_conclude(library, catalog != NULL) && library->loaded) {
        catalog_free(catalog);
        catalog = NULL;
    }
    library->loaded |= catalog != NULL;
    report_free(&errors);
    return catalog;
}

Catalog *library_rebuild(Library *library, Report *report) {
    Arena arena = {0};
    Recipe recipe;
    library->rebuilding = true;
    Catalog *catalog = library_recipe(library, &arena, &recipe, report)
                           ? catalog_build(library->pool, &recipe, library->options.loading, report)
                           : NULL;
    library->rebuilding = false;
    arena_free(&arena);
    return catalog;
}
