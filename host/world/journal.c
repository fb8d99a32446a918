#include "world/journal.h"

#include "world/known.h"
#include "world/store.h"

void world_journal_rows(World *world, ChangeOp op, const Column *column, tw_object first,
                        const uint8_t *rows, uint32_t count) {
    const size_t size = (size_t)column->size * count;
    Change entry = {
        .op = (uint8_t)op, .index = (uint16_t)(count - 1), .id = column->id, .object = first};
    if (size > SHORT_ROW) {
        entry.before = (tw_value)world->old_rows.count;
        world->old_rows.count += (size + 7) & ~(size_t)7;
        VEC_RESERVE(world->old_rows, world->old_rows.count);
    }
    copy_row(kept_rows(world, &entry, size), rows, size);
    VEC_PUSH(world->journal, entry);
    world->observed |= column->watched;
}

static size_t size_of_rows(const Column *column, const Change *entry) {
    return (size_t)column->size * (entry->index + 1U);
}

static void restore_rows(World *world, Change *entry) {
    Column *column = world->column_of.items[entry->id];
    const uint32_t slot = slot_of(entry->object);
    const size_t size = size_of_rows(column, entry);
    if (entry->op == ROW_EDITED) {
        copy_row(column_row(column, slot), kept_rows(world, entry, size), size);
    } else if (entry->op == ROW_REMOVED) {
        copy_row(store_claim(world, column, slot), kept_rows(world, entry, size), size);
        store_gain(world, column, slot);
        world->revision++;
    } else {
        store_lose(world, column, slot, column_page(column, slot));
        world->revision++;
    }
    if (size > SHORT_ROW)
        world->old_rows.count = (size_t)entry->before;
}

static const Kind *spawned_kind(const Change *entry) {
    return (const Kind *)(intptr_t)entry->after; // NOLINT(performance-no-int-to-ptr)
}

/* From an object that is as it was spawned. */
static void take_kind(World *world, uint32_t slot, const Kind *kind) {
    store_kind(world, slot, 0);
    EACH (each, kind->parts) {
        Column *column = world->column_of.items[each->part->decl.id];
        store_lose(world, column, slot, column_page(column, slot));
    }
}

void world_rollback(World *world, size_t count) {
    while (world->journal.count > count) {
        Change *entry = &world->journal.items[--world->journal.count];
        uint32_t slot = slot_of(entry->object);
        switch (entry->op) {
        case OBJECT_SPAWNED: take_kind(world, slot, spawned_kind(entry)); /* falls through */
        case CHANGE_LIFE:
            store_life(world, slot, (uint32_t)entry->before);
            if (entry->before & DEAD)
                store_vacancy(world, slot);
            break;
        case CHANGE_FIELD: store_attribute(world, slot, entry->id, entry->before); break;
        case CHANGE_TERRAIN:
            world_cell(world, tw_to_cell(entry->object))->terrain = (tw_name)entry->before;
            break;
        case CHANGE_KNOWN:
            store_known(world, entry->id, tw_to_cell(entry->object), entry->index,
                        (tw_name)entry->before);
            break;
        case CHANGE_OWNED: store_owned(world, slot, entry->index, entry->id, entry->before); break;
        case CHANGE_LEVEL: store_level(world, entry->id, entry->before); break;
        case ROW_ADDED:
        case ROW_EDITED:
        case ROW_REMOVED: restore_rows(world, entry); break;
        default: break;
        }
    }
}

void world_forget(World *world) {
    world->journal.count = 0;
    world->old_rows.count = 0;
}

/* Where to put this many changes. A row has no more values than bytes. */
static inline Change *room_for(Changes *changes, size_t count) {
    VEC_RESERVE(*changes, changes->count + count);
    return changes->items + changes->count;
}

/* Most fields are single 32-bit integers, which need no loop and no choice among types. */
static inline bool is_one_int(const Field *field) {
    return LIKELY(field->type == TW_INT32 && field->length == 1);
}

static inline tw_value load_int(const Field *field, const uint8_t *row) {
    return *(const int32_t *)(row + field->offset);
}

static ALWAYS_INLINE Change field_move(const Field *field, uint32_t index, tw_object object,
                                       tw_value value, bool arrives) {
    return (Change){CHANGE_FIELD,
                    arrives ? FIELD_ARRIVES : FIELD_LEAVES,
                    (uint16_t)index,
                    field->path,
                    object,
                    arrives ? 0 : value,
                    arrives ? value : 0};
}

