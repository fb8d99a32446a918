#include "mods/provenance.h"

#include "content/behaviour.h"
#include "content/panel.h"
#include "mods/reload/mod_selection.h"
#include "turn/cue.h"
#include "turn/processor.h"

typedef VEC(const Section *) Lineage;

/* The settings of one section, as they are gathered. */
typedef struct SectionListing {
    Catalog *catalog;
    Arena *arena;
    const char *prefix;
    const Section *section;
    Lineage lineage;
    Settings *settings;
    size_t first;
} SectionListing;

/* A section after all that it extends, as they are applied. A catalog in force has no cycles. */
static void add_lineage(const Catalog *catalog, Arena *arena, const SectionType *type,
                        const char *name, Lineage *lineage) {
    const Section *section = config_section(catalog, type->decl.name, name);
    EACH (known, *lineage)
        section = *known == section ? NULL : section;
    if (!section)
        return;
    const Words parents =
        type->decl.plugin || type->single ? (Words){0} : section_words(arena, section, "extends");
    EACH (parent, parents)
        add_lineage(catalog, arena, type, lower_case(arena_string(arena, *parent)), lineage);
    VEC_PUSH_IN(arena, *lineage, section);
}

const IniEntry *setting_entry(const Catalog *catalog, const char *type, const char *name,
                              const char *key) {
    const SectionType *found = catalog_find(catalog, SPACE_SECTION, type);
    const IniEntry *entry = NULL;
    CLEANUP(arena_free) Arena arena = {0};
    Lineage lineage = {0};
    if (found)
        add_lineage(catalog, &arena, found, name, &lineage);
    EACH (section, lineage)
        entry = section_last(*section, key) ? section_last(*section, key) : entry;
    return entry;
}

static const char *field_text(const SectionListing *g, const Field *field, const void *row) {
    Text text = {0};
    field_print(&text, AS_TEXT, g->catalog->pool, NULL, field, row);
    return arena_take_text(g->arena, &text);
}

/* A typed list is merged as its field is; any other is one of words. */
static const char *merged_list(const SectionListing *g, const Setting *setting, const Field *field,
                               const void *row) {
    Reading reading = {g->catalog->pool, NULL, .arena = g->arena};
    void *copy = field ? arena_copy(g->arena, row, field->offset + sizeof(tw_list)) : NULL;
    Words words = {0};
    EACH (line, setting->lines) {
        if (field)
            field_assign(&reading, field, copy, line->entry->op, line->entry->value);
        else
            words_apply(g->arena, &words, line->entry);
    }
    return field         ? field_text(g, field, copy)
           : words.count ? words_joined(g->arena, &words)
                         : "none";
}

static bool is_inherited(const char *prefix, const char *key) {
    return !same(key, "extends") && !(after_prefix(prefix, "ability.") && same(key, "title"));
}

/* Adds a key unless it is there. `field` and `row` give its default, or are null. */
static Setting *add_key(SectionListing *g, const char *key, const Field *field, const void *row,
                        const Decl *declarer) {
    Setting setting = {.name = arena_format(g->arena, "%s.%s", g->prefix, key),
                       .section = g->section,
                       .declarer =
                           declarer && declarer->plugin ? declarer->plugin->decl.name : NULL};
    for (size_t i = g->first; i < g->settings->count; i++)
        if (same(g->settings->items[i].name, setting.name))
            return &g->settings->items[i];
    EACH (section, g->lineage)
        EACH (entry, (*section)->entries)
            if (same(entry->key, key) && (*section == g->section || is_inherited(g->prefix, key)))
                VEC_PUSH_IN(g->arena, setting.lines, (SettingLine){entry, *section});
    bool blank =
        field && (field->type == TW_NAME || field->type == TW_TEXT) && !field_load(field, row, 0);
    setting.value = setting.fallback = field && !blank ? field_text(g, field, row) : NULL;
    if (setting.lines.count) {
        const IniEntry *last = setting.lines.items[setting.lines.count - 1].entry;
        setting.value =
            last->op == INI_SET
                ? last->value
                : merged_list(g, &setting, field && field->type == TW_LIST ? field : NULL, row);
    }
    VEC_PUSH_IN(g->arena, *g->settings, setting);
    return &g->settings->items[g->settings->count - 1];
}

static void add_fields_of_kind(SectionListing *g, const Kind *kind) {
    static const tw_list nothing;
    Field carries = field_of_type("carries", TW_LIST);
    carries.item_type = TW_NAME;
    EACH (section, g->lineage)
        if (section_last(*section, "carries"))
            add_key(g, "carries", &carries, &nothing, NULL);
    EACH (each, kind->parts)
        EACH (field, each->part->schema.fields)
            if (each->part->decl.origin.file)
                add_key(g, catalog_text(g->catalog, field->path), field, each->part->schema.initial,
                        &each->part->decl);
}

/* The nth ability, processor, behaviour or panel, as `type` says, with its parameters; or null. */
static const Decl *tuned(const Catalog *catalog, const char *type, size_t index,
                         const Schema **params) {
    const Ability *ability = catalog_nth(catalog, TW_SPACE_ABILITY, index);
    const Processor *processor = catalog_nth(catalog, TW_SPACE_PROCESSOR, index);
    const Behaviour *behaviour = catalog_nth(catalog, TW_SPACE_BEHAVIOUR, index);
    const Panel *panel = catalog_nth(catalog, SPACE_PANEL, index);
    if (panel && same(type, "panel"))
        return *params = &panel->params, &panel->decl;
    if (ability && same(type, "ability"))
        return *params = &ability->params, &ability->decl;
    if (processor && same(type, "processor"))
        return *params = &processor->params, &processor->decl;
    if (behaviour && same(type, "behaviour"))
        return *params = &behaviour->params, &behaviour->decl;
    return NULL;
}

