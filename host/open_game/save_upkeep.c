/* Writing an open game's save, and looking after its file, which the player or a tool may rename,
 * delete or replace at any time. The match then goes on in another file, and what they put there is
 * kept. */
#include "open_game/save_manifest.h"
#include "os/clock.h"

enum { RETRY_MS = 1000 };

static const char *const fate_texts[] = {[SAVE_LOG_GONE] = "lost its log",
                                         [SAVE_RENAMED] = "was moved",
                                         [SAVE_DELETED] = "was deleted",
                                         [SAVE_REPLACED] = "was replaced",
                                         [SAVE_OVERWRITTEN] = "was overwritten"};

bool game_snapshot(OpenGame *game, State *state, SnapshotReason reason, Report *report) {
    CLEANUP(arena_free) Arena arena = {0};
    const SaveManifest manifest = save_manifest_of(game, &arena);
    bool ok = !game->save || save_snapshot(game->save, state, reason, &manifest, report);
    game->unsaved &= !ok;
    return ok;
}

static bool catch_up(void *data, Report *report) {
    OpenGame *game = data;
    return !game->unsaved || game_snapshot(game, game->match.state, SNAPSHOT_CHANGE, report);
}

static bool log_command(void *data, LogSort sort, const char *text, Record *record,
                        Report *report) {
    OpenGame *game = data;
    return !game->save || save_command(game->save, game->match.state, sort, text, record, report);
}

static void settle(void *data) {
    OpenGame *game = data;
    game_write_profile(game);
    if (game->save)
        save_snapshot_if_due(game->save, game->match.state);
}

static bool rewrite(void *data, Report *report) {
    OpenGame *game = data;
    return !game->save ||
           save_snapshot(game->save, game->match.state, SNAPSHOT_PERIODIC, NULL, report);
}

static bool copy(void *data, const char *path, Report *report) {
    OpenGame *game = data;
    return catch_up(game, report) && save_file_copy(game->save->file, path, report);
}

static int64_t count(void *data) {
    const OpenGame *game = data;
    return game->save ? game->save->commands : -1;
}

Saver game_saver(OpenGame *game) {
    return (Saver){catch_up, log_command, settle, rewrite, copy, count, game};
}

void game_save_swap(OpenGame *game) {
    CLEANUP(report_free) Report report = {0};
    game->save_next = false;
    if (!match_catch_up(&game->match, &report)) {
        notices_add(&game->match.notices, true, "%s", report_text(&report));
        notices_tell_players(&game->match.notices,
                             TW_WORDS("The game could not be saved. Check the disk."));
    }
}

/* Null if it cannot be made. Loading a copy tells it where its log and snapshots stand. */
static Save *open_successor(OpenGame *game, SaveFate fate, Report *report) {
    CLEANUP(arena_free) Arena arena = {0};
    const char *path = save_file_make_successor(game->save->file, fate, &arena, report);
    Save *next = path ? save_open(path, SAVE_OR_NEW, &game->pool, report) : NULL;
    if (!next)
        return NULL;
    state_free(save_load(next, game->options.heartbeat, report));
    if (!report->count)
        return next;
    save_close(next);
    return NULL;
}

static void change_file(OpenGame *game, SaveFate fate) {
    Notices *notices = &game->match.notices;
    Report report = {0};
    Save *old = game->save;
    Save *next = open_successor(game, fate, &report);
    if (!next) {
        if (game->save_retry_at == 0) {
            notices_add(notices, true,
                        "%s %s, and commands are refused until it can be written: %s", old->path,
                        fate_texts[fate], report_text(&report));
            notices_tell_players(
                notices, TW_WORDS("The game cannot be saved, so it waits. Check the disk."));
        }
        save_file_refuse_commands(old->file, true);
        game->save_retry_at = clock_ms() + RETRY_MS;
        report_free(&report);
        return;
    }
    notices_add(notices, false, "%s %s while it was open; the match goes on in %s", old->path,
                fate_texts[fate], next->path);
    game->save = next;
    game->save_retry_at = 0;
    /* Its commands are gone with the file, but the world and what can be undone are in memory. */
    if (fate == SAVE_OVERWRITTEN) {
        next->commands = old->commands;
        game->unsaved = true;
        game_save_swap(game);
    }
    save_close(old);
    if (game->options.save_moved)
        game->options.save_moved(game->options.publish_data, next->path);
}

void game_tend_save(OpenGame *game) {
    if (!game->save)
        return;
    SaveFile *file = game->save->file;
    const char *stale = save_file_take_stale_log(file);
    if (stale)
        notices_add(&game->match.notices, false,
                    "the log beside %s was another file's, and is set aside as %s",
                    game->save->path, stale);
    SaveFate fate = save_file_fate(file);
    if (fate == SAVE_IN_PLACE) {
        save_file_refuse_commands(file, false);
        game->save_retry_at = 0;
        save_file_sync_if_idle(file);
    } else if (!game->match.running && clock_ms() >= game->save_retry_at) {
        change_file(game, fate);
    }
}

void game_finish_save(OpenGame *game) {
    if (game->match.running)
        match_abandon(&game->match);
    game_tend_save(game);
    game_save_swap(game);
}
