#include "mods/find/mod_folder.h"

#include "os/file.h"

enum { DEEPEST_ART = 8 };

/* Without the settings that Windows leaves in folders. */
static Words folder_entries(Arena *arena, const char *folder) {
    Words entries = folder_list(arena, folder, "");
    VEC_KEEP(entry, entries, strcasecmp(path_name(*entry), "desktop.ini") != 0);
    return entries;
}

static void add_file(Arena *arena, Mod *mod, const char *path) {
    if (ends_with(path, ".c") && file_exists(path))
        VEC_PUSH_IN(arena, mod->code, path);
    else if (ends_with(path, ".so") || ends_with(path, ".ini"))
        VEC_PUSH_IN(arena, mod->files, path);
}

static const char *folder_name(Arena *arena, const char *folder) {
    const char *name = path_name(folder);
    return *name && *name != '.' ? name : path_name(path_real(arena, folder));
}

static Mod file_mod(Arena *arena, const char *path) {
    const char *name = path_name(path);
    const char *dot = strrchr(name, '.');
    Mod mod = {.name = dot ? arena_slice(arena, name, (size_t)(dot - name)) : name,
               .folder = path_folder(arena, path)};
    add_file(arena, &mod, path);
    return mod;
}

Mod mod_at(Arena *arena, const char *path) {
    if (!folder_exists(path))
        return file_mod(arena, path);
    Mod mod = {.name = folder_name(arena, path), .folder = path, .whole = true};
    const Words entries = folder_entries(arena, path);
    EACH (entry, entries)
        add_file(arena, &mod, *entry);
    return mod;
}

static bool holds(Arena *arena, const char *folder, const char *stem, const char *suffix) {
    return file_exists(arena_format(arena, "%s/%s%s", folder, stem, suffix));
}

static bool is_written_as_one(Arena *arena, const char *folder) {
    return holds(arena, folder, "mod", ".ini") ||
           holds(arena, folder, folder_name(arena, folder), ".c");
}

bool is_mod_folder(Arena *arena, const char *folder) {
    return is_written_as_one(arena, folder) || holds(arena, folder, path_name(folder), ".so");
}

Mods mods_in(Arena *arena, const char *folder) {
    Mods mods = {0};
    bool one = is_written_as_one(arena, folder);
    if (one)
        VEC_PUSH_IN(arena, mods, mod_at(arena, folder));
    const Words entries = folder_entries(arena, folder);
    EACH (entry, entries) {
        Mod mod = is_mod_folder(arena, *entry) ? mod_at(arena, *entry) : file_mod(arena, *entry);
        if ((mod.whole || !one) && mod.files.count + mod.code.count)
            VEC_PUSH_IN(arena, mods, mod);
    }
    return mods;
}

bool may_hold_mods(Arena *arena, const char *path) {
    return folder_exists(path) &&
           (is_mod_folder(arena, path) ||
            (!holds(arena, path, "game", ".ini") && !holds(arena, path, "CMakeCache", ".txt")));
}

static void note(Arena *arena, Words *lines, const char *path, const char *cure) {
    words_format(arena, lines, "%s is not loaded; %s", path, cure);
}

/* Returns whether the folder has an INI file, however it is named. */
static bool note_misnamed(Arena *arena, const char *folder, Words *lines) {
    const Words entries = folder_entries(arena, folder);
    bool has_ini = false;
    EACH (entry, entries) {
        const char *lower = lower_case(arena_string(arena, *entry));
        const bool ini = ends_with(lower, ".ini") || ends_with(lower, ".ini.txt");
        const char *suffix = ini ? ".ini" : ".so";
        has_ini |= ini;
        if ((ini || ends_with(lower, suffix)) && !ends_with(*entry, suffix))
            note(arena, lines, *entry,
                 arena_format(arena, "end its name with %s, in lower case", suffix));
    }
    return has_ini;
}

/* Of a folder that is no mod, `depth` folders down from the mods folder `top`. */
static void note_too_deep(Arena *arena, const char *top, const char *folder, int depth,
                          Words *lines) {
    const char *cure = arena_format(arena, "it is too deep, so move it up into %s", top);
    const Words entries = folder_entries(arena, folder);
    const bool has_ini = note_misnamed(arena, folder, lines);
    if (has_ini)
        note(arena, lines, folder,
             arena_format(arena, "name one of its INI files mod.ini, in lower case%s%s",
                          depth > 1 ? "; also " : "", depth > 1 ? cure : ""));
    EACH (entry, entries) {
        if (is_mod_folder(arena, *entry) ||
            (!has_ini && ends_with(*entry, ".so") && !after_prefix(path_name(*entry), "lib")))
            note(arena, lines, *entry, cure);
        else if (depth < DEEPEST_STRAY_MOD && may_hold_mods(arena, *entry))
            note_too_deep(arena, top, *entry, depth + 1, lines);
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

Words mods_overlooked(Arena *arena, const char *folder, const Mods *mods) {
    Words lines = {0};
    note_misnamed(arena, folder, &lines);
    const Words entries =
        is_written_as_one(arena, folder) ? (Words){0} : folder_entries(arena, folder);
    EACH (entry, entries) {
        if (!file_status(*entry).exists && path_is_taken(*entry))
            note(arena, &lines, *entry, "it is a link that leads nowhere, so make it again");
        else if (is_mod_folder(arena, *entry))
            note_misnamed(arena, *entry, &lines);
        else if (may_hold_mods(arena, *entry))
            note_too_deep(arena, folder, *entry, 1, &lines);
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
