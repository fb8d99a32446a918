#include "match/migration/names_in_use.h"

#include "world/journal.h"
#include "world/known.h"

typedef struct Survey {
    Usage usage;
    const State *state;
} Survey;

/* A plugin can write any number through tw_edit. */
static void note_name(Survey *survey, tw_value value) {
    if ((uint64_t)value < survey->state->catalog->pool->names.entries.count)
        bitset_put(&survey->usage.values, (tw_name)value, true);
}

static void note_names(Survey *survey, const Field *field, tw_value value) {
    if (field->type == TW_NAME)
        note_name(survey, value);
    const tw_list list = field->item_type == TW_NAME ? tw_to_list(value) : (tw_list){0};
    const tw_value *items = list_items(survey->state->catalog->pool, list);
    for (uint32_t i = 0; items && i < list.count; i++)
        note_name(survey, items[i]);
}

static void note_value(Survey *survey, const FieldPath *path, uint32_t index, tw_value value) {
    const Field *field = path->field;
    if (index < field->length && !field_same(survey->state->catalog->pool, field, value,
                                             field_load(field, path->part->schema.initial, index)))
        bitset_put(&survey->usage.fields, field->path, true);
    note_names(survey, field, value);
}

static void note_change(Survey *survey, const Change *change) {
    Usage *usage = &survey->usage;
    const int32_t space = change_value_space(change);
    if (space >= 0) {
        Bitset *names = space == TW_SPACE_KIND ? &usage->kinds : &usage->terrains;
        bitset_put(names, (tw_name)change->before, true);
        bitset_put(names, (tw_name)change->after, true);
    } else if (change->op == CHANGE_PART || change->op == CHANGE_OWNED) {
        bitset_put(change->op == CHANGE_PART ? &usage->parts : &usage->changed, change->id, true);
    } else if (change->op == CHANGE_FIELD && change->id >= ATTR_END) {
        const FieldPath *path = field_path(survey->state->catalog, change->id);
        if (change->presence != FIELD_ARRIVES)
            note_value(survey, path, change->index, change->before);
        if (change->presence != FIELD_LEAVES)
            note_value(survey, path, change->index, change->after);
        if (change->presence == FIELD_STAYS)
            bitset_put(&usage->changed, change->id, true);
    }
}

static void note_if_changed(Survey *survey, const Change *change) {
    const State *state = survey->state;
    const FieldPath *path = field_path(state->catalog, change->id);
    const Kind *kind =
        state_kind(state, state->catalog,
                   (tw_name)world_attribute(&state->engine.world, change->object, ATTR_KIND));
    const uint8_t *row = kind ? kind_row(kind, path->part->decl.id) : NULL;
    if (!field_same(state->catalog->pool, path->field, change->after,
                    field_load(path->field, row ? row : path->part->schema.initial, change->index)))
        bitset_put(&survey->usage.changed, change->id, true);
}

static void note_world(void *data, Changes *some) {
    EACH (change, *some) {
        note_change(data, change);
        if (change->presence == FIELD_ARRIVES)
            note_if_changed(data, change);
    }
}

static void note_kind(Survey *survey, const Kind *kind) {
    const KindParts *lists[] = {&kind->parts, &kind->former};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        EACH (each, *lists[i])
            EACH (field, each->part->schema.fields)
                if (!field_same_in_rows(survey->state->catalog->pool, field, each->row,
                                        each->part->schema.initial))
                    bitset_put(&survey->usage.fields, field->path, true);
}

static void note_action(Survey *survey, const Action *action) {
    const Catalog *catalog = survey->state->catalog;
    const Schema *schema = action_schema(catalog, action);
    for (size_t i = 0; schema && i < schema->fields.count; i++) {
        const Field *field = &schema->fields.items[i];
        for (uint32_t k = 0; k < field->length; k++)
            note_names(survey, field,
                       field_load(field, action_args(catalog->pool, action, schema->size), k));
    }
}

Usage usage_of(const State *state) {
    Survey survey = {.state = state};
    world_stream(&state->engine.world, note_world, &survey);
    for (size_t i = 0; i < queue_count(&state->engine.queue); i++)
        note_action(&survey, queue_at(&state->engine.queue, i));
    EACH (record, state->history.records) {
        EACH (change, record->changes)
            note_change(&survey, change);
        const Actions *lists[] = {&record->queue.taken, &record->queue.front, &record->queue.back};
        for (size_t i = 0; i < COUNT_OF(lists); i++)
            EACH (action, *lists[i])
                note_action(&survey, action);
    }
    EACH_DECL (const Decl, kind, state->catalog, TW_SPACE_KIND)
        note_kind(&survey, state_kind(state, state->catalog, kind->id));
    EACH_DECL (const Kind, terrain, state->catalog, TW_SPACE_TERRAIN)
        note_kind(&survey, terrain);
    return survey.usage;
}

void usage_free(Usage *usage) {
    Bitset *sets[] = {&usage->parts, &usage->fields,   &usage->changed,
                      &usage->kinds, &usage->terrains, &usage->values};
    for (size_t i = 0; i < COUNT_OF(sets); i++)
        bitset_free(sets[i]);
}
