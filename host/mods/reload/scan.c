/* The first step of a reload: finding, watching and reading the files of the game and its mods. */
#include "base/hash.h"
#include "mods/find/native_setting.h"
#include "mods/load/script.h"
#include "mods/reload/steps.h"
#include "os/clock.h"
#include "os/finished_file.h"

static void watch_mods_folder(Reloader *reloader, Arena *arena, const char *folder, int depth) {
    const ModFinder finder = reloader_finder(reloader, arena);
    watch_folder(&reloader->watch, folder);
    const Words entries = folder_list(arena, folder, "");
    const bool deeper = !depth || (depth < DEEPEST_STRAY_MOD && !is_mod_folder(&finder, folder));
    EACH (entry, entries) {
        /* Any folder in it may be about to become a mod, or to hold one too deep. */
        if (deeper && may_hold_mods(&finder, *entry))
            watch_mods_folder(reloader, arena, *entry, depth + 1);
        else if (watch_is_for(&reloader->watch, *entry) || !file_exists(*entry))
            watch_file(&reloader->watch, *entry);
    }
}

void scan_watch_files(Reloader *reloader) {
    const ReloaderOptions *options = &reloader->options;
    CLEANUP(arena_free) Arena arena = {0};
    watch_forget(&reloader->watch);
    EACH (folder, options->mod_folders)
        watch_mods_folder(reloader, &arena, *folder, 0);
    if (options->user_mods)
        watch_mods_folder(reloader, &arena, options->user_mods, 0);
    /* Without --dev, no more than its plugins matter, and one that the game lists may yet come. */
    watch_mods_folder(reloader, &arena, reloader_game_plugins(reloader, &arena),
                      options->dev ? 0 : DEEPEST_STRAY_MOD);
    EACH (watched, reloader->files)
        watch_file(&reloader->watch, (*watched)->path);
}

static void list_mod(Reloader *reloader, Arena *arena, const Mod *mod, bool of_user) {
    EACH (file, mod->files) {
        WatchedFile *watched = reloader_file(reloader, *file, true);
        watched_set_name(watched, &watched->mod, mod->name);
        watched_set_name(watched, &watched->home, mod->whole ? path_folder(arena, *file) : *file);
        watched_take_marks(watched, reloader_loader_of(reloader, *file));
        watched->in_folder = mod->whole;
        watched->of_user = of_user;
        watched->listed = true;
    }
}

static bool is_unbuilt(Arena *arena, const Mod *mod) {
    EACH (file, mod->files)
        if (ends_with(*file, PLUGIN_SUFFIX))
            return false;
    return mod->code.count &&
           !file_exists(arena_format(arena, "%s/%s" PLUGIN_SUFFIX, mod->folder, mod->name));
}

static void tell_once(Reloader *reloader, const char *line) {
    const uint64_t digest = hash_bytes(line, strlen(line));
    EACH (told, reloader->overlooked)
        if (*told == digest)
            return;
    VEC_PUSH(reloader->overlooked, digest);
    notices_add(reloader->notices, false, "%s", line);
}

static void list_folder(Reloader *reloader, Arena *arena, const char *folder, bool of_user) {
    const ModFinder finder = reloader_finder(reloader, arena);
    const Mods mods = mods_in(&finder, folder);
    const Words overlooked = mods_overlooked(&finder, folder, &mods);
    EACH (line, overlooked)
        tell_once(reloader, *line);
    EACH (mod, mods) {
        list_mod(reloader, arena, mod, of_user);
        const bool barred = reloader->options.refuses_native;
        if (reloader->loaded || (reloader->options.dev && !barred) || !is_unbuilt(arena, mod))
            continue;
        reloader->miscompiled |= !of_user;
        tell_once(reloader,
                  arena_format(arena, "%s has not been compiled; %s", mod->code.items[0],
                               barred ? native_refusal : "add --dev, or use turnwise build"));
    }
}

