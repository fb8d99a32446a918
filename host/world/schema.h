/* The layout of a row of bytes, as typed fields: a part, an action's arguments, a payload. */
#ifndef HOST_WORLD_SCHEMA_H
#define HOST_WORLD_SCHEMA_H

#include "base/report.h"
#include "world/pool.h"

enum { LARGEST_ROW = 65536 };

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
} Schema;

uint32_t type_size(tw_type type);
bool type_is_integer(tw_type type);
static inline bool type_is_number(tw_type type) {
    return type_is_integer(type) || type == TW_FIXED;
}
const char *type_name(tw_type type);
tw_type type_named(const char *name);
/* A single field of a type, with the whole of its range. */
Field field_of_type(const char *name, tw_type type);
const char *field_type_text(Arena *arena, const Field *field); /* "list of cell", "int[4]" */

static inline tw_value field_load(const Field *field, const void *row, uint32_t index) {
    const void *at = (const uint8_t *)row + field->offset;
    switch (field->type) {
    case TW_INT8: return ((const int8_t *)at)[index];
    case TW_UINT8: return ((const uint8_t *)at)[index];
    case TW_BOOL: return ((const uint8_t *)at)[index] != 0;
    case TW_INT16: return ((const int16_t *)at)[index];
    case TW_UINT16: return ((const uint16_t *)at)[index];
    case TW_INT32:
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

void field_store(const Field *field, void *row, uint32_t index, tw_value value);
bool field_holds(const Pool *pool, const Field *field, tw_value value);
bool field_same(Pool *pool, const Field *field, tw_value a, tw_value b);
/* These take every element of an array. */
bool field_same_in_rows(Pool *pool, const Field *field, const void *a, const void *b);
void field_copy(const Field *field, void *to_row, const void *from_row);

const Field *schema_field(const Schema *schema, const char *name); /* in any letter case */
const char *schema_hint(const Schema *schema, Arena *arena, const char *wrong);
static inline bool schema_has_dormant(const Schema *schema) {
    return schema->fields.count && schema->fields.items[schema->fields.count - 1].dormant;
}

bool schema_has_lists(const Schema *schema);
/* A copy whose initial values can be changed without changing the original's. */
Schema schema_copy(Arena *arena, const Schema *schema);
uint64_t schema_hash_row(Pool *pool, const Schema *schema, const void *row);

#endif
