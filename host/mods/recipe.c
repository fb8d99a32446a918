/* Which plugins a game has, and the order of its INI layers. */
#include "mods/mod_layers.h"
#include "os/file.h"

typedef struct Gatherer {
    Reloader *reloader;
    Arena *arena;
    Report *report;
    IniBlocks game_blocks; /* every [game] so far */
    Section game;          /* all their entries, whatever their `with` */
} Gatherer;

typedef VEC(IniLayer) IniLayers;

static Version *version_at(const Reloader *reloader, const char *path) {
    EACH (source, reloader->sources)
        if (same((*source)->path, path))
            return source_version(*source);
    return NULL;
}

/* A file that the game asks for has nothing to fall back on until it has been accepted once. */
static Version *wanted(Gatherer *g, const char *path) {
    if (g->reloader->rebuilding)
        return version_at(g->reloader, path);
    Source *source = reloader_source(g->reloader, path, false);
    source->used = true;
    source->trying |= !source->accepted && !same(path, g->reloader->options.user_file);
    Version *version = source_version(source);
    if (version && version->problem)
        report_add(g->report, NO_ORIGIN, "%s", version->problem);
    return version;
}

static void note_game_entries(Gatherer *g, const IniBlocks *blocks) {
    EACH (block, *blocks) {
        size_t patch = block->header.count == 2 && same(block->header.items[0], "patch");
        if (block->header.count == patch + 1 && same(block->header.items[patch], "game")) {
            VEC_PUSH_IN(g->arena, g->game_blocks, *block);
            EACH (entry, block->entries)
                VEC_PUSH_IN(g->arena, g->game.entries, *entry);
        }
    }
}

/* Errors in a layer are left for the catalog, which reads it again, to report. */
static void peek(Gatherer *g, IniLayer layer) {
    Report ignored = {0};
    IniBlocks blocks = ini_read(g->arena, layer.bytes, layer.size, layer.file, &ignored);
    note_game_entries(g, &blocks);
    report_free(&ignored);
}

/* Most files say nothing of the game, and one look at a version shows that for good. */
static void peek_once(Gatherer *g, IniLayer layer, Version *version) {
    const size_t entries = g->game.entries.count;
    if (!version->gameless)
        peek(g, layer);
    version->gameless = g->game.entries.count == entries;
}

static bool add_file(Gatherer *g, IniLayers *layers, const char *path, Tier tier) {
    Version *version = wanted(g, path);
    if (version) {
        const IniLayer layer = {path, version->bytes.items, version->bytes.count, tier};
        VEC_PUSH_IN(g->arena, *layers, layer);
        peek_once(g, layer, version);
    }
    return version;
}

static IniLayer embedded(const Build *build, const char *text, Tier tier) {
    return (IniLayer){build->content_file, text, strlen(text), tier};
}

static IniLayer mod_file(const Source *source) {
    const Text *bytes = &source_version(source)->bytes;
    return (IniLayer){source->path, bytes->items, bytes->count, TIER_MODS};
}

/* Where a word was last put on a list. */
static Origin origin_of(Gatherer *g, const char *key, const char *word) {
    Origin origin = NO_ORIGIN;
    Arena arena = {0};
    EACH (entry, g->game.entries) {
        Words words = split(&arena, same(entry->key, key) ? entry->value : "", ",");
        EACH (each, words)
            origin = !strcasecmp(*each, word) ? entry->origin : origin;
    }
    arena_free(&arena);
    return origin;
}

/* As a failed write leaves a file. Taken at its word, it would unload a running game. */
static bool is_blank(Gatherer *g, IniLayer layer) {
    if (g->game.entries.count)
        return false;
    Report errors = {0};
    bool blank =
        !ini_read(g->arena, layer.bytes, layer.size, layer.file, &errors).count && !errors.count;
    report_free(&errors);
    return blank;
}

static void add_game_files(Gatherer *g, IniLayers *layers) {
    const char *game_file = g->reloader->options.game_file;
    if (!add_file(g, layers, game_file, TIER_GAME))
        report_add(g->report, (Origin){game_file, 0}, "there is no such file; put it back");
    else if (is_blank(g, layers->items[layers->count - 1]))
        report_add(g->report, (Origin){game_file, 1},
                   "the file is empty; give it a [game] section");
    Words files = section_words(g->arena, &g->game, "content");
    if (!words_fit(&files, &g->game, "content", g->report))
        return;
    EACH (file, files) {
        const char *path = path_join(g->arena, path_folder(g->arena, game_file), *file);
        if (!ends_with(path, ".ini") || !add_file(g, layers, path, TIER_GAME))
            report_add(g->report, origin_of(g, "content", *file),
                       "there is no INI file %s; check the path", path);
    }
}