/* A part arrives before its fields, and leaves after them. */
static ALWAYS_INLINE void add_part_move(Changes *changes, const Part *part, tw_object object,
                                        const uint8_t *row, bool arrives) {
    const Change own = {CHANGE_PART, FIELD_STAYS, 0, part->decl.id, object, !arrives, arrives};
    Change *out = room_for(changes, part->schema.size + 1);
    if (arrives)
        *out++ = own;
    const Field *field = part->schema.fields.items;
    for (size_t left = part->schema.fields.count; left; left--, field++) {
        if (is_one_int(field))
            *out++ = field_move(field, 0, object, load_int(field, row), arrives);
        else
            for (uint32_t i = 0; i < field->length; i++)
                *out++ = field_move(field, i, object, field_load(field, row, i), arrives);
    }
    if (!arrives)
        *out++ = own;
    changes->count = (size_t)(out - changes->items);
}

void changes_add_part(Changes *changes, const Part *part, tw_object object, const uint8_t *row) {
    add_part_move(changes, part, object, row, true);
}

NOT_INLINE static Change *put_edits(const World *world, const Field *field, tw_object object,
                                    const uint8_t *before, const uint8_t *after, Change *out) {
    for (uint32_t i = 0; i < field->length; i++) {
        tw_value old = field_load(field, before, i);
        tw_value now = field_load(field, after, i);
        if (old != now &&
            (field->type != TW_LIST || !field_same(world->catalog->pool, field, old, now)))
            *out++ =
                (Change){CHANGE_FIELD, FIELD_STAYS, (uint16_t)i, field->path, object, old, now};
    }
    return out;
}

static ALWAYS_INLINE void add_edits(const World *world, const Part *part, tw_object object,
                                    const uint8_t *before, const uint8_t *after, Changes *changes) {
    Change *out = room_for(changes, part->schema.size);
    const Field *field = part->schema.fields.items;
    for (size_t left = part->schema.fields.count; left; left--, field++) {
        if (!is_one_int(field))
            out = put_edits(world, field, object, before, after, out);
        else if (load_int(field, before) != load_int(field, after))
            *out++ = (Change){CHANGE_FIELD,          FIELD_STAYS, 0,
                              field->path,           object,      load_int(field, before),
                              load_int(field, after)};
    }
    changes->count = (size_t)(out - changes->items);
}

static ALWAYS_INLINE void add_row_changes(const World *world, const Change *entry,
                                          const Column *column, const uint8_t *before,
                                          const uint8_t *after, Changes *changes) {
    const size_t size = column->size;
    if (entry->op == ROW_ADDED) {
        changes_add_part(changes, column->part, entry->object, after);
    } else if (entry->op == ROW_REMOVED) {
        add_part_move(changes, column->part, entry->object, before, false);
    } else if (size) {
        add_edits(world, column->part, entry->object, before, after, changes);
        for (uint32_t i = 1; UNLIKELY(i <= entry->index); i++)
            add_edits(world, column->part, handle_at(world, slot_of(entry->object) + i),
                      before + i * size, after + i * size, changes);
    }
}

static void add_spawn(const Change *entry, Changes *changes) {
    const tw_object object = entry->object;
    const Kind *kind = spawned_kind(entry);
    VEC_PUSH(*changes,
             (Change){CHANGE_LIFE, FIELD_STAYS, 0, 0, object, entry->before, object >> 32});
    VEC_PUSH(*changes, (Change){CHANGE_FIELD, FIELD_STAYS, 0, ATTR_KIND, object, 0, kind->decl.id});
    EACH (each, kind->parts)
        changes_add_part(changes, each->part, object, each->row);
}

static ALWAYS_INLINE void exchange_bytes(uint8_t *a, uint8_t *b, size_t size) {
    uint64_t held;
    memcpy(&held, a, size);
    memcpy(a, b, size);
    memcpy(b, &held, size);
}

static ALWAYS_INLINE void exchange(uint8_t *a, uint8_t *b, size_t size) {
    size_t done = 0;
    for (; done + 8 <= size; done += 8)
        exchange_bytes(a + done, b + done, 8);
    for (; done + 4 <= size; done += 4)
        exchange_bytes(a + done, b + done, 4);
    for (; done < size; done++)
        exchange_bytes(a + done, b + done, 1);
}

