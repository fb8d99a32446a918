/* The `world` table: objects, parts, fields, filters, lists and dice. */
#include "turn/objects.h"
#include "turn/tables.h"
#include "world/dice.h"
#include "world/directions.h"
#include "world/schema_build.h"

static tw_part declare_part(tw_ctx *tw, const tw_part_desc *given) {
    tw_part_desc desc;
    Catalog *catalog = engine_declaring(engine_of(tw), &desc, sizeof desc, given, "TW_PART");
    if (!catalog)
        return (tw_part){0};
    const char *owner = arena_format(&catalog->arena, "the part '%s'", desc.name ? desc.name : "");
    Part *part = part_declare(catalog, desc.name, PART_PLAIN,
                              schema_from_struct(catalog, owner, &desc.fields), desc.flags);
    part->implements = arena_string(&catalog->arena, desc.implements);
    part->revision = desc.revision;
    part->migrate = desc.migrate;
    part->user = desc.user;
    return (tw_part){part->decl.id};
}

static tw_part declare_interface(tw_ctx *tw, const tw_interface_desc *given) {
    tw_interface_desc desc;
    Catalog *catalog = engine_declaring(engine_of(tw), &desc, sizeof desc, given, "TW_INTERFACE");
    return (tw_part){catalog ? part_declare_interface(catalog, &desc)->decl.id : 0};
}

static tw_filter make_filter(tw_ctx *tw, const char *text) {
    Catalog *catalog = engine_declaring(engine_of(tw), NULL, 0, NULL, "tw_make_filter");
    const Filter *filter = catalog ? filter_declare(catalog, text) : NULL;
    return (tw_filter){filter ? filter->decl.id : 0};
}

static tw_filter parse_filter(tw_ctx *tw, const char *text) {
    Engine *engine = engine_of(tw);
    if (!engine_may(engine, MAY_READ, "tw_parse_filter") || !text || !*text)
        return (tw_filter){0};
    if (engine->parsed && same(engine->parsed->decl.name, text))
        return (tw_filter){PARSED_FILTER};
    const Catalog *catalog = engine->world.catalog;
    const tw_name id = names_find(&catalog->pool->names, text);
    if (catalog_get(catalog, SPACE_FILTER, id))
        return (tw_filter){id};
    arena_free(&engine->parsed_arena);
    Reading reading = {catalog->pool, NULL, .arena = &engine->parsed_arena};
    Filter *filter = ARENA_NEW(reading.arena, Filter);
    filter->decl.name = arena_string(reading.arena, text);
    engine->parsed = filter_compile(&reading, catalog, text, filter) ? filter : NULL;
    if (!engine->parsed)
        engine_fail(engine, "in the filter '%s': %s", text, reading.error);
    return (tw_filter){PARSED_FILTER};
}

static tw_dice make_dice(tw_ctx *tw, const char *name) {
    Catalog *catalog = engine_declaring(engine_of(tw), NULL, 0, NULL, "tw_make_dice");
    return (tw_dice){catalog ? part_declare_dice(catalog, name ? name : "") : 0};
}

static tw_object spawn(tw_ctx *tw, tw_name id, tw_cell at, const tw_arg *values, size_t count) {
    Engine *engine = engine_of(tw);
    if (!engine_may(engine, MAY_WRITE, "tw_spawn"))
        return 0;
    const Kind *kind = id ? engine_reach(engine, MAY_WRITE, TW_SPACE_KIND, id, "tw_spawn") : NULL;
    return id && !kind ? 0 : engine_spawn(engine, kind, at, values, count);
}

static void erase(tw_ctx *tw, tw_object object) {
    if (engine_may(engine_of(tw), MAY_WRITE, "tw_delete"))
        engine_delete(engine_of(tw), object);
}

static bool alive(tw_ctx *tw, tw_object object) {
    Engine *engine = engine_of(tw);
    return engine_may(engine, MAY_READ, "tw_alive") && world_alive(&engine->world, object);
}

static tw_object named(tw_ctx *tw, tw_name name) {
    Engine *engine = engine_of(tw);
    return engine_may(engine, MAY_READ, "tw_named") ? world_named(&engine->world, name) : 0;
}

static bool has(tw_ctx *tw, tw_object object, tw_part id) {
    Engine *engine = engine_of(tw);
    const Part *part = engine_reach(engine, MAY_READ, TW_SPACE_PART, id.id, "tw_has");
    return part && world_has(&engine->world, object, part);
}

