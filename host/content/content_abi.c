/* The `content` table: plugins' settings and sections. */
#include "content/confine.h"
#include "turn/ability.h"
#include "turn/cue.h"
#include "turn/processor.h"
#include "world/directions.h"
#include "world/schema_build.h"

static void declare_settings(tw_ctx *tw, const tw_schema *schema) {
    Catalog *catalog = engine_declaring(engine_of(tw), NULL, 0, NULL, "TW_SETTINGS");
    if (catalog && !schema)
        catalog_error(catalog, "TW_SETTINGS was given no schema");
    if (!catalog || !schema)
        return;
    PluginDecl *plugin = catalog_get(catalog, SPACE_PLUGIN, catalog->plugin->decl.id);
    plugin->settings = schema_from_struct(catalog, "the settings", schema);
    DECLARE(catalog, SPACE_SECTION, plugin->decl.name, SectionType, 0)->single = true;
}

static const void *settings(tw_ctx *tw) {
    Engine *engine = engine_of(tw);
    const Decl *running = engine->frame->decl;
    if (engine_may(engine, MAY_READ, "tw_settings")) {
        if (running && running->plugin && running->plugin->settings.initial)
            return world_initial_row(&engine->world, &running->plugin->settings);
        engine_fail(engine, "tw_settings: this plugin has none; declare them with TW_SETTINGS");
    }
    return arena_alloc(&engine->scratch, LARGEST_ROW);
}

static void declare_section(tw_ctx *tw, const tw_section_desc *given) {
    tw_section_desc desc;
    Catalog *catalog = engine_declaring(engine_of(tw), &desc, sizeof desc, given, "TW_SECTION");
    if (!catalog)
        return;
    SectionType *type = DECLARE(catalog, SPACE_SECTION, desc.name, SectionType, desc.flags);
    type->single = desc.flags & TW_SINGLE;
    type->plugin = desc;
    type->plugin.name = type->decl.name;
    if (!desc.read && !desc.declare)
        catalog_error(catalog, "the section '%s' has no `read`; give it one", type->decl.name);
}

void section_call(Engine *engine, const SectionType *type, const Section *section, Pass pass) {
    Catalog *catalog = engine->building;
    if (!type->plugin.name && pass == PASS_DECLARE) {
        PluginDecl *plugin = catalog_get(catalog, SPACE_PLUGIN, type->decl.plugin->decl.id);
        section_assign(catalog, section, &plugin->settings, "");
    }
    tw_status (*callback)(tw_ctx *, const tw_section *) =
        pass == PASS_PLUGINS_DECLARE ? type->plugin.declare
        : pass == PASS_PLUGINS_READ  ? type->plugin.read
                                     : NULL;
    if (!callback)
        return;
    const tw_section given = {sizeof given, (uint32_t)section->entries.count, type->plugin.user,
                              section->name};
    Section own = *section;
    Frame frame = {
        .decl = &type->decl, .callback = IN_SECTION, .rights = MAY_DECLARE, .detail = &own};
    size_t errors = catalog->report->count;
    catalog->plugin = type->decl.plugin;
    frame_enter(engine, &frame);
    if (frame_leave(engine, &frame, callback(&engine->abi, &given)) != TW_OK &&
        catalog->report->count == errors)
        catalog_error(catalog, "the plugin '%s' could not read this section",
                      catalog->plugin->decl.name);
    catalog->plugin = NULL;
}

static const tw_entry *entry(tw_ctx *tw, uint32_t index) {
    Engine *engine = engine_of(tw);
    const Section *section = engine_detail(engine, IN_SECTION, "tw_section_entry");
    tw_entry found = {"", "", "="};
    if (section && index < section->entries.count) {
        const IniEntry *own = &section->entries.items[index];
        found = (tw_entry){own->key, own->value, ini_op_text(own->op)};
        engine->building->origin = own->origin;
    } else if (section) {
        engine_fail(engine, "tw_section_entry: the section has no entry %u", index);
    }
    return arena_copy(&engine->scratch, &found, sizeof found);
}

