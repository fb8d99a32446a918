#include "content/section.h"

#include "world/schema_build.h"
#include "world/value_text.h"

Section *section_find(const Catalog *catalog, const SectionType *type, const char *name) {
    tw_name id = names_find(&catalog->pool->names, name);
    return (id || !*name) && id < type->by_name.count ? type->by_name.items[id] : NULL;
}

const Section *config_section(const Catalog *catalog, const char *type, const char *name) {
    return section_find(catalog, catalog_find(catalog, SPACE_SECTION, type), name);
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

bool words_fit(const Words *words, const Section *section, const char *key, Report *report) {
    return words->count <= MOST_KEYS ||
           report_add(report, section_last(section, key)->origin,
                      "'%s' is over the limit of %d items; give fewer", key, MOST_KEYS);
}

Words section_list(Catalog *catalog, const Section *section, const char *key) {
    const Words words = section_words(&catalog->arena, section, key);
    return words_fit(&words, section, key, catalog->report) ? words : (Words){0};
}

NameList section_ids(Catalog *catalog, const Section *section, const char *key) {
    NameList names = {0};
    Words words = section_list(catalog, section, key);
    EACH (word, words)
        VEC_PUSH_IN(&catalog->arena, names, catalog_id(catalog, *word));
    return names;
}

NameList section_names(Catalog *catalog, const Section *section, const char *key, tw_space space) {
    const NameList names = section_ids(catalog, section, key);
    EACH (entry, section->entries) {
        if (!same(entry->key, key))
            continue;
        const Section alone = {
            .entries = {&(IniEntry){key, entry->value, INI_SET, entry->origin}, 1, 1}};
        const Words given = section_list(catalog, &alone, key);
        catalog->origin = entry->origin;
        EACH (word, given)
            catalog_need(catalog, space, *word);
    }
    return names;
}

void field_check_name(Catalog *catalog, const Field *field, const char *name) {
    if (field->refers)
        rules_need(catalog, field->refers - 1, name);
    const SectionType *type = catalog_get(catalog, SPACE_SECTION, field->section);
    if (!type || config_section(catalog, type->decl.name, name))
        return;
    Nearest nearest = {.wrong = name};
    EACH (section, type->sections)
        nearest_offer(&nearest, (*section)->name);
    catalog_error(catalog, "there is no [%s %s]; %s", type->decl.name, name,
                  nearest_hint(&nearest, &catalog->arena, "add it"));
}

bool entry_assign(Catalog *catalog, const IniEntry *entry, const Field *field, void *row) {
    Reading reading = catalog_reading(catalog);
    Field named = *field;
    named.name = entry->key;
    catalog->origin = entry->origin;
    if (!field_assign(&reading, &named, row, entry->op, entry->value))
        return catalog_error(catalog, "%s", reading.error);
    for (uint32_t i = 0; (field->refers || field->section) && i < field->length; i++)
        if (field_load(field, row, i))
            field_check_name(catalog, field,
                             catalog_text(catalog, (tw_name)field_load(field, row, i)));
    return true;
}

bool entry_value(Catalog *catalog, const IniEntry *entry, const char *spec, tw_value *value) {
    const Arena mark = catalog->arena;
    Schema schema = {0};
    schema_add(catalog, &schema, "value", spec);
    const Field *field = schema.fields.items;
    if (!field || !entry_assign(catalog, entry, field, schema.initial))
        return false;
    *value = field_load(field, schema.initial, 0);
    /* Only a list, and a name that is yet to be looked up, need anything kept. */
    if (field->type != TW_LIST && !field->refers && !field->section)
        arena_rewind(&catalog->arena, mark);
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

void section_check_plain_keys(Catalog *catalog, const Section *section, const char *known) {
    Words keys = split(&catalog->arena, known, " ");
    EACH (entry, section->entries)
        if (!strchr(entry->key, '.') && !words_have(&keys, entry->key))
            entry_unknown(catalog, entry, known, NULL);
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

tw_extent section_size(Catalog *catalog, const Section *section, const char *key, int32_t least,
                       int32_t most, int32_t otherwise) {
    const char *spec = arena_format(&catalog->arena, "int %d..%d", least, most);
    const char *text = section_text(catalog, section, key);
    if (!text || !strpbrk(text, "xX") || after_prefix(text, "0x"))
        return (tw_extent){(int32_t)section_value(catalog, section, key, spec, otherwise), 0};
    const Words words = split(&catalog->arena, text, "xX \t");
    int64_t width;
    int64_t height;
    if (words.count == 2 && parse_integer(words.items[0], &width) &&
        parse_integer(words.items[1], &height) && LESSER(width, height) >= least &&
        GREATER(width, height) <= most)
        return (tw_extent){(int32_t)width, (int32_t)height};
    catalog_error(catalog, "'%s' is no %s; write one number or WIDTHxHEIGHT, each from %d to %d",
                  text, key, least, most);
    return (tw_extent){otherwise, 0};
}

int32_t section_choice(Catalog *catalog, const Section *section, const char *key,
                       const char *choices, int32_t otherwise) {
    if (!section_last(section, key))
        return otherwise;
    tw_name id = (tw_name)section_value(catalog, section, key, "name", 0);
    const char *name = id ? catalog_text(catalog, id) : "none";
    Words words = split(&catalog->arena, choices, " ");
    for (size_t i = 0; i < words.count; i++)
        if (same(words.items[i], name))
            return (int32_t)i;
    const char *last = words.items[--words.count];
    catalog_error(catalog, "'%s' is no %s; give %s or %s", name, key,
                  words_joined(&catalog->arena, &words), last);
    return otherwise;
}
