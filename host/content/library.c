#include "content/library.h"

#include "base/clock.h"
#include "base/finished_file.h"

typedef VEC(Source *) Sources;

/* One look for the most changes that can be made together. */
typedef struct Search {
    Library *library;
    CatalogTest test;
    void *data;
    Sources changed;
    Recipe recipe;
} Search;

void library_open(Library *library, const LibraryOptions *options, Pool *pool, const Store *store) {
    *library = (Library){.options = *options, .pool = pool, .store = store};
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
    notices_clear(&library->notices);
    report_free(&library->unknown_mods);
    compiler_stop(&library->compiler);
    watch_close(&library->watch);
}

static void look_at(Library *library, Source *source, Patience patience) {
    const double wait = source_look(source, library->store, patience);
    if (wait > 0)
        watch_remind(&library->watch, wait);
    if (source->unfinished && !patience.can_return && !source->latest->problem)
        notices_add(&library->notices, false,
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

static void build_in_child(Probe *probe, void *data) {
    const Search *search = data;
    Report report = {0};
    catalog_free(catalog_build(search->library->pool, &search->recipe, probe, &report));
    report_free(&report);
}

static bool survives_probe(Search *search, Report *report) {
    const LibraryOptions *options = &search->library->options;
    if (!options->probe_ms || probe_run(build_in_child, search, options->probe_ms, report))
        return true;
    if (options->on_fault)
        options->on_fault(options->fault_data, report);
    return false;
}

/* Builds a catalog from the versions being tried. */
static Catalog *attempt(Search *search, Report *report) {
    Library *library = search->library;
    Arena arena = {0};
    Catalog *catalog = NULL;
    report_clear(report);
    EACH (source, library->sources)
        (*source)->used = false;
    if (library_recipe(library, &arena, &search->recipe, report) && survives_probe(search, report))
        catalog = catalog_build(library->pool, &search->recipe, library->options.loading, report);
    if (catalog && search->test && !search->test(search->data, catalog, report)) {
        catalog_free(catalog);
        catalog = NULL;
        library->held_back = true;
    }
    if (catalog) {
        library->builds.count = 0;
        EACH (build, search->recipe.builds)
            VEC_PUSH(library->builds, *build);
    }
    arena_free(&arena);
    return catalog;
}

static void try_all_but(Search *search, const Source *left_out) {
    EACH (source, search->changed)
        (*source)->trying = *source != left_out;
}

static void refuse(Source *source, const char *reason) {
    free(source->refusal);
    source->refusal = mem_string(reason);
    source->trying = false;
}

/* Adds one change at a time to what is in force, until no more will go in. */
static void add_one_by_one(Search *search, Report *report) {
    EACH (source, search->changed)
        (*source)->trying = false;
    for (bool progress = true; progress;) {
        progress = false;
        EACH (source, search->changed) {
            if ((*source)->trying)
                continue;
            (*source)->trying = true;
            Catalog *catalog = attempt(search, report);
            progress |= catalog != NULL;
            if (!catalog)
                refuse(*source, report_text(report));
            catalog_free(catalog);
        }
    }
}

/* Changes may depend on each other, so all are tried together, then all but one, then one by one.
 * Whatever happens the last attempt is of the versions that stay, so that every plugin's statics
 * are as its set-up under those left them. */
static Catalog *search_changes(Search *search, Report *first) {
    try_all_but(search, NULL);
    Catalog *catalog = attempt(search, first);
    Report report = {0};
    for (size_t i = search->changed.count; !catalog && i-- > 0;) {
        try_all_but(search, search->changed.items[i]);
        catalog = attempt(search, &report);
        if (catalog)
            refuse(search->changed.items[i], report_text(first));
    }
    if (!catalog && search->changed.count > 1) {
        add_one_by_one(search, &report);
        catalog = attempt(search, &report);
    }
    report_free(&report);
    return catalog;
}

Catalog *library_refresh(Library *library, bool patient, CatalogTest test, void *data,
                         Report *report) {
    look_at_files(library, patient);
    Search search = {library, test, data, {0}, {.builds = {0}}};
    bool news = !library->loaded || (library->held_back && !patient);
    if (library->unbuilt_plugin && file_exists(library->unbuilt_plugin)) {
        free(library->unbuilt_plugin);
        library->unbuilt_plugin = NULL;
        news = true;
    }
    EACH (each, library->sources) {
        Source *source = *each;
        bool optional = source->is_mod || source->accepted ||
                        (library->loaded && same(source->path, library->options.user_file));
        source->trying = !optional;
        if (source->reverted)
            notices_add(&library->notices, false, "%s is as it was again", path_name(source->path));
        source->reverted = false;
        if (source->latest && source->latest->problem && optional)
            refuse(source, source->latest->problem);
        else if (source->latest != source->accepted && optional && !source->off)
            VEC_PUSH(search.changed, source);
        news |= source->fresh && !source->refusal;
    }
    /* The last is the first to be left out: a bad mod, rather than the file that switches it on. */
    EACH (source, library->sources)
        if ((*source)->off && (*source)->latest && !(*source)->latest->problem)
            VEC_PUSH(search.changed, *source);
    Report errors = {0};
    library->held_back &= !news;
    Catalog *catalog = news ? search_changes(&search, &errors) : NULL;
    if (!catalog && !library->loaded)
        report_add(report, NO_ORIGIN, "%s", report_text(&errors));
    if (!library_conclude(library, catalog != NULL) && library->loaded) {
        catalog_free(catalog);
        catalog = NULL;
    }
    library->loaded |= catalog != NULL;
    report_free(&errors);
    VEC_FREE(search.changed);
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
