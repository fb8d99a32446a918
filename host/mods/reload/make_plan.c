/* Which plugins a game has, and the order of its INI layers. */
#include "mods/find/native_setting.h"
#include "mods/load/script.h"
#include "mods/reload/mod_selection.h"
#include "os/file.h"

typedef struct Planner {
    Reloader *reloader;
    Arena *arena;
    Report *report;
    IniBlocks game_blocks; /* every [game] so far */
    Section game;          /* all their entries, whatever their `with` */
} Planner;

typedef VEC(IniLayer) IniLayers;

static Version *version_at(const Reloader *reloader, const char *path) {
    const WatchedFile *watched = reloader_find(reloader, path);
    return watched ? watched_version(watched) : NULL;
}

/* A file that the game asks for has nothing to fall back on until it has been accepted once. */
static Version *require_file(Planner *p, const char *path) {
    if (p->reloader->rebuilding)
        return version_at(p->reloader, path);
    WatchedFile *watched = reloader_file(p->reloader, path, false);
    watched->used = true;
    watched->trying |= !watched->accepted && !same(path, p->reloader->options.user_file);
    Version *version = watched_version(watched);
    if (version && version->problem)
        report_add(p->report, NO_ORIGIN, "%s", version->problem);
    return version;
}

static void note_game_entries(Planner *p, const IniBlocks *blocks) {
    EACH (block, *blocks) {
        if (is_game_section(block)) {
            VEC_PUSH_IN(p->arena, p->game_blocks, *block);
            VEC_APPEND_IN(p->arena, p->game.entries, block->entries);
        }
    }
}

/* Errors in a layer are left for the catalog, which reads it again, to report. */
static void read_game_entries(Planner *p, IniLayer layer) {
    const IniBlocks blocks = ini_read(p->arena, layer.bytes, layer.size, layer.file, NULL);
    note_game_entries(p, &blocks);
}

/* Most files say nothing of the game, and one reading of a version shows that for good. */
static void read_game_entries_once(Planner *p, IniLayer layer, Version *version) {
    const size_t entries = p->game.entries.count;
    if (!version->lacks_game_section)
        read_game_entries(p, layer);
    version->lacks_game_section = p->game.entries.count == entries;
}

static bool add_file(Planner *p, IniLayers *layers, const char *path, Tier tier) {
    Version *version = require_file(p, path);
    if (version) {
        const IniLayer layer = {path, version->bytes.items, version->bytes.count, tier};
        VEC_PUSH_IN(p->arena, *layers, layer);
        read_game_entries_once(p, layer, version);
    }
    return version;
}

static IniLayer embedded(const Build *build, const char *text, Tier tier) {
    return (IniLayer){build->content_file, text, strlen(text), tier};
}

static IniLayer mod_file(const WatchedFile *watched) {
    const Text *bytes = &watched_version(watched)->bytes;
    return (IniLayer){watched->path, bytes->items, bytes->count, TIER_MODS};
}

/* Where a word was last put on a list. */
static Origin origin_of(Planner *p, const char *key, const char *word) {
    Origin origin = NO_ORIGIN;
    CLEANUP(arena_free) Arena arena = {0};
    EACH (entry, p->game.entries) {
        Words words = split(&arena, same(entry->key, key) ? entry->value : "", ",");
        EACH (each, words)
            origin = !strcasecmp(*each, word) ? entry->origin : origin;
    }
    return origin;
}

/* A failed write can leave game.ini empty, and accepting that would unload a running game. */
static bool is_blank(Planner *p, IniLayer layer) {
    if (p->game.entries.count)
        return false;
    CLEANUP(report_free) Report errors = {0};
    return !ini_read(p->arena, layer.bytes, layer.size, layer.file, &errors).count && !errors.count;
}

static void add_game_files(Planner *p, IniLayers *layers) {
    const char *game_file = p->reloader->options.game_file;
    if (!add_file(p, layers, game_file, TIER_GAME))
        report_add(p->report, (Origin){game_file, 0}, "there is no such file; put it back");
    else if (is_blank(p, layers->items[layers->count - 1]))
        report_add(p->report, (Origin){game_file, 1},
                   "the file is empty; give it a [game] section");
    Words files = section_words(p->arena, &p->game, "content");
    if (!words_fit(&files, &p->game, "content", p->report))
        return;
    EACH (file, files) {
        const char *path = path_join(p->arena, path_folder(p->arena, game_file), *file);
        if (!ends_with(path, ".ini") || !add_file(p, layers, path, TIER_GAME))
            report_add(p->report, origin_of(p, "content", *file),
                       "there is no INI file %s; check the path", path);
    }
}

