#include "world/part.h"

#include "world/schema_build.h"

static FieldPath *add_path(Catalog *catalog, Part *part, const Field *field, const char *name) {
    const char *text = arena_format(&catalog->arena, "%s.%s", part->decl.name, name);
    FieldPath *path = catalog_insert(catalog, TW_SPACE_FIELD, text, sizeof *path);
    path->part = part;
    path->field = field;
    return path;
}

/* Takes the paths of a part that another has replaced out of the catalog. */
static void drop_paths(Catalog *catalog, const Part *part) {
    EACH (path, catalog->spaces[TW_SPACE_FIELD].in_order)
        if (((FieldPath *)*path)->part == part)
            catalog->spaces[TW_SPACE_FIELD].by_id.items[((Decl *)*path)->id] = NULL;
    VEC_KEEP(path, catalog->spaces[TW_SPACE_FIELD].in_order, ((FieldPath *)*path)->part != part);
}

static Part *fill(Catalog *catalog, Part *part, PartSort sort, Schema schema) {
    part->sort = sort;
    part->schema = schema;
    if (catalog_get(catalog, TW_SPACE_PART, part->decl.id) != part)
        return part;
    EACH (field, part->schema.fields) {
        field->path = add_path(catalog, part, field, field->name)->decl.id;
        field->key = names_entry(&catalog->pool->names, field->path)->hash;
    }
    return part;
}

Part *part_declare(Catalog *catalog, const char *name, PartSort sort, Schema schema,
                   uint32_t flags) {
    const Part *earlier = catalog_find(catalog, TW_SPACE_PART, name);
    Part *part = DECLARE(catalog, TW_SPACE_PART, name, Part, flags);
    if (earlier && catalog_get(catalog, TW_SPACE_PART, part->decl.id) == part)
        drop_paths(catalog, earlier);
    if (is_among(part->decl.name, " hostile allied neutral inside other "))
        catalog_error(catalog, "'%s' is a word of filters; give the part another name", name);
    return fill(catalog, part, sort, schema);
}

void parts_declare_host(Catalog *catalog) {
    part_declare(catalog, "object", PART_OBJECT,
                 schema_from_text(catalog, "at: cell, inside: object, kind: name, name: name, "
                                           "side: name, seat: name, facing: direction, "
                                           "visual: name, size: name"),
                 0);
}

Part *part_declare_interface(Catalog *catalog, const tw_interface_desc *desc) {
    const Words taken = split_list(&catalog->arena, desc->takes);
    const Words emitted = split_list(&catalog->arena, desc->emits);
    NameList takes = {0};
    EACH (event, taken)
        VEC_PUSH_IN(&catalog->arena, takes, catalog_need(catalog, TW_SPACE_EVENT, *event));
    EACH (event, emitted)
        catalog_need(catalog, TW_SPACE_EVENT, *event);
    Part *part = part_declare(catalog, desc->name, PART_INTERFACE,
                              schema_from_text(catalog, desc->shows), desc->flags);
    part->takes = takes;
    return part;
}

tw_name part_declare_dice(Catalog *catalog, const char *name) {
    if (!*name)
        catalog_error(catalog, "tw_make_dice needs a name for the stream");
    const char *full = arena_format(&catalog->arena, "dice-%s", name);
    const Part *part = catalog_find(catalog, TW_SPACE_PART, full);
    if (!part || part->sort != PART_DICE)
        part = part_declare(catalog, full, PART_DICE, schema_from_text(catalog, "rolls: int64"), 0);
    return part->decl.id;
}

void part_declare_dormant(Catalog *catalog, const Part *old) {
    Part *part = catalog_insert(catalog, TW_SPACE_PART, old->decl.name, sizeof *part);
    part->dormant = true;
    part->revision = old->revision;
    fill(catalog, part, old->sort, schema_copy(&catalog->arena, &old->schema));
}

bool part_add_dormant_field(Catalog *catalog, Part *part, const Schema *from, const Field *old) {
    Schema *schema = &part->schema;
    Field field = *old;
    field.name = arena_string(&catalog->arena, old->name);
    field.was = NULL;
    field.dormant = true;
    field.takes_over = false;
    EACH (each, schema->fields)
        field.passed_over |= each->was && same(each->was, old->name);
    if (!schema_make_room(&catalog->arena, schema, &field))
        return false;
    for (uint32_t i = 0; i < field.length; i++)
        field_store(&field, schema->initial, i, field_load(old, from->initial, i));
    VEC_PUSH_IN(&catalog->arena, schema->fields, field);
    add_path(catalog, part, NULL, field.name);
    EACH (each, schema->fields)
        ((FieldPath *)catalog_get(catalog, TW_SPACE_FIELD, each->path))->field = each;
    return true;
}

/* `words` is an interface's name, then "value=field" for each value not named as its field is. */
static void implement(Catalog *catalog, Part *part, Words words) {
    Part *interface = catalog_require(catalog, TW_SPACE_PART, words.items[0]);
    if (!interface)
        return;
    if (interface->sort != PART_INTERFACE) {
        catalog_error(catalog, "the part '%s' implements '%s', which is no interface",
                      part->decl.name, interface->decl.name);
        return;
    }
    VEC_PUSH_IN(&catalog->arena, interface->implementers, part->decl.id);
    size_t aliases_used = 0;
    EACH (shown, interface->schema.fields) {
        const char *name = shown->name;
        for (size_t i = 1; i < words.count; i++) {
            const char *rest = after_prefix(words.items[i], shown->name);
            if (rest && *rest == '=') {
                name = rest + 1;
                aliases_used++;
            }
        }
        const Field *field = schema_field(&part->schema, name);
        FieldPath *path = catalog_get(catalog, TW_SPACE_FIELD, shown->path);
        if (field && (field->type == shown->type ||
                      (type_is_integer(field->type) && type_is_integer(shown->type))))
            VEC_PUSH_IN(&catalog->arena, path->aliases,
                        catalog_get(catalog, TW_SPACE_FIELD, field->path));
        else
            catalog_error(catalog,
                          "the part '%s' has no %s field '%s' to show as %s; write '%s %s=FIELD'",
                          part->decl.name, type_name(shown->type), name, path->decl.name,
                          interface->decl.name, shown->name);
    }
    if (aliases_used != words.count - 1)
        catalog_error(catalog,
                      "the part '%s' gives an alias for a value that '%s' does not show; %s",
                      part->decl.name, interface->decl.name,
                      schema_hint(&interface->schema, &catalog->arena, ""));
}

static int by_path(const void *a, const void *b) {
    return strcmp((*(const FieldPath *const *)a)->decl.name,
                  (*(const FieldPath *const *)b)->decl.name);
}

void parts_link(Catalog *catalog) {
    EACH_DECL (Part, part, catalog, TW_SPACE_PART) {
        catalog->origin = part->decl.origin;
        Words interfaces = split_list(&catalog->arena, part->implements);
        EACH (interface, interfaces)
            implement(catalog, part, split(&catalog->arena, *interface, " \t"));
    }
    /* Which of an object's implementers answers must not depend on the load order. */
    EACH_DECL (FieldPath, path, catalog, TW_SPACE_FIELD)
        VEC_SORT(path->aliases, by_path);
}
