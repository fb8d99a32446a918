/* What an ability's target may be, as its `targets` text says, and a target as one value. */
#ifndef HOST_TURN_TARGET_H
#define HOST_TURN_TARGET_H

#include "world/filter.h"

#include <turnwise/ability.h>

enum { MOST_LISTED_NUMBERS = 10000 }; /* in the range of an ability that has no `candidates` */

typedef struct TargetSpec {
    tw_type type;  /* TW_DIRECTION, TW_CELL, TW_OBJECT, TW_NAME or TW_INT64 */
    int32_t range; /* of a cell; TW_FAR for anywhere */
    const Filter *filter;
    bool without;        /* the cell must hold nothing that the filter takes */
    int32_t least, most; /* of a number */
    NameList names;
} TargetSpec;

/* Reads one target of the ability `owner`. Errors go to the catalog. */
TargetSpec target_spec_read(Catalog *catalog, const char *owner, const char *text);
/* What to give for a name or a number: "one of queen, rook", "a number from 1 to 5". */
const char *target_values_text(const Catalog *catalog, Arena *arena, const TargetSpec *spec);

/* Whether a target of this type is a name or a number, and so has no place on the map. */
static inline bool target_is_value(tw_type type) { return type == TW_NAME || type == TW_INT64; }

/* A target's own member as a value, and back. */
tw_value target_value(tw_type type, const tw_target *target);
tw_target target_from_value(tw_type type, tw_value value);

#endif
