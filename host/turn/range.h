/* Holding what play writes to the ranges that fields declare.
 *
 * A save or an edit of content can leave a value outside its range. Such a value may stay, or move
 * toward the range, so that it never stops the game. Undo, redo and loading are never checked. */
#ifndef HOST_TURN_RANGE_H
#define HOST_TURN_RANGE_H

#include "turn/engine.h"

/* Whether a struct can hold a value that one of its fields does not allow. */
bool schema_is_bounded(const Schema *schema);
/* Marks each bounded part as watched, so that a write to it has the action checked. */
void ranges_link(Catalog *catalog);

/* Each of these fails the command if it returns false. */
bool range_check_value(Engine *engine, const Field *field, tw_value before, tw_value after);
bool range_check_row(Engine *engine, const Schema *schema, const void *before, const void *after);
/* Checks the structs that plugins have written since this point of the journal. */
bool range_check_journal(Engine *engine, size_t from);

#endif
