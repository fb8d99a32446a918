#include "mods/find/mod_folder.h"

#include "mods/find/find_game.h"
#include "os/file.h"
#include "os/loader.h"

enum { DEEPEST_ART = 8 };

/* Without the settings that Windows leaves in folders. */
static Words folder_entries(Arena *arena, const char *folder) {
    Words entries = folder_list(arena, folder, "");
    VEC_KEEP(entry, entries, strcasecmp(path_name(*entry), "desktop.ini") != 0);
    return entries;
}

static bool is_script(const ModFinder *finder, const char *path) {
    return finder->has_loader && finder->has_loader(finder->data, path);
}

static void add_file(const ModFinder *finder, Mod *mod, const char *path) {
    if (ends_with(path, ".c") && file_exists(path))
        VEC_PUSH_IN(finder->arena, mod->code, path);
    else if (ends_with(path, PLUGIN_SUFFIX) || ends_with(path, ".ini") ||
             (is_script(finder, path) && !folder_exists(path)))
        VEC_PUSH_IN(finder->arena, mod->files, path);
}

static const char *folder_name(Arena *arena, const char *folder) {
    const char *name = path_name(folder);
    return *name && *name != '.' ? name : path_name(path_real(arena, folder));
}

static Mod file_mod(const ModFinder *finder, const char *path) {
    Mod mod = {.name = path_stem(finder->arena, path), .folder = path_folder(finder->arena, path)};
    add_file(finder, &mod, path);
    return mod;
}

const char *script_named(const ModFinder *finder, const char *folder, const char *name) {
    const Words entries = finder->has_loader ? folder_list(finder->arena, folder, "") : (Words){0};
    EACH (entry, entries)
        if (!strcasecmp(path_stem(finder->arena, *entry), name) && is_script(finder, *entry) &&
            file_exists(*entry))
            return *entry;
    return NULL;
}

/* If a script is named after the mod, the others are only its modules. */
static void leave_out_modules(const ModFinder *finder, Mod *mod) {
    size_t scripts = 0;
    EACH (file, mod->files)
        scripts += is_script(finder, *file);
    if (scripts < 2)
        return;
    const char *manifest = path_join(finder->arena, mod->folder, "mod.ini");
    const char *name =
        file_exists(manifest) ? file_setting(finder->arena, manifest, "mod", "name") : NULL;
    const char *main_script = name ? script_named(finder, mod->folder, name) : NULL;
    main_script = main_script ? main_script : script_named(finder, mod->folder, mod->name);
    if (main_script)
        VEC_KEEP(file, mod->files, same(*file, main_script) || !is_script(finder, *file));
}

Mod mod_at(const ModFinder *finder, const char *path) {
    if (!folder_exists(path))
        return file_mod(finder, path);
    Mod mod = {.name = folder_name(finder->arena, path), .folder = path, .whole = true};
    const Words entries = folder_entries(finder->arena, path);
    EACH (entry, entries)
        add_file(finder, &mod, *entry);
    leave_out_modules(finder, &mod);
    return mod;
}

static bool holds(Arena *arena, const char *folder, const char *stem, const char *suffix) {
    return file_exists(arena_format(arena, "%s/%s%s", folder, stem, suffix));
}

static bool is_written_as_one(const ModFinder *finder, const char *folder) {
    Arena *arena = finder->arena;
    const char *name = folder_name(arena, folder);
    return holds(arena, folder, "mod", ".ini") || holds(arena, folder, name, ".c") ||
           (!(finder->user_mods && same(folder, finder->user_mods)) &&
            script_named(finder, folder, name));
}

bool is_mod_folder(const ModFinder *finder, const char *folder) {
    return is_written_as_one(finder, folder) ||
           holds(finder->arena, folder, path_name(folder), PLUGIN_SUFFIX);
}

Mods mods_in(const ModFinder *finder, const char *folder) {
    Arena *arena = finder->arena;
    Mods mods = {0};
    bool one = is_written_as_one(finder, folder);
    if (one)
        VEC_PUSH_IN(arena, mods, mod_at(finder, folder));
    const Words entries = folder_entries(arena, folder);
    EACH (entry, entries) {
        Mod mod = is_mod_folder(finder, *entry) ? mod_at(finder, *entry) : file_mod(finder, *entry);
        if ((mod.whole || !one) && mod.files.count + mod.code.count)
            VEC_PUSH_IN(arena, mods, mod);
    }
    return mods;
}

bool may_hold_mods(const ModFinder *finder, const char *path) {
    return folder_exists(path) &&
           (is_mod_folder(finder, path) || (!holds(finder->arena, path, "game", ".ini") &&
                                            !holds(finder->arena, path, "CMakeCache", ".txt")));
}

static void note(Arena *arena, Words *lines, const char *path, const char *cure) {
    words_format(arena, lines, "%s is not loaded; %s", path, cure);
}

/* Returns whether the folder has an INI file, however it is named. */
static bool note_misnamed(const ModFinder *finder, const char *folder, Words *lines) {
    Arena *arena = finder->arena;
    const Words entries = folder_entries(arena, folder);
    bool has_ini = false;
    EACH (entry, entries) {
        char *meant = lower_case(arena_string(arena, *entry));
        if (ends_with(meant, ".txt") && !ends_with(meant, PLUGIN_SUFFIX ".txt"))
            meant[strlen(meant) - strlen(".txt")] = '\0';
        const char *suffix = strrchr(path_name(meant), '.');
        has_ini |= ends_with(meant, ".ini");
        if (suffix && !ends_with(*entry, suffix) &&
            (is_among(suffix, " .ini " PLUGIN_SUFFIX " ") || is_script(finder, meant)))
            note(arena, lines, *entry,
                 arena_format(arena, "end its name with %s, in lower case", suffix));
    }
    return has_ini;
}

