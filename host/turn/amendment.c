#include "turn/amendment.h"

size_t amendments_open(Amendments *amendments, const Amendment *model, const Schema *schema,
                       const void *row) {
    size_t first = amendments->count;
    EACH (field, schema->fields) {
        if (!field_is_number(field))
            continue;
        VEC_PUSH(*amendments, *model);
        Amendment *added = &amendments->items[amendments->count - 1];
        added->field = field->key;
        added->before = added->after = field_load(field, row, 0);
    }
    return first;
}

void amendments_close(Amendments *amendments, size_t first, const Schema *schema, const void *row) {
    size_t next = first;
    EACH (field, schema->fields)
        if (field_is_number(field))
            amendments->items[next++].after = field_load(field, row, 0);
    while (amendments->count > first) {
        const Amendment *last = &amendments->items[amendments->count - 1];
        if (!last->question || last->before != last->after)
            break;
        amendments->count--;
    }
}
