/* Finding the most changes that can be made together, in few attempts, since each builds a catalog.
 *
 * All are tried at once, and those that the errors name are left out, so that any number of mods
 * with typos cost one attempt. An error that names no change is traced to one by bisection. As one
 * bad change can make errors in a good one, those left out are then tried again, in groups. */
#include "mods/installed.h"

/* A change, which goes in or stays out as one: an edit to a file, or a whole mod that comes or
 * goes. */
typedef struct Update {
    Sources files;
    bool in;
    bool traced;         /* bisection has shown that it brings an error */
    size_t failed_alone; /* the search's `gains` when it last failed with no other; 0 for never */
} Update;

typedef VEC(Update *) Updates;

typedef struct Search {
    Reloader *reloader;
    CatalogTest test;
    void *data;
    Arena arena;
    Updates all;
    size_t attempts;
    const char *errors_with_all; /* of the first attempt */
    size_t gains; /* goes up whenever changes get in; 0 until the game is known to load */
    /* Of the last attempt: */
    Arena attempt_arena;
    Recipe recipe;
    Catalog *catalog; /* if it passed, and no change has moved in or out since */
    Report errors;
} Search;

static void build_in_child(Probe *probe, void *data) {
    const Search *search = data;
    Report report = {0};
    catalog_free(recipe_build(search->reloader->pool, &search->recipe, probe, &report));
    report_free(&report);
}

static bool survives_probe(Search *search) {
    const ReloaderOptions *options = &search->reloader->options;
    if (!options->probe_ms || probe_run(build_in_child, search, options->probe_ms, &search->errors))
        return true;
    if (options->on_fault)
        options->on_fault(options->fault_data, &search->errors);
    return false;
}

static void drop_catalog(Search *search) {
    catalog_free(search->catalog);
    search->catalog = NULL;
}

/* Builds a catalog with the changes that are in, unless that has just been done. */
static bool attempt(Search *search) {
    Reloader *reloader = search->reloader;
    Report *errors = &search->errors;
    if (search->catalog)
        return true;
    search->attempts++;
    report_clear(errors);
    arena_free(&search->attempt_arena);
    EACH (source, reloader->sources)
        (*source)->used = false;
    if (reloader_recipe(reloader, &search->attempt_arena, &search->recipe, errors) &&
        survives_probe(search))
        search->catalog =
            recipe_build(reloader->pool, &search->recipe, reloader->options.loading, errors);
    if (search->catalog && search->test && !search->test(search->data, search->catalog, errors)) {
        drop_catalog(search);
        reloader->held_back = true;
    }
    if (!search->errors_with_all)
        search->errors_with_all = arena_string(&search->arena, report_text(errors));
    return search->catalog;
}

static bool came_with_all(Search *search, const char *errors) {
    return strstr(search->errors_with_all,
                  arena_slice(&search->arena, errors, strcspn(errors, "\n")));
}

static void put(Search *search, Update *update, bool in) {
    if (update->in != in)
        drop_catalog(search);
    update->in = in;
    EACH (file, update->files)
        (*file)->trying = in;
}

/* Puts the first `count` in, and the rest out. */
static void put_first(Search *search, const Updates *updates, size_t count) {
    for (size_t i = 0; i < updates->count; i++)
        put(search, updates->items[i], i < count);
}

static Updates those(Search *search, const Updates *updates, bool in) {
    Updates chosen = {0};
    EACH (update, *updates)
        if ((*update)->in == in)
            VEC_PUSH_IN(&search->arena, chosen, *update);
    return chosen;
}

/* The errors that are in a file, a line each. */
static const char *errors_in(Search *search, const Words *lines, const Source *file) {
    const char *found = NULL;
    EACH (line, *lines)
        if (source_is_named_by(file, *line))
            found = found ? arena_format(&search->arena, "%s\n%s", found, *line) : *line;
    return found;
}

/* Leaves out each change that is in and that the errors name. Returns how many those are. */
static size_t leave_out_named(Search *search, const Updates *updates, bool with_refusals) {
    const Words lines = split(&search->arena, report_text(&search->errors), "\n");
    const Updates in = those(search, updates, true);
    size_t count = 0;
    EACH (update, in) {
        bool named = false;
        EACH (file, (*update)->files)
            named |= errors_in(search, &lines, *file) != NULL;
        if (!named)
            continue;
        put(search, *update, false);
        count++;
        for (size_t i = 0; with_refusals && i < (*update)->files.count; i++)
            source_refuse((*update)->files.items[i],
                          errors_in(search, &lines, (*update)->files.items[i]));
    }
    return count;
}

