#include "world/journal.h"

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
        case CHANGE_KNOWN:
            store_known(world, entry->id, tw_to_cell(entry->object), entry->index,
                        (tw_name)entry->before);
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

void changes_add_part(Changes *changes, const Part *part, tw_object object, const uint8_t *row) {
    VEC_PUSH(*changes,
             (Change){.op = CHANGE_PART, .id = part->decl.id, .object = object, .after = 1});
    add_fields(changes, part, object, row, FIELD_ARRIVES);
}

static void add_row_changes(World *world, const Change *entry, const Part *part,
                            const uint8_t *before, const uint8_t *after, Changes *changes) {
    if (entry->op == ROW_ADDED) {
        changes_add_part(changes, part, entry->object, after);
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
