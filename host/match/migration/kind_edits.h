/* When a kind changes, each of its objects follows it wherever the object is still as the kind was.
 * Where it is not, that is marked as its own, and never follows again. */
#ifndef HOST_MATCH_MIGRATION_KIND_EDITS_H
#define HOST_MATCH_MIGRATION_KIND_EDITS_H

#include "match/state.h"

/* renames.c: kinds and terrains that content has renamed with `was`. */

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

/* kind_edits.c */

/* A part that a kind has gained, lost or changed. Its rows are in today's layout, or null. */
typedef struct PartEdit {
    Column *column;
    const uint8_t *old, *now;
    const uint8_t *last; /* `old`, or else what the kind gave earlier in the match */
} PartEdit;

typedef struct KindEdit {
    const Kind *old, *now;
    VEC(PartEdit) parts;
} KindEdit;

/* By the id of the old kind; null where it is as it was. Empty if all are. */
typedef VEC(const KindEdit *) KindEdits;

/* Compares the kinds of the `old` catalog with those of the state, which is on its new one. */
KindEdits kind_edits_since(State *state, const Catalog *old, const Renames *renames, Arena *arena);
/* Makes one object, which may be dead, follow its kind, through the journal. Call it only once for
 * an object in a state: a second call would find that it differs from the old kind. */
void follow_kind(World *world, const KindEdits *edits, tw_object object);
/* Every object in the world follows its kind. */
void follow_kinds(State *state, const KindEdits *edits);

/* kind_edits_history.c. Rewrites the records so that every state which undo or redo reaches has
 * followed too. It must come before follow_kinds. */
void follow_kinds_in_history(State *state, const KindEdits *edits);

#endif
