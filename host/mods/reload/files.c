/* Adding to the files that a reloader watches, and telling which of them are scripts. */
#include "mods/reload/steps.h"

const char *reloader_game_plugins(const Reloader *reloader, Arena *arena) {
    return path_join(arena, path_folder(arena, reloader->options.game_file), "plugins");
}

void reloader_scan_file(Reloader *reloader, WatchedFile *watched, Patience patience) {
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

/* A loader is named after its suffix, so finding it takes no reading of other plugins. */
const Manifest *reloader_loader_of(Reloader *reloader, const char *path) {
    const char *dot = strrchr(path_name(path), '.');
    if (!dot || !is_identifier(dot + 1) || is_among(dot, " " PLUGIN_SUFFIX " .ini .c .h "))
        return NULL;
    EACH (watched, reloader->files)
        if ((*watched)->is_mod && watched_loader(*watched) &&
            same(watched_loader(*watched)->name, dot + 1))
            return watched_loader(*watched);
    const Manifest *loader = NULL;
    CLEANUP(arena_free) Arena arena = {0};
    const char *const folders[] = {reloader_game_plugins(reloader, &arena),
                                   reloader->options.bundled_plugins};
    for (size_t i = 0; !loader && i < COUNT_OF(folders); i++) {
        const char *file = arena_format(&arena, "%s/%s" PLUGIN_SUFFIX, folders[i], dot + 1);
        loader = file_exists(file) ? watched_loader(reloader_file(reloader, file, false)) : NULL;
    }
    return loader;
}

static bool has_loader(void *reloader, const char *path) {
    return reloader_loader_of(reloader, path);
}

ModFinder reloader_finder(Reloader *reloader, Arena *arena) {
    return (ModFinder){arena, has_loader, reloader, reloader->options.user_mods};
}

WatchedFile *reloader_find(const Reloader *reloader, const char *path) {
    EACH (watched, reloader->files)
        if (same((*watched)->path, path))
            return *watched;
    return NULL;
}

WatchedFile *reloader_file(Reloader *reloader, const char *path, bool is_mod) {
    WatchedFile *watched = reloader_find(reloader, path);
    if (watched)
        return watched;
    CLEANUP(arena_free) Arena arena = {0};
    const char *folder = path_folder(&arena, path);
    const bool bundled = same(folder, reloader->options.bundled_plugins);
    const Manifest *loader = reloader_loader_of(reloader, path);
    const bool native = loader ? !loader->sandboxes : ends_with(path, PLUGIN_SUFFIX);
    watched = watched_open(reloader->store, path, is_mod,
                           native && !bundled && reloader->options.refuses_native);
    VEC_PUSH(reloader->files, watched);
    watch_file(&reloader->watch, path);
    watched_take_marks(watched, loader);
    if (!is_mod && loader && !bundled && !same(folder, reloader_game_plugins(reloader, &arena))) {
        watched->in_folder = true;
        watched_set_name(watched, &watched->mod, path_name(folder));
        watched_set_name(watched, &watched->home, folder);
    }
    if (!is_mod) /* the game is asking for it, and needs an answer */
        reloader_scan_file(reloader, watched, (Patience){false, reloader->writers_deadline});
    return watched;
}

bool reloader_may_refuse(const Reloader *reloader, const WatchedFile *watched) {
    return watched->is_mod || watched->accepted ||
           (reloader->loaded && same(watched->path, reloader->options.user_file));
}
