/* Kinds and terrains that content has renamed with `was`. */
#ifndef HOST_MATCH_MIGRATION_RENAMES_H
#define HOST_MATCH_MIGRATION_RENAMES_H

#include "match/state.h"

typedef struct Rename {
    tw_space space;
    tw_name old, now;
} Rename;

typedef VEC(Rename) Renames;

Renames renames_between(const Catalog *from, const Catalog *to, Arena *arena);
/* The name itself, if it has not been renamed. */
tw_name renamed(const Renames *renames, tw_space space, tw_name name);
/* Renames them in the world, the queue and the history: in objects and cells, in what seats
 * remember, and in fields declared as a `name of kind` or a `name of terrain`. */
void renames_apply(const Renames *renames, State *state);

#endif
