#include "world/convert.h"

bool schema_same_layout(const Schema *a, const Schema *b) {
    if (a->size != b->size || a->fields.count != b->fields.count)
        return false;
    for (size_t i = 0; i < a->fields.count; i++) {
        const Field *x = &a->fields.items[i];
        const Field *y = &b->fields.items[i];
        if (!same(x->name, y->name) || x->type != y->type || x->item_type != y->item_type ||
            x->offset != y->offset || x->length != y->length || x->dormant != y->dormant)
            return false;
    }
    return true;
}

const Field *field_heir(const Schema *from, const Field *old, const Schema *to) {
    /* Once a rename has been made, the old layout has the new name, and `was` means nothing. */
    EACH (field, to->fields)
        if (field->was && same(field->was, old->name) &&
            (field->takes_over || !schema_field(from, field->name)))
            return field;
    const Field *namesake = schema_field(to, old->name);
    return namesake && namesake->takes_over ? NULL : namesake;
}

static bool convert_number(tw_type from, tw_type to, tw_value *value) {
    if ((from == TW_UINT64 || to == TW_UINT64) && *value < 0)
        return false;
    if (from == TW_FIXED && *value % TW_ONE)
        return false;
    if (from == TW_FIXED)
        *value /= TW_ONE;
    if (to == TW_FIXED && __builtin_mul_overflow(*value, TW_ONE, value))
        return false;
    const Field room = field_of_type("", to);
    return *value >= room.min && *value <= room.max;
}

static bool convert_single(const Pool *pool, tw_type from, tw_type to, tw_value *value) {
    if (from == to || (from == TW_NAME && to == TW_TEXT))
        return true;
    if (from == TW_TEXT && to == TW_NAME)
        return !*value || is_identifier(names_text(&pool->names, (tw_name)*value));
    return (type_is_number(from) || from == TW_BOOL) && (type_is_number(to) || to == TW_BOOL) &&
           convert_number(from, to, value);
}

bool value_convert(Pool *pool, const Field *from, const Field *to, tw_value *value) {
    if (from->type != TW_LIST || to->type != TW_LIST)
        return convert_single(pool, from->type, to->type, value);
    if (from->item_type == to->item_type)
        return true;
    tw_list old = tw_to_list(*value);
    tw_list list = {0};
    for (uint32_t i = 0; i < old.count && list_items(pool, old); i++) {
        tw_value item = list_items(pool, old)[i];
        if (!convert_single(pool, from->item_type, to->item_type, &item))
            return false;
        list = list_push(pool, list, item);
    }
    *value = tw_from_list(list);
    return true;
}

bool row_convert(Pool *pool, const Schema *from, const void *old, const Schema *to, void *row,
                 Loss *loss) {
    bool whole = true;
    if (to->size)
        memcpy(row, to->initial, to->size);
    EACH (field, from->fields) {
        const Field *heir = field_heir(from, field, to);
        for (uint32_t i = 0; heir && i < field->length; i++) {
            tw_value before = field_load(field, old, i);
            tw_value value = before;
            if (i < heir->length && value_convert(pool, field, heir, &value)) {
                field_store(heir, row, i, value);
            } else if (whole &&
                       !field_same(pool, field, before, field_load(field, from->initial, i))) {
                *loss = (Loss){field, heir, before};
                whole = false;
            }
        }
    }
    return whole;
}
