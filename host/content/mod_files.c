/* Finding the mods' files, and watching for more. */
#include "base/file.h"
#include "base/hash.h"
#include "content/library.h"

const char *library_game_plugins(const Library *library, Arena *arena) {
    return path_join(arena, path_folder(arena, library->options.game_file), "plugins");
}

static void watch_mods_folder(Library *library, Arena *arena, const char *folder, int depth) {
    watch_folder(&library->watch, folder);
    const Words entries = folder_list(arena, folder, "");
    const bool deeper = !depth || (depth < DEEPEST_STRAY_MOD && !is_mod_folder(arena, folder));
    EACH (entry, entries) {
        /* Any folder in it may be about to become a mod, or to hold one too deep. */
        if (deeper && may_hold_mods(arena, *entry))
            watch_mods_folder(library, arena, *entry, depth + 1);
        else if (watch_is_for(&library->watch, *entry) || !file_exists(*entry))
            watch_file(&library->watch, *entry);
    }
}

void mod_files_watch(Library *library, Arena *arena) {
    const LibraryOptions *options = &library->options;
    EACH (folder, options->mod_folders)
        watch_mods_folder(library, arena, *folder, 0);
    if (options->user_mods)
        watch_mods_folder(library, arena, options->user_mods, 0);
    /* Without --dev, no more than its plugins matter, and one that the game lists may yet come. */
    watch_mods_folder(library, arena, library_game_plugins(library, arena),
                      options->dev ? 0 : DEEPEST_STRAY_MOD);
}

static void list_mod(Library *library, Arena *arena, const Mod *mod, bool of_user) {
    EACH (file, mod->files) {
        Source *source = library_source(library, *file, true);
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

static void tell_once(Library *library, const char *line) {
    const uint64_t digest = hash_bytes(line, strlen(line));
    EACH (told, library->overlooked)
        if (*told == digest)
            return;
    VEC_PUSH(library->overlooked, digest);
    notices_add(library->notices, false, "%s", line);
}

static void list_folder(Library *library, Arena *arena, const char *folder, bool of_user) {
    const Mods mods = mods_in(arena, folder);
    const Words overlooked = mods_overlooked(arena, folder, &mods);
    EACH (line, overlooked)
        tell_once(library, *line);
    EACH (mod, mods) {
        list_mod(library, arena, mod, of_user);
        if (library->loaded || library->options.dev || !is_unbuilt(arena, mod))
            continue;
        library->miscompiled |= !of_user;
        notices_add(library->notices, false,
                    "%s has not been compiled; add --dev, or use turnwise build",
                    mod->code.items[0]);
    }
}

void mod_files_list(Library *library, Arena *arena) {
    EACH (source, library->sources)
        (*source)->listed = false;
    if (library->options.user_mods)
        list_folder(library, arena, library->options.user_mods, true);
    EACH (folder, library->options.mod_folders)
        list_folder(library, arena, *folder, false);
    EACH (file, library->options.mod_files) {
        const Mod mod = mod_at(arena, *file);
        list_mod(library, arena, &mod, false);
    }
}

const Source *library_refused_mod(const Library *library) {
    EACH (source, library->sources)
        if ((*source)->is_mod && !(*source)->of_user && (*source)->refusal &&
            !((*source)->latest && (*source)->latest->banned))
            return *source;
    return NULL;
}
