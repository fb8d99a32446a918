/* The end of a look at the files: putting versions in force, and telling the player. */
#include "mods/reloader.h"
#include "os/file.h"

/* Whether a refused file keeps the other files of its mod out. */
static bool holds_up_its_mod(const Reloader *reloader, const Source *source) {
    bool others = false;
    EACH (other, reloader->sources) {
        if (!source->in_folder || !(*other)->is_mod || !same((*other)->home, source->home))
            continue;
        if ((*other)->accepted)
            return false;
        others |= (*other)->latest && !(*other)->refusal;
    }
    return others;
}

static void announce_refusal(Reloader *reloader, const Source *source) {
    const char *kept = !source->accepted         ? ""
                       : source->accepted->build ? " (the old build keeps running)"
                                                 : " (the old values stay in force)";
    const char *verb = source->latest ? "refused" : "refused to remove";
    notices_add(reloader->notices, true, "%s %s%s%s%s: %s%s", verb,
                source->in_folder ? source->mod : "", source->in_folder ? "/" : "",
                path_name(source->path), kept, source->refusal,
                holds_up_its_mod(reloader, source)
                    ? "\nnone of that mod's files is loaded until this is mended"
                    : "");
}

static void announce_change(Reloader *reloader, const Source *source) {
    const Version *version = source->latest ? source->latest : source->accepted;
    const char *verb = !source->latest     ? "removed"
                       : !source->accepted ? "loaded"
                       : version->build    ? "swapped"
                                           : "reloaded";
    if (version->build)
        notices_add(reloader->notices, false, "%s plugin %s %s (%s)", verb,
                    version->build->manifest.name, version->build->manifest.version, source->path);
    else
        notices_add(reloader->notices, false, "%s %s", verb, source->path);
}

/* A mod that is off has no version in force, so it is tried afresh when it is switched on. */
static bool follow_switch(Reloader *reloader, Source *source) {
    bool was_in_force = source->wanted_off && source->accepted;
    if (was_in_force && reloader->loaded)
        notices_add(reloader->notices, false, "switched off %s", source->path);
    if (was_in_force)
        source_withdraw(source, reloader->store);
    source->fresh |= source->off && !source->wanted_off;
    source->off = source->wanted_off;
    return was_in_force;
}

static void tell_new_remarks(Reloader *reloader) {
    Arena arena = {0};
    const Words told = split(&arena, report_text(&reloader->remarks_told), "\n");
    const Words remarks = split(&arena, report_text(&reloader->remarks), "\n");
    EACH (remark, remarks)
        if (!words_have(&told, *remark))
            notices_add(reloader->notices, false, "%s", *remark);
    report_free(&reloader->remarks_told);
    reloader->remarks_told = reloader->remarks;
    reloader->remarks = (Report){0};
    arena_free(&arena);
}

/* Nothing asks for it, and it is not expected back. */
static bool is_idle(const Source *source, bool built) {
    return source->is_mod ? !source->latest && !source->accepted && source->missing_since == 0 &&
                                !source->unfinished
                          : built && !source->used && source->accepted;
}

bool reloader_conclude(Reloader *reloader, bool built) {
    bool changed = false;
    EACH (each, reloader->sources) {
        Source *source = *each;
        changed |= built && follow_switch(reloader, source);
        if (source->off) {
            source_refuse(source, NULL);
        } else if (built && source->used && source->trying && source->latest != source->accepted) {
            if (reloader->loaded)
                announce_change(reloader, source);
            source_accept(source, reloader->store);
            changed = true;
        } else if (source->fresh && source->refusal) {
            announce_refusal(reloader, source);
        }
        source->fresh = source->trying = false;
    }
    size_t kept = 0;
    for (size_t i = 0; i < reloader->sources.count; i++) {
        Source *source = reloader->sources.items[i];
        if (is_idle(source, built))
            source_free(source);
        else
            reloader->sources.items[kept++] = source;
    }
    reloader->sources.count = kept;
    if (built)
        tell_new_remarks(reloader);
    return changed;
}