static void read_game_entries_of_mods(Planner *p, const Loadables *mods) {
    const size_t first = p->game.entries.count;
    EACH (each, *mods) {
        for (size_t i = 0; each->build && i < each->build->content.count; i++)
            read_game_entries(p, embedded(each->build, each->build->content.items[i], TIER_MODS));
        const WatchedFiles files = loadable_ini_files(each, p->arena);
        EACH (file, files)
            read_game_entries_once(p, mod_file(*file), watched_version(*file));
    }
    for (size_t i = first; i < p->game.entries.count; i++)
        if (same(p->game.entries.items[i].key, "mods_off"))
            report_add(p->report, p->game.entries.items[i].origin,
                       "a mod cannot switch mods off; do it in the game, the user's file or --set");
}

static Words condition_of(Planner *p, const IniBlock *block) {
    return section_words(p->arena, &(Section){.entries = block->entries}, "with");
}

/* These decide which mods there are, so they cannot depend on that. */
static void check_conditions(Planner *p) {
    EACH (block, p->game_blocks)
        EACH (entry, block->entries)
            if (is_among(entry->key, " content mods_off native_mods ") &&
                condition_of(p, block).count)
                report_add(p->report, entry->origin,
                           "'%s' cannot depend on 'with'; give it a [game] section of its own",
                           entry->key);
}

/* The [game] sections whose `with` is met by a mod or by one of the `plugins`. */
static Section game_given(Planner *p, const ModLayers *mods, const Words *plugins) {
    Section game = {0};
    EACH (block, p->game_blocks) {
        const Words names = condition_of(p, block);
        bool met = true;
        EACH (name, names)
            met &= words_have(plugins, *name) || mod_counts_for(mods, *name, block->origin);
        if (met)
            VEC_APPEND_IN(p->arena, game.entries, block->entries);
    }
    return game;
}

/* A plugin that one section lists may be what another section is waiting for. */
static Words plugins_listed(Planner *p, const LoadPlan *plan) {
    Words known = {0};
    EACH (build, plan->builds)
        VEC_PUSH_IN(p->arena, known, (*build)->manifest.name);
    VEC_APPEND_IN(p->arena, known, p->reloader->options.bots);
    for (size_t applied = SIZE_MAX;;) {
        const Section game = game_given(p, &plan->ini.mod_layers, &known);
        const Words listed = section_words(p->arena, &game, "plugins");
        if (game.entries.count == applied || game.entries.count == p->game.entries.count)
            return listed;
        applied = game.entries.count;
        EACH (name, listed)
            words_add_new(p->arena, &known, *name);
    }
}

/* The files in `content` are read before any other layer, so only game.ini can name them. */
static void check_content_entries(Planner *p) {
    EACH (entry, p->game.entries)
        if (same(entry->key, "content") &&
            !same(entry->origin.file, p->reloader->options.game_file))
            report_add(p->report, entry->origin,
                       "only the game's own game.ini can name content; put other INI files in a "
                       "mod's folder, where all are read");
}

/* The setting was read at the start, from the player's own layers alone. */
static void check_native_entries(Planner *p, const Section *players) {
    const size_t others = p->game.entries.count - players->entries.count;
    for (size_t i = 0; i < others; i++)
        if (same(p->game.entries.items[i].key, "native_mods"))
            report_add(p->report, p->game.entries.items[i].origin,
                       "only a player can set native_mods; do it in the user's file or --set");
    EACH (entry, players->entries)
        if (entry_refuses_native(entry) && !p->reloader->options.refuses_native)
            report_add(&p->reloader->remarks, entry->origin,
                       "native_mods counts from the next start; quit, and start the game again");
}

