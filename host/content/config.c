#include "content/config.h"

#include "world/schema_build.h"
#include "world/value_text.h"

enum { MOST_SECTIONS = 10000 }; /* of one type */

static Section *find_section(const Catalog *catalog, const SectionType *type, const char *name) {
    tw_name id = names_find(&catalog->pool->names, name);
    return (id || !*name) && id < type->by_name.count ? type->by_name.items[id] : NULL;
}

static void index_section(Catalog *catalog, SectionType *type, const char *name, Section *section) {
    tw_name id = names_intern(&catalog->pool->names, name);
    VEC_REACH_IN(&catalog->arena, type->by_name, id);
    type->by_name.items[id] = section;
}

static Section *add_section(Catalog *catalog, SectionType *type, const char *name, Origin origin) {
    Section *section = ARENA_NEW(&catalog->arena, Section);
    *section = (Section){
        .name = name, .origin = origin, .defaults = ARENA_NEW(&catalog->arena, KeyDefaults)};
    VEC_PUSH_IN(&catalog->arena, type->sections, section);
    index_section(catalog, type, name, section);
    return section;
}

const Section *config_section(const Catalog *catalog, const char *type, const char *name) {
    return find_section(catalog, catalog_find(catalog, SPACE_SECTION, type), name);
}

/* `with = a, b` makes a block count only while those plugins are loaded. */
static bool applies(Catalog *catalog, const IniBlock *block) {
    Words plugins = section_words(&catalog->arena, &(Section){.entries = block->entries}, "with");
    EACH (plugin, plugins)
        if (!catalog_find(catalog, SPACE_PLUGIN, *plugin))
            return false;
    return true;
}

static SectionType *block_type(Catalog *catalog, const IniBlock *block, bool patch) {
    size_t count = block->header.count - patch;
    if (!count) {
        if (block->entries.count)
            catalog_error(catalog, "'%s' is in no section; put a [section] line above it",
                          block->entries.items[0].key);
        return NULL;
    }
    SectionType *type = catalog_require(catalog, SPACE_SECTION, block->header.items[patch]);
    if (type && count != (type->single ? 1U : 2U)) {
        catalog_error(catalog,
                      type->single ? "[%s] takes no name; remove it"
                                   : "write [%s NAME], with one name",
                      type->decl.name);
        return NULL;
    }
    return type;
}

/* False past a limit, when there is no point in going on. */
static bool add_block(Catalog *catalog, const IniBlock *block) {
    bool patch = block->header.count > 1 && same(block->header.items[0], "patch");
    catalog->origin = block->origin;
    SectionType *type = applies(catalog, block) ? block_type(catalog, block, patch) : NULL;
    if (!type)
        return true;
    const char *name = type->single ? "" : block->header.items[patch + 1];
    Section *section = find_section(catalog, type, name);
    if (!section && type->sections.count == MOST_SECTIONS)
        return catalog_error(catalog, "this is over the limit of %d [%s] sections; use fewer",
                             MOST_SECTIONS, type->decl.name);
    if (!section)
        section = add_section(catalog, type, name, block->origin);
    if (!patch && !type->single && section->defined) {
        catalog_error(catalog, "[%s %s] is already defined at %s; write [patch %s %s] to amend it",
                      type->decl.name, name, origin_text(&catalog->arena, section->origin),
                      type->decl.name, name);
        return true;
    }
    if (section->entries.count + block->entries.count > MOST_KEYS)
        return catalog_error(
            catalog, "with its patches, this section is over the limit of %d keys; use fewer",
            MOST_KEYS);
    const Section own = {.entries = block->entries};
    bool required = !patch || !section_value(catalog, &own, "optional", "bool", false);
    if (!section->defined && (!patch || (required && !section->required)))
        section->origin = block->origin;
    section->defined |= !patch;
    section->required |= required;
    EACH (entry, block->entries)
        if (!same(entry->key, "with") && !(patch && same(entry->key, "optional")))
            VEC_PUSH_IN(&catalog->arena, section->entries, *entry);
    return true;
}

bool config_add(Catalog *catalog, const IniBlocks *blocks) {
    EACH (block, *blocks)
        if (!add_block(catalog, block))
            return false;
    return true;
}

