#include "world/journal.h"

#include "base/hash.h"
#include "world/store.h"

tw_value world_keep_large_row(World *world, const uint8_t *row, uint32_t size) {
    size_t offset = world->old_rows.count;
    if (size) {
        world->old_rows.count += (size + 7U) & ~7U;
        VEC_RESERVE(world->old_rows, world->old_rows.count);
        memcpy(world->old_rows.items + offset, row, size);
    }
    return (tw_value)offset;
}

static void restore_row(World *world, Change *entry) {
    Column *column = world_column(world, entry->id);
    uint32_t slot = slot_of(entry->object);
    uint8_t *kept = kept_row(world, entry, column->size);
    if (column->size)
        memcpy(column_claim(column, slot), kept, column->size);
    if (kept != (uint8_t *)&entry->before)
        world->old_rows.count = (size_t)entry->before;
    if (entry->op != ROW_EDITED)
        store_membership(world, column, slot, entry->op == ROW_REMOVED);
    world->unsettled |= column->crowded.count > 0;
}

void world_rollback(World *world, size_t count) {
    while (world->journal.count > count) {
        Change *entry = &world->journal.items[--world->journal.count];
        uint32_t slot = slot_of(entry->object);
        switch (entry->op) {
        case CHANGE_LIFE:
            store_life(world, slot, (uint32_t)entry->before);
            bitset_put(&world->vacant, slot, entry->before & DEAD);
            break;
        case CHANGE_FIELD: store_attribute(world, slot, entry->id, entry->before); break;
        case CHANGE_TERRAIN:
            world_cell(world, tw_to_cell(entry->object))->terrain = (tw_name)entry->before;
            break;
        case CHANGE_LEVEL: store_level(world, entry->id, value_extent(entry->before)); break;
        case ROW_ADDED:
        case ROW_EDITED:
        case ROW_REMOVED: restore_row(world, entry); break;
        default: break;
        }
    }
}

void world_forget(World *world) {
    world->journal.count = 0;
    world->old_rows.count = 0;
}

static void add_fields(Changes *changes, const Part *part, tw_object object, const uint8_t *row,
                       Presence presence) {
    EACH (field, part->schema.fields) {
        for (uint32_t i = 0; i < field->length; i++) {
            Change change = {CHANGE_FIELD,
                             FIELD_ARRIVES,
                             (uint16_t)i,
                             field->path,
                             object,
                             0,
                             field_load(field, row, i)};
            VEC_PUSH(*changes, presence == FIELD_ARRIVES ? change : change_inverse(change));
        }
    }
}

static void add_part(Changes *changes, const Part *part, tw_object object, const uint8_t *row) {
    VEC_PUSH(*changes,
             (Change){.op = CHANGE_PART, .id = part->decl.id, .object = object, .after = 1});
    add_fields(changes, part, object, row, FIELD_ARRIVES);
}

static void add_row_changes(World *world, const Change *entry, const Part *part,
                            const uint8_t *before, const uint8_t *after, Changes *changes) {
    if (entry->op == ROW_ADDED) {
        add_part(changes, part, entry->object, after);
    } else if (entry->op == ROW_REMOVED) {
        add_fields(changes, part, entry->object, before, FIELD_LEAVES);
        VEC_PUSH(
            *changes,
            (Change){.op = CHANGE_PART, .id = entry->id, .object = entry->object, .before = 1});
    } else {
        EACH (field, part->schema.fields) {
            for (uint32_t i = 0; i < field->length; i++) {
                tw_value old = field_load(field, before, i);
                tw_value now = field_load(field, after, i);
                if (old != now && !field_same(world->catalog->pool, field, old, now))
                    VEC_PUSH(*changes, (Change){CHANGE_FIELD, FIELD_STAYS, (uint16_t)i, field->path,
                                                entry->object, old, now});
            }
        }
    }
}

static void exchange(uint8_t *a, uint8_t *b, uint32_t size) {
    for (uint32_t i = 0; i < size; i++) {
        uint8_t byte = a[i];
        a[i] = b[i];
        b[i] = byte;
    }
}

