/* When a kind changes, each of its objects follows it wherever the object still has the old value.
 * What a plugin that is gone had put on a kind stays on the objects, for its return. */
#include "match/migrate.h"
#include "turn/run.h"
#include "world/convert.h"

typedef struct Following {
    World *world;
    const Catalog *old_catalog;
    const Kind *old, *now;
    const Bitset *objects;
    Arena arena;
} Following;

/* The old kind's row in today's layout, or null. */
static const uint8_t *old_row(Following *f, const Part *part) {
    const uint8_t *old = kind_row(f->old, part->decl.id);
    if (!old)
        return NULL;
    const Part *old_part = catalog_get(f->old_catalog, TW_SPACE_PART, part->decl.id);
    uint8_t *row = arena_alloc(&f->arena, part->schema.size);
    row_convert(f->world->catalog->pool, &old_part->schema, old, &part->schema, row, &(Loss){0});
    return row;
}

static void follow_field(const Following *f, const Column *column, const Field *field,
                         uint32_t index, tw_value old, tw_value now) {
    Pool *pool = f->world->catalog->pool;
    if (field_same(pool, field, old, now))
        return;
    EACH_SLOT (slot, f->objects) {
        tw_object object = handle_at(f->world, slot);
        const uint8_t *row = world_row(f->world, column, object);
        if (row && field_same(pool, field, field_load(field, row, index), old))
            field_store(field, world_edit(f->world, column, object), index, now);
    }
}

static void follow_part(Following *f, const KindPart *each) {
    Column *column = world_column(f->world, each->part->decl.id);
    const uint8_t *old = old_row(f, each->part);
    if (!old) {
        EACH_SLOT (slot, f->objects)
            if (!bitset_has(&column->has, slot))
                world_add(f->world, column, handle_at(f->world, slot), each->row);
        return;
    }
    EACH (field, each->part->schema.fields)
        for (uint32_t i = 0; i < field->length; i++)
            follow_field(f, column, field, i, field_load(field, old, i),
                         field_load(field, each->row, i));
}

static void drop_part(Following *f, const Part *part) {
    Pool *pool = f->world->catalog->pool;
    Column *column = world_column(f->world, part->decl.id);
    uint64_t untouched = schema_hash_row(pool, &part->schema, old_row(f, part));
    EACH_SLOT (slot, f->objects)
        if (bitset_has(&column->has, slot) &&
            schema_hash_row(pool, &part->schema, column_row(column, slot)) == untouched)
            world_remove(f->world, column, handle_at(f->world, slot));
}

/* An object may have learnt or lost abilities of its own, so only the difference is applied. */
static tw_list merge_abilities(const Catalog *catalog, tw_list own, tw_list old, tw_list now) {
    Pool *pool = catalog->pool;
    tw_list merged = {0};
    for (uint32_t i = 0; i < now.count; i++) {
        tw_value name = list_items(pool, now)[i];
        if (list_find(pool, own, name) >= 0 || list_find(pool, old, name) < 0)
            merged = list_push(pool, merged, name);
    }
    for (uint32_t i = 0; i < own.count && list_items(pool, own); i++) {
        tw_value name = list_items(pool, own)[i];
        bool withdrawn = list_find(pool, old, name) >= 0 &&
                         catalog_get(catalog, TW_SPACE_ABILITY, (tw_name)name);
        if (list_find(pool, merged, name) < 0 && !withdrawn)
            merged = list_push(pool, merged, name);
    }
    /* With nothing gained or lost the order stays, and with it the hash. */
    bool unchanged = merged.count == own.count;
    for (uint32_t i = 0; unchanged && i < merged.count; i++)
        unchanged = list_find(pool, own, list_items(pool, merged)[i]) >= 0;
    return unchanged ? own : merged;
}

static void follow_abilities(const Following *f) {
    static const AbilityLists none;
    const Catalog *catalog = f->world->catalog;
    Column *column = world_column(f->world, catalog->rules->abilities);
    const Schema *schema = &column->part->schema;
    AbilityLists lists[2] = {none, none};
    const Kind *kinds[] = {f->old, f->now};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        const Part *part =
            catalog_get(i ? catalog : f->old_catalog, TW_SPACE_PART, catalog->rules->abilities);
        if (kind_row(kinds[i], part->decl.id))
            row_convert(catalog->pool, &part->schema, kind_row(kinds[i], part->decl.id), schema,
                        &lists[i], &(Loss){0});
    }
    if (schema_hash_row(catalog->pool, schema, &lists[0]) ==
        schema_hash_row(catalog->pool, schema, &lists[1]))
        return;
    EACH_SLOT (slot, f->objects) {
        tw_object object = handle_at(f->world, slot);
        AbilityLists *own = (void *)world_edit(f->world, column, object);
        own = own ? own : (void *)world_add(f->world, column, object, &none);
        own->own = merge_abilities(catalog, own->own, lists[0].own, lists[1].own);
        own->grants = merge_abilities(catalog, own->grants, lists[0].grants, lists[1].grants);
    }
}

static void follow_kind(Following *f) {
    const Catalog *catalog = f->world->catalog;
    follow_abilities(f);
    EACH (each, f->now->parts)
        if (each->part->decl.id != catalog->rules->abilities)
            follow_part(f, each);
    EACH (each, f->old->parts) {
        const Part *part = catalog_get(catalog, TW_SPACE_PART, each->part->decl.id);
        if (part_is_stored(part) && !part->dormant && part->decl.id != catalog->rules->abilities &&
            !kind_row(f->now, part->decl.id))
            drop_part(f, part);
    }
    for (Attribute attribute = ATTR_SIDE; attribute < ATTR_END; attribute++)
        if (f->old->attributes[attribute] != f->now->attributes[attribute])
            EACH_SLOT (slot, f->objects)
                if (world_label(f->world, slot, attribute) == f->old->attributes[attribute])
                    world_set(f->world, handle_at(f->world, slot), attribute,
                              f->now->attributes[attribute]);
}

void follow_kinds(State *state, const Catalog *old) {
    Engine *engine = &state->engine;
    World *world = &engine->world;
    Record record = {0};
    const Transaction transaction = engine_begin(engine, &record);
    EACH_DECL (const Kind, kind, state->catalog, TW_SPACE_KIND) {
        bool game = same(kind->decl.name, "game");
        Following f = {.world = world, .old_catalog = old};
        f.old = game ? game_kind(old, state->setup.level)
                     : catalog_get(old, TW_SPACE_KIND, kind->decl.id);
        f.now = game ? game_kind(state->catalog, state->setup.level) : kind;
        if (f.old && kind->decl.id < world->groups[ATTR_KIND].count) {
            f.objects = &world->groups[ATTR_KIND].items[kind->decl.id];
            follow_kind(&f);
        }
        arena_free(&f.arena);
    }
    engine_commit(engine, &transaction);
    record_free(&record);
}
