/* The first step of a reload: finding, watching and reading the files of the game and its mods. */
#include "base/hash.h"
#include "mods/find/native_setting.h"
#include "mods/load/script.h"
#include "mods/reload/steps.h"
#include "os/clock.h"
#include "os/finished_file.h"

const char *reloader_game_plugins(const Reloader *reloader, Arena *arena) {
    return path_join(arena, path_folder(arena, reloader->options.game_file), "plugins");
}

static void scan_file(Reloader *reloader, WatchedFile *watched, Patience patience) {
    const double wait = watched_scan(watched, reloader->store, patience);
    EACH (place, watched->places)
        (folder_exists(*place) ? watch_folder : watch_file)(&reloader->watch, *place);
    reloader->watch.unfinished |= watched->unfinished;
    if (wait > 0)
        watch_remind(&reloader->watch, wait);
    if (watched->unfinished && !patience.can_return && !watched->latest->problem)
        notices_add(reloader->notices, false,
                    "%s is still being written, and is read when it is finished", watched->path);
}

static void set_name(WatchedFile *watched, const char **name, const char *value) {
    if (!*name || !value || !same(*name, value))
        *name = arena_string(&watched->names, value);
}

/* The manifest of its newest build, if that is a loader. */
static const Manifest *as_loader(const WatchedFile *watched) {
    const Version *version =
        watched->latest && watched->latest->build ? watched->latest : watched->accepted;
    const Manifest *manifest = version && version->build ? &version->build->manifest : NULL;
    return manifest && manifest->is_loader ? manifest : NULL;
}

/* A loader is named after its suffix, so finding it takes no reading of other plugins. */
static const Manifest *loader_for(Reloader *reloader, const char *path) {
    const char *dot = strrchr(path_name(path), '.');
    if (!dot || !is_identifier(dot + 1) || is_among(dot, " .so .ini .c .h "))
        return NULL;
    EACH (watched, reloader->files)
        if ((*watched)->is_mod && as_loader(*watched) && same(as_loader(*watched)->name, dot + 1))
            return as_loader(*watched);
    const Manifest *loader = NULL;
    Arena arena = {0};
    const char *const folders[] = {reloader_game_plugins(reloader, &arena),
                                   reloader->options.bundled_plugins};
    for (size_t i = 0; !loader && i < COUNT_OF(folders); i++) {
        const char *file = arena_format(&arena, "%s/%s.so", folders[i], dot + 1);
        loader = file_exists(file) ? as_loader(reloader_file(reloader, file, false)) : NULL;
    }
    arena_free(&arena);
    return loader;
}

static bool has_loader(void *reloader, const char *path) { return loader_for(reloader, path); }

ModFinder reloader_finder(Reloader *reloader, Arena *arena) {
    return (ModFinder){arena, has_loader, reloader};
}

static void take_marks(WatchedFile *watched, const Manifest *loader) {
    set_name(watched, &watched->marks.opens, loader ? loader->marks.opens : NULL);
    set_name(watched, &watched->marks.closes, loader ? loader->marks.closes : NULL);
}

WatchedFile *reloader_file(Reloader *reloader, const char *path, bool is_mod) {
    EACH (watched, reloader->files)
        if (same((*watched)->path, path))
            return *watched;
    Arena arena = {0};
    const char *folder = path_folder(&arena, path);
    const bool bundled = same(folder, reloader->options.bundled_plugins);
    const Manifest *loader = loader_for(reloader, path);
    const bool native = loader ? !loader->sandboxes : ends_with(path, ".so");
    WatchedFile *watched = watched_open(reloader->store, path, is_mod,
                                        native && !bundled && reloader->options.refuses_native);
    VEC_PUSH(reloader->files, watched);
    watch_file(&reloader->watch, path);
    take_marks(watched, loader);
    if (!is_mod && loader && !bundled && !same(folder, reloader_game_plugins(reloader, &arena))) {
        watched->in_folder = true;
        set_name(watched, &watched->mod, path_name(folder));
        set_name(watched, &watched->home, folder);
    }
    if (!is_mod) /* the game is asking for it, and needs an answer */
        scan_file(reloader, watched, (Patience){false, reloader->writers_deadline});
    arena_free(&arena);
    return watched;
}

bool reloader_may_refuse(const Reloader *reloader, const WatchedFile *watched) {
    return watched->is_mod || watched->accepted ||
           (reloader->loaded && same(watched->path, reloader->options.user_file));
}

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
    Arena arena = {0};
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
    arena_free(&arena);
}

static void list_mod(Reloader *reloader, Arena *arena, const Mod *mod, bool of_user) {
    EACH (file, mod->files) {
        WatchedFile *watched = reloader_file(reloader, *file, true);
        set_name(watched, &watched->mod, mod->name);
        set_name(watched, &watched->home, mod->whole ? path_folder(arena, *file) : *file);
        take_marks(watched, loader_for(reloader, *file));
        watched->in_folder = mod->whole;
        watched->of_user = of_user;
        watched->listed = true;
    }
}

static bool is_unbuilt(Arena *arena, const Mod *mod) {
    EACH (file, mod->files)
        if (ends_with(*file, ".so"))
            return false;
    return mod->code.count && !file_exists(arena_format(arena, "%s/%s.so", mod->folder, mod->name));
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
            scan_file(reloader, *watched, patience);
}

static bool some_mod_is_loader(const Reloader *reloader) {
    EACH (watched, reloader->files)
        if ((*watched)->is_mod && as_loader(*watched))
            return true;
    return false;
}

/* A missing plugin is not about to come back if another file of its name has just come. */
static bool is_superseded(const Reloader *reloader, const WatchedFile *missing) {
    const Build *old = missing->accepted ? missing->accepted->build : NULL;
    EACH (other, reloader->files) {
        const Build *new = (*other)->fresh && (*other)->latest ? (*other)->latest->build : NULL;
        if (old && new &&*other != missing && same(old->manifest.name, new->manifest.name))
            return true;
    }
    return false;
}

const Build *reloader_read_plugin(Reloader *reloader, const char *path, Report *report) {
    Arena arena = {0};
    const Mod mod = mod_given(reloader, &arena, path);
    WatchedFile *watched = NULL;
    list_mod(reloader, &arena, &mod, false);
    EACH (file, mod.files)
        if (same(path_name(*file), path_name(path)))
            watched = reloader_file(reloader, *file, true);
    arena_free(&arena);
    if (watched)
        scan_file(reloader, watched, (Patience){false, clock_ms() + WRITER_PATIENCE_MS});
    const Version *version = watched ? watched->latest : NULL;
    if (version && version->problem)
        report_add(report, NO_ORIGIN, "%s", version->problem);
    else if (!version)
        report_add(report, (Origin){path, 0}, "it is not a plugin: %s",
                   !is_script_file(path)        ? "it has no manifest; give it one TW_PLUGIN line"
                   : loader_for(reloader, path) ? "it is a module; give its mod's own script"
                                                : "no loader takes its suffix; check the name");
    return version ? version->build : NULL;
}

void scan_read_files(Reloader *reloader, bool patient) {
    const ReloaderOptions *options = &reloader->options;
    Arena arena = {0};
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
            scan_file(reloader, *watched, (Patience){false, patience.deadline});
    /* These two are opened here so that they can be refused like any other change. */
    reloader_file(reloader, options->game_file, false);
    if (*options->user_file)
        reloader_file(reloader, options->user_file, false);
    arena_free(&arena);
}
