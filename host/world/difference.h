/* Changes as an observer or a person wants them: each fact once, from first value to last. */
#ifndef HOST_WORLD_DIFFERENCE_H
#define HOST_WORLD_DIFFERENCE_H

#include "world/value_text.h"

/* Makes `first` the net of the changes to one fact from it up to `last`. False if it is none. */
bool change_merge(const Catalog *catalog, Change *first, const Change *last);
/* Leaves only the net effect, in the order in which each fact was first touched, and no mark of
 * ownership. */
void changes_net(const Catalog *catalog, Changes *changes);
/* For two runs from one state: the net changes from the first's outcome to the second's. */
Changes changes_between(const Catalog *catalog, const Changes *first, const Changes *second);

/* Leaves out the net changes that only spell out a spawn, a deletion or a part's removal, and calls
 * `visit` with each of the rest as text and as JSON. */
void changes_print(const World *world, const Changes *net,
                   void (*visit)(void *data, const char *text, const char *json), void *data);

#endif
