/* One entry of the journal or of a record. A record's changes name fields and hold values, so they
 * outlive any layout, and each is undone by exchanging `before` and `after`. */
#ifndef HOST_WORLD_CHANGE_H
#define HOST_WORLD_CHANGE_H

#include "base/memory.h"

#include <turnwise/types.h>

typedef enum ChangeOp {
    CHANGE_LIFE,    /* the generation word of the object's slot */
    CHANGE_PART,    /* `id` is the part; 1 for having it */
    CHANGE_FIELD,   /* `id` is the path */
    CHANGE_TERRAIN, /* `object` is the cell */
    CHANGE_LEVEL,   /* `id` is its number; as level_value, or 0 for not existing */
    CHANGE_KNOWN,   /* what the seat `id` remembers of the cell `object`; `index` is the fact */
    CHANGE_OWNED,   /* a mark of ownership.h: its name `id` and its sort `index`; 1 for having it */

    /* These change nothing. They place a record's step, cue or message number `id` in order. */
    NOTE_STEP,
    NOTE_CUE,
    NOTE_MESSAGE,
    /* In a world that hides: the last message names `object`, which is of the type `id`, as its
     * value number `before`. */
    NOTE_MENTION,

    /* In the journal: a CHANGE_LIFE that also gives the object a kind and its parts. A level's own
     * kinds are not in the catalog by name, so a pointer to the kind lies over `after`. */
    OBJECT_SPAWNED,

    /* In the journal these stand for CHANGE_PART and the fields of parts. `id` is the part. The
     * row's old bytes lie over `before` and `after`, or if they do not fit, at the offset `before`
     * in `world->old_rows`. An edit also covers the `index` rows that follow in its page. */
    ROW_ADDED,
    ROW_EDITED,
    ROW_REMOVED
} ChangeOp;

/* A field comes and goes with its part: one that arrives has no `before`, and so on. */
typedef enum Presence { FIELD_STAYS, FIELD_ARRIVES, FIELD_LEAVES } Presence;

typedef struct Change {
    uint8_t op;
    uint8_t presence;
    uint16_t index; /* in an array */
    tw_name id;
    tw_object object;
    tw_value before, after;
} Change;

typedef VEC(Change) Changes;

static inline Change change_inverse(Change change) {
    tw_value before = change.before;
    change.before = change.after;
    change.after = before;
    if (change.presence != FIELD_STAYS)
        change.presence = change.presence == FIELD_ARRIVES ? FIELD_LEAVES : FIELD_ARRIVES;
    return change;
}

#endif
