/* Which parts, fields, kinds and terrains a match has data for, in its world or in its history. */
#ifndef HOST_MATCH_MIGRATION_NAMES_IN_USE_H
#define HOST_MATCH_MIGRATION_NAMES_IN_USE_H

#include "match/state.h"

/* Each is a set of names. */
typedef struct NamesInUse {
    Bitset parts;
    Bitset fields;  /* that hold something other than their initial value, if only in a kind */
    Bitset changed; /* fields that differ from the object's kind, or that play has written */
    Bitset kinds, terrains;
    Bitset values; /* that some field or waiting action holds, which may name a kind or a terrain */
} NamesInUse;

/* Goes through the whole state. */
NamesInUse names_in_use(const State *state);
void names_in_use_free(NamesInUse *in_use);

#endif
