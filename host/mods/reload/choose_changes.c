/* Finding the most changes that can be made together, in few attempts, since each builds a catalog.
 *
 * All are tried at once, and those that the errors name are left out, so that any number of mods
 * with typos cost one attempt. An error that names no change is traced to one by bisection. As one
 * bad change can make errors in a good one, those left out are then tried again, in groups. */
#include "mods/reload/mod_selection.h"

/* A change, which goes in or stays out as one: an edit to a file, or a whole mod that comes or
 * goes. */
typedef struct FileChange {
    WatchedFiles files;
    bool in;
    bool traced;         /* bisection has shown that it brings an error */
    size_t failed_alone; /* the search's `gains` when it last failed with no other; 0 for never */
} FileChange;

typedef VEC(FileChange *) FileChanges;

typedef struct Search {
    Reloader *reloader;
    CatalogTest test;
    void *data;
    bool in_background; /* the first attempt does not wait for its probe */
    bool postponed;     /* so the search is to be made again */
    Arena arena;
    FileChanges all;
    size_t attempts;
    const char *errors_with_all; /* of the first attempt */
    size_t gains; /* goes up whenever changes get in; 0 until the game is known to load */
    /* Of the last attempt: */
    Arena attempt_arena;
    LoadPlan plan;
    Catalog *catalog; /* if it passed, and no change has moved in or out since */
    Report errors;
} Search;

static void build_in_child(Probe *probe, void *data) {
    const Search *search = data;
    CLEANUP(report_free) Report report = {0};
    catalog_free(load_plan_run(search->reloader->pool, &search->plan, probe, &report));
}

static bool survives_probe(Search *search) {
    Reloader *reloader = search->reloader;
    const ReloaderOptions *options = &reloader->options;
    ProbeChild *child = &reloader->probe_child;
    if (!options->probe_ms)
        return true;
    const uint64_t plan = load_plan_digest(&search->plan);
    if (!child->probe || plan != reloader->probed_plan)
        probe_start(child, build_in_child, search);
    reloader->probed_plan = plan;
    search->postponed = search->in_background && search->attempts == 1 &&
                        probe_is_running(child, options->probe_ms);
    if (search->postponed)
        return false;
    if (probe_finish(child, build_in_child, search, options->probe_ms, &search->errors))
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
    EACH (watched, reloader->files)
        (*watched)->used = false;
    if (reloader_make_plan(reloader, &search->attempt_arena, &search->plan, errors) &&
        survives_probe(search))
        search->catalog =
            load_plan_run(reloader->pool, &search->plan, reloader->options.loading, errors);
    if (search->catalog && search->test && !search->test(search->data, search->catalog, errors)) {
        drop_catalog(search);
        reloader->held_back = true;
    }
    if (!search->errors_with_all)
        search->errors_with_all = arena_string(&search->arena, report_text(errors));
    return search->catalog;
}

/* Whether the first of some errors was also there when every change was in. */
static bool came_with_all(Search *search, const char *errors) {
    return strstr(search->errors_with_all,
                  arena_slice(&search->arena, errors, strcspn(errors, "\n")));
}

static void set_in(Search *search, FileChange *change, bool in) {
    if (change->in != in)
        drop_catalog(search);
    change->in = in;
    EACH (file, change->files)
        (*file)->trying = in;
}

/* Puts the first `count` in, and the rest out. */
static void keep_first(Search *search, const FileChanges *changes, size_t count) {
    for (size_t i = 0; i < changes->count; i++)
        set_in(search, changes->items[i], i < count);
}

static FileChanges filtered(Search *search, const FileChanges *changes, bool in) {
    FileChanges chosen = {0};
    EACH (change, *changes)
        if ((*change)->in == in)
            VEC_PUSH_IN(&search->arena, chosen, *change);
    return chosen;
}

/* The errors that are in a file, a line each. */
static const char *errors_in(Search *search, const Words *lines, const WatchedFile *file) {
    const char *found = NULL;
    EACH (line, *lines)
        if (watched_is_named_by(file, *line))
            found = found ? arena_format(&search->arena, "%s\n%s", found, *line) : *line;
    return found;
}

/* Leaves out each change that is in and that the errors name. Returns how many those are. */
static size_t leave_out_named(Search *search, const FileChanges *changes, bool with_refusals) {
    const Words lines = split(&search->arena, report_text(&search->errors), "\n");
    const FileChanges in = filtered(search, changes, true);
    size_t count = 0;
    EACH (change, in) {
        bool named = false;
        EACH (file, (*change)->files)
            named |= errors_in(search, &lines, *file) != NULL;
        if (!named)
            continue;
        set_in(search, *change, false);
        count++;
        for (size_t i = 0; with_refusals && i < (*change)->files.count; i++)
            watched_refuse((*change)->files.items[i],
                           errors_in(search, &lines, (*change)->files.items[i]));
    }
    return count;
}

