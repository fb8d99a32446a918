/* Which plugins a game has, and the order of its INI layers. */
#include "base/file.h"
#include "content/library.h"

typedef struct Gatherer {
    Library *library;
    Arena *arena;
    Report *report;
    Section game; /* the entries of every [game] so far */
} Gatherer;

typedef VEC(IniLayer) IniLayers;

static Version *version_at(const Library *library, const char *path) {
    EACH (source, library->sources)
        if (same((*source)->path, path))
            return source_version(*source);
    return NULL;
}

/* A file that the game asks for has nothing to fall back on until it has been accepted once. */
static Version *wanted(Gatherer *g, const char *path) {
    if (g->library->rebuilding)
        return version_at(g->library, path);
    Source *source = library_source(g->library, path, false);
    source->used = true;
    source->trying |= !source->accepted && !same(path, g->library->options.user_file);
    Version *version = source_version(source);
    if (version && version->problem)
        report_add(g->report, NO_ORIGIN, "%s", version->problem);
    return version;
}

static void note_game_entries(Gatherer *g, const IniBlocks *blocks) {
    EACH (block, *blocks) {
        size_t patch = block->header.count == 2 && same(block->header.items[0], "patch");
        if (block->header.count == patch + 1 && same(block->header.items[patch], "game"))
            EACH (entry, block->entries)
                VEC_PUSH_IN(g->arena, g->game.entries, *entry);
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

static bool add_file(Gatherer *g, IniLayers *layers, const char *path) {
    Version *version = wanted(g, path);
    if (version) {
        const IniLayer layer = {path, version->bytes.items, version->bytes.count};
        VEC_PUSH_IN(g->arena, *layers, layer);
        peek_once(g, layer, version);
    }
    return version;
}

static const char *embedded_name(Gatherer *g, const Build *build) {
    return arena_format(g->arena, "%s(content)", build->file);
}

static IniLayer embedded(Gatherer *g, const Build *build, const char *text) {
    return (IniLayer){embedded_name(g, build), text, strlen(text)};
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
    const char *game_file = g->library->options.game_file;
    if (!add_file(g, layers, game_file))
        report_add(g->report, (Origin){game_file, 0}, "there is no such file; put it back");
    else if (is_blank(g, layers->items[layers->count - 1]))
        report_add(g->report, (Origin){game_file, 1},
                   "the file is empty; give it a [game] section");
    Words files = section_words(g->arena, &g->game, "content");
    if (!words_fit(&files, &g->game, "content", g->report))
        return;
    EACH (file, files) {
        const char *path = path_join(g->arena, path_folder(g->arena, game_file), *file);
        if (!ends_with(path, ".ini") || !add_file(g, layers, path))
            report_add(g->report, origin_of(g, "content", *file),
                       "there is no INI file %s; check the path", path);
    }
}

/* By mod, and in a mod's folder mod.ini first. */
static int by_mod_name(const void *a, const void *b) {
    const Source *x = *(const Source *const *)a;
    const Source *y = *(const Source *const *)b;
    int order = strcmp(x->mod, y->mod);
    order =
        order ? order : same(path_name(y->path), "mod.ini") - same(path_name(x->path), "mod.ini");
    return order ? order : strcmp(x->path, y->path);
}

static void add_mods(Gatherer *g, Recipe *recipe, IniLayers *layers) {
    VEC(const Source *) loose = {0};
    size_t first = g->game.entries.count;
    EACH (each, g->library->sources) {
        Source *source = *each;
        const Version *version =
            source->is_mod && !source->wanted_off ? source_version(source) : NULL;
        source->used |= source->is_mod;
        if (version)
            VEC_PUSH_IN(g->arena, recipe->mod_layers,
                        (ModLayer){version->build ? embedded_name(g, version->build) : source->path,
                                   path_folder(g->arena, source->path)});
        if (version && version->build) {
            VEC_PUSH_IN(g->arena, recipe->builds, version->build);
            EACH (text, version->build->content)
                peek(g, embedded(g, version->build, *text));
        } else if (version) {
            VEC_PUSH_IN(g->arena, loose, source);
        }
    }
    VEC_SORT(loose, by_mod_name);
    EACH (source, loose) {
        const Text *bytes = &source_version(*source)->bytes;
        const IniLayer layer = {(*source)->path, bytes->items, bytes->count};
        VEC_PUSH_IN(g->arena, *layers, layer);
        peek_once(g, layer, source_version(*source));
    }
    for (size_t i = first; i < g->game.entries.count; i++)
        if (same(g->game.entries.items[i].key, "mods_off"))
            report_add(g->report, g->game.entries.items[i].origin,
                       "a mod cannot switch mods off; do it in the game, the user's file or --set");
}

/* Its files are read before any other layer is, so no other can add to them. */
static void check_content_entries(Gatherer *g) {
    EACH (entry, g->game.entries)
        if (same(entry->key, "content") && !same(entry->origin.file, g->library->options.game_file))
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
        free(g->library->unbuilt_plugin);
        g->library->unbuilt_plugin =
            mem_string(arena_format(g->arena, "%s/%s.so", folders[0], name));
        report_add(
            g->report, origin_of(g, "plugins", name), "the plugin '%s' is not built; %s", name,
            g->library->options.dev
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
    const LibraryOptions *options = &g->library->options;
    const char *const folders[] = {library_game_plugins(g->library, g->arena),
                                   options->bundled_plugins};
    for (size_t i = 0; i < COUNT_OF(folders) && is_identifier(name); i++) {
        const char *path = arena_format(g->arena, "%s/%s.so", folders[i], name);
        const Version *version =
            file_exists(path) || version_at(g->library, path) ? wanted(g, path) : NULL;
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

static void add_embedded(Gatherer *g, Recipe *recipe, const Words *own, bool of_game) {
    EACH (build, recipe->builds)
        if (words_have(own, (*build)->manifest.name) == of_game)
            EACH (text, (*build)->content)
                VEC_PUSH_IN(g->arena, recipe->layers, embedded(g, *build, *text));
}

static void add_layers(Gatherer *g, Recipe *recipe, const IniLayers *layers) {
    EACH (layer, *layers)
        VEC_PUSH_IN(g->arena, recipe->layers, *layer);
}

static Section joined(Arena *arena, const Section *first, const Section *second) {
    Section both = {0};
    EACH (entry, first->entries)
        VEC_PUSH_IN(arena, both.entries, *entry);
    EACH (entry, second->entries)
        VEC_PUSH_IN(arena, both.entries, *entry);
    return both;
}

bool library_recipe(Library *library, Arena *arena, Recipe *recipe, Report *report) {
    Gatherer g = {library, arena, report, {0}};
    size_t errors = report->count;
    IniLayers game = {0};
    IniLayers mods = {0};
    *recipe = (Recipe){.overrides = library->options.overrides,
                       .game_folder = path_folder(arena, library->options.game_file)};
    add_game_files(&g, &game);
    Words own = section_words(arena, &g.game, "plugins");
    /* The last layers say which mods there are, so they are read before the mods as well. */
    Gatherer over = {library, arena, report, {0}};
    IniLayers user = {0};
    if (*library->options.user_file)
        add_file(&over, &user, library->options.user_file);
    IniBlocks overrides = {0};
    EACH (override, recipe->overrides)
        config_override(arena, NULL, *override, &overrides, report);
    note_game_entries(&over, &overrides);
    const Section without_mods = joined(arena, &g.game, &over.game);
    mod_files_switch(library, arena, &without_mods);
    add_mods(&g, recipe, &mods);
    g.game = joined(arena, &g.game, &over.game);
    check_content_entries(&g);

    /* A mod with the name of one of the game's plugins takes its place. */
    Words plugins = section_words(arena, &g.game, "plugins");
    if (!words_fit(&plugins, &g.game, "plugins", report))
        return false;
    EACH (word, plugins)
        if (!builds_find(&recipe->builds, *word) && !report_is_full(report))
            add_game_plugin(&g, *word, &recipe->builds, true);
    EACH (word, library->options.bots)
        if (!builds_find(&recipe->builds, *word))
            add_game_plugin(&g, *word, &recipe->builds, false);
    if (report->count != errors || !builds_order(&recipe->builds, report))
        return false;
    EACH (build, recipe->builds)
        (*build)->watcher = library->options.loading;
    add_embedded(&g, recipe, &own, true);
    add_layers(&g, recipe, &game);
    add_embedded(&g, recipe, &own, false);
    add_layers(&g, recipe, &mods);
    add_layers(&g, recipe, &user);
    if (library->options.reorder)
        library->options.reorder(&recipe->builds);
    return true;
}
