/* Building a catalog: the host's declarations, each plugin's set-up, then the INI sections. */
#include "content/sections.h"

/* Within a pass, sections are read in this order. */
static const struct {
    const char *name;
    bool single, tunes;
    void (*declare)(Catalog *catalog, const Section *section);
    void (*read)(Catalog *catalog, const Section *section);
} host_sections[] = {
    {"game", true, false, game_declare, game_read},
    {"part", false, false, part_section_declare, NULL},
    {"interface", false, false, interface_section_declare, NULL},
    {"event", false, false, event_section_declare, NULL},
    {"phase", false, false, phase_section_declare, NULL},
    {"message", false, false, message_section_declare, NULL},
    {"side", false, true, side_declare, NULL},
    {"ability", false, true, ability_section_declare, NULL},
    {"processor", false, true, NULL, processor_read},
    {"behaviour", false, true, behaviour_tune, NULL},
    {"visual", false, false, visual_declare, visual_read},
    {"terrain", false, false, terrain_declare, terrain_read},
    {"kind", false, false, kind_declare, kind_read},
    {"level", false, true, NULL, level_read},
    {"text", true, false, NULL, text_read},
    {"keys", true, false, NULL, keys_read},
    {"view", true, false, NULL, view_read},
};

static void declare_host(Catalog *catalog) {
    rules_begin(catalog);
    catalog->content = ARENA_NEW(&catalog->arena, Content);
    for (size_t i = 0; i < COUNT_OF(host_sections); i++) {
        SectionType *type = DECLARE(catalog, SPACE_SECTION, host_sections[i].name, SectionType, 0);
        type->single = host_sections[i].single;
        type->tunes = host_sections[i].tunes;
        /* A plugin's section may declare an ability, which [ability] can then tune or extend. */
        bool late = host_sections[i].declare == ability_section_declare;
        type->host_pass[late ? PASS_PLUGINS_READ : PASS_DECLARE] = host_sections[i].declare;
        type->host_pass[PASS_READ] = host_sections[i].read;
    }
}

static void set_up(Engine *engine, Build *build, Probe *probe) {
    Catalog *catalog = engine->building;
    probe_entering(probe, build);
    if (!build_load(build, catalog->report))
        return;
    catalog->origin = (Origin){arena_string(&catalog->arena, build->file), 0};
    PluginDecl *plugin = DECLARE(catalog, SPACE_PLUGIN, build->manifest.name, PluginDecl, 0);
    plugin->build = build;
    catalog->plugin = plugin->decl.plugin = plugin;
    Frame frame = {.decl = &plugin->decl, .callback = IN_SETUP, .rights = MAY_DECLARE};
    frame_enter(engine, &frame);
    build->setup(&engine->abi);
    frame_leave(engine, &frame, TW_OK);
    catalog->plugin = NULL;
}

static void gather_sections(Catalog *catalog, const Recipe *recipe) {
    Arena *arena = &catalog->arena;
    EACH (layer, recipe->layers) {
        IniBlocks blocks = ini_read(arena, layer->bytes, layer->size,
                                    arena_string(arena, layer->file), catalog->report);
        config_add(catalog, &blocks);
    }
    IniBlocks last = {0};
    EACH (override, recipe->overrides)
        config_override(arena, catalog, *override, &last, catalog->report);
    config_add(catalog, &last);
    /* The game object has a kind whether or not any file defines it. */
    const Section *game = config_section(catalog, "kind", "game");
    if (!game || !game->defined) {
        IniBlock block = {.header = split(arena, "kind game", " ")};
        config_add(catalog, &(IniBlocks){&block, 1, 1});
    }
    config_finish(catalog);
}

static void read_sections(Engine *engine, Probe *probe) {
    Catalog *catalog = engine->building;
    for (Pass pass = 0; pass < PASS_COUNT; pass++) {
        EACH_DECL (const SectionType, type, catalog, SPACE_SECTION) {
            probe_entering(probe, type->decl.plugin ? type->decl.plugin->build : NULL);
            EACH (section, type->sections) {
                catalog->origin = (*section)->origin;
                if (type->host_pass[pass])
                    type->host_pass[pass](catalog, *section);
                else if (type->decl.plugin)
                    section_call(engine, type, *section, pass);
            }
        }
    }
}

Catalog *catalog_build(Pool *pool, const Recipe *recipe, Probe *probe, Report *report) {
    size_t errors = report->count;
    Catalog *catalog = catalog_new(pool, report);
    Engine engine;
    engine_init(&engine, NULL, &content_table, NULL);
    engine.building = catalog;
    declare_host(catalog);
    EACH (build, recipe->builds)
        set_up(&engine, *build, probe);
    /* After a plugin's error, those in INI files would only be its echoes. */
    if (report->count == errors) {
        gather_sections(catalog, recipe);
        read_sections(&engine, probe);
        kinds_check_carrying(catalog);
        rules_link(catalog);
    }
    probe_entering(probe, NULL);
    engine_free(&engine);
    catalog->report = NULL;
    if (report->count == errors)
        return catalog;
    catalog_free(catalog);
    return NULL;
}
