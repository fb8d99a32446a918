#include "world/directions.h"

static bool holds_directions(const Field *field) {
    return field->type == TW_DIRECTION || field->item_type == TW_DIRECTION;
}

static bool has_directions(const Schema *schema) {
    EACH (field, schema->fields)
        if (holds_directions(field))
            return true;
    return false;
}

static tw_direction renumbered(Renumbering how, tw_value direction) {
    return compass_direction(how.to, direction_compass(how.from, (tw_direction)direction));
}

tw_value value_renumbered(Renumbering how, const Field *field, tw_value value) {
    if (!holds_directions(field))
        return value;
    if (field->type == TW_DIRECTION)
        return renumbered(how, value);
    const tw_list old = tw_to_list(value);
    tw_list list = {0};
    for (uint32_t i = 0; i < old.count; i++)
        list = list_push(how.pool, list, renumbered(how, list_items(how.pool, old)[i]));
    return field_same(how.pool, field, value, tw_from_list(list)) ? value : tw_from_list(list);
}

void row_renumber(Renumbering how, const Schema *schema, void *row) {
    EACH (field, schema->fields)
        for (uint32_t i = 0; holds_directions(field) && i < field->length; i++)
            field_store(field, row, i, value_renumbered(how, field, field_load(field, row, i)));
}

void object_renumber(Renumbering how, World *world, tw_object object) {
    const tw_value facing = world_attribute(world, object, ATTR_FACING);
    if (renumbered(how, facing) != facing)
        world_set(world, object, ATTR_FACING, renumbered(how, facing));
    EACH_PART (column, world, slot_of(object))
        if (has_directions(&column->part->schema))
            row_renumber(how, &column->part->schema, world_edit(world, column, object));
}

tw_value world_kind_attribute(const World *world, const Kind *kind, Attribute attribute) {
    const tw_value value = kind->attributes[attribute];
    return attribute == ATTR_FACING ? renumbered(renumbering_of_content(world), value) : value;
}

const uint8_t *hex_content_row(World *world, const Schema *schema, const uint8_t *row) {
    if (!has_directions(schema))
        return row;
    EACH (each, world->content_rows)
        if (each->original == row && each->geometry == world->geometry)
            return each->copy;
    uint8_t *copy = memcpy(mem_resize(NULL, schema->size, 1), row, schema->size);
    row_renumber(renumbering_of_content(world), schema, copy);
    VEC_PUSH(world->content_rows, (ContentRow){row, copy, schema->size, world->geometry});
    return copy;
}