static SectionListing begin(Catalog *catalog, Arena *arena, const SectionType *type,
                            const char *name, Settings *settings) {
    SectionListing g = {.catalog = catalog,
                        .arena = arena,
                        .prefix =
                            arena_format(arena, "%s%s%s", type->decl.name, *name ? "." : "", name),
                        .section = config_section(catalog, type->decl.name, name),
                        .settings = settings,
                        .first = settings->count};
    add_lineage(catalog, arena, type, name, &g.lineage);
    return g;
}

/* The furthest ancestor has the true defaults: what a later one found is what it inherited. */
static void add_section(SectionListing *g, const Decl *declarer) {
    EACH (section, g->lineage)
        for (size_t i = 0; (*section)->defaults && i < (*section)->defaults->count; i++) {
            const KeyDefault *each = &(*section)->defaults->items[i];
            add_key(g, each->field.name, &each->field, each->row, declarer);
        }
    EACH (section, g->lineage)
        EACH (entry, (*section)->entries)
            if (*section == g->section || is_inherited(g->prefix, entry->key))
                add_key(g, entry->key, NULL, NULL, NULL);
}

static void add_wordings(SectionListing *g) {
    EACH_DECL (const MessageType, message, g->catalog, TW_SPACE_MESSAGE) {
        Setting *setting = add_key(g, message->decl.name, NULL, NULL, &message->decl);
        if (!setting->lines.count)
            setting->value = setting->fallback = message->wording;
    }
}

static void add_type(Catalog *catalog, Arena *arena, const SectionType *type, Settings *settings) {
    const char *type_name = type->decl.name;
    const Schema *params;
    const Decl *decl;
    for (size_t i = 0; (decl = tuned(catalog, type_name, i, &params)); i++) {
        SectionListing g = begin(catalog, arena, type, decl->name, settings);
        add_section(&g, decl);
        EACH (field, params->fields)
            add_key(&g, field->name, field, params->initial, decl);
        const Field cost = field_of_type("cost", TW_INT32);
        if (same(type_name, "ability"))
            add_key(&g, "cost", &cost, &((const Ability *)decl)->cost, decl);
    }
    if (tuned(catalog, type_name, 0, &params))
        return;
    EACH (section, type->sections) {
        SectionListing g = begin(catalog, arena, type, (*section)->name, settings);
        bool is_kind = same(type_name, "kind");
        const Kind *kind = is_kind || same(type_name, "terrain")
                               ? catalog_find(catalog, is_kind ? TW_SPACE_KIND : TW_SPACE_TERRAIN,
                                              (*section)->name)
                               : NULL;
        if (kind)
            add_fields_of_kind(&g, kind);
        if (same(type_name, "text"))
            add_wordings(&g);
        add_section(&g, &type->decl);
        const Field seats = field_of_type("seats", TW_NAME);
        const Decl *seat = catalog_nth(catalog, TW_SPACE_SEAT, 0);
        if (same(type_name, "game") && seat)
            add_key(&g, "seats", &seats, &seat->id, NULL);
    }
}

Settings settings_list(Catalog *catalog, Arena *arena) {
    Settings settings = {0};
    EACH_DECL (const SectionType, type, catalog, SPACE_SECTION)
        add_type(catalog, arena, type, &settings);
    return settings;
}

const WatchedFile *setting_mod(const Reloader *reloader, Origin origin) {
    EACH (watched, reloader->files)
        if ((*watched)->is_mod && watched_is_named_by(*watched, origin.file))
            return *watched;
    return NULL;
}

/* To override is the purpose of a patch to a definition, and of a mod that builds on another. */
static bool is_clash(const Reloader *reloader, const Section *section, const WatchedFile *mod,
                     const WatchedFile *other) {
    return mod && other && !same(mod->mod, other->mod) &&
           !(section->defined && *section->name &&
             watched_is_named_by(other, section->origin.file)) &&
           !mod_builds_on(reloader, mod, other);
}

void setting_warnings(const Reloader *reloader, const Setting *setting, Arena *arena,
                      Words *warnings) {
    size_t standing = 0; /* the first line that still counts */
    for (size_t i = 0; i < setting->lines.count; i++) {
        const SettingLine *line = &setting->lines.items[i];
        const WatchedFile *mod = setting_mod(reloader, line->entry->origin);
        if (line->entry->op != INI_SET)
            continue;
        for (; standing < i; standing++) {
            const SettingLine *lost = &setting->lines.items[standing];
            const WatchedFile *other = setting_mod(reloader, lost->entry->origin);
            if (line->section == setting->section && lost->section == setting->section &&
                is_clash(reloader, setting->section, mod, other))
                words_format(arena, warnings,
                             "%s: two mods set %s, and '= %s' here wins over '%s %s' at %s; %s",
                             origin_text(arena, line->entry->origin), setting->name,
                             line->entry->value, ini_op_text(lost->entry->op), lost->entry->value,
                             origin_text(arena, lost->entry->origin),
                             lost->entry->op == INI_SET
                                 ? "drop one, or set the key in your own INI file"
                                 : "write += to keep both");
        }
    }
}
