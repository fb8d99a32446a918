/* Carrying values from one layout to another, by field name. */
#ifndef HOST_WORLD_CONVERT_H
#define HOST_WORLD_CONVERT_H

#include "world/schema.h"

/* Whether rows of one are rows of the other, byte for byte and name for name. */
bool schema_same_layout(const Schema *a, const Schema *b);
/* The field of `to` that inherits an old one, under its name or by `was`; null if it is dropped. */
const Field *field_heir(const Schema *from, const Field *old, const Schema *to);
/* False if the new field cannot stand for the same thing. */
bool value_convert(Pool *pool, const Field *from, const Field *to, tw_value *value);

/* A value that a new layout cannot keep. */
typedef struct Loss {
    const Field *from, *to;
    tw_value value;
} Loss;

/* Fills a new row as far as it can. A value that is still its field's initial one is no loss. */
bool row_convert(Pool *pool, const Schema *from, const void *old, const Schema *to, void *row,
                 Loss *loss);

#endif
