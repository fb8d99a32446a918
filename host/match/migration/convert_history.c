/* Converting the records of the undo history to another catalog's layouts. */
#include "match/migration/convert.h"

/* Whether any sort of action has other arguments now, or has come or gone. */
static bool actions_differ(const Catalog *a, const Catalog *b) {
    for (size_t i = 0; i < COUNT_OF(action_spaces); i++) {
        EACH_DECL (const Decl, decl, a, action_spaces[i].space) {
            const Action action = {.op = action_spaces[i].op & 0xfU, .type = decl->id};
            const Schema *other = action_schema(b, &action);
            if (!other || !schema_same_layout(action_schema(a, &action), other))
                return true;
        }
    }
    return false;
}

static bool convert_actions(Migration *m, Record *record) {
    const Actions *lists[] = {&record->steps, &record->queue.taken, &record->queue.front,
                              &record->queue.back};
    bool whole = true;
    Loss loss;
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        EACH (action, *lists[i])
            whole &= migration_convert_action(m, action, &loss) || lists[i] == &record->steps;
    return whole;
}

static uint32_t inherited_length(const Part *old, const Part *part, const Field *field) {
    EACH (each, old->schema.fields)
        if (field_heir(&old->schema, each, &part->schema) == field)
            return each->length;
    return 0;
}

/* A record spells out every value of a part that comes or goes, those that are new too. */
static void add_new_values(Changes *changes, const Part *old, const Part *part,
                           const Change *move) {
    EACH (field, part->schema.fields) {
        for (uint32_t i = inherited_length(old, part, field); i < field->length; i++) {
            const Change arrival = {CHANGE_FIELD,
                                    FIELD_ARRIVES,
                                    (uint16_t)i,
                                    field->path,
                                    move->object,
                                    0,
                                    field_load(field, part->schema.initial, i)};
            VEC_PUSH(*changes, move->after ? arrival : change_inverse(arrival));
        }
    }
}

static bool convert_field(const Migration *m, const FieldPath *old, const Part *part, Change change,
                          Changes *changes) {
    Pool *pool = m->to->pool;
    const Field *heir = field_heir(&old->part->schema, old->field, &part->schema);
    if (!heir || change.index >= old->field->length)
        return true;
    const tw_value initial = migration_old_initial(m, &old->part->schema, old->field, change.index);
    const bool fits = change.index < heir->length;
    tw_value *values[] = {change.presence == FIELD_ARRIVES ? NULL : &change.before,
                          change.presence == FIELD_LEAVES ? NULL : &change.after};
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        tw_value value = values[i] ? *values[i] : 0;
        if (!values[i])
            continue;
        /* As in a row, an initial value that does not convert gives way to the new one. */
        if (fits && value_convert(pool, old->field, heir, &value))
            *values[i] = value;
        else if (field_same(pool, old->field, *values[i], initial))
            *values[i] = fits ? field_load(heir, part->schema.initial, change.index) : 0;
        else
            return false;
    }
    change.id = heir->path;
    if (fits)
        VEC_PUSH(*changes, change);
    return true;
}

/* `heirs` has, by column, the new part of each whose layout changes. */
static bool convert_change(const Migration *m, const Part *const *heirs, Change change,
                           Changes *changes) {
    const FieldPath *path = change.op == CHANGE_FIELD ? field_path(m->from, change.id) : NULL;
    const Column *column = path                       ? world_column(m->world, path->part->decl.id)
                           : change.op == CHANGE_PART ? world_column(m->world, change.id)
                                                      : NULL;
    const Part *part = column ? heirs[column->bit] : NULL;
    if (part && (migration_has_hook(column->part, part) || !part_is_stored(part)))
        return false;
    if (part && path)
        return convert_field(m, path, part, change, changes);
    if (change.op == CHANGE_OWNED)
        change.id = migration_heir_path(m, change.id);
    if (part && !change.after)
        add_new_values(changes, column->part, part, &change);
    VEC_PUSH(*changes, change);
    if (part && change.after)
        add_new_values(changes, column->part, part, &change);
    return true;
}

/* Most changes convert to themselves, so only those from the first that does not are copied. */
static bool convert_changes(const Migration *m, const Part *const *heirs, Changes *changes,
                            Changes *scratch) {
    size_t kept = 0;
    scratch->count = 0;
    EACH (change, *changes) {
        if (!convert_change(m, heirs, *change, scratch))
            return false;
        if (change == changes->items + kept && scratch->count == 1 &&
            memcmp(scratch->items, change, sizeof *change) == 0) {
            kept++;
            scratch->count = 0;
        }
    }
    changes->count = kept + scratch->count;
    if (changes->count > changes->capacity) {
        changes->capacity = changes->count;
        changes->items = mem_resize(changes->items, changes->capacity, sizeof(Change));
    }
    if (scratch->count)
        memcpy(changes->items + kept, scratch->items, scratch->count * sizeof(Change));
    return true;
}

size_t migration_convert_history(Migration *m, History *history) {
    const Part **heirs = arena_alloc(&m->arena, m->world->columns.count * sizeof(const Part *));
    bool parts = false;
    EACH (column, m->world->columns)
        parts |= (heirs[(*column)->bit] = migration_changed_part(m, *column)) != NULL;
    const bool actions = actions_differ(m->from, m->to) || actions_differ(m->to, m->from);
    size_t first = history->first;
    size_t end = history->records.count;
    CLEANUP(vec_free) Changes scratch = {0};
    for (size_t i = first; i < end && (parts || actions); i++) {
        Record *record = &history->records.items[i];
        if ((!parts || convert_changes(m, heirs, &record->changes, &scratch)) &&
            (!actions || convert_actions(m, record)))
            continue;
        if (i < history->done)
            first = i + 1;
        else
            end = i;
    }
    return history_keep_only(history, first, end);
}