static void peek_at_mods(Gatherer *g, const Loadables *mods) {
    const size_t first = g->game.entries.count;
    EACH (each, *mods) {
        for (size_t i = 0; each->build && i < each->build->content.count; i++)
            peek(g, embedded(each->build, each->build->content.items[i], TIER_MODS));
        const Sources files = loadable_ini_files(each, g->arena);
        EACH (file, files)
            peek_once(g, mod_file(*file), source_version(*file));
    }
    for (size_t i = first; i < g->game.entries.count; i++)
        if (same(g->game.entries.items[i].key, "mods_off"))
            report_add(g->report, g->game.entries.items[i].origin,
                       "a mod cannot switch mods off; do it in the game, the user's file or --set");
}

static Words condition_of(Gatherer *g, const IniBlock *block) {
    return section_words(g->arena, &(Section){.entries = block->entries}, "with");
}

/* These decide which mods there are, so they cannot depend on that. */
static void check_conditions(Gatherer *g) {
    EACH (block, g->game_blocks)
        EACH (entry, block->entries)
            if (is_among(entry->key, " content mods_off ") && condition_of(g, block).count)
                report_add(g->report, entry->origin,
                           "'%s' cannot depend on 'with'; give it a [game] section of its own",
                           entry->key);
}

/* The [game] sections whose `with` is met by a mod or by one of the `plugins`. */
static Section game_given(Gatherer *g, const ModLayers *mods, const Words *plugins) {
    Section game = {0};
    EACH (block, g->game_blocks) {
        const Words names = condition_of(g, block);
        bool met = true;
        EACH (name, names)
            met &= words_have(plugins, *name) || mod_counts_for(mods, *name, block->origin);
        for (size_t i = 0; met && i < block->entries.count; i++)
            VEC_PUSH_IN(g->arena, game.entries, block->entries.items[i]);
    }
    return game;
}

/* A plugin that one section lists may be what another section is waiting for. */
static Words plugins_listed(Gatherer *g, const Recipe *recipe) {
    Words known = {0};
    EACH (build, recipe->builds)
        VEC_PUSH_IN(g->arena, known, (*build)->manifest.name);
    EACH (bot, g->reloader->options.bots)
        VEC_PUSH_IN(g->arena, known, *bot);
    for (size_t applied = SIZE_MAX;;) {
        const Section game = game_given(g, &recipe->ini.mod_layers, &known);
        const Words listed = section_words(g->arena, &game, "plugins");
        if (game.entries.count == applied || game.entries.count == g->game.entries.count)
            return listed;
        applied = game.entries.count;
        EACH (name, listed)
            if (!words_have(&known, *name))
                VEC_PUSH_IN(g->arena, known, *name);
    }
}

/* Its files are read before any other layer is, so no other can add to them. */
static void check_content_entries(Gatherer *g) {
    EACH (entry, g->game.entries)
        if (same(entry->key, "content") &&
            !same(entry->origin.file, g->reloader->options.game_file))
            report_add(g->report, entry->origin,
                       "only the game's own game.ini can name content; put other INI files in a "
                       "mod's folder, where all are read");
}

static void report_no_plugin(Gatherer *g, const char *name, const char *const folders[2]) {
    Nearest nearest = {.wrong = name};
    const Mods own = mods_in(g->arena, folders[0]);
    EACH (mod, own) {
        if (!mod->code.count || !same(mod->name, name))
            continue;
        free(g->reloader->unbuilt_plugin);
        g->reloader->unbuilt_plugin =
            mem_string(arena_format(g->arena, "%s/%s.so", folders[0], name));
        report_add(
            g->report, origin_of(g, "plugins", name), "the plugin '%s' is not built; %s", name,
            g->reloader->options.dev
                ? "wait for it, or mend its errors"
                : arena_format(g->arena, "add --dev, or run: turnwise build %s %s",
                               mod->code.count == 1 &&
                                       same(path_folder(g->arena, mod->code.items[0]), folders[0])
                                   ? mod->code.items[0]
                                   : path_folder(g->arena, mod->code.items[0]),
                               folders[0]));
        return;
    }
    for (size_t i = 0; i < 2; i++) {
        Words files = folder_list(g->arena, folders[i], ".so");
        EACH (file, files)
            nearest_offer(&nearest,
                          arena_slice(g->arena, path_name(*file), strlen(path_name(*file)) - 3));
    }
    report_add(
        g->report, origin_of(g, "plugins", name), "there is no plugin '%s'; %s", name,
        nearest_hint(&nearest, g->arena, "put it in the game's plugins folder or a mods folder"));
}

static void add_game_plugin(Gatherer *g, const char *name, Builds *builds, bool needed) {
    const ReloaderOptions *options = &g->reloader->options;
    const char *const folders[] = {reloader_game_plugins(g->reloader, g->arena),
                                   options->bundled_plugins};
    for (size_t i = 0; i < COUNT_OF(folders) && is_identifier(name); i++) {
        const char *path = arena_format(g->arena, "%s/%s.so", folders[i], name);
        const Version *version =
            file_exists(path) || version_at(g->reloader, path) ? wanted(g, path) : NULL;
        if (version && version->build && !same(version->build->manifest.name, name))
            report_add(g->report, (Origin){path, 0},
                       "it is the plugin '%s'; name the file after it",
                       version->build->manifest.name);
        else if (version && version->build)
            VEC_PUSH_IN(g->arena, *builds, version->build);
        if (version)
            return;
    }
    if (needed)
        report_no_plugin(g, name, folders);
}