/* Refuses a change for all the errors, and gives them to the first of its files that they name. */
static void refuse(Search *search, FileChange *change, const char *errors) {
    const Words lines = split(&search->arena, errors, "\n");
    WatchedFile *blamed = NULL;
    EACH (file, change->files) {
        watched_refuse(*file, NULL);
        blamed = !blamed && errors_in(search, &lines, *file) ? *file : blamed;
    }
    watched_refuse(blamed ? blamed : change->files.items[0], errors);
    set_in(search, change, false);
}

/* Whether an error comes with the changes that are in. Those among them that need what is out are
 * left out too, since their errors might hide it. */
static bool error_comes(Search *search, const FileChanges *changes, const char *error) {
    while (!attempt(search)) {
        if (strstr(report_text(&search->errors), error))
            return true;
        if (!leave_out_named(search, changes, false))
            break;
    }
    return false;
}

/* An error comes with the first `count` changes, and not without the last of those. That one may
 * only be what the cause needs, if it lets some `blocked` ones in. So the cause is the one whose
 * going takes the error away and the fewest others with it. */
static FileChange *cause_among(Search *search, const FileChanges *changes, size_t count,
                               const FileChanges *blocked, const char *error) {
    FileChange *cause = changes->items[count - 1];
    size_t fewest = blocked->count + 1;
    EACH (suspect, *blocked) {
        keep_first(search, changes, count);
        set_in(search, *suspect, false);
        if (error_comes(search, changes, error))
            continue;
        const size_t lost = count - filtered(search, changes, true).count;
        cause = lost < fewest ? *suspect : cause;
        fewest = LESSER(lost, fewest);
    }
    return cause;
}

/* Leaves out the change that brings the first error. False if it comes with none of them. */
static bool leave_out_cause(Search *search, const FileChanges *changes) {
    const char *errors = arena_string(&search->arena, report_text(&search->errors));
    const char *error = arena_slice(&search->arena, errors, strcspn(errors, "\n"));
    keep_first(search, changes, 0);
    if (!search->gains && error_comes(search, changes, error)) {
        keep_first(search, changes, changes->count);
        return false;
    }
    /* Those of the first `without` that fail because they need later ones. */
    FileChanges blocked = {0};
    size_t without = 0;
    size_t with = changes->count;
    while (with - without > 1) {
        const size_t middle = without + (with - without) / 2;
        keep_first(search, changes, middle);
        if (error_comes(search, changes, error)) {
            with = middle;
            errors = arena_string(&search->arena, report_text(&search->errors));
        } else {
            without = middle;
            blocked = filtered(search, &(FileChanges){changes->items, middle, middle}, false);
        }
    }
    FileChange *cause = cause_among(search, changes, with, &blocked, error);
    cause->traced = true;
    keep_first(search, changes, changes->count);
    refuse(search, cause, errors);
    return true;
}

/* Puts in as many of some changes as will go in. False if the game does not load with any. */
static bool accept_most(Search *search, FileChanges changes) {
    FileChange *sole_culprit = NULL; /* the one change whose removal made the last failure pass */
    keep_first(search, &changes, changes.count);
    while ((changes.count || !search->gains) && !attempt(search)) {
        if (search->postponed)
            return false;
        const char *errors = arena_string(&search->arena, report_text(&search->errors));
        const size_t named = leave_out_named(search, &changes, true);
        if (!named && (!changes.count || !leave_out_cause(search, &changes)))
            return false;
        const FileChanges out = filtered(search, &changes, false);
        sole_culprit = out.count == 1 ? out.items[0] : NULL;
        if (named && sole_culprit)
            refuse(search, sole_culprit, errors);
        changes = filtered(search, &changes, true);
    }
    search->gains += changes.count || !search->gains;
    if (sole_culprit)
        sole_culprit->failed_alone = search->gains;
    return true;
}

/* Whether any of a group gets in. */
static bool try_again(Search *search, const FileChanges *group) {
    const FileChanges out = filtered(search, group, false);
    const size_t gains = search->gains;
    if (!out.count || (gains && out.count == 1 && out.items[0]->failed_alone == gains))
        return false;
    if (!accept_most(search, out))
        keep_first(search, &out, 0);
    return search->gains != gains;
}

/* The groups are those that each bit of an index makes, so that of any two changes, each is tried
 * without the other. Where the errors came out one at a time, as crashes do, they would in each
 * group too, and it costs less to try each change alone. Returns whether any got in. */