static void report_no_plugin(Planner *p, const char *name, const char *const folders[2]) {
    Nearest nearest = {.wrong = name};
    const Mods own = mods_in(&(ModFinder){.arena = p->arena}, folders[0]);
    EACH (mod, own) {
        if (!mod->code.count || !same(mod->name, name))
            continue;
        const char *code = mod->code.items[0], *home = path_folder(p->arena, code);
        const char *cure =
            arena_format(p->arena, "add --dev, or run: turnwise build %s %s",
                         mod->code.count == 1 && same(home, folders[0]) ? code : home, folders[0]);
        report_add(p->report, origin_of(p, "plugins", name), "the plugin '%s' is not built; %s",
                   name,
                   p->reloader->options.refuses_native ? native_refusal
                   : p->reloader->options.dev          ? "wait for it, or mend its errors"
                                                       : cure);
        return;
    }
    for (size_t i = 0; i < 2; i++) {
        Words files = folder_list(p->arena, folders[i], PLUGIN_SUFFIX);
        EACH (file, files)
            nearest_offer(&nearest, path_stem(p->arena, *file));
    }
    report_add(
        p->report, origin_of(p, "plugins", name), "there is no plugin '%s'; %s", name,
        nearest_hint(&nearest, p->arena, "put it in the game's plugins folder or a mods folder"));
}

/* Where a folder of plugins has NAME.so, or else NAME.SUFFIX or NAME/NAME.SUFFIX; or null. */
static const char *plugin_path(Planner *p, const char *folder, const char *name) {
    const char *native = arena_format(p->arena, "%s/%s" PLUGIN_SUFFIX, folder, name);
    const char *own = path_join(p->arena, folder, name);
    if (version_at(p->reloader, native) || (!p->reloader->rebuilding && file_exists(native)))
        return native;
    EACH (watched, p->reloader->files) {
        const char *path = (*watched)->path;
        if (watched_version(*watched) && is_script_file(path) &&
            !strcasecmp(path_stem(p->arena, path), name) &&
            (same(path_folder(p->arena, path), folder) || same(path_folder(p->arena, path), own)))
            return path;
    }
    if (p->reloader->rebuilding || !folder_exists(folder))
        return NULL;
    const ModFinder finder = reloader_finder(p->reloader, p->arena);
    const char *script = script_named(&finder, folder, name);
    return script ? script : script_named(&finder, own, name);
}

static void add_game_plugin(Planner *p, const char *name, Builds *builds, bool needed) {
    const ReloaderOptions *options = &p->reloader->options;
    const char *const folders[] = {options->fresh_plugins,
                                   reloader_game_plugins(p->reloader, p->arena),
                                   options->bundled_plugins};
    for (size_t i = !options->fresh_plugins; i < COUNT_OF(folders) && is_identifier(name); i++) {
        const char *path = plugin_path(p, folders[i], name);
        const Version *version = path ? require_file(p, path) : NULL;
        if (version && version->build && !same(version->build->manifest.name, name))
            report_add(p->report, (Origin){path, 0},
                       "it is the plugin '%s'; name the file after it",
                       version->build->manifest.name);
        else if (version && version->build)
            VEC_PUSH_IN(p->arena, *builds, version->build);
        if (version)
            return;
    }
    if (needed)
        report_no_plugin(p, name, folders + 1);
}

static void add_embedded(Planner *p, LoadPlan *plan, const Build *build, Tier tier) {
    EACH (text, build->content)
        VEC_PUSH_IN(p->arena, plan->ini.layers, embedded(build, *text, tier));
}

/* `own` are the plugins that the game's own files list. */
static void add_mod_layers(Planner *p, LoadPlan *plan, const Loadables *all, const Words *own) {
    EACH (each, *all) {
        if (each->build && !words_have(own, each->manifest.name))
            add_embedded(p, plan, each->build, TIER_MODS);
        const WatchedFiles files = loadable_ini_files(each, p->arena);
        EACH (file, files)
            VEC_PUSH_IN(p->arena, plan->ini.layers, mod_file(*file));
    }
}

/* Adds the plugins of the mods that are on to the plan, and returns their INI files. */
static Loadables take_mods(Planner *p, LoadPlan *plan) {
    EACH (watched, p->reloader->files)
        (*watched)->used |= (*watched)->is_mod;
    const Loadables loose = mods_in_use(p->reloader, p->arena, &plan->builds, p->report);
    /* The game's plugins are not known yet, and a cycle is reported once they are. */
    Loadables all = {0};
    if (mods_order(p->reloader, p->arena, &plan->builds, &loose, &all, NULL))
        read_game_entries_of_mods(p, &all);
    plan->ini.mod_layers = mod_layers_of(&all, p->arena);
    return loose;
}