static bool is_of_life(const Change *entry) {
    return entry->op == CHANGE_LIFE || entry->op == OBJECT_SPAWNED;
}

static inline void rewind_entry(World *world, Change *entry) {
    const uint32_t slot = slot_of(entry->object);
    if (entry->op < ROW_ADDED) {
        if (is_of_life(entry))
            world->slots.items[slot].generation = (uint32_t)entry->before;
        return;
    }
    Column *column = world->column_of.items[entry->id];
    /* Compaction may have freed a removed row, which is then made again until the next one. */
    if (entry->op == ROW_REMOVED && !column_page(column, slot)) {
        store_claim(world, column, slot);
        store_note_removal(world, column);
    }
    const size_t size = size_of_rows(column, entry);
    exchange(column_row(column, slot), kept_rows(world, entry, size), size);
}

/* An entry keeps only the bytes from before it; those after it are the next entry's for the same
 * row, or else the row's own. Exchanging each entry with its row, last to first, rewinds the rows
 * and leaves every entry holding its later bytes; exchanging again on the way forward puts all
 * back. Generations are rewound too, since an entry for several rows has only the first handle.
 * None of that is needed up to the first entry that asks for later bytes. */
JournalReader journal_reader(World *world, size_t from) {
    Change *entries = world->journal.items;
    const size_t count = world->journal.count;
    size_t first = from;
    while (first < count && entries[first].op != ROW_EDITED && entries[first].op != ROW_ADDED)
        first++;
    for (size_t i = count; i-- > first + 1;)
        rewind_entry(world, &entries[i]);
    return (JournalReader){world, from, first + 1};
}

static inline void read_rows(World *world, Change *entry, bool rewound, Changes *changes) {
    const Column *column = world->column_of.items[entry->id];
    const size_t size = size_of_rows(column, entry);
    uint8_t *kept = kept_rows(world, entry, size);
    uint8_t *row =
        rewound || entry->op != ROW_REMOVED ? column_row(column, slot_of(entry->object)) : NULL;
    if (rewound)
        exchange(row, kept, size);
    add_row_changes(world, entry, column, kept, row, changes);
}

void journal_read(JournalReader *reader, size_t end, Changes *changes) {
    World *world = reader->world;
    const size_t rewound = reader->rewound;
    for (size_t i = reader->next; i < end; i++) {
        Change *entry = &world->journal.items[i];
        if (entry->op >= ROW_ADDED) {
            read_rows(world, entry, i >= rewound, changes);
            continue;
        }
        if (entry->op == OBJECT_SPAWNED)
            add_spawn(entry, changes);
        else
            VEC_PUSH(*changes, *entry);
        if (is_of_life(entry) && i >= rewound)
            world->slots.items[slot_of(entry->object)].generation =
                (uint32_t)(entry->op == CHANGE_LIFE ? entry->after : entry->object >> 32);
    }
    reader->next = end;
}

void journal_changes(World *world, size_t from, Changes *changes) {
    JournalReader reader = journal_reader(world, from);
    journal_read(&reader, world->journal.count, changes);
}

/* Attributes, terrains and what seats remember are names, and never lists. */
static void mark_names(const World *world, Names *names) {
    EACH_SLOT (slot, &world->alive)
        for (Attribute attribute = ATTR_KIND; attribute < ATTR_END; attribute++)
            names_mark(names, &(tw_name){world_label(world, slot, attribute)}, sizeof(tw_name));
    names_mark(names, world->sides.items, world->sides.count * sizeof(tw_name));
    EACH (level, world->levels) {
        const size_t cells = (size_t)level->extent.width * (size_t)level->extent.height;
        names_mark(names, level->cells, cells * sizeof(GridCell));
        EACH (memory, level->memories)
            names_mark(names, memory->cells, cells * sizeof(Known));
    }
}

void world_mark_held(const World *world) {
    Pool *pool = world->catalog->pool;
    if (pool->names.collecting)
        mark_names(world, &pool->names);
    EACH (each, world->columns) {
        const Column *column = *each;
        if (column->part && (pool->names.collecting || schema_has_lists(&column->part->schema)))
            EACH_SLOT (slot, &column->has)
                pool_mark(pool, column_row(column, slot), column->size);
    }
    EACH (row, world->content_rows)
        pool_mark(pool, row->copy, row->size);
    pool_mark(pool, world->journal.items, world->journal.count * sizeof(Change));
    pool_mark(pool, world->old_rows.items, world->old_rows.count);
}
