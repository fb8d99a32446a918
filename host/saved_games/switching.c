/* Choosing the autosave to play in, and going from one to another. */
#include "open_game/overrides.h"
#include "os/file.h"
#include "saved_games/saved_games.h"

#include <errno.h>

SavedGames saved_games_find(Host *host) {
    Options *options = host->options;
    bool trial = options->map || options->level || options->has_seed;
    EACH (override, options->overrides)
        trial |= override_changes_match(*override);
    return (SavedGames){.host = host,
                        .folder =
                            options->save ? NULL : game_data_folder(&host->wanted, &options->arena),
                        .sort = trial ? AUTOSAVE_TRIAL : AUTOSAVE_MATCH};
}

static Notices *notices_of(Host *host) { return &host->game.match.notices; }

static void close_match(Host *host) {
    game_finish_save(&host->game);
    game_close(&host->game);
    *host->shared->save = '\0';
}

static bool rename_with_picture(const char *from, const char *to, Arena *arena) {
    if (!file_rename_new(from, to))
        return false;
    file_rename(autosave_picture(from, arena), autosave_picture(to, arena));
    return true;
}

/* Renames an autosave to be the newest of its sort; a save with no number is copied instead, to be
 * one of the sort `of_copy`. Returns the path to open, or null. */
static const char *make_newest(const char *folder, const Autosave *autosave, AutosaveSort of_copy,
                               Arena *arena, Report *report) {
    const char *path =
        autosave_next_path(folder, autosave->number ? autosave->sort : of_copy, arena);
    SaveFile *file = save_file_open(autosave->path, SAVE_EXISTING, report);
    if (!file)
        return NULL;
    bool ok = autosave->number || save_file_copy(file, path, report);
    save_file_close(file);
    if (!autosave->number)
        return ok ? path : NULL;
    if (save_file_has_log(arena, autosave->path))
        report_add(report, (Origin){autosave->path, 0},
                   "cannot be made one file: the disk is full; free some space");
    else if (!rename_with_picture(autosave->path, path, arena))
        report_add(report, (Origin){autosave->path, 0}, "cannot be renamed: %s; check the folder",
                   strerror(errno));
    else
        return path;
    return NULL;
}

/* `path` is the autosave's own, or what make_newest gave, which a failure takes back. */
static bool open_at(Host *host, const Autosave *autosave, const char *path, Report *report) {
    bool ok = path && host_open(host, path, report);
    bool left_in_place = !path || same(path, autosave->path);
    if (!ok && !left_in_place && !autosave->number)
        file_remove(path);
    else if (!ok && !left_in_place && !save_file_has_log(&host->options->arena, path))
        rename_with_picture(path, autosave->path, &host->options->arena);
    if (autosave->number && (ok || autosave->state != AUTOSAVE_OPEN_ELSEWHERE))
        autosave_mark_unopened(autosave->path, !ok, &host->options->arena);
    return ok;
}

/* Old autosaves are deleted only once the new game is safely in its file. */
static bool open_new(Host *host, const char *folder, AutosaveSort sort, bool delete_surplus,
                     Report *report) {
    Arena *arena = &host->options->arena;
    if (!folder)
        return report_add(report, NO_ORIGIN, "the data folder cannot be written");
    if (!host_open(host, autosave_next_path(folder, sort, arena), report))
        return false;
    const AutosaveList all = autosaves_list(folder, host->wanted.game, host->game.save, arena);
    const AutosaveList surplus = autosaves_surplus(&all, sort, false, arena);
    EACH (old, surplus)
        if (delete_surplus && autosave_discard(old, arena)) {
            notices_add(notices_of(host), false, TW_WORDS("the oldest autosave is deleted: %s"),
                        autosave_detail(old, arena));
            notices_tell_players(notices_of(host), NULL);
        }
    return true;
}

static bool open_unsaved(Host *host, Report *report) {
    const char *cause = arena_string(&host->options->arena, report_text(report));
    report_clear(report);
    if (!host_open(host, NULL, report))
        return false;
    notices_add(notices_of(host), true, TW_WORDS("this game has no autosave: %s"), cause);
    notices_tell_players(notices_of(host), TW_WORDS("This game is not being saved."));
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
        last->number ? last->path
                     : make_newest(folder, last, AUTOSAVE_MATCH, &host->options->arena, report);
    if (!open_at(host, last, path, report))
        return false;
    if (session_under_way(&host->session))
        return true;
    close_match(host);
    return false;
}

