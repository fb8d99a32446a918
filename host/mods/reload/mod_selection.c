#include "mods/reload/mod_selection.h"

#include "mods/load/script.h"

static const Version *version_of(const WatchedFile *watched, Described described) {
    if (described == AS_TRIED)
        return watched_version(watched);
    return watched->latest && !(watched->latest->problem && watched->accepted) ? watched->latest
                                                                               : watched->accepted;
}

static int by_home(const void *a, const void *b) {
    const WatchedFile *x = *(const WatchedFile *const *)a;
    const WatchedFile *y = *(const WatchedFile *const *)b;
    int order = strcmp(x->home, y->home);
    order =
        order ? order : same(path_name(y->path), "mod.ini") - same(path_name(x->path), "mod.ini");
    return order ? order : strcmp(x->path, y->path);
}

static int by_sort_key(const void *a, const void *b) {
    const InstalledMod *x = a;
    const InstalledMod *y = b;
    const int order = strcmp(x->sort_key, y->sort_key);
    return order ? order : strcmp(x->home, y->home);
}

static void describe(InstalledMod *mod, Described described, Arena *arena) {
    const WatchedFile *first = mod->files.items[0];
    const Version *main_file = version_of(first, described);
    Manifest *own = &mod->manifest;
    *own = main_file && main_file->manifest ? *main_file->manifest
                                            : (Manifest){.name = "", .version = ""};
    mod->named = main_file && main_file->manifest;
    mod->sort_key = *own->name ? own->name : first->mod;
    const char *name = lower_case(arena_string(arena, mod->sort_key));
    Builds builds = {0};
    EACH (file, mod->files) {
        const Version *version = version_of(*file, described);
        if (version && version->build)
            VEC_PUSH_IN(arena, builds, version->build);
    }
    const Build *plugin =
        builds.count == 1 && !*own->name ? builds.items[0] : builds_find(&builds, name);
    mod->has_plugin = builds.count;
    mod->named |= plugin != NULL;
    own->name = plugin ? plugin->manifest.name : name;
    own->version = plugin && !*own->version ? script_own_version(plugin) : own->version;
}

InstalledMods installed_mods(const Reloader *reloader, Described described, Arena *arena) {
    WatchedFiles files = {0};
    EACH (watched, reloader->files)
        if ((*watched)->is_mod && (described == AS_ON_DISK || watched_version(*watched)))
            VEC_PUSH_IN(arena, files, *watched);
    VEC_SORT(files, by_home);
    InstalledMods mods = {0};
    EACH (file, files) {
        if (!mods.count || !same(mods.items[mods.count - 1].home, (*file)->home))
            VEC_PUSH_IN(arena, mods, (InstalledMod){.home = (*file)->home});
        VEC_PUSH_IN(arena, mods.items[mods.count - 1].files, *file);
    }
    EACH (mod, mods)
        describe(mod, described, arena);
    VEC_SORT(mods, by_sort_key);
    return mods;
}

static bool is_called(const InstalledMod *mod, const WatchedFile *file, const char *name) {
    const Version *version = version_of(file, AS_ON_DISK);
    return !strcasecmp(file->mod, name) || !strcasecmp(mod->manifest.name, name) ||
           (version && version->build && !strcasecmp(version->build->manifest.name, name));
}

static void switch_off(Reloader *reloader, Arena *arena, const InstalledMods *mods,
                       const char *name, Origin origin) {
    Nearest nearest = {.wrong = name};
    bool found = false;
    EACH (mod, *mods) {
        nearest_offer(&nearest, mod->manifest.name);
        EACH (file, mod->files)
            if (is_called(mod, *file, name))
                found = (*file)->wanted_off = true;
    }
    if (!found)
        report_add(
            &reloader->remarks, origin, "there is no mod '%s' to switch off; %s", name,
            nearest_hint(&nearest, arena, "a game's own plugin goes with 'plugins -= NAME'"));
}

static bool is_users(const InstalledMod *mod) { return mod->files.items[0]->of_user; }

