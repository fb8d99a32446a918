#include "match/migration/kind_edits.h"

#include "turn/run.h"
#include "world/convert.h"
#include "world/directions.h"
#include "world/ownership.h"

static bool rows_differ(Pool *pool, const Schema *schema, const uint8_t *a, const uint8_t *b) {
    if (!a || !b)
        return a != b;
    EACH (field, schema->fields)
        if (!field_same_in_rows(pool, field, a, b))
            return true;
    return false;
}

static void add_part_edit(KindEdit *edit, World *world, tw_name id, Arena *arena) {
    Pool *pool = world->catalog->pool;
    Column *column = world_column(world, id);
    if (!column)
        return;
    const Schema *schema = &column->part->schema;
    const KindPart *before = kind_last_part(edit->old, id);
    uint8_t *last = before ? arena_alloc(arena, schema->size) : NULL;
    if (before) {
        row_convert(pool, &before->part->schema, before->row, schema, last, &(Loss){0});
        row_renumber(renumbering_of_content(world), schema, last);
    }
    const uint8_t *now = kind_row(edit->now, id);
    const PartEdit part = {column, kind_row(edit->old, id) ? last : NULL,
                           now ? world_content_row(world, schema, now) : NULL, last};
    if (rows_differ(pool, schema, part.old, part.now))
        VEC_PUSH_IN(arena, edit->parts, part);
}

KindEdits kind_edits_since(State *state, const Catalog *old, const Renames *renames, Arena *arena) {
    World *world = &state->engine.world;
    KindEdits edits = {0};
    EACH_DECL (const Decl, decl, old, TW_SPACE_KIND) {
        KindEdit edit = {
            .old = state_kind(state, old, decl->id),
            .now = state_kind(state, state->catalog, renamed(renames, TW_SPACE_KIND, decl->id))};
        if (!edit.now)
            continue;
        EACH (each, edit.old->parts)
            add_part_edit(&edit, world, each->part->decl.id, arena);
        EACH (each, edit.now->parts)
            if (!kind_row(edit.old, each->part->decl.id))
                add_part_edit(&edit, world, each->part->decl.id, arena);
        if (edit.parts.count ||
            memcmp(edit.old->attributes + ATTR_SIDE, edit.now->attributes + ATTR_SIDE,
                   (ATTR_END - ATTR_SIDE) * sizeof(tw_value)) != 0) {
            VEC_REACH_IN(arena, edits, decl->id);
            edits.items[decl->id] = arena_copy(arena, &edit, sizeof edit);
        }
    }
    return edits;
}

/* Whether an object takes the new value of something that has changed in its kind. If it `differs`
 * from the old kind there, that is first marked as the object's own. */
static bool follows(World *world, tw_object object, OwnedSort sort, tw_name name, bool differs) {
    if (differs)
        world_set_owned(world, object, sort, name, true);
    return !world_owns(world, object, sort, name);
}

static bool owns_a_field(const World *world, tw_object object, const Part *part) {
    EACH (field, part->schema.fields)
        if (world_owns(world, object, OWNED_VALUE, field->path))
            return true;
    return false;
}

static void follow_part(World *world, tw_object object, const PartEdit *edit) {
    Pool *pool = world->catalog->pool;
    Column *column = edit->column;
    const uint8_t *row = world_row(world, column, object);
    /* With a field of its own, it has kept the part since the kind lost it. */
    if (!edit->old && !(edit->last && owns_a_field(world, object, column->part))) {
        if (follows(world, object, OWNED_VALUE, column->id, row != NULL))
            world_add(world, column, object, edit->now);
        return;
    }
    if (!follows(world, object, OWNED_VALUE, column->id, !row && !edit->now) || !row)
        return;
    EACH (field, column->part->schema.fields)
        if ((!edit->now || !field_same_in_rows(pool, field, edit->last, edit->now)) &&
            follows(world, object, OWNED_VALUE, field->path,
                    !field_same_in_rows(pool, field, row, edit->last)) &&
            edit->now)
            field_copy(field, world_edit(world, column, object), edit->now);
    if (!edit->now && !owns_a_field(world, object, column->part))
        world_remove(world, column, object);
}

static bool lists_same(Pool *pool, tw_list a, tw_list b) {
    return a.count == b.count && list_hash(pool, a, TW_NAME) == list_hash(pool, b, TW_NAME);
}

