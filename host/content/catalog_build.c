/* Building a catalog: the host's declarations, each plugin's set-up, then the INI sections. */
#include "content/section_readers.h"
#include "visibility/visibility.h"

enum { LARGEST_CATALOG_MB = 256 };

#define EARLY(declare) [PASS_DECLARE] = (declare)
#define LATE(read) [PASS_READ] = (read)

/* Within a pass, sections are read in this order, and then those of plugins. */
static const struct {
    const char *name;
    bool single, tunes;
    void (*passes[PASS_COUNT])(Catalog *catalog, const Section *section);
} host_sections[] = {
    {"game", true, false, {EARLY(game_declare), LATE(game_read)}},
    {"part", false, false, {EARLY(part_section_declare)}},
    {"interface", false, false, {EARLY(interface_section_declare)}},
    {"event", false, false, {EARLY(event_section_declare)}},
    {"phase", false, false, {EARLY(phase_section_declare)}},
    {"message", false, false, {EARLY(message_section_declare)}},
    {"side", false, true, {EARLY(side_declare), LATE(side_check)}},
    /* A plugin's section may declare an ability, which this can then tune or extend. */
    {"ability", false, true, {[PASS_PLUGINS_READ] = ability_section_declare}},
    {"processor", false, true, {LATE(processor_read)}},
    {"behaviour", false, true, {EARLY(behaviour_tune)}},
    {"panel", false, true, {LATE(panel_tune)}},
    {"sheet", false, false, {EARLY(sheet_declare)}},
    {"sound", false, false, {EARLY(sound_declare)}},
    {"music", false, false, {EARLY(music_declare)}},
    {"visual", false, false, {EARLY(visual_declare), LATE(visual_read)}},
    {"terrain", false, false, {EARLY(terrain_declare), LATE(terrain_read)}},
    {"kind", false, false, {EARLY(kind_declare), LATE(kind_read)}},
    {"level", false, true, {LATE(level_read)}},
    {"text", true, false, {LATE(text_read)}},
    {"theme", true, false, {LATE(theme_read)}},
    {"view", true, false, {LATE(view_read)}},
    {"keys", true, false, {LATE(keys_read)}},
};

static void declare_host(Catalog *catalog) {
    rules_begin(catalog);
    easings_declare(catalog);
    for (size_t i = 0; i < COUNT_OF(host_sections); i++) {
        SectionType *type = DECLARE(catalog, SPACE_SECTION, host_sections[i].name, SectionType, 0);
        type->single = host_sections[i].single;
        type->tunes = host_sections[i].tunes;
        memcpy(type->host_pass, host_sections[i].passes, sizeof type->host_pass);
    }
}

static void announce(const CatalogInputs *inputs, const PluginDecl *plugin) {
    if (inputs->entering)
        inputs->entering(inputs->entering_data, plugin ? plugin_loaded(plugin) : NULL);
}

static void set_up(Engine *engine, const CatalogInputs *inputs, const LoadedPlugin *loaded) {
    Catalog *catalog = engine->building;
    catalog->origin = (Origin){arena_string(&catalog->arena, loaded->file), 0};
    Plugin *declared = DECLARE(catalog, SPACE_PLUGIN, loaded->name, Plugin, 0);
    PluginDecl *plugin = &declared->base;
    declared->loaded = *loaded;
    announce(inputs, plugin);
    catalog->plugin = plugin->decl.plugin = plugin;
    Frame frame = {.decl = &plugin->decl, .callback = IN_SETUP, .rights = MAY_DECLARE};
    frame_enter(engine, &frame);
    if (loaded->setup_ids)
        loaded->setup_ids(&engine->abi);
    loaded->setup(&engine->abi);
    frame_leave(engine, &frame, TW_OK);
    catalog->plugin = NULL;
}

static void note_folders(Catalog *catalog, const IniInputs *ini) {
    Arena *arena = &catalog->arena;
    Content *content = catalog_content(catalog);
    content->game_folder = arena_string(arena, ini->game_folder ? ini->game_folder : ".");
    EACH (layer, ini->mod_layers)
        VEC_PUSH_IN(arena, content->mod_layers,
                    (ModLayer){arena_string(arena, layer->file), arena_string(arena, layer->folder),
                               arena_string(arena, layer->mod)});
}

/* False if reading must stop. */
static bool gather_sections(Catalog *catalog, const IniInputs *ini) {
    Arena *arena = &catalog->arena;
    EACH (layer, ini->layers) {
        IniBlocks blocks = ini_read(arena, layer->bytes, layer->size,
                                    arena_string(arena, layer->file), catalog->report);
        if (!config_add(catalog, &blocks, layer->tier))
            return false;
    }
    IniBlocks last = {0};
    EACH (override, ini->overrides)
        config_override(arena, catalog, *override, &last, catalog->report);
    config_add(catalog, &last, TIER_USER);
    /* The game object has a kind whether or not any file defines it. */
    const Section *game = config_section(catalog, "kind", "game");
    if (!game || !game->defined) {
        IniBlock block = {.header = split(arena, "kind game", " ")};
        if (!config_add(catalog, &(IniBlocks){&block, 1, 1}, TIER_USER))
            return false;
    }
    config_finish(catalog);
    return true;
}

/* Limits memory, since sections that extend or list others can expand a small file hugely. */
static bool may_read_on(Catalog *catalog, const Section *last) {
    if (arena_size(&catalog->arena) >> 20 < LARGEST_CATALOG_MB)
        return !report_is_full(catalog->report);
    catalog->origin = last->origin;
    return catalog_error(catalog,
                         "by this section, the content is over the limit of %d MiB in memory; use "
                         "fewer or smaller parts and kinds",
                         LARGEST_CATALOG_MB);
}

/* False past a limit. */
static bool read_sections(Engine *engine, const CatalogInputs *inputs) {
    Catalog *catalog = engine->building;
    for (Pass pass = 0; pass < PASS_COUNT; pass++) {
        EACH_DECL (const SectionType, type, catalog, SPACE_SECTION) {
            announce(inputs, type->decl.plugin);
            EACH (section, type->sections) {
                catalog->origin = (*section)->origin;
                if (type->host_pass[pass])
                    type->host_pass[pass](catalog, *section);
                else if (type->decl.plugin)
                    section_call(engine, type, *section, pass);
                if (!may_read_on(catalog, *section))
                    return false;
            }
        }
    }
    return true;
}

Catalog *catalog_build(Pool *pool, const CatalogInputs *inputs, Report *report) {
    size_t errors = report->count;
    Catalog *catalog = content_catalog_new(pool, report);
    catalog->abi = *inputs->abi;
    Engine engine;
    engine_init_bare(&engine, catalog, NULL);
    engine.building = catalog;
    declare_host(catalog);
    catalog_content(catalog)->files = inputs->files;
    note_folders(catalog, &inputs->ini);
    if (inputs->ini.unlisted_plugins.count)
        catalog->unlisted_plugins = words_joined(&catalog->arena, &inputs->ini.unlisted_plugins);
    EACH (plugin, inputs->plugins)
        set_up(&engine, inputs, plugin);
    /* After a plugin's error, the INI files would only give errors that follow from it. */
    if (report->count == errors && gather_sections(catalog, &inputs->ini) &&
        read_sections(&engine, inputs)) {
        kinds_check_carrying(catalog);
        rules_link(catalog);
        visibility_link(catalog);
    }
    announce(inputs, NULL);
    engine_free(&engine);
    catalog->report = NULL;
    catalog->unlisted_plugins = NULL;
    if (report->count == errors)
        return catalog;
    catalog_free(catalog);
    return NULL;
}
