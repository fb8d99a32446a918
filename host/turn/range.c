#include "turn/range.h"

#include "world/store.h"
#include "world/value_text.h"

#include <inttypes.h>

bool schema_is_bounded(const Schema *schema) {
    EACH (field, schema->fields) {
        const Field whole = field_of_type(field->name, field->type);
        if (type_is_number(field->type) ? field->min != whole.min || field->max != whole.max
                                        : field->type != TW_BOOL && field->type != TW_OBJECT)
            return true;
    }
    return false;
}

/* The host's own parts have no file, and no plugin has their structs. */
void ranges_link(Catalog *catalog) {
    EACH_DECL (Part, part, catalog, TW_SPACE_PART)
        if (part->sort == PART_PLAIN && part->decl.origin.file)
            part->watched |= schema_is_bounded(&part->schema);
}

RARE static bool fail(Engine *engine, const Field *field, tw_value value) {
    const Catalog *catalog = engine->world.catalog;
    const char *name = field->path ? catalog_text(catalog, field->path) : field->name;
    CLEANUP(arena_free) Arena arena = {0};
    const char *what, *cure;
    if (type_is_number(field->type)) {
        what = value_text(&arena, catalog->pool, field, value);
        cure = arena_format(&arena, "keep it within the field's range, %s to %s",
                            value_text(&arena, catalog->pool, field, field->min),
                            value_text(&arena, catalog->pool, field, field->max));
    } else if (field->type == TW_CELL) {
        what = "a cell so far beyond any map";
        cure = "keep x and y within 24 bits, and the level within 16";
    } else if (field_holds(catalog->pool, field, value)) {
        what = "that name";
        cure = catalog_unknown(catalog, &arena, field->refers - 1,
                               catalog_text(catalog, (tw_name)value));
    } else {
        what = arena_format(&arena, "%" PRId64, value);
        cure = arena_format(&arena, "give it a %s", type_name(field->type));
    }
    const char *problem = arena_format(&arena, "%s cannot hold %s", name, what);
    /* A struct is checked once its writer has returned, and then only the chain can name that. */
    if (engine->frame->decl)
        engine_fail(engine, "%s; %s", problem, cure);
    else
        engine_fail_in_chain(engine, problem, cure);
    return false;
}

static bool is_allowed(const Catalog *catalog, const Field *field, tw_value value) {
    if (field->type == TW_CELL)
        return value != TW_NO_CELL_VALUE_;
    /* An attribute's name is refused, with its own reason, where it is set. */
    const bool refers = field->refers && value && (!field->path || field->path >= ATTR_END);
    return field_holds(catalog->pool, field, value) &&
           (!refers || catalog_get(catalog, field->refers - 1, (tw_name)value));
}

/* A list that has only grown is still in its buffer, so a push costs one item. */
static bool check_items(Engine *engine, const Field *field, tw_list before, tw_list after) {
    const Catalog *catalog = engine->world.catalog;
    const tw_value *items = list_items(catalog->pool, after);
    Field item = *field;
    item.type = field->item_type;
    for (uint32_t i = after.id == before.id ? before.count : 0; i < after.count; i++)
        if (!is_allowed(catalog, &item, items[i]) && list_find(catalog->pool, before, items[i]) < 0)
            return fail(engine, &item, items[i]);
    return true;
}

bool range_check_value(Engine *engine, const Field *field, tw_value before, tw_value after) {
    if (after == before)
        return true;
    if (LIKELY(is_allowed(engine->world.catalog, field, after)))
        return field->type != TW_LIST ||
               check_items(engine, field, tw_to_list(before), tw_to_list(after));
    const bool nearer = after > field->max ? after < before : after > before;
    return (type_is_number(field->type) && nearer) || fail(engine, field, after);
}

NOT_INLINE static bool check_field(Engine *engine, const Field *field, const void *before,
                                   const void *after) {
    for (uint32_t i = 0; i < field->length; i++)
        if (!range_check_value(engine, field, field_load(field, before, i),
                               field_load(field, after, i)))
            return false;
    return true;
}

/* Most fields are one int, well within its range. */
static inline bool is_plainly_allowed(const Field *field, const void *row) {
    if (field->type != TW_INT32 || field->length != 1)
        return false;
    const tw_value value = field_load(field, row, 0);
    return value >= field->min && value <= field->max;
}

bool range_check_row(Engine *engine, const Schema *schema, const void *before, const void *after) {
    EACH (field, schema->fields)
        if (!is_plainly_allowed(field, after) && !check_field(engine, field, before, after))
            return false;
    return true;
}

static bool check_entry(Engine *engine, const Column *column, Change *entry) {
    const World *world = &engine->world;
    const Schema *schema = &column->part->schema;
    const uint32_t count = entry->index + 1U;
    const uint8_t *before = entry->op == ROW_ADDED
                                ? schema->initial
                                : kept_rows(world, entry, (size_t)count * column->size);
    for (uint32_t i = 0; i < count; i++, before += column->size) {
        const uint8_t *row = world_row(
            world, column, i ? handle_at(world, slot_of(entry->object) + i) : entry->object);
        if (row && !range_check_row(engine, schema, before, row))
            return false;
    }
    return true;
}

bool range_check_journal(Engine *engine, size_t from) {
    World *world = &engine->world;
    for (size_t i = from; i < world->journal.count; i++) {
        Change *entry = &world->journal.items[i];
        const Column *column = entry->op == ROW_EDITED || entry->op == ROW_ADDED
                                   ? world->column_of.items[entry->id]
                                   : NULL;
        if (column && column->watched && column->size && !check_entry(engine, column, entry))
            return false;
    }
    return true;
}