static bool is_one_value(const char *type) {
    return type && strcspn(type, "[") >= strcspn(type, "=");
}

static tw_value read_value(tw_ctx *tw, uint32_t index, const char *type) {
    Engine *engine = engine_of(tw);
    const Section *section = engine_detail(engine, IN_SECTION, "tw_section_value");
    if (!section)
        return 0;
    tw_value value = 0;
    if (index >= section->entries.count) {
        engine_fail(engine, "tw_section_value: the section has no entry %u", index);
    } else if (!is_one_value(type)) {
        engine_fail(engine, "tw_section_value needs the type of one value, such as \"bool\"");
    } else {
        engine->building->origin = section->entries.items[index].origin;
        entry_value(engine->building, &section->entries.items[index], type, &value);
    }
    return value;
}

static bool parse_value(tw_ctx *tw, const char *what, const char *text, const char *type,
                        tw_value *value) {
    Catalog *catalog = engine_declaring(engine_of(tw), NULL, 0, NULL, "tw_parse_value");
    if (!catalog)
        return false;
    if (!what || !text || !value || !is_one_value(type))
        return catalog_error(catalog, "tw_parse_value needs a name, a text, the type of one value, "
                                      "such as \"bool\", and a place for it");
    text = trimmed(&engine_of(tw)->scratch, text, strlen(text));
    return entry_value(catalog, &(const IniEntry){what, text, INI_SET, catalog->origin}, type,
                       value);
}

static void *keep(tw_ctx *tw, size_t size) {
    Catalog *catalog = engine_declaring(engine_of(tw), NULL, 0, NULL, "tw_keep");
    return arena_alloc(catalog ? &catalog->arena : &engine_of(tw)->scratch, size);
}

static const Schema *schema_of(const Catalog *catalog, tw_space space, const char *name) {
    const void *decl = catalog_find(catalog, space, name);
    if (!decl)
        return NULL;
    switch (space) {
    case TW_SPACE_PART: return &((const Part *)decl)->schema;
    case TW_SPACE_EVENT: return &((const Event *)decl)->fields;
    case TW_SPACE_MESSAGE: return &((const MessageType *)decl)->args;
    case TW_SPACE_ABILITY: return &((const Ability *)decl)->params;
    case TW_SPACE_PROCESSOR: return &((const Processor *)decl)->params;
    default: return NULL;
    }
}

static tw_type type_of(tw_ctx *tw, tw_space space, const char *name, const char *field_name) {
    if (!check_space(engine_of(tw), space, "tw_type_of"))
        return TW_NO_TYPE;
    const Schema *schema = schema_of(engine_catalog(engine_of(tw)), space, name);
    if (!schema || !field_name)
        return TW_NO_TYPE;
    const Ability *ability =
        space == TW_SPACE_ABILITY ? catalog_find(engine_catalog(engine_of(tw)), space, name) : NULL;
    const Field *field = schema_field(schema, field_name);
    if (!field && ability)
        field = schema_field(&ability->target_schema, field_name);
    if (field)
        return field->type;
    EACH (list, schema->fields) {
        const char *rest = after_prefix(field_name, list->name);
        if (rest && same(rest, "[]"))
            return list->item_type;
    }
    return TW_NO_TYPE;
}

static uint32_t length_of(tw_ctx *tw, const char *part, const char *field_name) {
    const Schema *schema = schema_of(engine_catalog(engine_of(tw)), TW_SPACE_PART, part);
    const Field *field = schema && field_name ? schema_field(schema, field_name) : NULL;
    return field ? field->length : 0;
}

static void check_name(tw_ctx *tw, tw_space space, const char *owner, const char *field_name,
                       const char *name) {
    Catalog *catalog = engine_declaring(engine_of(tw), NULL, 0, NULL, "tw_check_name");
    if (!catalog || !check_space(engine_of(tw), space, "tw_check_name"))
        return;
    if (!owner || !field_name || !name) {
        catalog_error(catalog, "tw_check_name needs an owner, a field and a name");
        return;
    }
    const Schema *schema = schema_of(catalog, space, owner);
    const Field *field = schema ? schema_field(schema, field_name) : NULL;
    if (field)
        field_check_name(catalog, field, name);
}

