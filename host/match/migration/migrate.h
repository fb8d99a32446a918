/* Moving a game in progress to another catalog: after a swap, an INI edit, or opening a save. */
#ifndef HOST_MATCH_MIGRATION_MIGRATE_H
#define HOST_MATCH_MIGRATION_MIGRATE_H

#include "match/state.h"

/* Changes nothing in the state, and reports any value that would be lost. What the new catalog
 * lacks is added to it, dormant, unless it is among `discarded`, which may be null. A catalog is
 * checked only once. */
bool migrate_check(const State *state, Catalog *catalog, const NameList *discarded, Report *report);

/* For a change that nobody asked for, as in falling back on an older build: reports a part that
 * would go back a revision, or lose a field that some object has changed. */
bool migrate_is_lossless(const State *state, const Catalog *catalog, Report *report);

/* Takes over a catalog that has passed migrate_check, and frees the old one. Returns how many
 * commands can no longer be undone or redone, as their values do not carry over. */
size_t migrate_apply(State *state, Catalog *catalog);
/* Names the first value that is outside its field's range, as after that was narrowed; or null. */
const char *migrate_out_of_range(const State *state, Arena *arena);

#endif
