/* What each listener made of the numbers in an event, as a record keeps it for `why`. */
#ifndef HOST_TURN_AMENDMENT_H
#define HOST_TURN_AMENDMENT_H

#include "world/schema.h"

/* One number of a payload, as one listener found it and left it. A question leaves only those that
 * were changed. */
typedef struct Amendment {
    uint32_t delivery; /* the same for all the listeners of one sending */
    uint32_t step;     /* the listener's own, or for a question the asker's */
    tw_name event, listener, plugin;
    bool question;
    uint64_t field; /* its key, which outlives the layout */
    tw_object item; /* that listened for its holder, or 0 */
    tw_value before, after;
} Amendment;

typedef VEC(Amendment) Amendments;

static inline bool field_is_number(const Field *field) {
    return field->length == 1 && type_is_number(field->type);
}

/* Before a listener runs: adds one like `model` for each number. Returns the index of the first. */
size_t amendments_open(Amendments *amendments, const Amendment *model, const Schema *schema,
                       const void *row);
/* After it has run: completes those. */
void amendments_close(Amendments *amendments, size_t first, const Schema *schema, const void *row);

#endif
