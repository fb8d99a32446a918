/* Choosing the autosave to play in, and going from one to another. */
#include "cli/autosave.h"

#include "os/file.h"

#include <errno.h>

AutosaveSort autosave_sort_wanted(const Options *options) {
    bool trial = options->map || options->level || options->has_seed;
    EACH (override, options->overrides)
        trial |= !after_prefix(*override, "view.") && !after_prefix(*override, "keys.");
    return trial ? AUTOSAVE_TRIAL : AUTOSAVE_MATCH;
}

static Notices *notices_of(Host *host) { return &host->game.match.notices; }

static void close_match(Host *host) {
    Match *match = &host->game.match;
    if (match->running)
        match_abandon(match);
    game_tend_save(&host->game);
    game_save_swap(&host->game);
    game_close(&host->game);
    *host->shared->save = '\0';
}

/* The faults of the match that is left are not the next one's. */
static void forget_faults(Host *host) {
    host->shared->culprit = (BuildLabel){0};
    host->shared->restarts = 0;
}

/* Makes it the newest of its sort, or if it is not the set's own makes a copy that is. Returns the
 * path to open, or null. */
static const char *bring_forward(const char *folder, const Autosave *autosave, Arena *arena,
                                 Report *report) {
    const char *path =
        autosave_next_path(folder, autosave->number ? autosave->sort : AUTOSAVE_MATCH, arena);
    SaveFile *file = save_file_open(autosave->path, SAVE_EXISTING, report);
    if (!file)
        return NULL;
    bool ok = autosave->number || save_file_copy(file, path, report);
    save_file_close(file);
    if (!autosave->number)
        return ok ? path : NULL;
    if (save_file_has_log(autosave->path))
        report_add(report, (Origin){autosave->path, 0},
                   "cannot be made one file: the disk is full; free some space");
    else if (!file_rename_new(autosave->path, path))
        report_add(report, (Origin){autosave->path, 0}, "cannot be renamed: %s; check the folder",
                   strerror(errno));
    else
        return path;
    return NULL;
}

/* `path` is the autosave's own, or what bring_forward gave, which a failure takes back. */
static bool open_at(Host *host, const Autosave *autosave, const char *path, Report *report) {
    bool ok = path && host_open(host, path, report);
    bool left_in_place = !path || same(path, autosave->path);
    if (!ok && !left_in_place && !autosave->number)
        file_remove(path);
    else if (!ok && !left_in_place && !save_file_has_log(path))
        file_rename_new(path, autosave->path);
    if (autosave->number && (ok || autosave->state != AUTOSAVE_OPEN_ELSEWHERE))
        autosave_mark_unopened(autosave->path, !ok);
    return ok;
}

/* Only once the new game is safely in its file does any other make way for it. */
static bool open_new(Host *host, const char *folder, AutosaveSort sort, bool makes_way,
                     Report *report) {
    Arena *arena = &host->options->arena;
    if (!folder)
        return report_add(report, NO_ORIGIN, "the data folder cannot be written");
    if (!host_open(host, autosave_next_path(folder, sort, arena), report))
        return false;
    const AutosaveList all = autosaves_list(folder, host->wanted.game, host->game.save, arena);
    const AutosaveList surplus = autosaves_surplus(&all, sort, false, arena);
    EACH (old, surplus)
        if (makes_way && autosave_discard(old))
            notices_add(notices_of(host), false, "the oldest autosave is deleted: %s",
                        autosave_label(old, arena));
    return true;
}

static bool open_unsaved(Host *host, Report *report) {
    const char *cause = arena_string(&host->options->arena, report_text(report));
    report_clear(report);
    if (!host_open(host, NULL, report))
        return false;
    notices_add(notices_of(host), true, "this game has no autosave: %s", cause);
    return true;
}

/* What "Continue" stands for, or null. */
static const Autosave *last_match(const AutosaveList *all) {
    EACH (each, *all)
        if (each->sort == AUTOSAVE_MATCH || each->sort == AUTOSAVE_OF_1_0)
            return each;
    return NULL;
}

/* Leaves the match open if there is something in it to go on with. */
static bool resume(Host *host, const char *folder, const Autosave *last, Report *report) {
    const char *path =
        last->number ? last->path : bring_forward(folder, last, &host->options->arena, report);
    if (!open_at(host, last, path, report))
        return false;
    if (session_under_way(&host->session))
        return true;
    close_match(host);
    return false;
}

bool autosave_open(Host *host, const char *folder, bool may_continue, Report *report) {
    Arena *arena = &host->options->arena;
    const AutosaveList all =
        folder ? autosaves_list(folder, host->wanted.game, NULL, arena) : (AutosaveList){0};
    const Autosave *last = last_match(&all);
    AutosaveSort sort = autosave_sort_wanted(host->options);
    Report trouble = {0};
    if (sort == AUTOSAVE_MATCH && last && may_continue && resume(host, folder, last, &trouble))
        return true;
    /* Nobody chose to leave that match, so this one must not take its place. */
    if (last && (!may_continue || last->state == AUTOSAVE_OPEN_ELSEWHERE))
        sort = AUTOSAVE_TRIAL;
    bool ok =
        open_new(host, folder, sort, sort == AUTOSAVE_TRIAL, report) || open_unsaved(host, report);
    if (ok && trouble.count)
        notices_add(notices_of(host), true,
                    "the last game cannot be continued, so it is kept and a new one starts: %s",
                    report_text(&trouble));
    report_free(&trouble);
    return ok;
}

/* Tells the trouble in the report, and goes on with the match that was left for another. */
static bool go_back(Host *host, const char *save, Report *report) {
    const char *trouble = arena_string(&host->options->arena, report_text(report));
    report_clear(report);
    if (!host_open(host, save, report) && !open_unsaved(host, report))
        return false;
    notices_add(notices_of(host), true, "%s", trouble);
    return true;
}

/* Returns the path of the save that was open, or null for a temporary one. */
static const char *leave_match(Host *host) {
    game_tend_save(&host->game);
    const char *save = arena_string(&host->options->arena, host->shared->save);
    close_match(host);
    forget_faults(host);
    if (!host->shared->scratch)
        return save;
    file_remove(save);
    return NULL;
}

/* The match that is open goes on. */
static bool stay(Host *host, Report *report) {
    notices_add(notices_of(host), true, "%s", report_text(report));
    report_clear(report);
    return true;
}

/* Whether a save can be made is found out first: on a full disk, one that is closed may not open.
 */
static bool has_room(const char *folder, AutosaveSort sort, Arena *arena, Report *report) {
    const char *path = autosave_next_path(folder, sort, arena);
    SaveFile *file = save_file_open(path, SAVE_OR_NEW, report);
    if (file) {
        save_file_close(file);
        file_remove(path);
    }
    return file;
}

bool autosave_start_new(Host *host, const char *folder, Report *report) {
    AutosaveSort sort = autosave_sort_wanted(host->options);
    if (!has_room(folder, sort, &host->options->arena, report))
        return stay(host, report);
    const char *left = leave_match(host);
    return open_new(host, folder, sort, true, report) || go_back(host, left, report);
}

bool autosave_load(Host *host, const char *folder, const Autosave *wanted, Report *report) {
    const char *path = bring_forward(folder, wanted, &host->options->arena, report);
    if (!path)
        return stay(host, report);
    const char *left = leave_match(host);
    return open_at(host, wanted, path, report) || go_back(host, left, report);
}