static void add_embedded(Gatherer *g, Recipe *recipe, const Build *build, Tier tier) {
    EACH (text, build->content)
        VEC_PUSH_IN(g->arena, recipe->ini.layers, embedded(build, *text, tier));
}

/* `own` are the plugins that the game's own files list. */
static void add_mod_layers(Gatherer *g, Recipe *recipe, const Loadables *all, const Words *own) {
    EACH (each, *all) {
        if (each->build && !words_have(own, each->manifest.name))
            add_embedded(g, recipe, each->build, TIER_MODS);
        const Sources files = loadable_ini_files(each, g->arena);
        EACH (file, files)
            VEC_PUSH_IN(g->arena, recipe->ini.layers, mod_file(*file));
    }
}

static void add_layers(Gatherer *g, Recipe *recipe, const IniLayers *layers) {
    EACH (layer, *layers)
        VEC_PUSH_IN(g->arena, recipe->ini.layers, *layer);
}

static Section joined(Arena *arena, const Section *first, const Section *second) {
    Section both = {0};
    EACH (entry, first->entries)
        VEC_PUSH_IN(arena, both.entries, *entry);
    EACH (entry, second->entries)
        VEC_PUSH_IN(arena, both.entries, *entry);
    return both;
}

/* Adds the plugins of the mods that are on to the recipe, and returns their INI files. */
static Loadables take_mods(Gatherer *g, Recipe *recipe) {
    EACH (source, g->reloader->sources)
        (*source)->used |= (*source)->is_mod;
    const Loadables loose = mods_in_use(g->reloader, g->arena, &recipe->builds, g->report);
    /* The game's plugins are not known yet, and a cycle is reported once they are. */
    Report ignored = {0};
    Loadables all = {0};
    if (mods_order(g->reloader, g->arena, &recipe->builds, &loose, &all, &ignored))
        peek_at_mods(g, &all);
    recipe->ini.mod_layers = mod_layers_of(&all, g->arena);
    report_free(&ignored);
    return loose;
}

/* A mod with the name of one of the game's plugins takes its place. */
static void add_game_plugins(Gatherer *g, Recipe *recipe) {
    Words plugins = plugins_listed(g, recipe);
    if (!words_fit(&plugins, &g->game, "plugins", g->report))
        return;
    EACH (word, plugins)
        if (!builds_find(&recipe->builds, *word) && !report_is_full(g->report))
            add_game_plugin(g, *word, &recipe->builds, true);
    EACH (word, g->reloader->options.bots)
        if (!builds_find(&recipe->builds, *word))
            add_game_plugin(g, *word, &recipe->builds, false);
}

bool reloader_recipe(Reloader *reloader, Arena *arena, Recipe *recipe, Report *report) {
    Gatherer g = {.reloader = reloader, .arena = arena, .report = report};
    size_t errors = report->count;
    IniLayers game = {0};
    *recipe = (Recipe){.abi = reloader->options.abi,
                       .ini.overrides = reloader->options.overrides,
                       .ini.game_folder = path_folder(arena, reloader->options.game_file)};
    add_game_files(&g, &game);
    Words own = section_words(arena, &g.game, "plugins");
    /* The last layers say which mods there are, so they are read before the mods as well. */
    Gatherer over = {.reloader = reloader, .arena = arena, .report = report};
    IniLayers user = {0};
    if (*reloader->options.user_file)
        add_file(&over, &user, reloader->options.user_file, TIER_USER);
    IniBlocks overrides = {0};
    EACH (override, recipe->ini.overrides)
        config_override(arena, NULL, *override, &overrides, report);
    note_game_entries(&over, &overrides);
    const Section without_mods = joined(arena, &g.game, &over.game);
    installed_switch(reloader, arena, &without_mods);
    const Loadables loose = take_mods(&g, recipe);
    note_game_entries(&g, &over.game_blocks);
    check_content_entries(&g);
    check_conditions(&g);
    add_game_plugins(&g, recipe);
    Loadables all = {0};
    if (report->count != errors ||
        !mods_order(reloader, arena, &recipe->builds, &loose, &all, report) ||
        !mods_check(reloader, arena, &all, report))
        return false;
    recipe->ini.mod_layers = mod_layers_of(&all, arena);
    EACH (build, recipe->builds) {
        (*build)->watcher = reloader->options.loading;
        if (words_have(&own, (*build)->manifest.name))
            add_embedded(&g, recipe, *build, TIER_GAME_PLUGINS);
    }
    add_layers(&g, recipe, &game);
    add_mod_layers(&g, recipe, &all, &own);
    add_layers(&g, recipe, &user);
    if (reloader->options.reorder)
        reloader->options.reorder(&recipe->builds);
    return true;
}
