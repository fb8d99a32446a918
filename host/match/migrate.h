/* Moving a game in progress to another catalog: after a swap, an INI edit, or opening a save. */
#ifndef HOST_MATCH_MIGRATE_H
#define HOST_MATCH_MIGRATE_H

#include "match/state.h"

/* Changes nothing in the state, and reports any value that would be lost. Parts and actions that
 * the new catalog lacks are added to it, dormant. */
bool migrate_check(const State *state, Catalog *catalog, Report *report);

/* For a change that nobody asked for, as in falling back on an older build: reports a part that
 * would go back a revision, or lose a field that some object has changed. */
bool migrate_is_lossless(const State *state, const Catalog *catalog, Report *report);

/* Takes over a catalog that has passed migrate_check, and frees the old one. Returns false if the
 * undo history had to go. */
bool migrate_apply(State *state, Catalog *catalog);

/* For migrate_apply: objects follow what has changed in their kinds since `old`. */
void follow_kinds(State *state, const Catalog *old);

#endif