static bool owns_any(const World *world, tw_object object, OwnedSort sort, tw_list names) {
    for (uint32_t i = 0; i < names.count; i++)
        if (world_owns(world, object, sort, (tw_name)list_items(world->catalog->pool, names)[i]))
            return true;
    return false;
}

/* Where an object has learnt or lost abilities, each follows by itself. All that follow are taken
 * out and put back as the kind now has them, so that their order does not depend on the edits in
 * between. One follows only if that would return it to its place, should the old kind come back. */
static tw_list follow_list(World *world, tw_object object, OwnedSort sort, tw_list own, tw_list old,
                           tw_list now) {
    Pool *pool = world->catalog->pool;
    if (lists_same(pool, old, now))
        return own;
    if (lists_same(pool, own, old) && !owns_any(world, object, sort, old) &&
        !owns_any(world, object, sort, now))
        return now;
    tw_list list = own;
    for (uint32_t i = old.count; i-- > 0;) {
        const tw_name name = (tw_name)list_items(pool, old)[i];
        const int64_t place = list_find(pool, list, name);
        if (place < 0 && list_find(pool, now, name) >= 0)
            continue;
        const tw_list rest =
            place < 0 ? list : list_splice(pool, list, (uint32_t)place, 1, NULL, 0);
        if (follows(world, object, sort, name,
                    list_find(pool, rest, name) >= 0 ||
                        !lists_same(pool, list, list_insert_as_in(pool, rest, old, i))))
            list = rest;
    }
    for (uint32_t i = 0; i < now.count; i++) {
        const tw_name name = (tw_name)list_items(pool, now)[i];
        const bool lost = list_find(pool, old, name) >= 0 && list_find(pool, own, name) < 0;
        if (!lost && follows(world, object, sort, name, list_find(pool, list, name) >= 0))
            list = list_insert_as_in(pool, list, now, i);
    }
    return list;
}

static void follow_abilities(World *world, tw_object object, const PartEdit *edit) {
    static const AbilityLists none;
    Column *column = edit->column;
    const AbilityLists *old = edit->old ? (const void *)edit->old : &none;
    const AbilityLists *now = edit->now ? (const void *)edit->now : &none;
    const AbilityLists *row = (void *)world_row(world, column, object);
    const bool part_follows = follows(world, object, OWNED_VALUE, column->id, !row != !edit->old);
    if (!row && !part_follows)
        return;
    AbilityLists lists = row ? *row : none;
    lists.own = follow_list(world, object, OWNED_ABILITY, lists.own, old->own, now->own);
    lists.grants = follow_list(world, object, OWNED_GRANT, lists.grants, old->grants, now->grants);
    if (!row)
        world_add(world, column, object, &lists);
    else if (!edit->now && part_follows && !lists.own.count && !lists.grants.count)
        world_remove(world, column, object);
    else
        memcpy(world_edit(world, column, object), &lists, sizeof lists);
}

void follow_kind(World *world, const KindEdits *edits, tw_object object) {
    const size_t id = (size_t)world_attribute(world, object, ATTR_KIND);
    const KindEdit *edit = id < edits->count ? edits->items[id] : NULL;
    if (!edit)
        return;
    EACH (part, edit->parts)
        (part->column->id == catalog_rules(world->catalog)->abilities
             ? follow_abilities
             : follow_part)(world, object, part);
    for (Attribute attribute = ATTR_SIDE; attribute < ATTR_END; attribute++) {
        const tw_value old = world_kind_attribute(world, edit->old, attribute);
        const tw_value now = world_kind_attribute(world, edit->now, attribute);
        if (old != now && follows(world, object, OWNED_VALUE, attribute,
                                  world_attribute(world, object, attribute) != old))
            world_set(world, object, attribute, now);
    }
}

void follow_kinds(State *state, const KindEdits *edits) {
    Engine *engine = &state->engine;
    World *world = &engine->world;
    CLEANUP(record_free) Record record = {0};
    const Transaction transaction = engine_begin(engine, &record);
    for (size_t id = 0; id < LESSER(edits->count, world->groups[ATTR_KIND].count); id++)
        if (edits->items[id])
            EACH_SLOT (slot, &world->groups[ATTR_KIND].items[id])
                follow_kind(world, edits, handle_at(world, slot));
    engine_commit(engine, &transaction);
}
