#include "world/schema_build.h"

#include "base/hash.h"
#include "world/value_text.h"

#include <stdalign.h>

enum { MOST_RANGE_WORDS = 3 }; /* as in the mistake "0 .. 9" */

bool sized_copy(void *copy, size_t size, const void *given) {
    uint32_t given_size = 0;
    if (given)
        memcpy(&given_size, given, sizeof given_size);
    if (LIKELY(given && given_size == size)) {
        memcpy(copy, given, size);
        return true;
    }
    memset(copy, 0, size);
    if (given_size < sizeof given_size || given_size > LARGEST_STRUCT)
        return false;
    memcpy(copy, given, LESSER(size, given_size));
    for (size_t i = size; i < given_size; i++)
        if (((const uint8_t *)given)[i])
            return false;
    return true;
}

static uint32_t type_alignment(tw_type type) {
    return type == TW_CELL || type == TW_LIST ? alignof(int32_t)
                                              : LESSER(type_size(type), (uint32_t)alignof(int64_t));
}

static uint32_t round_up(uint32_t size, uint32_t alignment) {
    return (size + alignment - 1) / alignment * alignment;
}

static bool read_range(Catalog *catalog, Field *field, const char *range) {
    const char *dots = strstr(range, "..");
    Field bound = field_of_type(field->name, field->item_type ? field->item_type : field->type);
    if (!type_is_number(bound.type) || bound.type == TW_UINT64)
        return catalog_error(catalog,
                             "the type %s takes no range; leave it out of the field '%s', or use "
                             "a type such as int64 or fixed",
                             type_name(bound.type), field->name);
    if (strpbrk(range, " \t"))
        return catalog_error(catalog,
                             "the field '%s' cannot have the range '%s'; write MIN..MAX with no "
                             "spaces",
                             field->name, range);
    const char *low = arena_slice(&catalog->arena, range, (size_t)(dots - range));
    Reading reading = catalog_reading(catalog);
    if ((*low && !value_parse(&reading, &bound, low, &field->min)) ||
        (dots[2] && !value_parse(&reading, &bound, dots + 2, &field->max)))
        return catalog_error(catalog, "the range '%s' does not fit the type %s: %s", range,
                             type_name(bound.type), reading.error);
    return field->min <= field->max ||
           catalog_error(catalog,
                         "the range '%s' of the field '%s' is empty; put the smaller number first",
                         range, field->name);
}

/* A space's name comes before a section type's. */
static bool read_space(const Catalog *catalog, Field *field, const char *name) {
    const Decl *section = NULL;
    for (tw_space space = 0; space < MOST_SPACES && space_name(catalog, space); space++) {
        if (same(space_name(catalog, space), name)) {
            field->refers = space + 1;
            return true;
        }
        if (catalog->space_types[space].of_sections)
            section = catalog_find(catalog, space, name);
    }
    field->section = section ? section->id : 0;
    return section;
}

/* Leaves `initial` at what follows the `=`, if there is one. */
static bool read_spec(Catalog *catalog, Field *field, const char *spec, const char **initial) {
    Arena *arena = &catalog->arena;
    size_t length = strcspn(spec, "=");
    *initial = spec[length] ? trimmed(arena, spec + length + 1, strlen(spec + length + 1)) : NULL;
    Words words = split(arena, lower_case(arena_slice(arena, spec, length)), " \t");
    bool list = words.count >= 3 && same(words.items[0], "list") && same(words.items[1], "of");
    size_t next = list ? 2 : 0;
    Words sized = split(arena, next < words.count ? words.items[next++] : "", "[]");
    tw_type type = sized.count ? type_named(sized.items[0]) : TW_NO_TYPE;
    int64_t count = 1;
    bool ok = type && type != TW_LIST && sized.count <= (list ? 1U : 2U) &&
              (sized.count == 1 || parse_integer(sized.items[1], &count)) && count >= 1 &&
              count <= LARGEST_ROW / (int64_t)type_size(type);
    if (ok) {
        *field = field_of_type(field->name, type);
        field->length = (uint32_t)count;
        field->item_type = list ? type : TW_NO_TYPE;
        field->type = list ? TW_LIST : type;
        const char *rest = "";
        for (size_t i = next; i < LESSER(words.count, next + MOST_RANGE_WORDS); i++)
            rest = arena_format(arena, "%s%s%s", rest, *rest ? " " : "", words.items[i]);
        if (strstr(rest, ".."))
            return read_range(catalog, field, rest);
        ok = next == words.count ||
             (next + 2 == words.count && field->type == TW_NAME && same(words.items[next], "of") &&
              read_space(catalog, field, words.items[next + 1]));
    }
    return ok || catalog_error(catalog,
                               "'%s' is no type for the field '%s'; write one such as 'int = 5', "
                               "'int 0..9', 'bool', 'fixed', 'cell', 'direction', 'name', 'text', "
                               "'object', 'colour', 'int[4]' or 'list of name'",
                               spec, field->name);
}

