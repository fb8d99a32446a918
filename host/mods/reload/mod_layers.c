/* A loadable's `data` is the InstalledMod of INI files, or the WatchedFile of a mod's plugin. */
#include "mods/reload/mod_selection.h"

#include "mods/load/script.h"
#include "os/file.h"

static bool is_ini_in_use(const WatchedFile *watched) {
    return !watched->wanted_off && !watched_version(watched)->build;
}

/* An INI file that is only named after a game's or a bundled plugin does not count as it. */
static const char *name_for_others(const Reloader *reloader, Arena *arena,
                                   const InstalledMod *mod) {
    const char *file = arena_format(arena, "%s" PLUGIN_SUFFIX, mod->manifest.name);
    const char *folders[] = {reloader_game_plugins(reloader, arena),
                             reloader->options.bundled_plugins};
    for (size_t i = 0; !mod->named && i < COUNT_OF(folders); i++)
        if (file_exists(path_join(arena, folders[i], file)))
            return "";
    return mod->manifest.name;
}

static void check_manifest_place(const WatchedFile *file, Report *report) {
    if (watched_version(file)->manifest && file->in_folder &&
        !same(path_name(file->path), "mod.ini"))
        report_add(report, (Origin){file->path, 0},
                   "it has a [mod] section; move that to mod.ini in its folder");
}

Loadables mods_in_use(const Reloader *reloader, Arena *arena, Builds *builds, Report *report) {
    const InstalledMods mods = installed_mods(reloader, AS_TRIED, arena);
    Loadables ini_mods = {0};
    EACH (mod, mods) {
        Loadable ini = {.manifest = mod->manifest, .home = mod->home, .data = mod};
        const Manifest *stated = watched_version(mod->files.items[0])->manifest;
        EACH (file, mod->files) {
            if (is_ini_in_use(*file)) {
                check_manifest_place(*file, report);
                ini.file = ini.file ? ini.file : (*file)->path;
            } else if (!(*file)->wanted_off) {
                script_default_version(watched_version(*file)->build,
                                       stated ? stated->version : "");
                VEC_PUSH_IN(arena, *builds, watched_version(*file)->build);
            }
        }
        ini.manifest.name = name_for_others(reloader, arena, mod);
        if (ini.file)
            VEC_PUSH_IN(arena, ini_mods, ini);
    }
    return ini_mods;
}

static Loadable loadable_of_plugin(const Reloader *reloader, Build *build) {
    Loadable plugin = loadable_of_build(build);
    EACH (watched, reloader->files) {
        if ((*watched)->is_mod && watched_version(*watched) &&
            watched_version(*watched)->build == build) {
            plugin.data = *watched;
            plugin.home = (*watched)->home;
        }
    }
    return plugin;
}

bool mods_order(const Reloader *reloader, Arena *arena, Builds *builds, const Loadables *ini_mods,
                Loadables *all, Report *report) {
    if (!builds_order(builds, report))
        return false;
    EACH (build, *builds)
        VEC_PUSH_IN(arena, *all, loadable_of_plugin(reloader, *build));
    VEC_APPEND_IN(arena, *all, *ini_mods);
    return loadables_order(all, report);
}

bool mods_check(const Reloader *reloader, Arena *arena, const Loadables *all, Report *report) {
    const InstalledMods mods = installed_mods(reloader, AS_ON_DISK, arena);
    Words left_out = {0};
    EACH (mod, mods)
        EACH (file, mod->files)
            if ((*file)->latest && ((*file)->wanted_off || !watched_version(*file)))
                VEC_PUSH_IN(arena, left_out, mod->manifest.name);
    return loadables_check(all, &left_out, report);
}

WatchedFiles loadable_ini_files(const Loadable *loadable, Arena *arena) {
    WatchedFiles files = {0};
    const InstalledMod *mod = loadable->build ? NULL : loadable->data;
    for (size_t i = 0; mod && i < mod->files.count; i++)
        if (is_ini_in_use(mod->files.items[i]))
            VEC_PUSH_IN(arena, files, mod->files.items[i]);
    return files;
}

ModLayers mod_layers_of(const Loadables *all, Arena *arena) {
    ModLayers layers = {0};
    EACH (each, *all) {
        const char *folder = path_folder(arena, each->file);
        const char *name = *each->manifest.name ? each->manifest.name : NULL;
        if (each->build && each->data)
            VEC_PUSH_IN(arena, layers, (ModLayer){each->build->content_file, folder, NULL});
        const WatchedFiles files = loadable_ini_files(each, arena);
        EACH (file, files)
            VEC_PUSH_IN(arena, layers, (ModLayer){(*file)->path, folder, name});
    }
    return layers;
}
