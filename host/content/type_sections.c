/* The sections that declare in INI what a plugin would declare in C. */
#include "content/confine.h"
#include "content/section_readers.h"
#include "turn/cue.h"
#include "turn/processor.h"
#include "world/schema_build.h"
#include "world/value_text.h"

/* What begins as a number is taken for an int, whose error says best what is wrong with it. */
static const char *implied_type(Catalog *catalog, const char *value) {
    Reading reading = catalog_reading(catalog);
    const Field flag = field_of_type("", TW_BOOL);
    tw_value ignored;
    if (is_digit(value[*value == '-' || *value == '+']))
        return "int = ";
    return value_parse(&reading, &flag, value, &ignored) ? "bool = " : "";
}

/* Only an int or a bool can do without its type, and then has no range. */
static bool lacks_type(Catalog *catalog, const IniEntry *entry) {
    const char *value = entry->value, *dots = strstr(value, "..");
    const char *first = value + (*value == '-' || *value == '+');
    if (!(is_digit(*first) || *first == '.') || !strchr(value, '.'))
        return false;
    const bool whole = dots && dots == strchr(value, '.') && !strchr(dots + 2, '.');
    catalog_error(catalog, "the field '%s' needs a type; write '%s %s%s'", entry->key,
                  whole ? "int" : "fixed", dots ? "" : "= ", value);
    return true;
}

/* Each key but the section's own is a field: "hp = int = 10", or just "hp = 10". */
static Schema read_fields(Catalog *catalog, const Section *section, const char *own) {
    Schema schema = {0};
    EACH (entry, section->entries) {
        if (same(entry->key, own) || ends_with(entry->key, ".was") ||
            entry != section_last(section, entry->key))
            continue;
        catalog->origin = entry->origin;
        if (entry->op != INI_SET)
            catalog_error(catalog, "a field is declared with '=', not '%s'",
                          ini_op_text(entry->op));
        if (!lacks_type(catalog, entry))
            schema_add(catalog, &schema, entry->key,
                       arena_format(&catalog->arena, "%s%s", implied_type(catalog, entry->value),
                                    entry->value));
    }
    EACH (entry, section->entries) {
        if (!ends_with(entry->key, ".was"))
            continue;
        const char *name =
            arena_slice(&catalog->arena, entry->key, strlen(entry->key) - strlen(".was"));
        const Field *field = schema_field(&schema, name);
        if (field)
            schema.fields.items[field - schema.fields.items].was =
                lower_case(arena_string(&catalog->arena, entry->value));
        else
            entry_unknown(catalog, entry, own, &schema);
    }
    catalog->origin = section->origin;
    return schema;
}

static const char *joined(Catalog *catalog, const Section *section, const char *key) {
    const Words words = section_list(catalog, section, key);
    return words_joined(&catalog->arena, &words);
}

void part_section_declare(Catalog *catalog, const Section *section) {
    Part *part = part_declare(catalog, section->name, PART_PLAIN,
                              read_fields(catalog, section, "implements"), 0);
    part->implements = joined(catalog, section, "implements");
}

void interface_section_declare(Catalog *catalog, const Section *section) {
    section_assign(catalog, section, NULL, "takes emits shows");
    section_names(catalog, section, "takes", TW_SPACE_EVENT);
    section_names(catalog, section, "emits", TW_SPACE_EVENT);
    catalog->origin = section->origin;
    part_declare_interface(catalog,
                           &(tw_interface_desc){.name = section->name,
                                                .takes = joined(catalog, section, "takes"),
                                                .shows = joined(catalog, section, "shows")});
}

void event_section_declare(Catalog *catalog, const Section *section) {
    bool question = section_value(catalog, section, "question", "bool", false);
    event_declare(catalog, section->name, read_fields(catalog, section, "question"),
                  question ? TW_QUESTION : 0);
}

void phase_section_declare(Catalog *catalog, const Section *section) {
    DECLARE(catalog, TW_SPACE_PHASE, section->name, Phase, 0);
    section_assign(catalog, section, NULL, "");
}

void message_section_declare(Catalog *catalog, const Section *section) {
    section_assign(catalog, section, NULL, "text");
    catalog->origin = section->origin;
    tw_name wording = (tw_name)section_value(catalog, section, "text", "text", 0);
    if (!wording)
        catalog_error(catalog, "this message has no words; add 'text = ...'");
    message_declare(catalog, section->name, catalog_text(catalog, wording));
}

void side_declare(Catalog *catalog, const Section *section) {
    Side *side = DECLARE(catalog, SPACE_SIDE, section->name, Side, 0);
    section_assign(catalog, section, NULL, "allied neutral");
    side->allied = section_ids(catalog, section, "allied");
    side->neutral = section_ids(catalog, section, "neutral");
    /* A mod's section must not make errors of the sides that the game uses without any. */
    const Part *object = catalog_find(catalog, TW_SPACE_PART, "object");
    if (!mod_folder_at(catalog, section->origin))
        object->schema.fields.items[ATTR_SIDE - ATTR_AT].refers = SPACE_SIDE + 1;
}

void side_check(Catalog *catalog, const Section *section) {
    const Field *field = field_path(catalog, ATTR_SIDE)->field;
    EACH (entry, section->entries) {
        catalog->origin = entry->origin;
        Words sides = split_list(&catalog->arena, entry->op == INI_REMOVE ? "" : entry->value);
        EACH (side, sides)
            if (!is_none(*side))
                field_check_name(catalog, field, *side);
    }
}