/* An entry keeps only the bytes from before it; those after it are the next entry's for the same
 * row, or else the row's own. Exchanging each entry with its row, last to first, rewinds the rows
 * and leaves every entry holding its later bytes; exchanging again on the way forward puts all
 * back. The first entry needs neither exchange, and most actions make only one. */
void journal_changes(World *world, size_t from, Changes *changes) {
    Change *entries = world->journal.items;
    size_t first = from;
    while (first < world->journal.count && entries[first].op < ROW_ADDED)
        first++;
    for (size_t i = world->journal.count; i-- > first + 1;) {
        const Column *column =
            entries[i].op >= ROW_ADDED ? world_column(world, entries[i].id) : NULL;
        if (column)
            exchange(column_row(column, slot_of(entries[i].object)),
                     kept_row(world, &entries[i], column->size), column->size);
    }
    for (size_t i = from; i < world->journal.count; i++) {
        if (entries[i].op < ROW_ADDED) {
            VEC_PUSH(*changes, entries[i]);
            continue;
        }
        const Column *column = world_column(world, entries[i].id);
        uint8_t *row = column_row(column, slot_of(entries[i].object));
        uint8_t *kept = kept_row(world, &entries[i], column->size);
        if (i != first)
            exchange(row, kept, column->size);
        add_row_changes(world, &entries[i], column->part, kept, row, changes);
    }
}

static bool level_fits(const World *world, const Change *change) {
    tw_extent extent = value_extent(change->after);
    if (change->after)
        return change->id == world->levels.count && world_can_add_level(world, extent);
    if (!world->levels.count || change->id != world->levels.count - 1)
        return false;
    const Level *level = &world->levels.items[change->id];
    for (int32_t i = 0; i < level->extent.width * level->extent.height; i++)
        if (level->cells[i].first || level->cells[i].terrain)
            return false;
    return true;
}

static void apply_life(World *world, const Change *change) {
    uint32_t slot = slot_of(change->object);
    bool alive = slot < world->generations.count && !(world->generations.items[slot] & DEAD);
    if (slot < MOST_OBJECTS && alive == ((change->after & DEAD) != 0) && (slot || !alive))
        world_set_life(world, slot, (uint32_t)change->after);
}

static void apply_part(World *world, const Change *change) {
    Column *column = world_column(world, change->id);
    if (!column || !world_alive(world, change->object) ||
        bitset_has(&column->has, slot_of(change->object)) == (change->after != 0))
        return;
    if (change->after)
        world_add(world, column, change->object, column->part->schema.initial);
    else
        world_remove(world, column, change->object);
}

static void apply_field(World *world, const Change *change) {
    const FieldPath *path = field_path(world->catalog, change->id);
    bool is_place = change->id == ATTR_AT || change->id == ATTR_INSIDE;
    if (path && change->presence != FIELD_LEAVES && change->index < path->field->length &&
        world_resolve(world, change->object, path) == path &&
        (!is_place || world_can_place(world, change->object, change->id, change->after)))
        world_write(world, change->object, path, change->index, change->after);
}

void change_apply(World *world, const Change *change) {
    if (change->op == CHANGE_LIFE)
        apply_life(world, change);
    else if (change->op == CHANGE_PART)
        apply_part(world, change);
    else if (change->op == CHANGE_FIELD)
        apply_field(world, change);
    else if (change->op == CHANGE_TERRAIN && world_cell(world, tw_to_cell(change->object)))
        world_set_terrain(world, tw_to_cell(change->object), (tw_name)change->after);
    else if (change->op == CHANGE_LEVEL && level_fits(world, change))
        world_set_level(world, change->id, value_extent(change->after));
}

