/* The last step of a reload: putting versions in force, and telling the player. */
#include "mods/reload/steps.h"

/* Whether a refused file keeps the other files of its mod out. */
static bool blocks_its_mod(const Reloader *reloader, const WatchedFile *watched) {
    bool others = false;
    EACH (other, reloader->files) {
        if (!watched->in_folder || !(*other)->is_mod || !same((*other)->home, watched->home))
            continue;
        if ((*other)->accepted)
            return false;
        others |= (*other)->latest && !(*other)->refusal;
    }
    return others;
}

static void announce_refusal(Reloader *reloader, const WatchedFile *watched) {
    const char *kept = !watched->accepted         ? ""
                       : watched->accepted->build ? " (the old build keeps running)"
                                                  : " (the old values stay in force)";
    const char *verb = watched->latest ? "refused" : "refused to remove";
    notices_add(reloader->notices, true, "%s %s%s%s%s: %s%s", verb,
                watched->in_folder ? watched->mod : "", watched->in_folder ? "/" : "",
                path_name(watched->path), kept, watched->refusal,
                blocks_its_mod(reloader, watched)
                    ? "\nnone of that mod's files is loaded until this is mended"
                    : "");
    notices_tell_players(reloader->notices,
                         TW_WORDS("A mod or a changed file could not be loaded."));
}

static void announce_change(Reloader *reloader, const WatchedFile *watched) {
    const Version *version = watched->latest ? watched->latest : watched->accepted;
    const char *verb = !watched->latest     ? "removed"
                       : !watched->accepted ? "loaded"
                       : version->build     ? "swapped"
                                            : "reloaded";
    if (version->build && version->build->manifest.is_loader && !watched->is_mod &&
        !watched->accepted)
        return; /* it comes with a script, which has a notice of its own */
    if (version->build)
        notices_add(reloader->notices, false, "%s plugin %s %s (%s)", verb,
                    version->build->manifest.name, version->build->manifest.version, watched->path);
    else
        notices_add(reloader->notices, false, "%s %s", verb, watched->path);
}

/* A mod that is off has no version in force, so it is tried afresh when it is switched on. */
static bool follow_switch(Reloader *reloader, WatchedFile *watched) {
    bool was_in_force = watched->wanted_off && watched->accepted;
    if (was_in_force && reloader->loaded)
        notices_add(reloader->notices, false, "switched off %s", watched->path);
    if (was_in_force)
        watched_withdraw(watched);
    watched->fresh |= watched->off && !watched->wanted_off;
    watched->off = watched->wanted_off;
    return was_in_force;
}

static void tell_new_remarks(Reloader *reloader) {
    CLEANUP(arena_free) Arena arena = {0};
    const Words told = split(&arena, report_text(&reloader->remarks_told), "\n");
    const Words remarks = split(&arena, report_text(&reloader->remarks), "\n");
    EACH (remark, remarks)
        if (!words_have(&told, *remark))
            notices_add(reloader->notices, false, "%s", *remark);
    report_free(&reloader->remarks_told);
    reloader->remarks_told = reloader->remarks;
    reloader->remarks = (Report){0};
}

/* Frees a file that nothing asks for and that is not expected back. Returns whether it did. */
static bool forget_if_unneeded(WatchedFile *watched, bool built) {
    const bool unneeded = watched->is_mod ? !watched->latest && !watched->accepted &&
                                                watched->missing_since == 0 && !watched->unfinished
                                          : built && !watched->used && watched->accepted;
    if (unneeded)
        watched_free(watched);
    return unneeded;
}

bool reloader_accept_changes(Reloader *reloader, bool built) {
    bool changed = false;
    EACH (each, reloader->files) {
        WatchedFile *watched = *each;
        changed |= built && follow_switch(reloader, watched);
        if (watched->off) {
            watched_refuse(watched, NULL);
        } else if (built && watched->used && watched->trying &&
                   watched->latest != watched->accepted) {
            if (reloader->loaded)
                announce_change(reloader, watched);
            watched_accept(watched);
            changed = true;
        } else if (watched->fresh && watched->refusal) {
            announce_refusal(reloader, watched);
        }
        watched->fresh = watched->trying = false;
    }
    VEC_KEEP(watched, reloader->files, !forget_if_unneeded(*watched, built));
    if (built)
        tell_new_remarks(reloader);
    return changed;
}