/* Reports why a part cannot be reached as a struct. A plugin is about to write through what this
 * returns, so that is a row to throw away if there can be one: a clear error beats a crash. */
static void *misuse(Engine *engine, tw_part id, Right right, const char *function) {
    const Part *part = engine_reach(engine, right, TW_SPACE_PART, id.id, function);
    if (part)
        engine_fail(engine, "%s: '%s' has no struct; use tw_read and tw_write on its fields",
                    function, part->decl.name);
    return arena_alloc(&engine->scratch, LARGEST_ROW);
}

static inline Column *column_for(Engine *engine, tw_part id, Right right) {
    return LIKELY(engine->frame->rights & right) ? world_column(&engine->world, id.id) : NULL;
}

NOT_INLINE static const void *get_slowly(tw_ctx *tw, tw_object object, tw_part id) {
    Engine *engine = engine_of(tw);
    const Column *column = column_for(engine, id, MAY_READ);
    return column ? world_row(&engine->world, column, object)
                  : misuse(engine, id, MAY_READ, "tw_get");
}

/* This and `edit` make no call for a row in a dense page. */
static const void *get(tw_ctx *tw, tw_object object, tw_part id) {
    Engine *engine = engine_of(tw);
    const Column *column = column_for(engine, id, MAY_READ);
    const uint32_t slot = slot_of(object);
    uint8_t *page = LIKELY(column) ? column_page(column, slot) : NULL;
    if (UNLIKELY(!page))
        return get_slowly(tw, object, id);
    return world_has_dense(&engine->world, column, object) ? page_row(column, page, slot) : NULL;
}

NOT_INLINE static void *edit_slowly(tw_ctx *tw, tw_object object, tw_part id) {
    Engine *engine = engine_of(tw);
    const Column *column = column_for(engine, id, MAY_EDIT);
    return column ? world_edit(&engine->world, column, object)
                  : misuse(engine, id, MAY_EDIT, "tw_edit");
}

static void *edit(tw_ctx *tw, tw_object object, tw_part id) {
    Engine *engine = engine_of(tw);
    World *world = &engine->world;
    const Column *column = column_for(engine, id, MAY_EDIT);
    const uint32_t slot = slot_of(object);
    uint8_t *page = LIKELY(column) ? column_page(column, slot) : NULL;
    if (UNLIKELY(!page || !world_has_dense(world, column, object)))
        return edit_slowly(tw, object, id);
    uint8_t *row = page_row(column, page, slot);
    return LIKELY(world_journal_short_row(world, ROW_EDITED, column, object, row))
               ? row
               : edit_slowly(tw, object, id);
}

static void *add(tw_ctx *tw, tw_object object, tw_part id) {
    Engine *engine = engine_of(tw);
    Column *column = column_for(engine, id, MAY_WRITE);
    if (!column)
        return misuse(engine, id, MAY_WRITE, "tw_add");
    if (!world_alive(&engine->world, object) || bitset_has(&column->has, slot_of(object)))
        return edit_slowly(tw, object, id);
    return world_add(&engine->world, column, object,
                     world_initial_row(&engine->world, &column->part->schema));
}

static void take_away(tw_ctx *tw, tw_object object, tw_part id) {
    Engine *engine = engine_of(tw);
    Column *column = column_for(engine, id, MAY_WRITE);
    if (!column)
        misuse(engine, id, MAY_WRITE, "tw_remove");
    else if (object == TW_GAME && !column->part->decl.origin.file && !column->part->dormant)
        engine_fail(engine, "tw_remove: the game cannot lose its part '%s'",
                    column->part->decl.name);
    else if (world_alive(&engine->world, object) && bitset_has(&column->has, slot_of(object)))
        world_remove(&engine->world, column, object);
}

NOT_INLINE static tw_value read_slowly(tw_ctx *tw, tw_object object, tw_field id, uint32_t index) {
    Engine *engine = engine_of(tw);
    const FieldPath *path = engine_reach(engine, MAY_READ, TW_SPACE_FIELD, id.id, "tw_read");
    path = path ? world_resolve(&engine->world, object, path) : NULL;
    if (path && index < path->field->length)
        return world_read(&engine->world, object, path, index);
    if (path)
        engine_fail(engine, "tw_read_at: %s has no element %u", path->decl.name, index);
    return 0;
}

NOT_INLINE static tw_value read_sparse(const Column *column, uint32_t slot, const Field *field) {
    return field_load(field, column_sparse_row(column, slot), 0);
}

/* Leaves to read_slowly an array's later elements, an interface with several implementers, and
 * misuse. */