/* A mod with the name of one of the game's plugins takes its place. */
static void add_game_plugins(Planner *p, LoadPlan *plan) {
    Words plugins = plugins_listed(p, plan);
    if (!words_fit(&plugins, &p->game, "plugins", p->report))
        return;
    EACH (word, plugins)
        if (!builds_find(&plan->builds, *word) && !report_is_full(p->report))
            add_game_plugin(p, *word, &plan->builds, true);
    EACH (word, p->reloader->options.bots)
        if (!builds_find(&plan->builds, *word))
            add_game_plugin(p, *word, &plan->builds, false);
    for (size_t i = 0, count = plan->builds.count; i < count; i++) {
        const Script *script = plan->builds.items[i]->script;
        if (script && !builds_find(&plan->builds, script->loader_name))
            add_game_plugin(p, script->loader_name, &plan->builds, false);
    }
}

static void note_unlisted_plugins(Planner *p, LoadPlan *plan) {
    const Words files = folder_list(p->arena, reloader_game_plugins(p->reloader, p->arena), "");
    EACH (file, files) {
        const char *suffix = strrchr(path_name(*file), '.');
        if (suffix && !is_among(suffix, " .h .ini .md .txt ") &&
            !builds_find(&plan->builds,
                         lower_case(arena_string(p->arena, path_stem(p->arena, *file)))))
            words_format(p->arena, &plan->ini.unlisted_plugins, "plugins/%s", path_name(*file));
    }
}

bool reloader_make_plan(Reloader *reloader, Arena *arena, LoadPlan *plan, Report *report) {
    Planner p = {.reloader = reloader, .arena = arena, .report = report};
    size_t errors = report->count;
    IniLayers game = {0};
    *plan = (LoadPlan){.abi = reloader->options.abi,
                       .ini.game_folder = path_folder(arena, reloader->options.game_file)};
    VEC_APPEND_IN(arena, plan->ini.overrides, reloader->options.overrides);
    if (reloader->options.debug_off)
        VEC_PUSH_IN(arena, plan->ini.overrides, "game.debug=off");
    add_game_files(&p, &game);
    Words own = section_words(arena, &p.game, "plugins");
    /* The last layers say which mods there are, so they are read before the mods as well. */
    Planner over = {.reloader = reloader, .arena = arena, .report = report};
    IniLayers user = {0};
    if (*reloader->options.user_file)
        add_file(&over, &user, reloader->options.user_file, TIER_USER);
    IniBlocks overrides = {0};
    EACH (override, plan->ini.overrides)
        config_override(arena, NULL, *override, &overrides, report);
    note_game_entries(&over, &overrides);
    Section without_mods = {0};
    VEC_APPEND_IN(arena, without_mods.entries, p.game.entries);
    VEC_APPEND_IN(arena, without_mods.entries, over.game.entries);
    mods_switch_off(reloader, arena, &without_mods);
    const Loadables loose = take_mods(&p, plan);
    note_game_entries(&p, &over.game_blocks);
    check_content_entries(&p);
    check_conditions(&p);
    check_native_entries(&p, &over.game);
    add_game_plugins(&p, plan);
    if (!reloader->rebuilding)
        note_unlisted_plugins(&p, plan);
    Loadables all = {0};
    if (report->count != errors ||
        !mods_order(reloader, arena, &plan->builds, &loose, &all, report) ||
        !mods_check(reloader, arena, &all, report))
        return false;
    plan->ini.mod_layers = mod_layers_of(&all, arena);
    EACH (build, plan->builds) {
        (*build)->probe = reloader->options.loading;
        if (words_have(&own, (*build)->manifest.name))
            add_embedded(&p, plan, *build, TIER_GAME_PLUGINS);
    }
    VEC_APPEND_IN(arena, plan->ini.layers, game);
    add_mod_layers(&p, plan, &all, &own);
    VEC_APPEND_IN(arena, plan->ini.layers, user);
    if (reloader->options.reorder)
        reloader->options.reorder(&plan->builds);
    return true;
}