/* A script in its mod's own folder stands for the whole mod, which has its modules. */
static Mod mod_given(Reloader *reloader, Arena *arena, const char *path) {
    const ModFinder finder = reloader_finder(reloader, arena);
    const char *folder = path_folder(arena, path);
    return mod_at(&finder, is_script_file(path) && is_mod_folder(&finder, folder) ? folder : path);
}

static void list_mods(Reloader *reloader, Arena *arena) {
    const ReloaderOptions *options = &reloader->options;
    EACH (watched, reloader->files)
        (*watched)->listed = false;
    if (options->user_mods)
        list_folder(reloader, arena, options->user_mods, true);
    EACH (folder, options->mod_folders)
        list_folder(reloader, arena, *folder, false);
    EACH (file, options->mod_files) {
        const Mod mod = mod_given(reloader, arena, *file);
        list_mod(reloader, arena, &mod, false);
    }
}

/* Scans the scripts, or else the other files. */
static void scan_files(Reloader *reloader, bool scripts, Patience patience) {
    EACH (watched, reloader->files)
        if (is_script_file((*watched)->path) == scripts)
            reloader_scan_file(reloader, *watched, patience);
}

static bool some_mod_is_loader(const Reloader *reloader) {
    EACH (watched, reloader->files)
        if ((*watched)->is_mod && watched_loader(*watched))
            return true;
    return false;
}

/* A missing plugin is not about to come back if another file of its name has just come. */
static bool is_superseded(const Reloader *reloader, const WatchedFile *missing) {
    const Build *old = missing->accepted ? missing->accepted->build : NULL;
    EACH (other, reloader->files) {
        const Build *come = (*other)->fresh && (*other)->latest ? (*other)->latest->build : NULL;
        if (old && come && *other != missing && same(old->manifest.name, come->manifest.name))
            return true;
    }
    return false;
}

const Build *reloader_read_plugin(Reloader *reloader, const char *path, Report *report) {
    CLEANUP(arena_free) Arena arena = {0};
    const Mod mod = mod_given(reloader, &arena, path);
    WatchedFile *watched = NULL;
    list_mod(reloader, &arena, &mod, false);
    EACH (file, mod.files)
        if (same(path_name(*file), path_name(path)))
            watched = reloader_file(reloader, *file, true);
    if (watched)
        reloader_scan_file(reloader, watched, (Patience){false, clock_ms() + WRITER_PATIENCE_MS});
    const Version *version = watched ? watched->latest : NULL;
    if (version && version->problem)
        report_add(report, NO_ORIGIN, "%s", version->problem);
    else if (!version)
        report_add(report, (Origin){path, 0}, "it is not a plugin: %s",
                   !is_script_file(path) ? "it has no manifest; give it one TW_PLUGIN line"
                   : reloader_loader_of(reloader, path)
                       ? "it is a module; give its mod's own script"
                       : "no loader takes its suffix; check the name");
    return version ? version->build : NULL;
}

void scan_read_files(Reloader *reloader, bool patient) {
    const ReloaderOptions *options = &reloader->options;
    CLEANUP(arena_free) Arena arena = {0};
    reloader->writers_deadline = patient ? 0 : clock_ms() + WRITER_PATIENCE_MS;
    const Patience patience = {patient, reloader->writers_deadline};
    list_mods(reloader, &arena);
    scan_files(reloader, false, patience);
    if (some_mod_is_loader(reloader)) { /* it may have only now been read, and have scripts */
        list_mods(reloader, &arena);
        scan_files(reloader, false, patience);
    }
    scan_files(reloader, true, patience);
    EACH (watched, reloader->files)
        if ((*watched)->missing_since != 0 && is_superseded(reloader, *watched))
            reloader_scan_file(reloader, *watched, (Patience){false, patience.deadline});
    /* These two are opened here so that they can be refused like any other change. */
    reloader_file(reloader, options->game_file, false);
    if (*options->user_file)
        reloader_file(reloader, options->user_file, false);
}
