/* Spawning, deleting and writing as rules see them: checked, and announced by events. */
#ifndef HOST_TURN_OBJECTS_H
#define HOST_TURN_OBJECTS_H

#include "turn/engine.h"

/* The kind may be null. Returns 0 if the command has failed. */
tw_object engine_spawn(Engine *engine, const Kind *kind, tw_cell at, const tw_arg *values,
                       size_t count);
tw_status engine_delete(Engine *engine, tw_object object);
tw_status engine_write(Engine *engine, tw_object object, const FieldPath *path, uint32_t index,
                       tw_value value);
/* The filter behind a plugin's id, which may be none. False if the command has failed. */
static inline bool engine_filter(Engine *engine, tw_filter id, const char *function,
                                 const Filter **filter) {
    if (!engine_may(engine, MAY_READ, function))
        return false;
    *filter = engine_get_filter(engine, id);
    if (LIKELY(*filter) || !id.id)
        return true;
    engine_unknown(engine, SPACE_FILTER, id.id, function);
    return false;
}

#endif