static bool try_again_in_groups(Search *search, size_t first_attempts) {
    const FileChanges out = filtered(search, &search->all, false);
    bool gained = false;
    if (out.count <= 2 * first_attempts) {
        EACH (change, out)
            gained |= try_again(search, &(FileChanges){change, 1, 1});
        return gained;
    }
    for (size_t bit = 1; bit < out.count; bit *= 2) {
        FileChanges groups[2] = {0};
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
    FileChanges doubtful = {0};
    EACH (change, search->all) {
        bool bad = (*change)->traced;
        EACH (file, (*change)->files)
            bad |= (*file)->refusal && came_with_all(search, (*file)->refusal);
        if (!bad && !(*change)->in)
            VEC_PUSH_IN(&search->arena, doubtful, *change);
    }
    return doubtful.count > 1 && try_again(search, &doubtful);
}

static bool is_changed(const WatchedFile *watched) {
    return watched->latest != watched->accepted && !(watched->latest && watched->latest->problem);
}

static void add_change(Search *search, WatchedFile **files, size_t count) {
    FileChange *change = ARENA_NEW(&search->arena, FileChange);
    for (size_t i = 0; i < count; i++)
        if (is_changed(files[i]))
            VEC_PUSH_IN(&search->arena, change->files, files[i]);
    if (change->files.count)
        VEC_PUSH_IN(&search->arena, search->all, change);
}

/* A new mod goes in whole, or those that need it would take half of it for the whole. Once it is in
 * force each file has a version to fall back on, so that a bad edit to one need not stop a good
 * edit to another. */
static void add_changes_of(Search *search, const InstalledMod *mod) {
    bool in_force = false;
    bool on_disk = false;
    bool whole = true;
    bool fresh = false;
    EACH (each, mod->files) {
        const WatchedFile *file = *each;
        in_force |= file->accepted != NULL;
        fresh |= file->fresh;
        on_disk |= file->latest != NULL;
        whole &= !file->unfinished && !(file->latest && file->latest->problem);
    }
    if (in_force && on_disk) {
        EACH (file, mod->files)
            add_change(search, file, 1);
    } else if (whole) {
        EACH (file, mod->files) /* an edit to one may bring out an error in another */
            (*file)->fresh = fresh;
        add_change(search, mod->files.items, mod->files.count);
    }
}

/* Where two do not go together the later is left out: a mod, rather than an edit to the game or to
 * the file that switches the mod on. */
static void list_changes(Search *search) {
    const Reloader *reloader = search->reloader;
    EACH (watched, reloader->files) {
        (*watched)->trying = !reloader_may_refuse(reloader, *watched);
        if (!(*watched)->trying && !(*watched)->is_mod)
            add_change(search, watched, 1);
    }
    const InstalledMods mods = installed_mods(reloader, AS_ON_DISK, &search->arena);
    EACH (mod, mods)
        add_changes_of(search, mod);
}

static void forget_refusals(Search *search) {
    EACH (change, search->all)
        EACH (file, (*change)->files)
            watched_refuse(*file, NULL);
}

/* For a game that loads with no choice of the changes. The search will have refused mods for errors
 * that are not theirs, so only those stay refused that have errors of their own, and only if it is
 * for want of them that the game fails. */
static void explain_failure(Search *search, Report *report) {
    forget_refusals(search);
    keep_first(search, &search->all, search->all.count);
    attempt(search);
    while (leave_out_named(search, &search->all, true))
        attempt(search);
    drop_catalog(search);
    const char *errors = report_text(&search->errors);
    if (came_with_all(search, errors))
        forget_refusals(search);
    report_add(report, NO_ORIGIN, "%s", errors);
}

/* Gives the changes that were left out their further tries. */
static void accept_more(Search *search) {
    const size_t first_attempts = search->attempts;
    while (try_again_in_groups(search, first_attempts) || try_again_together(search)) {
        const FileChanges out = filtered(search, &search->all, false);
        try_again(search, &out); /* those that need what has got in, and each other */
    }
}

Catalog *reloader_choose_changes(Reloader *reloader, bool in_background, CatalogTest test,
                                 void *data, Report *report) {
    Search search = {reloader, test, data, in_background, .gains = reloader->loaded};
    list_changes(&search);
    accept_most(&search, search.all);
    search.in_background = false;
    if (!search.postponed)
        accept_more(&search);
    /* The last attempt is of the versions that stay, so that every plugin's statics are as its
     * set-up under those left them. */
    if (search.postponed) {
        EACH (watched, reloader->files)
            (*watched)->trying = false;
    } else if (search.gains && attempt(&search)) {
        reloader->builds.count = 0;
        VEC_APPEND_IN(NULL, reloader->builds, search.plan.builds);
    } else if (!search.gains && filtered(&search, &search.all, false).count) {
        explain_failure(&search, report);
    } else {
        report_add(report, NO_ORIGIN, "%s",
                   search.gains ? report_text(&search.errors) : search.errors_with_all);
    }
    if (!search.postponed)
        probe_cancel(&reloader->probe_child); /* of files that have since changed again */
    report_free(&search.errors);
    arena_free(&search.attempt_arena);
    arena_free(&search.arena);
    return search.catalog;
}