/* For all the errors, wherever they are. They are laid to the first file that has one. */
static void refuse(Search *search, Update *update, const char *errors) {
    const Words lines = split(&search->arena, errors, "\n");
    Source *blamed = NULL;
    EACH (file, update->files) {
        source_refuse(*file, NULL);
        blamed = !blamed && errors_in(search, &lines, *file) ? *file : blamed;
    }
    source_refuse(blamed ? blamed : update->files.items[0], errors);
    put(search, update, false);
}

/* Whether an error comes with the changes that are in. Those among them that need what is out are
 * left out too, since their errors might hide it. */
static bool error_comes(Search *search, const Updates *updates, const char *error) {
    while (!attempt(search)) {
        if (strstr(report_text(&search->errors), error))
            return true;
        if (!leave_out_named(search, updates, false))
            break;
    }
    return false;
}

/* An error comes with the first `count` changes, and not without the last of those. That one may
 * only be what the cause needs, if it lets some `idle` ones in. So the cause is the one whose going
 * takes the error away and the fewest others with it. */
static Update *cause_among(Search *search, const Updates *updates, size_t count,
                           const Updates *idle, const char *error) {
    Update *cause = updates->items[count - 1];
    size_t fewest = idle->count + 1;
    EACH (suspect, *idle) {
        put_first(search, updates, count);
        put(search, *suspect, false);
        if (error_comes(search, updates, error))
            continue;
        const size_t lost = count - those(search, updates, true).count;
        cause = lost < fewest ? *suspect : cause;
        fewest = LESSER(lost, fewest);
    }
    return cause;
}

/* Leaves out the change that brings the first error. False if it comes with none of them. */
static bool leave_out_cause(Search *search, const Updates *updates) {
    const char *errors = arena_string(&search->arena, report_text(&search->errors));
    const char *error = arena_slice(&search->arena, errors, strcspn(errors, "\n"));
    put_first(search, updates, 0);
    if (!search->gains && error_comes(search, updates, error)) {
        put_first(search, updates, updates->count);
        return false;
    }
    Updates idle = {0}; /* among the first `without`, for want of later ones */
    size_t without = 0;
    size_t with = updates->count;
    while (with - without > 1) {
        const size_t middle = without + (with - without) / 2;
        put_first(search, updates, middle);
        if (error_comes(search, updates, error)) {
            with = middle;
            errors = arena_string(&search->arena, report_text(&search->errors));
        } else {
            without = middle;
            idle = those(search, &(Updates){updates->items, middle, middle}, false);
        }
    }
    Update *cause = cause_among(search, updates, with, &idle, error);
    cause->traced = true;
    put_first(search, updates, updates->count);
    refuse(search, cause, errors);
    return true;
}

/* Puts in as many of some changes as will go in. False if the game does not load with any. */
static bool admit(Search *search, Updates updates) {
    Update *last_straw = NULL; /* without which alone the last failure became a pass */
    put_first(search, &updates, updates.count);
    while ((updates.count || !search->gains) && !attempt(search)) {
        const char *errors = arena_string(&search->arena, report_text(&search->errors));
        const size_t named = leave_out_named(search, &updates, true);
        if (!named && (!updates.count || !leave_out_cause(search, &updates)))
            return false;
        const Updates out = those(search, &updates, false);
        last_straw = out.count == 1 ? out.items[0] : NULL;
        if (named && last_straw)
            refuse(search, last_straw, errors);
        updates = those(search, &updates, true);
    }
    search->gains += updates.count || !search->gains;
    if (last_straw)
        last_straw->failed_alone = search->gains;
    return true;
}

/* Whether any of a group gets in. */
static bool try_again(Search *search, const Updates *group) {
    const Updates out = those(search, group, false);
    const size_t gains = search->gains;
    if (!out.count || (gains && out.count == 1 && out.items[0]->failed_alone == gains))
        return false;
    if (!admit(search, out))
        put_first(search, &out, 0);
    return search->gains != gains;
}

/* The groups are those that each bit of an index makes, so that of any two changes, each is tried
 * without the other. Where the errors came out one at a time, as crashes do, they would in each
 * group too, and it costs less to try each change alone. Returns whether any got in. */
static bool try_again_in_groups(Search *search, size_t first_attempts) {
    const Updates out = those(search, &search->all, false);
    bool gained = false;
    if (out.count <= 2 * first_attempts) {
        EACH (update, out)
            gained |= try_again(search, &(Updates){update, 1, 1});
        return gained;
    }
    for (size_t bit = 1; bit < out.count; bit *= 2) {
        Updates groups[2] = {0};
        for (size_t i = 0; i < out.count; i++)
            VEC_PUSH_IN(&search->arena, groups[(i & bit) != 0], out.items[i]);
        gained |= try_again(search, &groups[0]);
        gained |= try_again(search, &groups[1]);
    }
    return gained;
}