static void need_command(tw_ctx *tw, const char *line) {
    Catalog *catalog = engine_declaring(engine_of(tw), NULL, 0, NULL, "tw_need_command");
    if (!catalog)
        return;
    if (!line)
        catalog_error(catalog, "tw_need_command needs a command");
    else if (command_names_file(line))
        catalog_error(catalog, "a button cannot write a file that it names; bind a key to that");
    else
        VEC_PUSH_IN(&catalog->arena, catalog_content(catalog)->command_needs,
                    (CommandNeed){arena_string(&catalog->arena, line), catalog->origin});
}

static void declare_words(tw_ctx *tw, const char *text) {
    Catalog *catalog = engine_declaring(engine_of(tw), NULL, 0, NULL, "tw_declare_words");
    if (catalog && text)
        VEC_PUSH_IN(&catalog->arena, catalog_content(catalog)->words,
                    (DeclaredWords){arena_string(&catalog->arena, text), catalog->origin});
}

static uint32_t traits_of(tw_ctx *tw, tw_space space, const char *name) {
    if (!check_space(engine_of(tw), space, "tw_traits_of"))
        return 0;
    const Catalog *catalog = engine_catalog(engine_of(tw));
    const Event *event = space == TW_SPACE_EVENT ? catalog_find(catalog, space, name) : NULL;
    const Part *part = space == TW_SPACE_PART ? catalog_find(catalog, space, name) : NULL;
    if (event)
        return event->question ? TW_IS_QUESTION : event->final ? TW_IS_FINAL : 0;
    if (!part)
        return 0;
    return part->sort == PART_TRIGGER ? TW_IS_TRIGGER : part_is_stored(part) ? 0 : TW_IS_ABSTRACT;
}

static void unknown(tw_ctx *tw, tw_space space, const char *name, const char *field) {
    Catalog *catalog = engine_declaring(engine_of(tw), NULL, 0, NULL, "tw_fail_unknown");
    if (!catalog || !check_space(engine_of(tw), space, "tw_fail_unknown"))
        return;
    const Schema *schema = field ? schema_of(catalog, space, name) : NULL;
    if (schema)
        catalog_error(catalog, "the %s '%s' has no field '%s'; %s", space_name(catalog, space),
                      name, field, schema_hint(schema, &catalog->arena, field));
    else
        catalog_error(catalog, "%s",
                      catalog_unknown(catalog, &catalog->arena, space, name ? name : ""));
}

static tw_field parse_field(tw_ctx *tw, const char *name, const char *text, tw_value *value) {
    Engine *engine = engine_of(tw);
    if (!engine_may(engine, MAY_READ, "tw_parse_field"))
        return (tw_field){0};
    const Catalog *catalog = engine->world.catalog;
    const FieldPath *path = name ? catalog_find(catalog, TW_SPACE_FIELD, name) : NULL;
    Reading reading = {engine_pool(engine), &engine->world, .arena = &engine->scratch};
    if (!name || !text || !value)
        engine_fail(engine, "tw_parse_field needs a field's name, a text and a value");
    else if (!path)
        engine_fail(engine, "%s", catalog_unknown(catalog, &engine->scratch, TW_SPACE_FIELD, name));
    else if (path->field->length > 1)
        engine_fail(engine, "%s is an array, which cannot be set here; set it in a kind", name);
    else if (!value_parse(&reading, path->field, text, value))
        engine_fail(engine, "%s", reading.error);
    else
        return (tw_field){path->decl.id};
    return (tw_field){0};
}

const tw_content_1 content_table = {
    declare_settings, settings,   declare_section, entry,       keep,
    type_of,          unknown,    traits_of,       parse_field, read_value,
    parse_value,      check_name, need_command,    length_of,   declare_words};
