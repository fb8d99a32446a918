/* Looking after the file of an open match's save, which the player or a tool may rename, delete or
 * replace at any time. The match then goes on in another file, and what they put there is kept. */
#include "base/clock.h"
#include "match/match.h"

enum { RETRY_MS = 1000 };

static const char *const fate_texts[] = {[SAVE_LOG_GONE] = "lost its log",
                                         [SAVE_RENAMED] = "was moved",
                                         [SAVE_DELETED] = "was deleted",
                                         [SAVE_REPLACED] = "was replaced",
                                         [SAVE_OVERWRITTEN] = "was overwritten"};

/* Null if it cannot be made. Loading a copy tells it where its log and snapshots stand. */
static Save *open_successor(Match *match, SaveFate fate, Report *report) {
    Arena arena = {0};
    const char *path = save_file_make_successor(match->save->file, fate, &arena, report);
    Save *next = path ? save_open(path, SAVE_OR_NEW, &match->pool, report) : NULL;
    arena_free(&arena);
    if (!next)
        return NULL;
    state_free(save_load(next, match->options.pulse, report));
    if (!report->count)
        return next;
    save_close(next);
    return NULL;
}

static void change_file(Match *match, SaveFate fate) {
    Notices *notices = &match->library.notices;
    Report report = {0};
    Save *old = match->save;
    Save *next = open_successor(match, fate, &report);
    if (!next) {
        if (match->save_retry_at == 0)
            notices_add(notices, true,
                        "%s %s, and commands are refused until it can be written: %s", old->path,
                        fate_texts[fate], report_text(&report));
        save_file_refuse_commands(old->file, true);
        match->save_retry_at = clock_ms() + RETRY_MS;
        report_free(&report);
        return;
    }
    notices_add(notices, false, "%s %s while it was open; the match goes on in %s", old->path,
                fate_texts[fate], next->path);
    match->save = next;
    match->save_retry_at = 0;
    /* Its commands are gone with the file, but the world and what can be undone are in memory. */
    if (fate == SAVE_OVERWRITTEN) {
        next->commands = old->commands;
        match->unsaved = true;
        match_save_swap(match);
    }
    save_close(old);
    if (match->options.save_moved)
        match->options.save_moved(match->options.publish_data, next->path);
}

void match_tend_save(Match *match) {
    if (!match->save)
        return;
    SaveFile *file = match->save->file;
    const char *stale = save_file_take_stale_log(file);
    if (stale)
        notices_add(&match->library.notices, false,
                    "the log beside %s was another file's, and is set aside as %s",
                    match->save->path, stale);
    SaveFate fate = save_file_fate(file);
    if (fate == SAVE_IN_PLACE) {
        save_file_refuse_commands(file, false);
        match->save_retry_at = 0;
        save_file_rest(file);
    } else if (!match->running && clock_ms() >= match->save_retry_at) {
        change_file(match, fate);
    }
}