bool saved_games_open(SavedGames *games, bool may_continue, Report *report) {
    Host *host = games->host;
    const char *folder = games->folder;
    Arena *arena = &host->options->arena;
    const AutosaveList all =
        folder ? autosaves_list(folder, host->wanted.game, NULL, arena) : (AutosaveList){0};
    const Autosave *last = last_match(&all);
    AutosaveSort sort = games->sort;
    Report trouble = {0};
    if (sort == AUTOSAVE_MATCH && last && may_continue && resume(host, folder, last, &trouble))
        return true;
    /* Nobody chose to leave that match, so this one must not take its place. */
    if (last && (!may_continue || last->state == AUTOSAVE_OPEN_ELSEWHERE))
        sort = AUTOSAVE_TRIAL;
    bool ok =
        open_new(host, folder, sort, sort == AUTOSAVE_TRIAL, report) || open_unsaved(host, report);
    if (ok && trouble.count) {
        notices_add(notices_of(host), true,
                    "the last game cannot be continued, so it is kept and a new one starts: %s",
                    report_text(&trouble));
        notices_tell_players(
            notices_of(host),
            TW_WORDS("The last game cannot be continued. It is kept, and a new one starts."));
    }
    report_free(&trouble);
    return ok;
}

/* Opens again the match that was closed for one that failed, and gives the failure as a notice. */
static bool go_back(Host *host, const char *save, Report *report) {
    const char *trouble = arena_string(&host->options->arena, report_text(report));
    report_clear(report);
    if (!host_open(host, save, report) && !open_unsaved(host, report))
        return false;
    notices_add(notices_of(host), true, "%s", trouble);
    notices_tell_players(notices_of(host),
                         TW_WORDS("The last game is open elsewhere or cannot be read."));
    return true;
}

/* Returns the path of the save that was open, or null for a temporary one. */
static const char *leave_match(Host *host) {
    game_tend_save(&host->game);
    const char *save = arena_string(&host->options->arena, host->shared->save);
    close_match(host);
    /* This match's faults are not the next one's. */
    host->shared->culprit = (BuildLabel){0};
    host->shared->restarts = 0;
    if (!host->shared->scratch)
        return save;
    file_remove(save);
    return NULL;
}

/* Turns the report into a notice, since the match that is open goes on. */
static bool keep_playing(Host *host, Report *report) {
    notices_add(notices_of(host), true, "%s", report_text(report));
    notices_tell_players(notices_of(host),
                         TW_WORDS("That game cannot be opened, so this one goes on."));
    report_clear(report);
    return true;
}

/* Asked before the open match is closed, since on a full disk it might not open again. */
static bool has_room(const char *folder, AutosaveSort sort, Arena *arena, Report *report) {
    const char *path = autosave_next_path(folder, sort, arena);
    SaveFile *file = save_file_open(path, SAVE_OR_NEW, report);
    if (file) {
        save_file_close(file);
        file_remove(path);
    }
    return file;
}

const char *saved_games_kept_path(SavedGames *games) {
    return path_unused(&games->arena, games->host->game.save->path, "kept");
}

/* A save that the player named goes on with a new game in it, once a copy has the old one. */
static bool restart_in_place(SavedGames *games, Report *report) {
    Host *host = games->host;
    Match *match = &host->game.match;
    if (match->running)
        match_abandon(match);
    const char *kept = host->options->save ? saved_games_kept_path(games) : NULL;
    bool ready = !kept || (match_catch_up(match, report) &&
                           save_file_copy(host->game.save->file, kept, report));
    if (!ready || !game_restart(&host->game, host->wanted.level, host->wanted.seed, report)) {
        if (ready && kept)
            file_remove(kept);
        return keep_playing(host, report);
    }
    if (kept)
        notices_add(&match->notices, false, TW_WORDS("the last game is kept as %s"), kept);
    return true;
}

bool saved_games_start_new(SavedGames *games, Report *report) {
    Host *host = games->host;
    if (!saved_games_in_autosave(games))
        return restart_in_place(games, report);
    if (!has_room(games->folder, games->sort, &host->options->arena, report))
        return keep_playing(host, report);
    const char *left = leave_match(host);
    return open_new(host, games->folder, games->sort, true, report) || go_back(host, left, report);
}

bool saved_games_load(SavedGames *games, const Autosave *wanted, Report *report) {
    Host *host = games->host;
    if (saved_games_is_open(games, wanted))
        return true;
    const char *path =
        make_newest(games->folder, wanted, games->sort, &host->options->arena, report);
    if (!path)
        return keep_playing(host, report);
    const char *left = leave_match(host);
    return open_at(host, wanted, path, report) || go_back(host, left, report);
}
