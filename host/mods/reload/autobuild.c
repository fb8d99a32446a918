/* --dev: compiles the C files of mods as they are saved, one mod at a time. The plugin is written
 * where a modder would have put it, and is swapped in like any other. */
#include "base/hash.h"
#include "mods/reload/steps.h"
#include "os/clock.h"
#include "os/finished_file.h"

enum { ASK_AGAIN_MS = 40, MOST_COMPLAINTS = 6 };

typedef VEC(Compilation) Jobs;

static void add_jobs(Reloader *reloader, Arena *arena, Jobs *jobs, const char *folder,
                     bool of_game) {
    const ModFinder finder = reloader_finder(reloader, arena);
    const Mods mods = mods_in(&finder, folder);
    EACH (mod, mods) {
        if (!mod->code.count)
            continue;
        /* A mod's content is read from its folder, but a game's plugin has to carry its own. */
        const char *output = path_join(arena, of_game ? folder : mod->folder,
                                       arena_format(arena, "%s" PLUGIN_SUFFIX, mod->name));
        VEC_PUSH_IN(arena, *jobs,
                    (Compilation){mod, of_game ? mod_content(arena, mod) : (Words){0},
                                  reloader->options.includes, output, false});
    }
}

/* Hashes its files and the headers beside them. Returns one of them that is unfinished, or null. */
static const char *take_digest(Arena *arena, const Compilation *job, double deadline,
                               uint64_t *digest) {
    const char *unfinished = NULL;
    const Words inputs[] = {job->mod->code, folder_list(arena, job->mod->folder, ".h"),
                            job->content};
    CLEANUP(vec_free) Text all = {0};
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        EACH (file, inputs[i]) {
            text_format(&all, "\n%s\n", *file);
            if (file_exists(*file) && !file_read_if_finished(*file, deadline, &all, NULL))
                unfinished = *file;
        }
    }
    *digest = hash_bytes(all.items, all.count);
    return unfinished;
}

/* What was last compiled is noted in the store, which outlives a crash: to write a plugin again
 * would lift the ban on it. */
static const char *note_path(const Reloader *reloader, Arena *arena, const char *output) {
    return build_store_path(reloader->store, arena, hash_bytes(output, strlen(output)), "compiled");
}

static bool is_noted(const Reloader *reloader, Arena *arena, const char *output) {
    const Text old = file_contents(arena, note_path(reloader, arena, output), NULL);
    return old.count == sizeof(uint64_t) && memcmp(old.items, &reloader->compiling, old.count) == 0;
}

/* A compiler quotes the source and explains itself over many lines. A notice has room for one. */
static void tell_complaints(Reloader *reloader, Arena *arena, const char *said, bool built) {
    const Words lines = split(arena, said, "\n");
    size_t count = 0;
    const char *in_header = NULL;
    EACH (line, lines) {
        const char *expanded = strstr(*line, ": note: in expansion of macro");
        const char *complaint = strstr(*line, built ? ": warning: " : "error: ");
        if (!built && !complaint &&
            (strstr(*line, "undefined reference") || strstr(*line, "Error:") ||
             strstr(*line, "multiple definition")))
            complaint = *line;
        bool own = true;
        EACH (folder, reloader->options.includes)
            own &= !after_prefix(*line, *folder);
        const char *text = NULL;
        if (complaint && !own)
            in_header = complaint + strspn(complaint, ": ");
        else if (expanded && own && in_header)
            text = arena_format(arena, "%.*s: %s", (int)(expanded - *line), *line, in_header);
        else if (complaint && !strstr(*line, "ld returned") && !strstr(*line, "linker command"))
            text = *line;
        in_header = text ? NULL : in_header;
        if (text && count++ < MOST_COMPLAINTS)
            notices_add(reloader->notices, !built, "%s", text);
    }
    if (count > MOST_COMPLAINTS)
        notices_add(reloader->notices, !built, "and %zu more; turnwise build shows them all",
                    count - MOST_COMPLAINTS);
    if (!count && !built && lines.count)
        notices_add(reloader->notices, true, "%s", said);
}

static void record_result(Reloader *reloader, Arena *arena, const char *output, bool built,
                          Report *report) {
    const char *note = note_path(reloader, arena, output);
    file_remove(note);
    file_create(note, &reloader->compiling, sizeof reloader->compiling, report);
    if (report->count)
        notices_add(reloader->notices, true, "%s", report_text(report));
    reloader->miscompiled |= !built;
    if (!built)
        notices_add(reloader->notices, true, "%s was not built%s", output,
                    file_exists(output) ? "; the old build stays" : "");
    report_free(report);
}

static void start_if_changed(Reloader *reloader, Arena *arena, const Compilation *job, bool wait) {
    Report report = {0};
    const char *unfinished =
        take_digest(arena, job, wait ? clock_ms() + WRITER_PATIENCE_MS : 0, &reloader->compiling);
    if (unfinished)
        watch_remind(&reloader->watch, WRITER_RECHECK_MS);
    if (unfinished && wait) {
        report_unfinished(&report, unfinished);
        record_result(reloader, arena, job->output, false, &report);
    } else if (!unfinished && !is_noted(reloader, arena, job->output) &&
               !compiler_start(&reloader->compiler, reloader->store, job, &report)) {
        record_result(reloader, arena, job->output, false, &report);
    }
}

/* Takes the result of a compiler that has ended. Returns whether another may start. */
static bool collect_compiler(Reloader *reloader, Arena *arena, bool wait) {
    if (!reloader->compiler.output)
        return true;
    if (!compiler_done(&reloader->compiler, wait)) {
        watch_remind(&reloader->watch, ASK_AGAIN_MS);
        return false;
    }
    const char *output = arena_string(arena, reloader->compiler.output);
    Report report = {0};
    Text said = {0};
    bool built = compiler_finish(&reloader->compiler, &said, &report);
    tell_complaints(reloader, arena, arena_take_text(arena, &said), built);
    record_result(reloader, arena, output, built, &report);
    return true;
}

void autobuild_run(Reloader *reloader, bool wait) {
    CLEANUP(arena_free) Arena arena = {0};
    Jobs jobs = {0};
    const size_t told = reloader->notices->count;
    if (collect_compiler(reloader, &arena, wait)) {
        add_jobs(reloader, &arena, &jobs, reloader_game_plugins(reloader, &arena), true);
        EACH (folder, reloader->options.mod_folders)
            add_jobs(reloader, &arena, &jobs, *folder, false);
        if (reloader->options.user_mods)
            add_jobs(reloader, &arena, &jobs, reloader->options.user_mods, false);
    }
    EACH (job, jobs) {
        start_if_changed(reloader, &arena, job, wait);
        if (!collect_compiler(reloader, &arena, wait))
            break;
    }
    for (size_t i = told; i < reloader->notices->count; i++)
        reloader->notices->items[i].once = true;
}