/* A mod from the command line takes the place of the user's own copy, whatever their versions. */
static bool is_replaced_by_given(const InstalledMod *mod, const InstalledMods *tried) {
    EACH (other, *tried)
        EACH (file, other->files)
            if (!is_users(other) && (is_called(other, *file, mod->files.items[0]->mod) ||
                                     is_called(other, *file, mod->manifest.name)))
                return true;
    return false;
}

static void leave_out(const InstalledMod *mod, const InstalledMods *on_disk) {
    EACH (same_mod, *on_disk)
        if (same(same_mod->home, mod->home))
            EACH (file, same_mod->files)
                (*file)->wanted_off = true;
}

static bool is_on(const InstalledMod *mod) {
    EACH (file, mod->files)
        if (!(*file)->wanted_off)
            return true;
    return false;
}

/* INI files with no version that are named after a plugin are meant to go with it. */
static bool is_newer(const InstalledMod *mod, const InstalledMod *than) {
    return same(mod->manifest.name, than->manifest.name) && is_on(mod) &&
           (*than->manifest.version || mod->has_plugin == than->has_plugin) &&
           version_compare(mod->manifest.version, than->manifest.version) > 0;
}

static void leave_out_if_old(Reloader *reloader, const InstalledMod *mod,
                             const InstalledMods *tried, const InstalledMods *on_disk) {
    const InstalledMod *newest = mod;
    EACH (other, *tried)
        newest = is_newer(other, newest) ? other : newest;
    if (newest == mod || !is_on(mod))
        return;
    leave_out(mod, on_disk);
    report_add(&reloader->remarks, NO_ORIGIN, "%s is not loaded; %s is a newer '%s', version %s",
               mod->home, newest->home, mod->manifest.name, newest->manifest.version);
}

const char *mod_switch_key(Arena *arena, const char *name) {
    char *key = arena_string(arena, name);
    for (char *at = key; *at; at++)
        if (strchr("=:;#[+\n", *at) || (!at[1] && strchr("- ", *at)))
            *at = '_';
    return key;
}

static const char *switch_of(const Reloader *reloader, const char *key) {
    const IniEntries *switches = reloader->options.mod_switches;
    for (size_t i = 0; switches && i < switches->count; i++)
        if (same(switches->items[i].key, key))
            return switches->items[i].value;
    return NULL;
}

void mods_switch_off(Reloader *reloader, Arena *arena, const Section *game) {
    const InstalledMods on_disk = installed_mods(reloader, AS_ON_DISK, arena);
    const InstalledMods tried = installed_mods(reloader, AS_TRIED, arena);
    report_clear(&reloader->remarks);
    EACH (watched, reloader->files)
        (*watched)->wanted_off = false;
    const Words off = section_words(arena, game, "mods_off");
    EACH (name, off)
        switch_off(reloader, arena, &on_disk, *name, section_last(game, "mods_off")->origin);
    EACH (mod, on_disk) {
        const bool replaced = is_users(mod) && is_replaced_by_given(mod, &tried);
        const char *chosen = switch_of(reloader, mod_switch_key(arena, mod->manifest.name));
        EACH (file, mod->files)
            (*file)->wanted_off = replaced || (chosen ? same(chosen, "off") : (*file)->wanted_off);
    }
    EACH (mod, tried)
        leave_out_if_old(reloader, mod, &tried, &on_disk);
}

static const InstalledMod *mod_of(const InstalledMods *mods, const WatchedFile *file) {
    EACH (mod, *mods)
        if (same(mod->home, file->home))
            return mod;
    return NULL;
}

bool mod_builds_on(const Reloader *reloader, const WatchedFile *watched, const WatchedFile *other) {
    CLEANUP(arena_free) Arena arena = {0};
    const InstalledMods mods = installed_mods(reloader, AS_TRIED, &arena);
    const InstalledMod *own = mod_of(&mods, watched);
    const InstalledMod *base = mod_of(&mods, other);
    bool builds_on = false;
    for (size_t i = 0; own && base && i < own->files.count; i++) {
        const Version *version = watched_version(own->files.items[i]);
        const Manifest *manifest = version->build ? &version->build->manifest : version->manifest;
        builds_on |= manifest && manifest_builds_on(manifest, base->manifest.name);
    }
    return builds_on;
}
