/* Converting rows and actions from one catalog's layouts to another's. Only for this folder. */
#ifndef HOST_MATCH_MIGRATION_CONVERT_H
#define HOST_MATCH_MIGRATION_CONVERT_H

#include "match/state.h"
#include "world/convert.h"

typedef struct Migration {
    const World *world;
    const Catalog *from, *to;
    Engine hooks; /* a context for plugins' hooks, with no world */
    Arena arena;
    Report *report;
    bool applying; /* and not only checking, so it is too late for a hook to refuse */
} Migration;

void migration_begin(Migration *m, const State *state, const Catalog *to, Report *report);
void migration_end(Migration *m);
/* Whether the part's `migrate` hook converts its rows, and not the matching of names. */
bool migration_has_hook(const Part *old, const Part *part);
/* What an old field holds while nothing has changed it. Directions are converted with content's
 * numbers, and an initial one that the grid lacks has become the nearest. */
tw_value migration_old_initial(const Migration *m, const Schema *schema, const Field *field,
                               uint32_t index);
/* "hero.life", of an object and a part or a field. */
const char *migration_place_text(const World *world, uint32_t slot, tw_name name, Arena *arena);
/* Reports a value that would not convert, and returns false. */
bool migration_report_loss(Migration *m, const Decl *decl, const char *holder, const Loss *loss);
/* The new catalog's part, if the column's rows need converting; else null. */
const Part *migration_changed_part(const Migration *m, const Column *column);
/* The column's rows in the new layout, in slot order; null if one cannot be made. */
uint8_t *migration_convert_column(Migration *m, const Column *column, const Part *part);
/* Returns whether nothing was lost. */
bool migration_convert_action(Migration *m, Action *action, Loss *loss);
/* The path of the field that inherits an old one. Any other name comes back as it is. */
tw_name migration_heir_path(const Migration *m, tw_name path);
/* In convert_history.c. Forgets each record that does not convert, with all that lie beyond it,
 * and returns how many have gone. */
size_t migration_convert_history(Migration *m, History *history);

/* replace_values.c */

/* Gives a field's new value. The kinds and terrains of objects, cells and what seats remember come
 * as a "name of kind" or a "name of terrain". */
typedef tw_value (*ValueMap)(const void *data, const Field *field, tw_value value);
/* Maps every value in the world, the queue and the history. Returns whether any has changed. */
bool migration_replace_values(State *state, ValueMap map, const void *data);

#endif
