/* The layout of a row of bytes, as typed fields: a part, an action's arguments, a payload. */
#ifndef HOST_WORLD_SCHEMA_H
#define HOST_WORLD_SCHEMA_H

#include "base/report.h"
#include "world/pool.h"

enum { LARGEST_ROW = 65536, NAME_BUCKETS = 32 };

typedef struct Field {
    const char *name;
    const char *was;
    tw_type type;
    tw_type item_type; /* of a list */
    uint32_t offset;
    uint32_t length;   /* above 1 for an array */
    tw_value min, max; /* of the value, or of a list's items */
    int32_t refers;    /* of a name that must be declared: its space, plus 1; else 0 */
    tw_name section;   /* of a name that must be a section's: the type of that; else 0 */
    tw_name path;      /* "part.field", for a part's field */
    uint64_t key;      /* the hash of the path, or else of the name */
    bool dormant;      /* no longer declared: kept after the declared fields, and not hashed */
    bool passed_over;  /* a `was` named it but did not take it, so no `was` ever will */
    bool takes_over;   /* `was` holds, although the old layout has this field's name too */
} Field;

/* Zeroed has no fields. All its memory is in the catalog's arena. */
typedef struct Schema {
    VEC(Field) fields;
    uint32_t size;
    uint8_t *initial;
    uint8_t likely[NAME_BUCKETS]; /* by name_bucket: the index of the field to try first */
} Schema;

uint32_t type_size(tw_type type);
static inline bool type_is_integer(tw_type type) { return type >= TW_INT8 && type <= TW_UINT64; }
static inline bool type_is_number(tw_type type) {
    return type_is_integer(type) || type == TW_FIXED;
}
static inline bool field_is_number(const Field *field) {
    return field->length == 1 && type_is_number(field->type);
}
const char *type_name(tw_type type);
tw_type type_named(const char *name);
/* A single field of a type, with the whole of its range. */
Field field_of_type(const char *name, tw_type type);
const char *field_type_text(Arena *arena, const Field *field); /* "list of cell", "int[4]" */

static inline tw_value field_load(const Field *field, const void *row, uint32_t index) {
    const void *at = (const uint8_t *)row + field->offset;
    if (LIKELY(field->type == TW_INT32))
        return ((const int32_t *)at)[index];
    switch (field->type) {
    case TW_INT8: return ((const int8_t *)at)[index];
    case TW_UINT8: return ((const uint8_t *)at)[index];
    case TW_BOOL: return ((const uint8_t *)at)[index] != 0;
    case TW_INT16: return ((const int16_t *)at)[index];
    case TW_UINT16: return ((const uint16_t *)at)[index];
    case TW_FIXED:
    case TW_DIRECTION: return ((const int32_t *)at)[index];
    case TW_UINT32:
    case TW_COLOUR:
    case TW_NAME:
    case TW_TEXT: return ((const uint32_t *)at)[index];
    case TW_CELL: return tw_from_cell(((const tw_cell *)at)[index]);
    case TW_LIST: return tw_from_list(((const tw_list *)at)[index]);
    default: {
        tw_value value;
        memcpy(&value, (const tw_value *)at + index, sizeof value);
        return value;
    }
    }
}

static inline void field_store(const Field *field, void *row, uint32_t index, tw_value value) {
    void *at = (uint8_t *)row + field->offset;
    switch (__builtin_expect(field->type, TW_INT32)) {
    case TW_INT32: ((int32_t *)at)[index] = (int32_t)value; break;
    case TW_NO_TYPE:
    case TW_INT8:
    case TW_UINT8:
    case TW_BOOL: ((uint8_t *)at)[index] = (uint8_t)value; break;
    case TW_INT16:
    case TW_UINT16: ((uint16_t *)at)[index] = (uint16_t)value; break;
    case TW_CELL: ((tw_cell *)at)[index] = tw_to_cell(value); break;
    case TW_LIST: ((tw_list *)at)[index] = tw_to_list(value); break;
    case TW_INT64:
    case TW_UINT64:
    case TW_OBJECT: memcpy((tw_value *)at + index, &value, sizeof value); break;
    default: ((uint32_t *)at)[index] = (uint32_t)value;
    }
}

static inline bool field_holds(const Pool *pool, const Field *field, tw_value value) {
    if (LIKELY(type_is_integer(field->type)))
        return value >= field->min && value <= field->max;
    if (field->type == TW_LIST)
        return !tw_to_list(value).count || list_items(pool, tw_to_list(value));
    if (field->type == TW_NAME || field->type == TW_TEXT)
        return names_has(&pool->names, (uint64_t)value);
    if (field->type == TW_COLOUR)
        return (uint64_t)value <= 0xffffff || value == TW_NO_COLOUR;
    return value >= field->min && value <= field->max;
}

bool field_same(Pool *pool, const Field *field, tw_value a, tw_value b);
/* These take every element of an array. */
bool field_same_in_rows(Pool *pool, const Field *field, const void *a, const void *b);
void field_copy(const Field *field, void *to_row, const void *from_row);

static inline size_t name_bucket(const char *name) {
    return ((size_t)name[0] + 3 * (size_t)name[*name != 0]) % NAME_BUCKETS;
}

const Field *schema_search(const Schema *schema, const char *name);

/* The field with a name, if it is the likely one and in lower case; else null. */
static inline const Field *schema_guess(const Schema *schema, const char *name) {
    const size_t index = schema->likely[name_bucket(name)];
    if (UNLIKELY(index >= schema->fields.count))
        return NULL;
    const Field *field = &schema->fields.items[index];
    if (field->name == name)
        return field;
    for (size_t i = 0; field->name[i] == name[i]; i++)
        if (!name[i])
            return field;
    return NULL;
}

/* The field with a name, in any letter case, or null. Listeners ask for every value by name, so the
 * likely field is tried before schema_search tries them all. */
static inline const Field *schema_field(const Schema *schema, const char *name) {
    const Field *field = schema_guess(schema, name);
    return LIKELY(field) ? field : schema_search(schema, name);
}

const char *schema_hint(const Schema *schema, Arena *arena, const char *wrong);
static inline bool schema_has_dormant(const Schema *schema) {
    return schema->fields.count && schema->fields.items[schema->fields.count - 1].dormant;
}

bool schema_has_lists(const Schema *schema);
/* A copy whose initial values can be changed without changing the original's. */
Schema schema_copy(Arena *arena, const Schema *schema);
uint64_t schema_hash_row(Pool *pool, const Schema *schema, const void *row);

#endif
