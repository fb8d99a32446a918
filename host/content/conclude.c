/* The end of a look at the files: putting versions in force, and telling the player. */
#include "base/file.h"
#include "content/library.h"

/* Whether a refused file keeps the other files of its mod out. */
static bool holds_up_its_mod(const Library *library, const Source *source) {
    bool others = false;
    EACH (other, library->sources) {
        if (!source->in_folder || !(*other)->is_mod || !same((*other)->home, source->home))
            continue;
        if ((*other)->accepted)
            return false;
        others |= (*other)->latest && !(*other)->refusal;
    }
    return others;
}

static void announce_refusal(Library *library, const Source *source) {
    const char *kept = !source->accepted         ? ""
                       : source->accepted->build ? " (the old build keeps running)"
                                                 : " (the old values stay in force)";
    const char *verb = source->latest ? "refused" : "refused to remove";
    notices_add(library->notices, true, "%s %s%s%s%s: %s%s", verb,
                source->in_folder ? source->mod : "", source->in_folder ? "/" : "",
                path_name(source->path), kept, source->refusal,
                holds_up_its_mod(library, source)
                    ? "\nnone of that mod's files is loaded until this is mended"
                    : "");
}

static void announce_change(Library *library, const Source *source) {
    const Version *version = source->latest ? source->latest : source->accepted;
    const char *verb = !source->latest     ? "removed"
                       : !source->accepted ? "loaded"
                       : version->build    ? "swapped"
                                           : "reloaded";
    if (version->build)
        notices_add(library->notices, false, "%s plugin %s %s (%s)", verb,
                    version->build->manifest.name, version->build->manifest.version, source->path);
    else
        notices_add(library->notices, false, "%s %s", verb, source->path);
}

/* A mod that is off has no version in force, so it is tried afresh when it is switched on. */
static bool follow_switch(Library *library, Source *source) {
    bool was_in_force = source->wanted_off && source->accepted;
    if (was_in_force && library->loaded)
        notices_add(library->notices, false, "switched off %s", source->path);
    if (was_in_force)
        source_withdraw(source, library->store);
    source->fresh |= source->off && !source->wanted_off;
    source->off = source->wanted_off;
    return was_in_force;
}

static void tell_new_remarks(Library *library) {
    Arena arena = {0};
    const Words told = split(&arena, report_text(&library->remarks_told), "\n");
    const Words remarks = split(&arena, report_text(&library->remarks), "\n");
    EACH (remark, remarks)
        if (!words_have(&told, *remark))
            notices_add(library->notices, false, "%s", *remark);
    report_free(&library->remarks_told);
    library->remarks_told = library->remarks;
    library->remarks = (Report){0};
    arena_free(&arena);
}

/* Nothing asks for it, and it is not expected back. */
static bool is_idle(const Source *source, bool built) {
    return source->is_mod ? !source->latest && !source->accepted && source->missing_since == 0 &&
                                !source->unfinished
                          : built && !source->used && source->accepted;
}

bool library_conclude(Library *library, bool built) {
    bool changed = false;
    EACH (each, library->sources) {
        Source *source = *each;
        changed |= built && follow_switch(library, source);
        if (source->off) {
            source_refuse(source, NULL);
        } else if (built && source->used && source->trying && source->latest != source->accepted) {
            if (library->loaded)
                announce_change(library, source);
            source_accept(source, library->store);
            changed = true;
        } else if (source->fresh && source->refusal) {
            announce_refusal(library, source);
        }
        source->fresh = source->trying = false;
    }
    size_t kept = 0;
    for (size_t i = 0; i < library->sources.count; i++) {
        Source *source = library->sources.items[i];
        if (is_idle(source, built))
            source_free(source);
        else
            library->sources.items[kept++] = source;
    }
    library->sources.count = kept;
    if (built)
        tell_new_remarks(library);
    return changed;
}
