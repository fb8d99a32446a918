/* From the journal's bytes to a record's changes, and from changes back into a world. */
#ifndef HOST_WORLD_JOURNAL_H
#define HOST_WORLD_JOURNAL_H

#include "world/world.h"

/* Appends what the journal's entries from `from` on did, field by field. */
void journal_changes(World *world, size_t from, Changes *changes);

/* The same in pieces. The world is unfit for any other use until all of the journal is read. */
typedef struct JournalReader {
    World *world;
    size_t next;
    size_t rewound; /* the entries from this one on have been taken back for the reading */
} JournalReader;

JournalReader journal_reader(World *world, size_t from);
void journal_read(JournalReader *reader, size_t end, Changes *changes);

/* Makes one change, through the journal. One that does not fit the world as it is, such as of a
 * field that is gone or out of a damaged file, is left out. */
void change_apply(World *world, const Change *change);

/* The changes that build this world from an empty one: appended, or a few at a time to `visit`. */
void world_describe(const World *world, Changes *changes);
void world_stream(const World *world, void (*visit)(void *data, Changes *some), void *data);
/* As world_stream, for a world that already has the grid. */
void world_stream_objects(const World *world, void (*visit)(void *data, Changes *some), void *data);

/* The state hash is a sum with a term for each fact, so a change adds what this returns. */
uint64_t changes_hash(const Catalog *catalog, const Change *changes, size_t count);

uint64_t world_hash(const World *world);                        /* from nothing */
uint64_t column_hash(const World *world, const Column *column); /* its share of that */

void world_mark_held(const World *world);

#endif
