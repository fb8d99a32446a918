/* The first step of a reload: finding, watching and reading the files of the game and its mods. */
#include "base/hash.h"
#include "mods/reload/steps.h"
#include "os/clock.h"
#include "os/finished_file.h"

const char *reloader_game_plugins(const Reloader *reloader, Arena *arena) {
    return path_join(arena, path_folder(arena, reloader->options.game_file), "plugins");
}

static void scan_file(Reloader *reloader, WatchedFile *watched, Patience patience) {
    const double wait = watched_scan(watched, reloader->store, patience);
    EACH (place, watched->library_places)
        watch_file(&reloader->watch, *place);
    reloader->watch.unfinished |= watched->unfinished;
    if (wait > 0)
        watch_remind(&reloader->watch, wait);
    if (watched->unfinished && !patience.can_return && !watched->latest->problem)
        notices_add(reloader->notices, false,
                    "%s is still being written, and is read when it is finished", watched->path);
}

WatchedFile *reloader_file(Reloader *reloader, const char *path, bool is_mod) {
    EACH (watched, reloader->files)
        if (same((*watched)->path, path))
            return *watched;
    WatchedFile *watched = watched_open(reloader->store, path, is_mod);
    VEC_PUSH(reloader->files, watched);
    watch_file(&reloader->watch, path);
    if (!is_mod) /* the game is asking for it, and needs an answer */
        scan_file(reloader, watched, (Patience){false, reloader->writers_deadline});
    return watched;
}

bool reloader_may_refuse(const Reloader *reloader, const WatchedFile *watched) {
    return watched->is_mod || watched->accepted ||
           (reloader->loaded && same(watched->path, reloader->options.user_file));
}

static void watch_mods_folder(Reloader *reloader, Arena *arena, const char *folder, int depth) {
    watch_folder(&reloader->watch, folder);
    const Words entries = folder_list(arena, folder, "");
    const bool deeper = !depth || (depth < DEEPEST_STRAY_MOD && !is_mod_folder(arena, folder));
    EACH (entry, entries) {
        /* Any folder in it may be about to become a mod, or to hold one too deep. */
        if (deeper && may_hold_mods(arena, *entry))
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

static void set_name(WatchedFile *watched, const char **name, const char *value) {
    if (!*name || !same(*name, value))
        *name = arena_string(&watched->names, value);
}

static void list_mod(Reloader *reloader, Arena *arena, const Mod *mod, bool of_user) {
    EACH (file, mod->files) {
        WatchedFile *watched = reloader_file(reloader, *file, true);
        set_name(watched, &watched->mod, mod->name);
        set_name(watched, &watched->home, mod->whole ? path_folder(arena, *file) : *file);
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
    const Mods mods = mods_in(arena, folder);
    const Words overlooked = mods_overlooked(arena, folder, &mods);
    EACH (line, overlooked)
        tell_once(reloader, *line);
    EACH (mod, mods) {
        list_mod(reloader, arena, mod, of_user);
        if (reloader->loaded || reloader->options.dev || !is_unbuilt(arena, mod))
            continue;
        reloader->miscompiled |= !of_user;
        notices_add(reloader->notices, false,
                    "%s has not been compiled; add --dev, or use turnwise build",
                    mod->code.items[0]);
    }
}

void scan_read_files(Reloader *reloader, bool patient) {
    const ReloaderOptions *options = &reloader->options;
    Arena arena = {0};
    EACH (watched, reloader->files)
        (*watched)->listed = false;
    if (options->user_mods)
        list_folder(reloader, &arena, options->user_mods, true);
    EACH (folder, options->mod_folders)
        list_folder(reloader, &arena, *folder, false);
    EACH (file, options->mod_files) {
        const Mod mod = mod_at(&arena, *file);
        list_mod(reloader, &arena, &mod, false);
    }
    reloader->writers_deadline = patient ? 0 : clock_ms() + WRITER_PATIENCE_MS;
    EACH (watched, reloader->files)
        scan_file(reloader, *watched, (Patience){patient, reloader->writers_deadline});
    /* These two are opened here so that they can be refused like any other change. */
    reloader_file(reloader, options->game_file, false);
    if (*options->user_file)
        reloader_file(reloader, options->user_file, false);
    arena_free(&arena);
}
