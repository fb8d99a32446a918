/* What content no longer declares lies dormant: the match keeps its values and its last definition
 * until it is declared again, or the player discards it. */
#ifndef HOST_MATCH_MIGRATION_DORMANT_H
#define HOST_MATCH_MIGRATION_DORMANT_H

#include "match/state.h"

/* dormant_keep.c. Adds to a new catalog whatever it lacks of the state's, other than what is
 * `discarded`, if given. False with a report if a part has no room for its dormant fields. */
bool dormant_keep(const State *state, Catalog *catalog, const NameList *discarded, Report *report);

/* dormant_list.c */

typedef enum DormantSort {
    DORMANT_PART,
    DORMANT_FIELD,
    DORMANT_KIND,
    DORMANT_TERRAIN,
    DORMANT_ABILITY,   /* that a kind still lists */
    DORMANT_SECRET,    /* the secrecy or the mask of a part that is itself declared */
    DORMANT_VISIBILITY /* only its name, since it was code */
} DormantSort;

typedef struct Dormant {
    DormantSort sort;
    tw_name name;
    const char *text; /* of the name */
} Dormant;

typedef VEC(Dormant) DormantList;

const char *dormant_sort_name(DormantSort sort);
/* By sort and then by name. Without `unused`, it leaves out the parts that nothing has. */
DormantList dormant_list(const State *state, bool unused, Arena *arena);
/* Deletes the objects, cells and values of these, and the history, which may speak of them. The
 * state must then move to a catalog that does not keep them. */
void dormant_erase(State *state, const DormantList *list);

#endif