static void describe_level(const World *world, int32_t number, Changes *changes) {
    tw_extent extent = world->levels.items[number].extent;
    VEC_PUSH(*changes,
             (Change){.op = CHANGE_LEVEL, .id = (tw_name)number, .after = extent_value(extent)});
    for (tw_cell cell = {0, 0, number}; cell.y < extent.height; cell.y++)
        for (cell.x = 0; cell.x < extent.width; cell.x++)
            if (world_cell(world, cell)->terrain)
                VEC_PUSH(*changes, (Change){.op = CHANGE_TERRAIN,
                                            .object = tw_from_cell(cell),
                                            .after = world_cell(world, cell)->terrain});
}

static void describe_object(const World *world, uint32_t slot, Changes *changes) {
    tw_object object = handle_at(world, slot);
    for (Attribute attribute = ATTR_AT; attribute < ATTR_END; attribute++) {
        Change change = {.op = CHANGE_FIELD,
                         .id = attribute,
                         .object = object,
                         .before = world_attribute(world, 0, attribute),
                         .after = world_attribute(world, object, attribute)};
        if (change.before != change.after)
            VEC_PUSH(*changes, change);
    }
    EACH_PART (column, world, slot)
        add_part(changes, column->part, object, column_row(column, slot));
}

/* A dead slot's generation is state too: it decides the next handle there. */
void world_describe(const World *world, Changes *changes) {
    for (size_t level = 0; level < world->levels.count; level++)
        describe_level(world, (int32_t)level, changes);
    for (uint32_t slot = 0; slot < world->generations.count; slot++) {
        uint32_t generation = world->generations.items[slot];
        Change life = {.op = CHANGE_LIFE,
                       .object = handle_at(world, slot),
                       .before = DEAD,
                       .after = generation & ~DEAD};
        if (generation == DEAD)
            continue;
        VEC_PUSH(*changes, life);
        life.before = life.after;
        life.after = generation;
        if (generation & DEAD)
            VEC_PUSH(*changes, life);
    }
    EACH_SLOT (slot, &world->alive)
        describe_object(world, slot, changes);
}

uint64_t change_hash(const Catalog *catalog, const Change *change) {
    const Names *names = &catalog->pool->names;
    uint64_t subject = (uint64_t)change->object;
    switch (change->op) {
    case CHANGE_LIFE: return (change->after & DEAD ? UINT64_MAX : 1) * hash_pair(1, subject, 0);
    case CHANGE_PART:
        return (change->after ? 1 : UINT64_MAX) *
               hash_pair(names_entry(names, change->id)->hash, subject, 0);
    case CHANGE_TERRAIN:
        return hash_pair(2, subject, names_entry(names, (tw_name)change->after)->hash) -
               hash_pair(2, subject, names_entry(names, (tw_name)change->before)->hash);
    case CHANGE_LEVEL:
        return hash_pair(3, change->id, (uint64_t)change->after) -
               hash_pair(3, change->id, (uint64_t)change->before);
    case CHANGE_FIELD: break;
    default: return 0;
    }
    const Field *field = field_path(catalog, change->id)->field;
    uint64_t place = (uint64_t)change->index << 32 | slot_of(change->object);
    uint64_t sum = 0;
    if (change->presence != FIELD_LEAVES)
        sum += hash_pair(field->key, place,
                         value_hash(catalog->pool, field->type, field->item_type, change->after));
    if (change->presence != FIELD_ARRIVES)
        sum -= hash_pair(field->key, place,
                         value_hash(catalog->pool, field->type, field->item_type, change->before));
    return sum;
}

uint64_t world_hash(const World *world) {
    Changes changes = {0};
    world_describe(world, &changes);
    uint64_t hash = 0;
    EACH (change, changes)
        hash += change_hash(world->catalog, change);
    VEC_FREE(changes);
    return hash;
}

void world_mark_lists(const World *world) {
    Pool *pool = world->catalog->pool;
    EACH (each, world->columns) {
        const Column *column = *each;
        if (column->part && schema_has_lists(&column->part->schema))
            EACH_SLOT (slot, &column->has)
                pool_mark(pool, column_row(column, slot), column->size);
    }
    pool_mark(pool, world->journal.items, world->journal.count * sizeof(Change));
    pool_mark(pool, world->old_rows.items, world->old_rows.count);
}