/* An error that was not there while all were in may be for want of another that is out. Two that
 * need each other can only get in together, and without the bad one that spoilt their first try. */
static bool try_again_together(Search *search) {
    Updates doubtful = {0};
    EACH (update, search->all) {
        bool bad = (*update)->traced;
        EACH (file, (*update)->files)
            bad |= (*file)->refusal && came_with_all(search, (*file)->refusal);
        if (!bad && !(*update)->in)
            VEC_PUSH_IN(&search->arena, doubtful, *update);
    }
    return doubtful.count > 1 && try_again(search, &doubtful);
}

static bool is_changed(const Source *source) {
    return source->latest != source->accepted && !(source->latest && source->latest->problem);
}

static void add_update(Search *search, Source **files, size_t count) {
    Update *update = ARENA_NEW(&search->arena, Update);
    for (size_t i = 0; i < count; i++)
        if (is_changed(files[i]))
            VEC_PUSH_IN(&search->arena, update->files, files[i]);
    if (update->files.count)
        VEC_PUSH_IN(&search->arena, search->all, update);
}

/* Half of a mod would pass for the whole with those that need it. Once it is in force each file has
 * a version to fall back on, so that a bad edit to one need not stop a good edit to another. */
static void add_updates_of(Search *search, const InstalledMod *mod) {
    bool in_force = false;
    bool on_disk = false;
    bool whole = true;
    bool fresh = false;
    EACH (each, mod->files) {
        const Source *file = *each;
        in_force |= file->accepted != NULL;
        fresh |= file->fresh;
        on_disk |= file->latest != NULL;
        whole &= !file->unfinished && !(file->latest && file->latest->problem);
    }
    if (in_force && on_disk) {
        EACH (file, mod->files)
            add_update(search, file, 1);
    } else if (whole) {
        EACH (file, mod->files) /* an edit to one may bring out an error in another */
            (*file)->fresh = fresh;
        add_update(search, mod->files.items, mod->files.count);
    }
}

/* Where two do not go together the later is left out: a mod, rather than an edit to the game or to
 * the file that switches the mod on. */
static void list_updates(Search *search) {
    const Reloader *reloader = search->reloader;
    EACH (source, reloader->sources) {
        (*source)->trying = !reloader_may_refuse(reloader, *source);
        if (!(*source)->trying && !(*source)->is_mod)
            add_update(search, source, 1);
    }
    const InstalledMods mods = installed_mods(reloader, AS_ON_DISK, &search->arena);
    EACH (mod, mods)
        add_updates_of(search, mod);
}

static void forget_refusals(Search *search) {
    EACH (update, search->all)
        EACH (file, (*update)->files)
            source_refuse(*file, NULL);
}

/* For a game that loads with no choice of the changes. The search will have refused mods for errors
 * that are not theirs, so only those stay refused that have errors of their own, and only if it is
 * for want of them that the game fails. */
static void explain_failure(Search *search, Report *report) {
    forget_refusals(search);
    put_first(search, &search->all, search->all.count);
    attempt(search);
    while (leave_out_named(search, &search->all, true))
        attempt(search);
    drop_catalog(search);
    const char *errors = report_text(&search->errors);
    if (came_with_all(search, errors))
        forget_refusals(search);
    report_add(report, NO_ORIGIN, "%s", errors);
}

Catalog *reloader_admit(Reloader *reloader, CatalogTest test, void *data, Report *report) {
    Search search = {.reloader = reloader, .test = test, .data = data, .gains = reloader->loaded};
    list_updates(&search);
    admit(&search, search.all);
    const size_t first_attempts = search.attempts;
    while (try_again_in_groups(&search, first_attempts) || try_again_together(&search)) {
        const Updates out = those(&search, &search.all, false);
        try_again(&search, &out); /* those that need what has got in, and each other */
    }
    /* The last attempt is of the versions that stay, so that every plugin's statics are as its
     * set-up under those left them. */
    if (search.gains && attempt(&search)) {
        reloader->builds.count = 0;
        EACH (build, search.recipe.builds)
            VEC_PUSH(reloader->builds, *build);
    } else if (!search.gains && those(&search, &search.all, false).count) {
        explain_failure(&search, report);
    } else {
        report_add(report, NO_ORIGIN, "%s",
                   search.gains ? report_text(&search.errors) : search.errors_with_all);
    }
    report_free(&search.errors);
    arena_free(&search.attempt_arena);
    arena_free(&search.arena);
    return search.catalog;
}