static void report_unpatched(Catalog *catalog, const SectionType *type, const Section *patch) {
    Nearest nearest = {.wrong = patch->name};
    EACH (other, type->sections)
        if ((*other)->defined)
            nearest_offer(&nearest, (*other)->name);
    catalog->origin = patch->origin;
    catalog_error(catalog, "there is no [%s %s] to patch; %s", type->decl.name, patch->name,
                  nearest_hint(&nearest, &catalog->arena, "define it, or add 'optional = yes'"));
}

void config_finish(Catalog *catalog) {
    EACH_DECL (SectionType, type, catalog, SPACE_SECTION) {
        if (type->single && !type->sections.count)
            add_section(catalog, type, "", type->decl.origin);
        if (type->single || type->tunes)
            continue;
        EACH (section, type->sections)
            if (!(*section)->defined && (*section)->required)
                report_unpatched(catalog, type, *section);
        size_t kept = 0;
        for (size_t i = 0; i < type->sections.count; i++) {
            if (type->sections.items[i]->defined)
                type->sections.items[kept++] = type->sections.items[i];
            else
                index_section(catalog, type, type->sections.items[i]->name, NULL);
        }
        type->sections.count = kept;
    }
}

bool config_override(Arena *arena, const Catalog *catalog, const char *text, IniBlocks *blocks,
                     Report *report) {
    IniBlock block = {.origin = {arena_format(arena, "--set %s", text), 0}};
    if (!is_utf8(text))
        return report_add(report, block.origin, "is not UTF-8; give it in UTF-8");
    size_t length = strcspn(text, "=");
    const char *key = lower_case(trimmed(arena, text, length));
    VEC_PUSH_IN(arena, block.header, "patch");
    for (bool more = true; more;) {
        size_t word = strcspn(key, ". ");
        if (!text[length] || !word || !key[word] || !key[word + 1])
            return report_add(
                report, block.origin,
                "write SECTION.KEY=VALUE, such as game.budget=500 or kind.goblin.life.hp=3");
        VEC_PUSH_IN(arena, block.header, arena_slice(arena, key, word));
        const SectionType *type =
            catalog ? catalog_find(catalog, SPACE_SECTION, block.header.items[1]) : NULL;
        more = block.header.count == 2 && type && !type->single;
        key += word + 1;
    }
    const char *value = trimmed(arena, text + length + 1, strlen(text + length + 1));
    VEC_PUSH_IN(arena, block.entries, ini_entry(arena, key, value, block.origin));
    VEC_PUSH_IN(arena, *blocks, block);
    return true;
}

const IniEntry *section_last(const Section *section, const char *key) {
    const IniEntry *last = NULL;
    EACH (entry, section->entries)
        last = same(entry->key, key) ? entry : last;
    return last;
}

void words_apply(Arena *arena, Words *words, const IniEntry *entry) {
    char *value = arena_string(arena, entry->value);
    const Words given = split(arena, same(entry->key, "content") ? value : lower_case(value), ",");
    const Words old = entry->op == INI_SET ? (Words){0} : *words;
    const Words *barred = entry->op == INI_REMOVE ? &given : &old;
    const Words *offered = entry->op == INI_REMOVE ? &old : &given;
    Names seen;
    names_init(&seen);
    EACH (word, *barred)
        names_intern(&seen, *word);
    *words = entry->op == INI_ADD ? old : (Words){0};
    EACH (word, *offered) {
        if (!names_find(&seen, *word) && !is_none(*word))
            VEC_PUSH_IN(arena, *words, *word);
        names_intern(&seen, *word);
    }
    names_free(&seen);
}

Words section_words(Arena *arena, const Section *section, const char *key) {
    Words words = {0};
    EACH (entry, section->entries)
        if (same(entry->key, key))
            words_apply(arena, &words, entry);
    return words;
}

NameList section_names(Catalog *catalog, const Section *section, const char *key, tw_space space) {
    Arena *arena = &catalog->arena;
    Words words = {0};
    EACH (entry, section->entries) {
        if (!same(entry->key, key))
            continue;
        words_apply(arena, &words, entry);
        catalog->origin = entry->origin;
        Words given = split(arena, entry->value, ",");
        EACH (word, given)
            if (!is_none(*word))
                catalog_need(catalog, space, *word);
    }
    NameList names = {0};
    EACH (word, words)
        VEC_PUSH_IN(arena, names, catalog_id(catalog, *word));
    return names;
}

