/* Keeping every seat's visible set and memory up, action by action, in a world that has fog.
 * Memory is state, so this runs alike with or without a record, and whoever is watching. */
#ifndef HOST_TURN_VISION_H
#define HOST_TURN_VISION_H

#include "turn/visibility.h"

/* Before an action. A transaction's first looks afresh, so that nothing carries over to it. */
void vision_prepare(Engine *engine);
/* After an action, whose writes are the journal's from `from` on. */
void vision_follow(Engine *engine, size_t from);
/* Between actions. It writes nothing. The seat must be one of the catalog's. */
NEVER_NULL const VisibleSet *vision_visible_set(Engine *engine, tw_name seat);

#endif
