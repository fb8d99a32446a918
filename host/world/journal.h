/* From the journal's bytes to a record's changes, and from changes back into a world. */
#ifndef HOST_WORLD_JOURNAL_H
#define HOST_WORLD_JOURNAL_H

#include "world/world.h"

/* Appends what the journal's entries from `from` on did, field by field. */
void journal_changes(World *world, size_t from, Changes *changes);

/* Makes one change, through the journal. One that does not fit the world as it is, such as of a
 * field that is gone or out of a damaged file, is left out. */
void change_apply(World *world, const Change *change);

/* The changes that build this world from an empty one: appended, or a few at a time to `visit`. */
void world_describe(const World *world, Changes *changes);
void world_stream(const World *world, void (*visit)(void *data, Changes *some), void *data);

/* The state hash is a sum with a term for each fact, so a change adds what this returns. */
uint64_t changes_hash(const Catalog *catalog, const Change *changes, size_t count);
/* As journal_changes, and returns what they add to the hash. */
uint64_t journal_record(World *world, size_t from, Changes *changes);

uint64_t world_hash(const World *world);                        /* from nothing */
uint64_t column_hash(const World *world, const Column *column); /* its share of that */

void world_mark_lists(const World *world);

#endif