static void add_field(Catalog *catalog, Schema *schema, Field field, const char *initial) {
    field.name = lower_case(arena_string(&catalog->arena, field.name));
    field.key = hash_bytes(field.name, strlen(field.name));
    if (!is_identifier(field.name) || schema_field(schema, field.name)) {
        catalog_error(catalog, "the field '%s' %s", field.name,
                      is_identifier(field.name) ? "is declared twice; rename one"
                                                : "needs a name of letters, digits and '_'");
        return;
    }
    schema->likely[name_bucket(field.name)] = (uint8_t)schema->fields.count;
    VEC_PUSH_IN(&catalog->arena, schema->fields, field);
    /* With no initial value a number starts as near to 0 as it may. */
    tw_value start =
        field.type == TW_CELL ? tw_from_cell(TW_NOWHERE) : LESSER(GREATER(0, field.min), field.max);
    for (uint32_t i = 0; i < field.length && field.type != TW_LIST; i++)
        field_store(&field, schema->initial, i, start);
    Reading reading = catalog_reading(catalog);
    if (initial && !field_assign(&reading, &field, schema->initial, INI_SET, initial))
        catalog_error(catalog, "%s", reading.error);
}

bool schema_make_room(Arena *arena, Schema *schema, Field *field) {
    field->offset = round_up(schema->size, type_alignment(field->type));
    uint32_t size = round_up(field->offset + field->length * type_size(field->type), 8);
    if (size > LARGEST_ROW)
        return false;
    uint8_t *grown = arena_alloc(arena, size);
    if (schema->size)
        memcpy(grown, schema->initial, schema->size);
    schema->initial = grown;
    schema->size = size;
    return true;
}

void schema_add(Catalog *catalog, Schema *schema, const char *name, const char *spec) {
    Field field = {.name = name};
    const char *initial;
    if (!read_spec(catalog, &field, spec, &initial))
        return;
    if (schema_make_room(&catalog->arena, schema, &field))
        add_field(catalog, schema, field, initial);
    else
        catalog_error(catalog, "the field '%s' takes its owner over the limit of %d bytes", name,
                      LARGEST_ROW);
}

Schema schema_from_text(Catalog *catalog, const char *text) {
    Schema schema = {0};
    Words fields = split_list(&catalog->arena, text);
    EACH (field, fields) {
        size_t length = strcspn(*field, ":");
        schema_add(catalog, &schema, trimmed(&catalog->arena, *field, length),
                   (*field)[length] ? *field + length + 1 : "int");
    }
    return schema;
}

static void add_member(Catalog *catalog, const char *owner, Schema *schema,
                       const tw_field_desc *desc) {
    Field field = {.name = desc->name};
    const char *initial = NULL;
    if (desc->spec) {
        if (!read_spec(catalog, &field, desc->spec, &initial))
            return;
    } else if (desc->type > TW_NO_TYPE && desc->type < TW_LIST) {
        field = field_of_type(desc->name, desc->type);
    } else {
        catalog_error(catalog,
                      "%s: the type of '%s' cannot be told from C; give it with TW_FIELD_AS "
                      "(state has no floats or pointers)",
                      owner, desc->name);
        return;
    }
    uint32_t size = type_size(field.type);
    if (!desc->width || desc->width % size || desc->offset % type_alignment(field.type) ||
        (uint64_t)desc->offset + desc->width > schema->size ||
        (field.length > 1 && field.length != desc->width / size)) {
        catalog_error(catalog, "%s: the member '%s' is not a %s; make the two agree", owner,
                      desc->name, field_type_text(&catalog->arena, &field));
        return;
    }
    field.offset = desc->offset;
    field.length = desc->width / size;
    field.was = desc->was ? lower_case(arena_string(&catalog->arena, desc->was)) : NULL;
    add_field(catalog, schema, field, initial);
    if (desc->spec || field.type == TW_CELL)
        return;
    if (!field_holds(catalog->pool, &field, desc->initial))
        catalog_error(catalog, "%s: the initial value of '%s' does not fit a %s", owner, desc->name,
                      type_name(field.type));
    for (uint32_t i = 0; i < field.length; i++)
        field_store(&field, schema->initial, i, desc->initial);
}

/* A member that no field describes would be neither hashed nor saved. Padding alone may be left. */
static void check_covered(Catalog *catalog, const char *owner, const Schema *schema) {
    uint32_t end = 0;
    uint32_t widest = 1;
    for (size_t placed = 0; placed < schema->fields.count; placed++) {
        const Field *next = NULL;
        EACH (field, schema->fields)
            if (field->offset == round_up(end, type_alignment(field->type)) &&
                (!next || field->offset < next->offset))
                next = field;
        if (!next)
            break;
        end = next->offset + next->length * type_size(next->type);
        widest = GREATER(widest, type_alignment(next->type));
    }
    if (round_up(end, widest) != schema->size)
        catalog_error(catalog,
                      "%s: no field describes the member at or after byte %u; list every member",
                      owner, end);
}

Schema schema_from_struct(Catalog *catalog, const char *owner, const tw_schema *described) {
    Schema schema = {0};
    if (described->width > LARGEST_ROW || (described->count && !described->fields)) {
        catalog_error(catalog, "%s: its struct has no fields or is over the limit of %d bytes",
                      owner, LARGEST_ROW);
        return schema;
    }
    schema.size = described->width;
    schema.initial = arena_alloc(&catalog->arena, schema.size);
    size_t errors = catalog->report->count;
    for (size_t i = 0; i < described->count; i++) {
        const void *given = (const char *)described->fields + i * described->fields->size;
        tw_field_desc desc;
        if (sized_copy(&desc, sizeof desc, given) && desc.name)
            add_member(catalog, owner, &schema, &desc);
        else
            catalog_error(catalog, "%s: field %zu was not made by this host's TW_FIELD", owner, i);
    }
    if (catalog->report->count == errors)
        check_covered(catalog, owner, &schema);
    return schema;
}