/* Of a folder that is no mod, `depth` folders down from the mods folder `top`. */
static void note_too_deep(const ModFinder *finder, const char *top, const char *folder, int depth,
                          Words *lines) {
    Arena *arena = finder->arena;
    const char *cure = arena_format(arena, "it is too deep, so move it up into %s", top);
    const Words entries = folder_entries(arena, folder);
    const bool has_ini = note_misnamed(finder, folder, lines);
    if (has_ini)
        note(arena, lines, folder,
             arena_format(arena, "name one of its INI files mod.ini, in lower case%s%s",
                          depth > 1 ? "; also " : "", depth > 1 ? cure : ""));
    EACH (entry, entries) {
        if (is_mod_folder(finder, *entry) ||
            (!has_ini && (is_script(finder, *entry) || (ends_with(*entry, PLUGIN_SUFFIX) &&
                                                        !after_prefix(path_name(*entry), "lib")))))
            note(arena, lines, *entry, cure);
        else if (depth < DEEPEST_STRAY_MOD && may_hold_mods(finder, *entry))
            note_too_deep(finder, top, *entry, depth + 1, lines);
    }
}

/* In any letter case. `suffixes` is as for is_among. */
static bool has_suffix(Arena *arena, const char *path, const char *suffixes) {
    const char *dot = strrchr(path_name(path), '.');
    return dot && is_among(lower_case(arena_string(arena, dot + 1)), suffixes);
}

/* An archive is often left beside what came out of it. */
static bool is_unpacked(Arena *arena, const char *archive, const Mods *mods) {
    EACH (mod, *mods)
        if (after_prefix(lower_case(arena_string(arena, path_name(archive))),
                         lower_case(arena_string(arena, mod->name))))
            return true;
    return false;
}

Words mods_overlooked(const ModFinder *finder, const char *folder, const Mods *mods) {
    Arena *arena = finder->arena;
    Words lines = {0};
    note_misnamed(finder, folder, &lines);
    const Words entries =
        is_written_as_one(finder, folder) ? (Words){0} : folder_entries(arena, folder);
    EACH (entry, entries) {
        if (!file_status(*entry).exists && path_is_taken(*entry))
            note(arena, &lines, *entry, "it is a link that leads nowhere, so make it again");
        else if (is_mod_folder(finder, *entry))
            note_misnamed(finder, *entry, &lines);
        else if (may_hold_mods(finder, *entry))
            note_too_deep(finder, folder, *entry, 1, &lines);
        else if (has_suffix(arena, *entry, " zip 7z rar tar gz tgz xz ") &&
                 !is_unpacked(arena, *entry, mods))
            note(arena, &lines, *entry, "unpack it");
    }
    return lines;
}

static void add_art(Arena *arena, Words *content, const char *folder, int depth) {
    const Words entries = folder_entries(arena, folder);
    EACH (entry, entries) {
        if (has_suffix(arena, *entry, " png wav ogg ") && file_exists(*entry))
            VEC_PUSH_IN(arena, *content, *entry);
        else if (depth < DEEPEST_ART && !holds(arena, *entry, "CMakeCache", ".txt"))
            add_art(arena, content, *entry, depth + 1);
    }
}

Words mod_content(Arena *arena, const Mod *mod) {
    Words content = {0};
    if (!mod->whole)
        return content;
    for (int first = 1; first >= 0; first--)
        EACH (file, mod->files)
            if (ends_with(*file, ".ini") && same(path_name(*file), "mod.ini") == first)
                VEC_PUSH_IN(arena, content, *file);
    add_art(arena, &content, mod->folder, 0);
    return content;
}

const char *mod_newer_input(Arena *arena, const Mod *mod, const char *plugin) {
    if (!mod->code.count)
        return NULL;
    const FileStatus built = file_status(plugin);
    /* A build in the mod's own folder carries no content, since that is read from beside it. */
    const bool embeds = !same(path_folder(arena, plugin), mod->folder);
    const Words inputs[] = {mod->code, folder_list(arena, mod->folder, ".h"),
                            embeds ? mod_content(arena, mod) : (Words){0}};
    for (size_t i = 0; i < COUNT_OF(inputs); i++)
        EACH (input, inputs[i])
            if (!built.exists || file_status(*input).written_ns > built.written_ns)
                return *input;
    return NULL;
}

const char *plugin_newer_source(Arena *arena, const char *plugin) {
    if (!ends_with(plugin, PLUGIN_SUFFIX))
        return NULL;
    const char *folder = path_folder(arena, plugin), *name = path_stem(arena, plugin);
    const char *own = path_join(arena, folder, name);
    const char *source = same(folder_name(arena, folder), name) ? folder
                         : folder_exists(own)                   ? own
                                                                : arena_format(arena, "%s.c", own);
    const Mod mod = mod_at(&(ModFinder){.arena = arena}, source);
    return mod_newer_input(arena, &mod, plugin);
}
