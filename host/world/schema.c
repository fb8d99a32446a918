#include "world/schema.h"

#include "base/hash.h"
#include "world/geometry.h"

static const struct {
    const char *name;
    uint32_t size;
    tw_value min, max;
} types[] = {
    [TW_NO_TYPE] = {"nothing", 1, 0, 0},
    [TW_INT8] = {"int8", 1, INT8_MIN, INT8_MAX},
    [TW_UINT8] = {"uint8", 1, 0, UINT8_MAX},
    [TW_INT16] = {"int16", 2, INT16_MIN, INT16_MAX},
    [TW_UINT16] = {"uint16", 2, 0, UINT16_MAX},
    [TW_INT32] = {"int", 4, INT32_MIN, INT32_MAX},
    [TW_UINT32] = {"uint32", 4, 0, UINT32_MAX},
    [TW_INT64] = {"int64", 8, INT64_MIN, INT64_MAX},
    [TW_UINT64] = {"uint64", 8, INT64_MIN, INT64_MAX}, /* a value holds its bits */
    [TW_BOOL] = {"bool", 1, 0, 1},
    [TW_FIXED] = {"fixed", 4, INT32_MIN, INT32_MAX},
    [TW_CELL] = {"cell", sizeof(tw_cell), INT64_MIN, INT64_MAX},
    [TW_DIRECTION] = {"direction", 4, 0, COMPASS_UP_LEFT},
    [TW_NAME] = {"name", 4, 0, UINT32_MAX},
    [TW_TEXT] = {"text", 4, 0, UINT32_MAX},
    [TW_OBJECT] = {"object", 8, 0, INT64_MAX},
    [TW_COLOUR] = {"colour", 4, 0, UINT32_MAX},
    [TW_LIST] = {"list", sizeof(tw_list), INT64_MIN, INT64_MAX},
};

uint32_t type_size(tw_type type) { return types[type].size; }

const char *type_name(tw_type type) { return types[type].name; }

tw_type type_named(const char *name) {
    for (size_t type = 1; type < COUNT_OF(types); type++)
        if (same(types[type].name, name))
            return (tw_type)type;
    return same(name, "int32") ? TW_INT32 : TW_NO_TYPE;
}

Field field_of_type(const char *name, tw_type type) {
    return (Field){
        .name = name, .type = type, .length = 1, .min = types[type].min, .max = types[type].max};
}

const char *field_type_text(Arena *arena, const Field *field) {
    const char *type = field->type == TW_LIST
                           ? arena_format(arena, "list of %s", type_name(field->item_type))
                           : type_name(field->type);
    return field->length > 1 ? arena_format(arena, "%s[%u]", type, field->length) : type;
}

bool field_same(Pool *pool, const Field *field, tw_value a, tw_value b) {
    return a == b || (field->type == TW_LIST && value_hash(pool, TW_LIST, field->item_type, a) ==
                                                    value_hash(pool, TW_LIST, field->item_type, b));
}

bool field_same_in_rows(Pool *pool, const Field *field, const void *a, const void *b) {
    for (uint32_t i = 0; i < field->length; i++)
        if (!field_same(pool, field, field_load(field, a, i), field_load(field, b, i)))
            return false;
    return true;
}

void field_copy(const Field *field, void *to_row, const void *from_row) {
    memcpy((uint8_t *)to_row + field->offset, (const uint8_t *)from_row + field->offset,
           (size_t)field->length * type_size(field->type));
}

/* A field's own name is in lower case. */
static bool is_called(const Field *field, const char *name) {
    for (const char *own = field->name;; own++, name++) {
        if (*own == *name) {
            if (!*own)
                return true;
        } else if (*name < 'A' || *name > 'Z' || *own != (*name | 0x20)) {
            return false;
        }
    }
}

const Field *schema_search(const Schema *schema, const char *name) {
    EACH (field, schema->fields)
        if (is_called(field, name))
            return field;
    return NULL;
}

const char *schema_hint(const Schema *schema, Arena *arena, const char *wrong) {
    Nearest nearest = {.wrong = wrong};
    Words all = {0};
    EACH (field, schema->fields) {
        nearest_offer(&nearest, field->name);
        VEC_PUSH_IN(arena, all, field->name);
    }
    const char *listed = all.count ? words_joined(arena, &all) : "none";
    return nearest_hint(&nearest, arena, arena_format(arena, "it has %s", listed));
}

bool schema_has_lists(const Schema *schema) {
    EACH (field, schema->fields)
        if (field->type == TW_LIST)
            return true;
    return false;
}

Schema schema_copy(Arena *arena, const Schema *schema) {
    Schema copy = {.size = schema->size};
    memcpy(copy.likely, schema->likely, sizeof copy.likely);
    copy.initial = arena_copy(arena, schema->initial, schema->size);
    EACH (field, schema->fields) {
        Field own = *field;
        own.name = arena_string(arena, field->name);
        own.was = arena_string(arena, field->was);
        VEC_PUSH_IN(arena, copy.fields, own);
    }
    return copy;
}

uint64_t schema_hash_row(Pool *pool, const Schema *schema, const void *row) {
    uint64_t hash = 0;
    EACH (field, schema->fields)
        for (uint32_t i = 0; i < field->length; i++)
            hash += hash_pair(
                field->key, i,
                value_hash(pool, field->type, field->item_type, field_load(field, row, i)));
    return hash;
}