static tw_value read_field(tw_ctx *tw, tw_object object, tw_field id, uint32_t index) {
    const World *world = &engine_of(tw)->world;
    if (UNLIKELY(!(engine_of(tw)->frame->rights & MAY_READ) || index))
        return read_slowly(tw, object, id, index);
    if (id.id >= ATTR_AT && id.id < ATTR_END)
        return world_attribute(world, object, id.id);
    const FieldPath *path = field_path(world->catalog, id.id);
    if (UNLIKELY(!path))
        return read_slowly(tw, object, id, 0);
    if (path->part->sort == PART_INTERFACE) {
        if (path->aliases.count != 1)
            return read_slowly(tw, object, id, 0);
        path = path->aliases.items[0];
    }
    const Column *column = world->column_of.items[path->part->decl.id];
    const uint32_t slot = slot_of(object);
    if (!world_alive(world, object) || !bitset_has(&column->has, slot))
        return 0;
    uint8_t *page = column_page(column, slot);
    return page ? field_load(path->field, page_row(column, page, slot), 0)
                : read_sparse(column, slot, path->field);
}

static tw_status write_field(tw_ctx *tw, tw_object object, tw_field id, uint32_t index,
                             tw_value value) {
    Engine *engine = engine_of(tw);
    const FieldPath *path = engine_reach(engine, id.id < ATTR_END ? MAY_WRITE : MAY_EDIT,
                                         TW_SPACE_FIELD, id.id, "tw_write");
    return path ? engine_write(engine, object, path, index, value) : TW_FAILED;
}

static tw_relation relation(tw_ctx *tw, tw_object a, tw_object b) {
    Engine *engine = engine_of(tw);
    const World *world = &engine->world;
    if (!engine_may(engine, MAY_READ, "tw_relation_of"))
        return TW_NEUTRAL;
    return side_relation(world->catalog, (tw_name)world_attribute(world, a, ATTR_SIDE),
                         (tw_name)world_attribute(world, b, ATTR_SIDE));
}

static bool matches(tw_ctx *tw, tw_object object, tw_filter id, tw_object origin) {
    const Filter *filter;
    return engine_filter(engine_of(tw), id, "tw_matches", &filter) &&
           filter_matches(&engine_of(tw)->world, filter, object, origin);
}

static tw_objects find(tw_ctx *tw, tw_filter id, tw_object origin) {
    Engine *engine = engine_of(tw);
    const Filter *filter;
    if (engine_filter(engine, id, "tw_find", &filter))
        filter_find(&engine->world, filter, origin, &engine->found);
    return engine_take_found(engine);
}

static tw_value item(tw_ctx *tw, tw_list list, uint32_t index) {
    const tw_value *items = list_items(engine_pool(engine_of(tw)), list);
    if (items && index < list.count)
        return items[index];
    engine_fail(engine_of(tw), "tw_item: the list has no item %u", index);
    return 0;
}

static tw_list splice(tw_ctx *tw, tw_list list, uint32_t index, uint32_t drop,
                      const tw_value *items, uint32_t count) {
    Engine *engine = engine_of(tw);
    Pool *pool = engine_pool(engine);
    if ((uint64_t)index + drop <= list.count && (!list.count || list_items(pool, list)) &&
        (items || !count) && (uint64_t)list.count + count <= MOST_OBJECTS)
        return list_splice(pool, list, index, drop, items, count);
    engine_fail(engine, "tw_splice: cannot put %u items in place of %u at %u in a list of %u",
                count, drop, index, list.count);
    return list;
}

static int32_t roll(tw_ctx *tw, tw_dice dice, int32_t low, int32_t high) {
    Engine *engine = engine_of(tw);
    if (!engine_may(engine, MAY_WRITE, "tw_roll"))
        return low;
    if (engine->record)
        engine->record->rolled = true;
    Column *stream = world_column(&engine->world, dice.id);
    if (!stream || stream->part->sort != PART_DICE)
        engine_fail(engine, "tw_roll was given dice that tw_make_dice did not make");
    else if (low > high)
        engine_fail(engine, "tw_roll: there is no number from %d to %d", low, high);
    else
        return dice_roll(&engine->world, stream, engine_match(engine)->seed, low, high);
    return low;
}

const tw_world_1 world_table = {declare_part, declare_interface,
                                make_filter,  make_dice,
                                spawn,        erase,
                                alive,        named,
                                has,          get,
                                edit,         add,
                                take_away,    read_field,
                                write_field,  relation,
                                matches,      find,
                                item,         splice,
                                roll,         parse_filter};
