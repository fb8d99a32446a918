/* Finding the mods' files, and watching for more. */
#include "base/hash.h"
#include "mods/reloader.h"
#include "os/file.h"

const char *reloader_game_plugins(const Reloader *reloader, Arena *arena) {
    return path_join(arena, path_folder(arena, reloader->options.game_file), "plugins");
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

void mod_files_watch(Reloader *reloader, Arena *arena) {
    const ReloaderOptions *options = &reloader->options;
    EACH (folder, options->mod_folders)
        watch_mods_folder(reloader, arena, *folder, 0);
    if (options->user_mods)
        watch_mods_folder(reloader, arena, options->user_mods, 0);
    /* Without --dev, no more than its plugins matter, and one that the game lists may yet come. */
    watch_mods_folder(reloader, arena, reloader_game_plugins(reloader, arena),
                      options->dev ? 0 : DEEPEST_STRAY_MOD);
}

static void list_mod(Reloader *reloader, Arena *arena, const Mod *mod, bool of_user) {
    EACH (file, mod->files) {
        Source *source = reloader_source(reloader, *file, true);
        free(source->mod);
        source->mod = mem_string(mod->name);
        free(source->home);
        source->home = mem_string(mod->whole ? path_folder(arena, *file) : *file);
        source->in_folder = mod->whole;
        source->of_user = of_user;
        source->listed = true;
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

void mod_files_list(Reloader *reloader, Arena *arena) {
    EACH (source, reloader->sources)
        (*source)->listed = false;
    if (reloader->options.user_mods)
        list_folder(reloader, arena, reloader->options.user_mods, true);
    EACH (folder, reloader->options.mod_folders)
        list_folder(reloader, arena, *folder, false);
    EACH (file, reloader->options.mod_files) {
        const Mod mod = mod_at(arena, *file);
        list_mod(reloader, arena, &mod, false);
    }
}

const Source *reloader_refused_mod(const Reloader *reloader) {
    EACH (source, reloader->sources)
        if ((*source)->is_mod && !(*source)->of_user && (*source)->refusal &&
            !((*source)->latest && (*source)->latest->banned))
            return *source;
    return NULL;
}