bool entry_assign(Catalog *catalog, const IniEntry *entry, const Field *field, void *row) {
    Reading reading = catalog_reading(catalog);
    Field named = *field;
    named.name = entry->key;
    catalog->origin = entry->origin;
    if (!field_assign(&reading, &named, row, entry->op, entry->value))
        return catalog_error(catalog, "%s", reading.error);
    for (uint32_t i = 0; field->refers && i < field->length; i++)
        if (field_load(field, row, i))
            catalog_need(catalog, field->refers - 1,
                         catalog_text(catalog, (tw_name)field_load(field, row, i)));
    return true;
}

bool entry_value(Catalog *catalog, const IniEntry *entry, const char *spec, tw_value *value) {
    Schema schema = {0};
    schema_add(catalog, &schema, "value", spec);
    if (!schema.fields.count || !entry_assign(catalog, entry, schema.fields.items, schema.initial))
        return false;
    *value = field_load(schema.fields.items, schema.initial, 0);
    return true;
}

static void note_defaults(Catalog *catalog, const Section *section, const Schema *schema) {
    const void *row = arena_copy(&catalog->arena, schema->initial, schema->size);
    EACH (field, schema->fields)
        VEC_PUSH_IN(&catalog->arena, *section->defaults, (KeyDefault){*field, row});
}

tw_value section_value(Catalog *catalog, const Section *section, const char *key, const char *spec,
                       tw_value otherwise) {
    Schema alone = {0};
    if (section->defaults)
        schema_add(catalog, &alone, key, spec);
    if (alone.fields.count) {
        field_store(alone.fields.items, alone.initial, 0, otherwise);
        note_defaults(catalog, section, &alone);
    }
    EACH (entry, section->entries)
        if (same(entry->key, key))
            entry_value(catalog, entry, spec, &otherwise);
    return otherwise;
}

void entry_unknown(Catalog *catalog, const IniEntry *entry, const char *known, const Schema *more) {
    Arena *arena = &catalog->arena;
    Words keys = split(arena, known, " ");
    for (size_t i = 0; more && i < more->fields.count; i++)
        VEC_PUSH_IN(arena, keys, more->fields.items[i].name);
    Nearest nearest = {.wrong = entry->key};
    EACH (key, keys)
        nearest_offer(&nearest, *key);
    const char *all =
        arena_format(arena, "it takes %s", keys.count ? words_joined(arena, &keys) : "none");
    catalog->origin = entry->origin;
    catalog_error(catalog, "this section has no key '%s'; %s", entry->key,
                  nearest_hint(&nearest, arena, all));
}

void section_assign(Catalog *catalog, const Section *section, Schema *schema, const char *own) {
    Words own_keys = split(&catalog->arena, own, " ");
    if (schema && section->defaults)
        note_defaults(catalog, section, schema);
    EACH (entry, section->entries) {
        const Field *field = schema ? schema_field(schema, entry->key) : NULL;
        if (field)
            entry_assign(catalog, entry, field, schema->initial);
        else if (!words_have(&own_keys, entry->key))
            entry_unknown(catalog, entry, own, schema);
    }
}

const char *section_text(Catalog *catalog, const Section *section, const char *key) {
    tw_name text = (tw_name)section_value(catalog, section, key, "text", 0);
    return text ? catalog_text(catalog, text) : NULL;
}

int32_t section_choice(Catalog *catalog, const Section *section, const char *key,
                       const char *choices, int32_t otherwise) {
    if (!section_last(section, key))
        return otherwise;
    tw_name id = (tw_name)section_value(catalog, section, key, "name", 0);
    const char *name = id ? catalog_text(catalog, id) : "none";
    Words words = split(&catalog->arena, choices, " ");
    const char *all = "";
    for (size_t i = 0; i < words.count; i++) {
        if (same(words.items[i], name))
            return (int32_t)i;
        all = arena_format(&catalog->arena, "%s%s%s", all,
                           !i                    ? ""
                           : i + 1 < words.count ? ", "
                                                 : " or ",
                           words.items[i]);
    }
    catalog_error(catalog, "'%s' is no %s; give %s", name, key, all);
    return otherwise;
}
